"""Turns the heights of a page into the pixels that shaders read."""

import numpy as np

from ..arrays import Array
from .ground import VOID, WHOLE, Page, Window

# The same in the image, which holds metres. EEVEE 4.3 clamps whatever it reads to 65,520 either way.
STORED_VOID = -60_000.0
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


def round_each(combine: np.ufunc, values: Array, step: int = 1) -> Array:
    """The least, the most or the sum of each sample and its eight neighbours, which are `step` away."""
    for _ in range(2):
        padded = np.pad(values, ((step, step), (0, 0)), mode="edge")
        values = combine(combine(padded[: -2 * step], values), padded[2 * step :]).T
    return values


def _without_specks(cover: Array, cells: Array) -> Array:
    """Rain and snow close in again under what is small for its height, such as a lamp or a wire."""
    narrow = round_each(np.minimum, cover)
    wide = round_each(np.maximum, round_each(np.minimum, narrow, 3), 3)
    for width, least in ((3, narrow), (9, wide)):
        below = round_each(np.maximum, least)
        cover = np.where((cover - below > _CLOSING * width * cells) & (below > VOID), below, cover)
    return cover


def page_pixels(
    page: Page, heights: Array, scale: float, crowns: Array | None = None, window: Window = WHOLE
) -> Array:
    """For each sample: its height and that below which it shelters, in metres, and its slopes in x and y.

    `crowns` has the heights of trees, which shelter only in part.
    """
    ys, xs = (page.offsets()[span] for span in window)
    lowest, cells = round_each(np.minimum, heights), np.add.outer(np.gradient(ys), np.gradient(xs))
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
