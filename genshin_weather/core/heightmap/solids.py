"""Draws a scene's meshes into the ground map."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Array
from .ground import PAGE_SIZE, VOID, Page
from .raster import raise_heights

# Triangles drawn at once.
_BATCH = 1 << 19
# In metres: how far over the camera a shell round the whole scene must be to count as a sky dome.
_DOME_HEADROOM = 25.0


@dataclass
class Solid:
    """A mesh and the matrices of its copies. Triangles are read only if the map must be redrawn."""

    vertices: Array
    read_triangles: Callable[[], Array]
    matrices: Array
    checksum: int
    is_water: bool = False
    # A checksum of the mesh alone, wherever it stands.
    shape: int = 0

    @cached_property
    def triangles(self) -> Array:
        return self.read_triangles()

    @cached_property
    def boxes(self) -> Array:
        """The low and high corner of each copy."""
        low, high = (np.array([f(column) for column in self.vertices.T]) for f in (np.min, np.max))
        linear = self.matrices[:, :3, :3].astype(float)
        centre, half = (
            linear @ ((low + high) / 2) + self.matrices[:, :3, 3],
            np.abs(linear) @ ((high - low) / 2),
        )
        return np.stack([centre - half, centre + half], axis=1)


def bounds_of(solids: Sequence[Solid]) -> Array:
    boxes = np.concatenate([solid.boxes for solid in solids] or [np.zeros((1, 2, 3))])
    return np.array([boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)])


def _copies(vertices: Array, triangles: Array, matrices: Array, origin: Array) -> tuple[Array, Array]:
    """Vertices are taken from `origin`, which keeps them exact in a scene far from the world's."""
    shifts = (matrices[:, None, :3, 3] - origin).astype(np.float32)
    placed = np.einsum("vj,mij->mvi", vertices, matrices[:, :3, :3]) + shifts
    firsts = np.arange(len(matrices), dtype=np.int32) * len(vertices)
    return placed.reshape(-1, 3), (triangles + firsts[:, None, None]).reshape(-1, 3)


def _is_dome(solid: Solid, others: Sequence[Solid], eye: Array, scale: float) -> bool:
    low, high = solid.boxes[0]
    if len(solid.matrices) > 1 or high[2] < eye[2] + _DOME_HEADROOM * scale or (eye < low)[:2].any():
        return False
    over_eye = np.full((1, 1), VOID, np.float32)
    raise_heights(
        over_eye, np.zeros(1), np.zeros(1), *_copies(solid.vertices, solid.triangles, solid.matrices, eye)
    )
    if over_eye[0, 0] < _DOME_HEADROOM * scale:
        return False
    # A hall or a cave is no dome: a dome is round, and stands over nearly everything else.
    centres = np.concatenate([each.boxes.mean(axis=1) for each in others])
    inside = ((centres > low) & (centres < high))[:, :2].all(axis=1)
    return bool(inside.mean() > 0.9 and (high - low)[:2].min() > 4 * _DOME_HEADROOM * scale)


def without_domes(solids: Sequence[Solid], eye: Array, scale: float) -> list[Solid]:
    return [solid for solid in solids if not _is_dome(solid, solids, eye, scale)]


def _coarser(vertices: Array, triangles: Array, cells: int) -> tuple[Array, Array]:
    """The mesh with its vertices welded on a grid of `cells` a side."""
    low = vertices.min(axis=0)
    cell = ((vertices - low) * (cells / max(np.ptp(vertices, axis=0).max(), 1e-9))).astype(np.int64)
    weights = (cells + 1) ** np.arange(3)
    _, kept, welded = np.unique(cell @ weights, return_index=True, return_inverse=True)
    corners = np.sort(welded[triangles], axis=1)
    corners = corners[(np.diff(corners, axis=1) > 0).all(axis=1)]
    return vertices[kept], np.unique(corners, axis=0).astype(np.int32)


def _pieces(solid: Solid, page: Page, offsets: Array) -> Iterator[tuple[Array, Array]]:
    """The copies that cover any sample, each with no more detail than the map can show."""
    origin = np.array([page.x, page.y, 0.0])
    samples = np.diff(np.searchsorted(offsets, solid.boxes[..., :2] - origin[:2]), axis=1)[:, 0]
    shown = samples.min(axis=1) > 0
    if not shown.any():
        return
    detail = 2 ** np.ceil(np.log2(np.maximum(samples.max(axis=1), 3))).astype(int)
    for cells in np.unique(detail[shown]).tolist():
        matrices = solid.matrices[shown & (detail == cells)]
        mesh = solid.vertices, solid.triangles
        # Welding costs about as much as drawing a dozen copies.
        if len(matrices) > 24 and len(solid.triangles) > 8 * cells**2:
            mesh = _coarser(*mesh, cells)
        at_once = max(_BATCH // max(len(mesh[1]), 1), 1)
        for start in range(0, len(matrices), at_once):
            yield _copies(*mesh, matrices[start : start + at_once], origin)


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


def draw(solids: Sequence[Solid], pages: Sequence[Page]) -> Array:
    """A square of heights for each page."""
    heights = np.full((len(pages), PAGE_SIZE, PAGE_SIZE), VOID, np.float32)
    for page, square in zip(pages, heights, strict=True):
        offsets = page.offsets()
        for batch in _batches(piece for solid in solids for piece in _pieces(solid, page, offsets)):
            raise_heights(square, offsets, offsets, *batch)
        # Everything beyond a page reads its border, which must shelter nothing.
        square[[0, -1]] = square[:, [0, -1]] = VOID
    return heights
