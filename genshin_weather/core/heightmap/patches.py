"""Draws the ground map, or only the patches of it that an edit has changed."""

from collections import Counter
from collections.abc import Generator, Sequence

import numpy as np

from ..arrays import Array
from .drawing import drawing
from .ground import PAGE_SIZE, WHOLE, Page, Window
from .pixels import PIXEL_REACH, page_pixels
from .solids import Solid

# More boxes than this are drawn as one.
_MOST_PATCHES = 4


def _only_in(these: Sequence[Solid], those: Sequence[Solid]) -> list[Solid]:
    spare, found = Counter(solid.checksum for solid in those), []
    for solid in these:
        spare[solid.checksum] -= 1
        found += [solid] * (spare[solid.checksum] < 0)
    return found


def changed_boxes(old: Sequence[Solid], new: Sequence[Solid]) -> Array:
    """The low and high corner of each copy that has come, gone or moved."""
    gone, boxes = {id(solid): solid for solid in _only_in(old, new)}, [np.empty((0, 2, 3))]
    twins = {(solid.sort, len(solid.matrices)): key for key, solid in gone.items()}
    for solid in _only_in(new, old):
        if twin := gone.pop(twins.pop((solid.sort, len(solid.matrices)), 0), None):
            moved = (twin.matrices != solid.matrices).any(axis=(1, 2))
            boxes += [twin.boxes[moved], solid.boxes[moved]]
        else:
            boxes.append(solid.boxes)
    return np.concatenate([*boxes, *(solid.boxes for solid in gone.values())])


def _widened(window: Window, samples: int) -> Window:
    rows, columns = (
        slice(max(span.start - samples, 0), min(span.stop + samples, PAGE_SIZE)) for span in window
    )
    return rows, columns


def windows_over(page: Page, boxes: Array) -> list[Window]:
    """The pixels that what stands in these boxes has a say in."""
    if len(boxes) > _MOST_PATCHES:
        boxes = np.array([[boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)]])
    samples = np.searchsorted(page.offsets(), boxes[..., :2] - (page.x, page.y)).tolist()
    windows = [(slice(low[1], high[1]), slice(low[0], high[0])) for low, high in samples]
    windows = [_widened(window, PIXEL_REACH + 1) for window in windows]
    area = sum((rows.stop - rows.start) * (columns.stop - columns.start) for rows, columns in windows)
    return windows if area < PAGE_SIZE**2 / 2 else [WHOLE]


def pixels_in(
    solids: Sequence[Solid], page: Page, window: Window, scale: float
) -> Generator[None, None, Array]:
    """The same pixels whichever window they are asked for in."""
    rows, columns = wider = _widened(window, PIXEL_REACH)
    hard = yield from drawing([solid for solid in solids if not solid.is_crown], page, wider)
    trees = [solid for solid in solids if solid.is_crown]
    crowns = (yield from drawing(trees, page, wider)) if trees else None
    pixels = page_pixels(page, hard, scale, crowns, wider)
    yield
    top, left = window[0].start - rows.start, window[1].start - columns.start
    return pixels[top : window[0].stop - rows.start, left : window[1].stop - columns.start]
