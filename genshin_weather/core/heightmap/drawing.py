"""Draws solids into a page of the ground map."""

from collections.abc import Generator, Iterator, Sequence

import numpy as np

from ..arrays import Array
from .ground import PAGE_SIZE, VOID, WHOLE, Page, Window
from .raster import raise_heights
from .solids import Solid, placed_copies

# Triangles drawn at once.
_BATCH = 1 << 16


def _reaching(points: Array, faces: Array, low: Array, high: Array) -> Array:
    """The triangles that do not lie wholly to one side of a rectangle."""
    x, y = points[:, 0], points[:, 1]
    sides = np.packbits([x < low[0], x > high[0], y < low[1], y > high[1]], axis=0)[0]
    return faces[(sides[faces[:, 0]] & sides[faces[:, 1]] & sides[faces[:, 2]]) == 0]


def _pieces(solid: Solid, page: Page, offsets: Array, corners: Array) -> Iterator[tuple[Array, Array]]:
    """The copies that cover a sample between two corners, with no more detail than the map can show."""
    origin = np.array([page.x, page.y, 0.0])
    if not len(inside := solid.copies_over(corners + origin[:2])):
        return
    samples = np.diff(np.searchsorted(offsets, solid.boxes[inside, :, :2] - origin[:2]), axis=1)[:, 0]
    shown = samples.min(axis=1) > 0
    detail = 2 ** np.ceil(np.log2(np.maximum(samples.max(axis=1), 3))).astype(int)
    for cells in np.unique(detail[shown]).tolist():
        matrices = solid.matrices[inside[shown & (detail == cells)]]
        # Welding costs about as much as drawing a dozen copies.
        is_welded = len(solid.matrices) > 24 and len(solid.triangles) > 8 * cells**2
        mesh = solid.welded(cells) if is_welded else (solid.vertices, solid.triangles)
        if len(mesh[1]) > _BATCH:
            # A large mesh is placed once, and drawn a part at a time.
            for matrix in matrices:
                points = placed_copies(mesh[0], mesh[1][:0], matrix[None], origin)[0]
                faces = _reaching(points, mesh[1], corners[0] - 1e-3, corners[1] + 1e-3)
                for part in np.array_split(faces, len(faces) // _BATCH + 1):
                    yield points[part.ravel()], np.arange(part.size, dtype=np.int32).reshape(-1, 3)
            continue
        at_once = max(_BATCH // max(len(mesh[1]), 1), 1)
        for start in range(0, len(matrices), at_once):
            yield placed_copies(*mesh, matrices[start : start + at_once], origin)


def _batches(pieces: Iterator[tuple[Array, Array]]) -> Iterator[tuple[Array, Array]]:
    """Joins small pieces, since drawing has a fixed cost."""
    vertices, triangles, count = [], [], 0
    for points, faces in pieces:
        vertices.append(points)
        triangles.append(faces + count)
        count += len(points)
        if count >= _BATCH:
            yield np.concatenate(vertices), np.concatenate(triangles)
            vertices, triangles, count = [], [], 0
    if vertices:
        yield np.concatenate(vertices), np.concatenate(triangles)


def drawing(solids: Sequence[Solid], page: Page, window: Window = WHOLE) -> Generator[None, None, Array]:
    """Returns the heights in a window of a page, after a step for each batch of triangles."""
    offsets, is_border = page.offsets(), np.isin(np.arange(PAGE_SIZE), (0, PAGE_SIZE - 1))
    ys, xs = (offsets[span] for span in window)
    heights, corners = np.full((len(ys), len(xs)), VOID, np.float32), np.array([xs[[0, -1]], ys[[0, -1]]]).T
    for batch in _batches(piece for solid in solids for piece in _pieces(solid, page, offsets, corners)):
        raise_heights(heights, xs, ys, *batch)
        yield
    # Everything beyond a page reads its border, which must shelter nothing.
    heights[is_border[window[0]]] = heights[:, is_border[window[1]]] = VOID
    return heights
