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
# The same in the image, which holds metres. EEVEE 4.3 clamps whatever it reads to 65,520 either way.
STORED_VOID = -60_000.0

# In metres.
_LEAST_CORE = 24.0
_PAGE_SPAN = 96.0
_MOST_REACH = 1500.0
_LEDGE = 0.6
# The height below which a sample shelters is rounded down to this, and the rest holds a tree's shade.
COVER_STEP = 1 / 32
# A dry patch closes this many of its widths below what casts it.
_CLOSING = 4.0
# The share of what falls that the middle of a tree's crown catches.
_CAUGHT = 0.62
# In samples: how far a crown's shade is spread, twice over, and so how far off a height can change a pixel.
_SPREAD = 6
PIXEL_REACH = 2 * _SPREAD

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


def _steeper_slope(heights: Array, offsets: Array) -> Array:
    """Along rows, the steeper of each sample's two slopes, so that every edge reads as a cliff."""
    slopes = np.pad(np.diff(heights) / np.diff(offsets).astype(np.float32), ((0, 0), (1, 1)))
    return np.where(np.abs(slopes[:, 1:]) > np.abs(slopes[:, :-1]), slopes[:, 1:], slopes[:, :-1])


def _shade_of(crowns: Array) -> Array:
    """How much the crowns catch over each sample. It fades out well beyond their edges."""
    # Whole numbers, whose running sums are exact wherever they start.
    shade, width = (crowns > VOID).astype(np.int32), 2 * _SPREAD + 1
    for _ in range(4):
        sums = np.cumsum(np.pad(shade, ((_SPREAD + 1, _SPREAD), (0, 0))), axis=0)
        shade = (sums[width:] - sums[:-width]).T
    return shade * (_CAUGHT / width**4)


def _round_each(extreme: np.ufunc, values: Array, step: int = 1) -> Array:
    """The least or the most of each sample and its eight neighbours, which are `step` away."""
    for _ in range(2):
        padded = np.pad(values, ((step, step), (0, 0)), mode="edge")
        values = extreme(extreme(padded[: -2 * step], values), padded[2 * step :]).T
    return values


def _without_specks(cover: Array, cells: Array) -> Array:
    """Rain and snow close in again under what is small for its height, such as a lamp or a wire."""
    narrow = _round_each(np.minimum, cover)
    wide = _round_each(np.maximum, _round_each(np.minimum, narrow, 3), 3)
    for width, least in ((3, narrow), (9, wide)):
        below = _round_each(np.maximum, least)
        cover = np.where((cover - below > _CLOSING * width * cells) & (below > VOID), below, cover)
    return cover


def page_pixels(
    page: Page, heights: Array, scale: float, crowns: Array | None = None, window: Window = WHOLE
) -> Array:
    """For each sample: its height and that below which it shelters, in metres, and its slopes in x and y.

    `crowns` has the heights of trees, which shelter only in part.
    """
    ys, xs = (page.offsets()[span] for span in window)
    lowest, cells = _round_each(np.minimum, heights), np.add.outer(np.gradient(ys), np.gradient(xs))
    # A slope or a pebble must not shelter the ground beside it, but a roof shelters up to its edge.
    ledge = np.maximum(_LEDGE * scale, 2 * cells)
    cover = _without_specks(np.where(heights - lowest < ledge, lowest, heights), cells / 2)
    cover = np.where(cover > VOID, np.floor(cover / scale / COVER_STEP) * COVER_STEP, STORED_VOID)
    if crowns is not None:
        heights, cover = np.maximum(heights, crowns), cover + _shade_of(crowns) * COVER_STEP
    slopes = _steeper_slope(heights, xs), _steeper_slope(heights.T, ys).T
    metres = np.where(heights > VOID, heights / scale, STORED_VOID), cover
    return np.stack([*metres, *(np.clip(slope, -100, 100) for slope in slopes)], axis=-1).astype(np.float32)


def stored_heights(pixels: Array, scale: float) -> Array:
    """The heights that `page_pixels` hold."""
    return np.where(pixels[..., 0] > STORED_VOID, pixels[..., 0] * scale, VOID).astype(np.float32)
