"""Draws a large scene's ground map on a thread, so that moving one object does not stall the interface."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from ...core.arrays import Array
from ...core.flag import Flag
from ...core.heightmap import solids as drawing
from ...core.heightmap.ground import Page, page_pixels

# Fewer vertices than this are drawn sooner than a thread would be asked again.
_LARGE = 200_000

_jobs: dict[str, Future[Array]] = {}
# Up while the caller can come back for a map later.
patient = Flag()
# Reading a large mesh's triangles from Blender is slower than drawing them, and moving it changes none.
_triangles: dict[int, Array] = {}


class StillDrawingError(Exception):
    """The map is under way. Ask again once `is_drawing` is false."""


def is_drawing() -> bool:
    return not all(job.done() for job in _jobs.values())


def _draw(solids: Sequence[drawing.Solid], pages: Sequence[Page], scale: float) -> Array:
    return np.stack(
        [page_pixels(*each, scale) for each in zip(pages, drawing.draw(solids, pages), strict=True)]
    )


def drawn(stamp: str, solids: Sequence[drawing.Solid], pages: Sequence[Page], scale: float) -> Array:
    """Each page's pixels."""
    if stamp in _jobs:
        return _jobs.pop(stamp).result()
    _jobs.clear()
    # Only the main thread may read Blender's data.
    for solid in solids:
        solid.triangles = _triangles[solid.shape] if solid.shape in _triangles else solid.read_triangles()
    _triangles.clear()
    _triangles.update((each.shape, each.triangles) for each in solids if len(each.triangles) > _LARGE)
    if not patient or sum(len(each.vertices) * len(each.matrices) for each in solids) < _LARGE:
        return _draw(solids, pages, scale)
    pool = ThreadPoolExecutor(1)
    _jobs[stamp] = pool.submit(_draw, solids, pages, scale)
    pool.shutdown(wait=False)
    raise StillDrawingError


def forget() -> None:
    _jobs.clear()
    _triangles.clear()
