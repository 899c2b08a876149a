"""The near mountain: ridges, firs and a ruined gate. It is bare: the weather brings the snow."""

import numpy as np

from ..core.arrays import Array, smoothstep
from .fields import Noise, blend, rgb, xyz
from .flight import clear_of_flight, nearest_on_flight
from .masonry import arch, column
from .mesh import Mesh, join
from .rocks import scattered, stone_shapes
from .shapes import sheet
from .woods import fir, plant

ROCK = rgb("#98a2b8")
DARK_ROCK = rgb("#5d6886")
SCREE = rgb("#aab1c2")
TURF = rgb("#7ba35e")
RUIN = rgb("#e6d5b8")

# x, y, radius and height.
SUMMITS = ((122.0, 412.0, 120.0, 128.0), (66.0, 400.0, 76.0, 76.0), (172.0, 400.0, 70.0, 72.0))
SHOULDER = (76.0, 330.0, 80.0, 27.5)
HEADROOM = 5.0
GATE = (77.0, 325.0)
# x, y, and drums.
COLUMNS = ((65.0, 326.0, 2), (69.0, 333.0, 5), (86.0, 322.5, 3))
# Firs that frame the view from the flight: x, y and height.
NEAR_FIRS = (
    (53.5, 324.0, 12.0), (60.0, 335.0, 9.0), (64.0, 342.0, 7.0), (76.0, 307.0, 8.0), (92.0, 330.0, 10.0),
)  # fmt: skip


def _summit(noise: Noise, x: Array, y: Array, radius: float, top: float) -> Array:
    """A horn with a few sharp ridges, whose faces catch the light as broad planes."""
    turn = np.arctan2(y, x) * 7 / (2 * np.pi) + top + 0.3 * noise(x, y, 45.0)
    gully = 1.0 - np.abs(2.0 * (turn % 1.0) - 1.0)
    return top * np.maximum(1.0 - np.hypot(x, y) / radius * (1.0 + 0.42 * gully), 0.0) ** 1.25


def _ground(noise: Noise, x: Array, y: Array) -> Array:
    slopes = [_summit(noise, x - cx, y - cy, radius, top) for cx, cy, radius, top in SUMMITS]
    cx, cy, radius, top = SHOULDER
    off_shoulder = np.hypot(x - cx, y - cy) / radius
    height = np.max([*slopes, top * smoothstep(1.0, 0.4, off_shoulder)], axis=0)
    wild = smoothstep(0.0, 25.0, height) * smoothstep(0.2, 0.55, off_shoulder)
    height += wild * (1.5 - 4.5 * np.abs(noise(x, y, 26.0)))
    aside, flown = nearest_on_flight(np.c_[x, y])
    return xyz(x, y, np.minimum(height, flown - HEADROOM + 0.03 * aside**2) - 0.6)


def _slopes(noise: Noise) -> Mesh:
    grid = np.meshgrid(np.arange(-12.0, 246.0, 2.7), np.arange(246.0, 530.0, 2.7))
    slopes = sheet(_ground(noise, grid[0].ravel(), grid[1].ravel()).reshape(*grid[0].shape, 3))
    slopes = slopes.only((slopes.points[slopes.triangles, 2] > 0.2).any(axis=1))
    x, y, z = slopes.points.T
    patches = noise(x, y, 17.0, 2)
    outcrops = 0.4 * smoothstep(12.0, 24.0, z) * np.maximum(noise(x, y, 19.0), 0.0)
    return slopes.painted(
        color=blend(TURF, SCREE, smoothstep(26.0, 36.0, z + 8.0 * patches)),
        cover=blend(DARK_ROCK, ROCK, smoothstep(-0.7, 0.7, noise(x + y, 4.0 * z, 24.0, 2))),
        covered=6.0 * (0.8 - slopes.normals()[:, 2] + 0.08 * patches + outcrops),
    )


def _chiselled(slopes: Mesh) -> Mesh:
    """With flat facets on the cliffs, where smooth shading would look like clay."""
    cliff = slopes.layers["covered"][slopes.triangles, 0].mean(axis=1) > 0.0
    return join([slopes.only(cliff).faceted(), slopes.only(~cliff)])


def peak(noise: Noise, rng: np.random.Generator) -> tuple[Mesh, Mesh, Mesh]:
    """Its slopes, its rocks and ruins, and its firs."""
    slopes = _slopes(noise)
    level, height = slopes.normals()[:, 2], slopes.points[:, 2]
    facing_valley = slopes.points[:, 1] < 415.0

    def spots(fit: Array, count: int, margin: float) -> Array:
        chosen = rng.choice(slopes.points[fit & facing_valley], count, replace=False)
        return clear_of_flight(chosen[np.hypot(*(chosen[:, :2] - GATE).T) > 14.0], margin)

    def foot(x: float, y: float) -> Array:
        point: Array = _ground(noise, np.array([x]), np.array([y]))[0]
        return point

    shapes = stone_shapes(rng, noise, DARK_ROCK, 1.15 * ROCK)
    stones = [
        *scattered(shapes, rng, spots((level < 0.8) & (height < 36.0), 26, 12.0), (3.0, 6.0), 0.8, 0.1),
        *scattered(
            shapes, rng, spots((level > 0.95) & (abs(height - 27.0) < 2.0), 45, 2.0), (0.6, 1.9), 0.7, 0.1
        ),
        arch(rng, 6.5, 6.0, 1.6, RUIN).placed(foot(*GATE), -0.6),
        *(column(rng, drums, drums > 4, RUIN).placed(foot(x, y), scale=0.7) for x, y, drums in COLUMNS),
    ]
    tree = fir(rng)
    firs = plant(tree, rng, spots((level > 0.8) & (height > 0.5) & (height < 24.0), 150, 9.0), 7.0, 14.0)
    firs += [tree.placed(foot(x, y), x, tall) for x, y, tall in NEAR_FIRS]
    return _chiselled(slopes), join(stones), join(firs)
