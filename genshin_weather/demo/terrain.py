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


def bearings(ahead: int, behind: int) -> Array:
    """Angles from north, once round clockwise, closest together where the cameras look."""
    spread = np.radians(50.0)
    front = np.linspace(-spread, spread, ahead, endpoint=False)
    return np.r_[front, np.linspace(spread, 2 * np.pi - spread, behind, endpoint=False)]


class Terrain:
    """Answers for any points, so that what stands on the ground can match it."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.noise = Noise(rng)
        self._path = np.vstack([spline(path, 40 * len(path)) for path in layout.PATHS])

    def inland(self, x: ArrayLike, y: ArrayLike) -> Array:
        """Roughly the distance from the shore, negative in the lake."""
        distances = [
            (np.hypot(np.subtract(x, cx) / a, np.subtract(y, cy) / b) - 1.0) * min(a, b)
            for cx, cy, a, b in layout.LAKE
        ]
        rounded = -2.0 * np.logaddexp.reduce(np.array(distances) / -2.0)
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
        return blend(color, LUSH_GRASS, 0.85 * smoothstep(-0.12, -0.5, patches))

    def mesh(self) -> Mesh:
        """Rings that widen outwards, so that triangles are about the same size on screen."""
        radius = np.r_[np.linspace(0.0, 18.0, 44)[:-1], np.geomspace(18.0, 320.0, 92)[:-1]]
        radius = np.r_[radius, np.geomspace(320.0, RADIUS, 10)][:, None]
        bearing = bearings(90, 110)
        x, y = MESH_CENTRE[0] + radius * np.sin(bearing), MESH_CENTRE[1] + radius * np.cos(bearing)
        ground = sheet(self.point(x, y), closed=True)
        x, y, z = ground.points.T
        earth = EARTH * (1.0 + 0.14 * self.noise(x, y, 1.3, 2))[:, None]
        soil = blend(blend(WET_SAND, SAND, smoothstep(0.02, 0.16, z)), earth, smoothstep(0.4, 0.8, z))
        return ground.painted(color=self.grass_color(x, y), cover=soil, covered=self.bare(ground.points))
