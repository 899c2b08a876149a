"""The valley floor: its height, its colours and its mesh."""

import numpy as np
from numpy.typing import ArrayLike

from ..core.arrays import Array, normalized, smoothstep
from . import layout
from .fields import Noise, blend, rgb, xyz
from .mesh import Mesh
from .shapes import sheet, spline

GRASS = rgb("#79ad45")
SUNNY_GRASS = rgb("#aec455")
LUSH_GRASS = rgb("#468f4e")
EARTH = rgb("#d9bf8c")
SAND = rgb("#eadcae")
WET_SAND = rgb("#b5ad86")
DUNE_SAND = rgb("#efc27c")
WEED = rgb("#4d8a68")
HEATH = rgb("#66688a")
ISLAND_MOSS = rgb("#3f8468")

PATH_HALF_WIDTH = 0.85
BEACH_HEIGHT = 0.33
RADIUS = 2700.0
MESH_CENTRE = (2.0, 17.0)


def _distance(x: ArrayLike, y: ArrayLike, place: tuple[float, ...]) -> Array:
    distance: Array = np.hypot(np.subtract(x, place[0]), np.subtract(y, place[1]))
    return distance


def _hill(x: ArrayLike, y: ArrayLike, place: tuple[float, float], radius: float) -> Array:
    hill: Array = np.exp(-((_distance(x, y, place) / radius) ** 2))
    return hill


def within(x: ArrayLike, y: ArrayLike, ellipse: tuple[float, float, float, float]) -> Array:
    """0 at the ellipse's centre and 1 on its edge."""
    cx, cy, a, b = ellipse
    share: Array = np.hypot(np.subtract(x, cx) / a, np.subtract(y, cy) / b)
    return share


def bearings(ahead: int, behind: int, last_degrees: float) -> Array:
    """Angles from north, once round clockwise, closest together from the north-west to `last_degrees`."""
    front = np.linspace(-50.0, last_degrees, ahead, endpoint=False)
    return np.radians(np.r_[front, np.linspace(last_degrees, 310.0, behind, endpoint=False)])


class Terrain:
    """Answers for any points, so that what stands on the ground can match it."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.noise = Noise(rng)
        self._path = np.vstack([spline(path, 40 * len(path)) for path in layout.PATHS])

    def inland(self, x: ArrayLike, y: ArrayLike) -> Array:
        """Roughly the distance from the shore, negative in the lake."""
        distances = [(within(x, y, water) - 1.0) * min(water[2:]) for water in (*layout.LAKE, layout.SOUND)]
        rounded = -2.0 * np.logaddexp.reduce(np.array(distances) / -2.0)
        for island in (layout.ISLAND, layout.STORM_CRAG):
            rounded = np.maximum(rounded, (1.0 - within(x, y, island)) * min(island[2:]))
        ragged = 1.0 + 5.0 * smoothstep(40.0, 120.0, _distance(x, y, layout.PAVILION))
        inland: Array = rounded + ragged * self.noise(x, y, 23.0, 3)
        return inland

    def height(self, x: ArrayLike, y: ArrayLike) -> Array:
        inland = self.inland(x, y)
        bank = np.where(inland > 0.0, np.tanh(inland / 4.0), 4.0 * np.tanh(inland / 16.0))
        away = smoothstep(45.0, 160.0, _distance(x, y, layout.VIEWPOINT))
        hills = (
            4.0 * _hill(x, y, (-3.0, -3.0), 19.0)
            + 0.6 * _hill(x, y, (-3.6, 5.5), 2.8)
            + 0.65 * _hill(x, y, (4.4, 5.5), 3.0)
            + 2.6 * _hill(x, y, (-24.0, 51.0), 16.0)
            + 0.25 * self.noise(x, y, 11.0)
            + away * (3.5 + 3.5 * self.noise(x, y, 85.0, 2))
        )
        ground = bank + hills * smoothstep(0.0, 12.0 + 40.0 * away, inland)
        ground += (layout.TOWN_GROUND - ground) * smoothstep(72.0, 54.0, _distance(x, y, layout.TOWN))
        # Under the dunes it lies low, or it would show in their hollows.
        ground -= np.maximum(ground - 1.5, 0.0) * smoothstep(1.2, 0.95, within(x, y, layout.DESERT))
        terrace = smoothstep(8.0, 4.5, _distance(x, y, layout.PAVILION))
        height: Array = ground + (layout.PAVILION_GROUND - ground) * terrace
        return height

    def point(self, x: ArrayLike, y: ArrayLike) -> Array:
        return xyz(x, y, self.height(x, y))

    def normal(self, x: Array, y: Array) -> Array:
        step = 0.3
        here = self.height(x, y)
        return normalized(xyz(here - self.height(x + step, y), here - self.height(x, y + step), step))

    def bare(self, points: Array) -> Array:
        """Above zero on the paths and the beach, by roughly the metres to the grass."""
        x, y, z = points.T
        to_path = np.full(len(points), np.inf, dtype=np.float32)
        x32, y32 = x.astype(np.float32), y.astype(np.float32)
        for px, py in self._path.astype(np.float32):
            np.minimum(to_path, (x32 - px) ** 2 + (y32 - py) ** 2, out=to_path)
        edge = np.maximum(PATH_HALF_WIDTH - np.sqrt(to_path), 4.0 * (BEACH_HEIGHT - z))
        return np.clip(edge + 0.25 * self.noise(x, y, 1.7), -3.0, 3.0)

    def grass_color(self, x: Array, y: Array) -> Array:
        """Broad patches with a firm edge, like strokes of a wide brush. They grow with distance."""
        away = smoothstep(50.0, 140.0, _distance(x, y, layout.VIEWPOINT))
        patches = (1.0 - away) * self.noise(x, y, 9.0, 3) + away * self.noise(x, y, 55.0, 3)
        # A darker foreground frames the lit middle distance.
        patches -= 0.45 * _hill(x, y, layout.VIEWPOINT, 13.0)
        color = blend(GRASS, SUNNY_GRASS, smoothstep(0.08, 0.4, patches))
        color = blend(color, LUSH_GRASS, 0.85 * smoothstep(-0.12, -0.5, patches))
        for place, tint in (
            (layout.DESERT, DUNE_SAND),
            (layout.ISLAND, ISLAND_MOSS),
            (layout.STORM_CRAG, HEATH),
        ):
            mottled = tint * (1.0 + 0.3 * self.noise(x, y, 14.0))[..., None]
            color = blend(color, mottled, smoothstep(1.25, 1.05, within(x, y, place)))
        return color

    def mesh(self) -> Mesh:
        """Rings that widen outwards, so that triangles are about the same size on screen."""
        radius = np.r_[np.linspace(0.0, 18.0, 44)[:-1], np.geomspace(18.0, 160.0, 70)[:-1]]
        radius = np.r_[radius, np.arange(160.0, 380.0, 5.0), np.geomspace(380.0, RADIUS, 16)][:, None]
        bearing = bearings(130, 70, 92.0)
        x, y = MESH_CENTRE[0] + radius * np.sin(bearing), MESH_CENTRE[1] + radius * np.cos(bearing)
        ground = sheet(self.point(x, y), closed=True)
        x, y, z = ground.points.T
        earth = EARTH * (1.0 + 0.14 * self.noise(x, y, 1.3, 2))[:, None]
        soil = blend(blend(WET_SAND, SAND, smoothstep(0.02, 0.16, z)), earth, smoothstep(0.4, 0.8, z))
        soil = blend(soil, WEED, smoothstep(-0.4, -1.6, z) * smoothstep(-0.2, 0.4, self.noise(x, y, 7.0, 2)))
        soil = blend(soil, 0.6 * HEATH, smoothstep(1.5, 1.2, within(x, y, layout.STORM_CRAG)))
        return ground.painted(color=self.grass_color(x, y), cover=soil, covered=self.bare(ground.points))
