"""Draws a scene's meshes into the ground map."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Array
from .ground import PAGE_SIZE, VOID, Page
from .raster import raise_heights

# Triangles drawn at once.
_BATCH = 1 << 17
_MOST_COPIES = 1000
# In metres: how far over the camera a shell round the whole scene must be to count as a sky dome.
_DOME_HEADROOM = 25.0


@dataclass(eq=False)
class Solid:
    """A mesh and the matrices of its copies. Triangles are read only if the map must be redrawn."""

    vertices: Array
    read_triangles: Callable[[], Array]
    matrices: Array
    checksum: int
    is_water: bool = False
    # A checksum of the mesh alone, wherever it stands.
    shape: int = 0
    # Only for a mesh that may be a sky dome: its object's name, and whether lamps play no part in its look.
    name: str = ""
    is_self_lit: Callable[[], bool] = lambda: False
    is_crown: bool = False
    holds_snow: bool = True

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


def triangles_near(solids: Sequence[Solid], places: Array, reach: float, most: int) -> Array:
    """The corners of the nearest copies within `reach` of any place, up to about `most` triangles."""
    found = []
    for solid in solids:
        low, high = solid.boxes.transpose(1, 0, 2)
        away = np.min([np.maximum(low - place, place - high).max(axis=1) for place in places], axis=0)
        near = np.flatnonzero(away < reach)
        found += [(away[copy], solid, copy) for copy in near[np.argsort(away[near])[:_MOST_COPIES]]]
    corners = [np.empty((0, 3, 3), np.float32)]
    for _, solid, copy in sorted(found, key=lambda near: near[0]):
        points, faces = _copies(solid.vertices, solid.triangles, solid.matrices[[copy]], np.zeros(3))
        # A mirrored copy's faces are inside out.
        corners.append(points[faces[:, :: -1 if np.linalg.det(solid.matrices[copy]) < 0 else 1]])
        if (most := most - len(faces)) < 0:
            break
    return np.concatenate(corners)


def _is_round(solid: Solid) -> bool:
    """Whether it lies on an ellipsoid, or on the upper half of one."""
    points = _copies(solid.vertices, solid.triangles, solid.matrices, solid.boxes[0].mean(axis=0))[0]
    terms = np.column_stack([points**2, points]).astype(float)
    fit = np.linalg.lstsq(terms, np.ones(len(points)), rcond=None)[0]
    return len(points) > 24 and (fit[:3] > 0).all() and np.median(np.abs(terms @ fit - 1)) < 0.1


def _is_dome(solid: Solid, others: Sequence[Solid], eye: Array, scale: float) -> bool:
    """A dome comes down all round the eye, as a roof, a bridge or the sea overhead does not."""
    (low, high), headroom = solid.boxes[0], _DOME_HEADROOM * scale
    width = (high - low)[:2].min()
    is_round_eye = (low < eye + (0, 0, headroom / 5)).all() and (eye + (0, 0, headroom) < high).all()
    if not (solid.name and is_round_eye and width > 4 * headroom):
        return False
    over_eye = np.full((1, 1), VOID, np.float32)
    raise_heights(
        over_eye, np.zeros(1), np.zeros(1), *_copies(solid.vertices, solid.triangles, solid.matrices, eye)
    )
    centres = np.concatenate([other.boxes.mean(axis=1) for other in others])
    inside = ((centres > low) & (centres < high))[:, :2].all(axis=1)
    # A hall or a cave is lit by lamps, and is smaller than a sky or of another shape.
    is_sky = solid.is_self_lit() or (width > 16 * headroom and _is_round(solid))
    return bool(over_eye[0, 0] > headroom and inside.mean() > 0.9 and is_sky)


def domes_among(solids: Sequence[Solid], eye: Array, scale: float) -> list[Solid]:
    return [solid for solid in solids if _is_dome(solid, solids, eye, scale)]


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
        if len(mesh[1]) > _BATCH:
            # A large mesh is placed once, and drawn a part at a time.
            for matrix in matrices:
                points, faces = _copies(*mesh, matrix[None], origin)
                for part in np.array_split(faces, len(faces) // _BATCH + 1):
                    yield points[part.ravel()], np.arange(part.size, dtype=np.int32).reshape(-1, 3)
            continue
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


def drawing(solids: Sequence[Solid], pages: Sequence[Page]) -> Generator[None, None, Array]:
    """Returns a square of heights for each page, after a step for each batch of triangles."""
    heights = np.full((len(pages), PAGE_SIZE, PAGE_SIZE), VOID, np.float32)
    for page, square in zip(pages, heights, strict=True):
        offsets = page.offsets()
        for batch in _batches(piece for solid in solids for piece in _pieces(solid, page, offsets)):
            raise_heights(square, offsets, offsets, *batch)
            yield
        # Everything beyond a page reads its border, which must shelter nothing.
        square[[0, -1]] = square[:, [0, -1]] = VOID
    return heights
