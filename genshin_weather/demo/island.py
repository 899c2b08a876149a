"""The wooded island: gates, lanterns and standing stones one behind another, for fog to separate."""

import numpy as np

from ..core.arrays import Array
from . import layout
from .fields import rgb, xyz
from .flight import clear_of_flight
from .foliage import Leaves, crown
from .house import LAMPLIGHT
from .mesh import Mesh, join
from .pavilion import LACQUER
from .rocks import COOL_STONE, STONE, scattered, stone_shapes
from .shapes import box, lathe, spline, tube
from .terrain import Terrain
from .woods import fir, plant

INK = rgb("#39404f")
BARK = rgb("#655a5e")
BLUE_LEAVES = Leaves(rgb("#23586a"), rgb("#35897f"), rgb("#86c79a"))

# x, y and scale. The flight passes under the first and over the others.
GATES = ((283.3, 189.0, 1.0), (273.0, 168.0, 0.6), (268.0, 156.0, 0.55))
LANTERNS = ((275.0, 196.0), (290.0, 193.0), (276.5, 181.0), (287.5, 178.0))
# x, y and height.
PINES = (
    (268.0, 186.0, 15.0), (298.0, 181.0, 17.0), (258.0, 172.0, 19.0), (296.0, 160.0, 22.0),
    (310.0, 170.0, 15.0), (262.0, 146.0, 23.0), (246.0, 160.0, 14.0), (297.0, 141.0, 17.0),
)  # fmt: skip
SHRUBS = ((272.0, 183.0), (291.5, 182.0), (294.0, 177.0), (268.0, 177.0), (286.0, 171.0), (279.5, 166.0))
STANDING_STONES = (
    (269.0, 194.0, 0.0), (264.5, 191.0, 0.0), (296.0, 188.0, 0.0), (254.0, 188.0, 0.0), (306.0, 187.0, 0.0),
    (243.0, 179.0, 0.0),
)  # fmt: skip


def _gate() -> Mesh:
    parts = []
    for side in (-1.0, 1.0):
        post = lathe([(0.5, -4.0), (0.4, 9.0)], 10).painted(color=LACQUER)
        shoe = lathe([(0.62, -4.0), (0.6, 1.3), (0.0, 1.4)], 10).painted(color=INK)
        parts.append(join([post, shoe]).leaning(-0.04 * side, 0.0).placed((3.9 * side, 0.0, 0.0)))
    parts.append(box((0.0, 0.0, 7.2), (10.2, 0.35, 0.6)).painted(color=LACQUER))
    parts.append(box((0.0, 0.0, 8.1), (0.9, 0.5, 1.4)).painted(color=INK))
    for height, length, color in ((9.0, 11.4, LACQUER), (9.5, 12.6, INK)):
        beam = join(box((x, 0.0, height), (length / 10, 0.9, 0.5)) for x in np.arange(-4.5, 5) * length / 10)
        beam.points[:, 2] += 0.0035 * np.abs(beam.points[:, 0]) ** 3
        parts.append(beam.painted(color=color))
    return join(parts)


def _lantern() -> Mesh:
    stem = lathe([(0.9, -4.0), (0.8, 0.3), (0.3, 0.5), (0.25, 1.5), (0.65, 1.8), (0.0, 1.8)], 6)
    cap = lathe([(0.0, 2.4), (0.95, 2.4), (0.3, 2.8), (0.1, 2.9), (0.18, 3.1), (0.0, 3.3)], 6)
    light = lathe([(0.36, 1.8), (0.36, 2.4)], 6).painted(color=LAMPLIGHT, glow=1.0)
    return join([join([stem, cap]).faceted().painted(color=0.7 * STONE), light])


def _pine(rng: np.random.Generator) -> Mesh:
    """One metre tall: a winding trunk, and flat pads of leaves with air between them."""
    trunk = spline(np.c_[rng.normal(0.0, 0.045, (5, 2)), np.linspace(-0.2, 0.9, 5)], 14)
    wood, pads = [tube(trunk, np.linspace(0.045, 0.012, 14), 6)], [(trunk[-1], 0.17)]
    for index in range(7, 12):
        reach = 0.55 - 0.034 * index
        tip = trunk[index] + xyz(reach * np.cos(2.4 * index), reach * np.sin(2.4 * index), 0.07)
        limb = spline([trunk[index], (trunk[index] + tip) / 2 - (0.0, 0.0, 0.02), tip], 5)
        wood.append(tube(limb, np.linspace(0.016, 0.007, 5), 4))
        pads.append((tip, rng.uniform(0.13, 0.17)))
    leaves = [
        crown(rng, rng.normal(0.0, (0.5, 0.5, 0.1), (3, 3)), np.full(3, 0.75), BLUE_LEAVES, 48, 0.42).placed(
            at, scale=radius * np.array([1.0, 1.0, 0.55])
        )
        for at, radius in pads
    ]
    bark = join(wood)
    return join([bark.painted(color=BARK, facing=bark.normals()), *leaves])


def _places(terrain: Terrain, rng: np.random.Generator, count: int, near: float, far: float) -> Array:
    cx, cy, rx, ry = layout.ISLAND
    angle, out = rng.uniform(0.0, 2.0 * np.pi, count), rng.uniform(near, far, count)
    return terrain.point(cx + rx * out * np.cos(angle), cy + ry * out * np.sin(angle))


def island(terrain: Terrain, rng: np.random.Generator) -> tuple[Mesh, Mesh]:
    """Its gates, lanterns and stones, and its trees."""

    def foot(x: float, y: float) -> Array:
        return xyz(x, y, max(float(terrain.height(x, y)), 0.0))

    shapes = stone_shapes(rng, terrain.noise, 0.6 * COOL_STONE, 0.8 * STONE)
    built = [
        *(_gate().placed(foot(x, y), -0.1, scale) for x, y, scale in GATES),
        *(_lantern().placed(foot(x, y)) for x, y in LANTERNS),
        *scattered(shapes, rng, np.array(STANDING_STONES), (1.3, 2.0), 4.0, 0.08),
        *scattered(
            shapes, rng, clear_of_flight(_places(terrain, rng, 22, 0.8, 1.0), 5.0), (1.2, 3.0), 0.8, 0.1
        ),
    ]
    for x, y in spline([(x, y) for x, y, _ in GATES], 22):
        built.append(shapes[0].placed(foot(x, y), y, (1.7, 1.2, 0.3)))
    pines = [_pine(rng), _pine(rng)]
    trees = [pines[index % 2].placed(foot(x, y), x, height) for index, (x, y, height) in enumerate(PINES)]
    trees += plant(fir(rng), rng, clear_of_flight(_places(terrain, rng, 30, 0.3, 0.85), 12.0), 7.0, 14.0)
    shrub = crown(rng, rng.normal(0.0, (0.5, 0.5, 0.1), (3, 3)), np.full(3, 0.75), BLUE_LEAVES, 60, 0.36)
    trees += plant(shrub, rng, terrain.point(*np.transpose(SHRUBS)), 1.2, 2.0)
    return join(built), join(trees)
