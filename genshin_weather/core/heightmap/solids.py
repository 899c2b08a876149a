"""A scene's meshes as plain arrays, and the parts of them that are near a place."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..arrays import Array

_MOST_COPIES = 1000
# In metres: how far over the camera a shell round the whole scene must be to count as a sky dome.
DOME_HEADROOM = 25.0
# How snow piles up on a mesh: not at all, along its edges, or in pillows on its cut-out leaves.
FLAT, EDGES, PILLOWS = range(3)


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
    piles: int = EDGES
    # Only for a mesh that may be a sky dome: its object's name, and whether lamps play no part in its look.
    name: str = ""
    is_self_lit: bool = False
    _welded: dict[tuple[int, int], tuple[Array, Array]] = field(default_factory=dict)

    @property
    def sort(self) -> tuple[int, bool, bool, int]:
        return self.shape, self.is_water, self.is_crown, self.piles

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
        return bool(np.ptp(self.bounds, axis=0)[:2].min() > 4 * DOME_HEADROOM * scale)

    @cached_property
    def is_round(self) -> bool:
        """Whether it lies on an ellipsoid, or on the upper half of one."""
        some = self.vertices[:: len(self.vertices) // 5000 + 1]
        points = placed_copies(some, self.triangles[:0], self.matrices, self.bounds.mean(axis=0))[0]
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


def placed_copies(vertices: Array, triangles: Array, matrices: Array, origin: Array) -> tuple[Array, Array]:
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
        points, faces = placed_copies(solid.vertices, solid.triangles, matrices, np.zeros(3))
        # A mirrored copy's faces are inside out.
        is_mirrored = np.repeat(np.linalg.det(matrices) < 0, len(solid.triangles))
        faces[is_mirrored] = faces[is_mirrored, ::-1]
        triangles.append(points[faces])
    return np.concatenate(triangles)


def _coarser(vertices: Array, triangles: Array, cells: int) -> tuple[Array, Array]:
    """The mesh with its vertices welded on a grid of `cells` a side."""
    low = vertices.min(axis=0)
    cell = ((vertices - low) * (cells / max(np.ptp(vertices, axis=0).max(), 1e-9))).astype(np.int64)
    weights = (cells + 1) ** np.arange(3)
    _, kept, welded = np.unique(cell @ weights, return_index=True, return_inverse=True)
    corners = np.sort(welded[triangles], axis=1)
    corners = corners[(np.diff(corners, axis=1) > 0).all(axis=1)]
    return vertices[kept], np.unique(corners, axis=0).astype(np.int32)
