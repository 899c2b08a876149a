"""Draws a scene's meshes into the ground map."""

import zlib
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..arrays import Array
from .ground import PAGE_SIZE, VOID, WHOLE, Page, Window
from .raster import raise_heights

# Triangles drawn at once.
_BATCH = 1 << 16
_MOST_COPIES = 1000
# In metres: how far over the camera a shell round the whole scene must be to count as a sky dome.
_DOME_HEADROOM = 25.0


@dataclass(eq=False)
class Solid:
    """A mesh and the matrices of its copies."""

    vertices: Array
    triangles: Array
    matrices: Array
    # A checksum of the mesh alone, wherever it stands.
    shape: int = 0
    is_water: bool = False
    is_crown: bool = False
    holds_snow: bool = True
    # Only for a mesh that may be a sky dome: its object's name, and whether lamps play no part in its look.
    name: str = ""
    is_self_lit: bool = False
    _welded: dict[tuple[int, int], tuple[Array, Array]] = field(default_factory=dict)

    @property
    def sort(self) -> tuple[int, bool, bool, bool]:
        return self.shape, self.is_water, self.is_crown, self.holds_snow

    @cached_property
    def checksum(self) -> int:
        return zlib.crc32(self.matrices.data, zlib.crc32(repr(self.sort).encode()))

    def with_copies(self, matrices: Mapping[int, Array]) -> "Solid":
        moved = replace(self, matrices=self.matrices.copy(), name="")
        moved.matrices[list(matrices)] = list(matrices.values())
        return moved

    def copies_over(self, corners: Array) -> Array:
        """The indices of those that reach into a rectangle of the ground."""
        (left, near), (right, far) = corners.tolist()
        (x0, y0, _), (x1, y1, _) = self.bounds.tolist()
        if x1 < left or x0 > right or y1 < near or y0 > far:
            return np.empty(0, int)
        low, high = self.boxes[:, 0], self.boxes[:, 1]
        return np.flatnonzero(
            (high[:, 0] >= left) & (low[:, 0] <= right) & (high[:, 1] >= near) & (low[:, 1] <= far)
        )

    def welded(self, cells: int) -> tuple[Array, Array]:
        if (self.shape, cells) not in self._welded:
            self._welded[self.shape, cells] = _coarser(self.vertices, self.triangles, cells)
        return self._welded[self.shape, cells]

    def is_as_wide_as_a_dome(self, scale: float) -> bool:
        return bool(np.ptp(self.bounds, axis=0)[:2].min() > 4 * _DOME_HEADROOM * scale)

    @cached_property
    def is_round(self) -> bool:
        """Whether it lies on an ellipsoid, or on the upper half of one."""
        some = self.vertices[:: len(self.vertices) // 5000 + 1]
        points = _copies(some, self.triangles[:0], self.matrices, self.bounds.mean(axis=0))[0]
        terms = np.column_stack([points**2, points]).astype(float)
        fit = np.linalg.lstsq(terms, np.ones(len(points)), rcond=None)[0]
        return len(points) > 24 and (fit[:3] > 0).all() and np.median(np.abs(terms @ fit - 1)) < 0.1

    @cached_property
    def bounds(self) -> Array:
        return np.array([self.boxes[:, 0].min(axis=0), self.boxes[:, 1].max(axis=0)])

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
    boxes = np.array([solid.bounds for solid in solids] or [np.zeros((2, 3))])
    return np.array([boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)])


def _copies(vertices: Array, triangles: Array, matrices: Array, origin: Array) -> tuple[Array, Array]:
    """Vertices are taken from `origin`, which keeps them exact in a scene far from the world's."""
    shifts = (matrices[:, None, :3, 3] - origin).astype(np.float32)
    placed = np.einsum("vj,mij->mvi", vertices, matrices[:, :3, :3]) + shifts
    firsts = np.arange(len(matrices), dtype=np.int32) * len(vertices)
    return placed.reshape(-1, 3), (triangles + firsts[:, None, None]).reshape(-1, 3)


def round_an_eye(solids: Sequence[Solid], eye: Array, reach: float) -> list[Solid]:
    """Only the copies that could be a room's walls or its roof."""
    found = []
    for solid in solids:
        if len(copies := solid.copies_over(np.array([eye[:2] - reach, eye[:2] + reach]))):
            low, high = solid.boxes[copies].transpose(1, 0, 2)
            is_over = ((low <= eye) & (eye <= high))[:, :2].all(axis=1)
            if (is_part := (high[:, 2] > eye[2]) & (is_over | (low[:, 2] <= eye[2]))).any():
                found.append(
                    solid
                    if is_part.sum() == len(solid.matrices)
                    else replace(solid, matrices=solid.matrices[copies[is_part]])
                )
    return found


def triangles_near(solids: Sequence[Solid], places: Array, reach: float, most: int) -> Array:
    """The corners of the nearest copies within `reach` of any place, up to about `most` triangles."""
    found = [np.empty((0, 4))]
    corners = np.array([places.min(axis=0) - reach, places.max(axis=0) + reach])
    for index, solid in enumerate(solids):
        if len(copies := solid.copies_over(corners[:, :2])):
            low, high = solid.boxes[copies].transpose(1, 0, 2)
            away = np.min([np.maximum(low - place, place - high).max(axis=1) for place in places], axis=0)
            near = np.argsort(away, kind="stable")[: min((away < reach).sum(), _MOST_COPIES)]
            found.append(
                np.column_stack(np.broadcast_arrays(away[near], len(solid.triangles), index, copies[near]))
            )
    rows = np.concatenate(found)
    counts, indices, copies = rows[np.argsort(rows[:, 0], kind="stable"), 1:].astype(int).T
    is_taken, triangles = np.cumsum(counts) - counts <= most, [np.empty((0, 3, 3), np.float32)]
    for index in dict.fromkeys(indices[is_taken].tolist()):
        matrices = (solid := solids[index]).matrices[copies[is_taken & (indices == index)]]
        points, faces = _copies(solid.vertices, solid.triangles, matrices, np.zeros(3))
        # A mirrored copy's faces are inside out.
        is_mirrored = np.repeat(np.linalg.det(matrices) < 0, len(solid.triangles))
        faces[is_mirrored] = faces[is_mirrored, ::-1]
        triangles.append(points[faces])
    return np.concatenate(triangles)


def _is_dome(solid: Solid, others: Sequence[Solid], eye: Array, scale: float) -> bool:
    """A dome comes down all round the eye, as a roof, a bridge or the sea overhead does not."""
    (low, high), headroom = solid.bounds, _DOME_HEADROOM * scale
    is_round_eye = (low < eye + (0, 0, headroom / 5)).all() and (eye + (0, 0, headroom) < high).all()
    # A hall or a cave is lit by lamps, and is smaller than a sky or of another shape.
    if not (
        is_round_eye and (solid.is_self_lit or ((high - low)[:2].min() > 16 * headroom and solid.is_round))
    ):
        return False
    over_eye = np.full((1, 1), VOID, np.float32)
    raise_heights(
        over_eye, np.zeros(1), np.zeros(1), *_copies(solid.vertices, solid.triangles, solid.matrices, eye)
    )
    centres = np.concatenate([other.boxes.mean(axis=1) for other in others])
    inside = ((centres > low) & (centres < high))[:, :2].all(axis=1)
    return bool(over_eye[0, 0] > headroom and inside.mean() > 0.9)


def domes_among(solids: Sequence[Solid], eye: Array, scale: float) -> list[Solid]:
    return [solid for solid in solids if solid.name and _is_dome(solid, solids, eye, scale)]


def _coarser(vertices: Array, triangles: Array, cells: int) -> tuple[Array, Array]:
    """The mesh with its vertices welded on a grid of `cells` a side."""
    low = vertices.min(axis=0)
    cell = ((vertices - low) * (cells / max(np.ptp(vertices, axis=0).max(), 1e-9))).astype(np.int64)
    weights = (cells + 1) ** np.arange(3)
    _, kept, welded = np.unique(cell @ weights, return_index=True, return_inverse=True)
    corners = np.sort(welded[triangles], axis=1)
    corners = corners[(np.diff(corners, axis=1) > 0).all(axis=1)]
    return vertices[kept], np.unique(corners, axis=0).astype(np.int32)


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
                points = _copies(mesh[0], mesh[1][:0], matrix[None], origin)[0]
                faces = _reaching(points, mesh[1], corners[0] - 1e-3, corners[1] + 1e-3)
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
