"""The ground map: the scene from above, fine where the camera goes and coarser with distance.

A page is a square of samples. The sample at u, from -1 to 1 along an axis, lies at the distance d
from the page's centre where u = stretch * d / (|d| + core). A camera that travels far gets several
pages, and each frame uses one.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..forecast.shot import SLOPE, WIDTH, Shot

# Nine pages fit in an image of 2,048 pixels a side.
PAGE_SIZE = 680
MAX_PAGES = 8
# The height of a sample with nothing over or under it.
VOID = -1e9

# In metres.
_LEAST_CORE = 24.0
_PAGE_SPAN = 96.0
_MOST_REACH = 1500.0

# Some rows and columns of a page.
Window = tuple[slice, slice]
WHOLE = slice(0, PAGE_SIZE), slice(0, PAGE_SIZE)


@dataclass(frozen=True)
class Page:
    x: float
    y: float
    core: float
    stretch: float

    def offsets(self) -> Array:
        """How far each sample along an axis lies from the centre."""
        u = (np.arange(PAGE_SIZE) + 0.5) * 2 / PAGE_SIZE - 1
        return self.core * u / (self.stretch - np.abs(u))

    def locate(self, points: Array) -> tuple[Array, Array]:
        """The row and column of the sample nearest to each point."""
        offset = points[..., :2] - (self.x, self.y)
        u = self.stretch * offset / (np.abs(offset) + self.core)
        index = np.clip((u + 1) * PAGE_SIZE / 2, 0, PAGE_SIZE - 1).astype(int)
        return index[..., 1], index[..., 0]


@dataclass(frozen=True)
class Ground:
    """`heights` holds a square of samples for each page. `bounds` are the scene's two far corners."""

    pages: Sequence[Page]
    bounds: Array
    heights: Array
    # The same, of water surfaces alone.
    water: Array | None = None
    # The closed rooms that the camera comes into, and the one that rides with it, as `rooms` gives them.
    rooms: Sequence[Array] = ()
    cabin: Array | None = None

    def _read(self, squares: Array, points: Array) -> Array:
        values = [square[page.locate(points)] for page, square in zip(self.pages, squares, strict=True)]
        return np.array(values)[self.page_at(points), np.arange(len(points))]

    def top(self, points: Array) -> Array:
        """The highest surface over or under each point."""
        return self._read(self.heights, points)

    def is_roofed(self, points: Array) -> Array:
        return self.top(points) > points[:, 2]

    def cell_at(self, points: Array) -> Array:
        """How far apart the samples are round each point."""
        cells = (np.gradient(page.offsets()) for page in self.pages)
        return self._read(np.array([np.maximum.outer(cell, cell) for cell in cells]), points)

    def water_at(self, points: Array) -> Array:
        """The level of the water over or under each point."""
        return np.full(len(points), VOID) if self.water is None else self._read(self.water, points)

    def is_underwater(self, points: Array) -> Array:
        return points[:, 2] < self.water_at(points)

    def page_at(self, points: Array) -> Array:
        """The index of the page that is finest at each point."""
        coarseness = [
            (np.abs(points[..., :2] - (page.x, page.y)).max(axis=-1) + page.core) ** 2 / page.core
            for page in self.pages
        ]
        return np.argmin(coarseness, axis=0)

    def height(self, page: int, points: Array) -> Array:
        return self.heights[page][self.pages[page].locate(points)].astype(float)

    def floor(self, point: Array, default: float) -> float:
        """The level of the low ground round a point, on which fog lies."""
        solid = self.heights[self.page_at(point), ::8, ::8]
        solid = solid[solid > VOID]
        return float(np.percentile(solid, 20)) if solid.size else default


def subjects(shot: Shot, bounds: Array, scale: float) -> Array:
    """Roughly what the camera looks at on each frame: further off for a longer lens."""
    slope, width = shot.lenses[:, SLOPE], shot.lenses[:, WIDTH]
    to_middle = np.einsum("ij,ij->i", bounds.mean(axis=0) - shot.eyes, shot.forwards)
    # An orthographic camera may stand any way off, so follow its axis down into the scene.
    drop = -shot.forwards[:, 2]
    to_floor = (shot.eyes[:, 2] - bounds[0, 2]) / np.maximum(drop, 1e-6)
    level = np.where(drop > 0.1, to_floor, to_middle).clip(0)
    distance = np.where(width > 0, level, 4.5 * scale / np.maximum(slope, 0.02))
    return shot.eyes + shot.forwards * distance[:, None]


def _round_up(length: float) -> float:
    return float(2 ** (np.ceil(2 * np.log2(length)) / 2))


def _fit(points: Array, bounds: Array, scale: float) -> Page:
    """Sizes move in steps, so a small move of the camera keeps the page as it is."""
    low, high = points.min(axis=0), points.max(axis=0)
    core = _round_up(max(_LEAST_CORE * scale, (high - low).max()))
    step = min(core, _round_up(max(np.ptp(bounds, axis=0).max(), scale))) / 8
    centre = np.round((low + high) / 2 / step) * step
    reach = np.clip(np.abs(bounds - centre).max() * 1.02, scale, max(_MOST_REACH * scale, 2 * core))
    return Page(float(centre[0]), float(centre[1]), core, 1 + core / _round_up(reach))


def fit_pages(points: Array, bounds: Array, scale: float) -> list[Page]:
    """Pages for a camera whose subjects are `points`, in a scene between the corners `bounds`."""
    bounds = bounds[:, :2]
    points = np.clip(points[:, :2], *bounds)
    span = _PAGE_SPAN * scale
    while True:
        column, row = ((points - points.min(axis=0)) // span).T
        cells, member = np.unique(column + 1j * row, return_inverse=True)
        if len(cells) <= MAX_PAGES:
            return [_fit(points[member == cell], bounds, scale) for cell in range(len(cells))]
        span *= 1.25
