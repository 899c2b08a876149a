"""The round edge that lying snow has wherever a surface that faces up ends over a drop."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, normalized
from .eaves import distance_from
from .ground import Ground

MOST_SEGMENTS = 14_000
# The least upward part of a normal on which snow piles up.
_STEEPEST = 0.6
# In metres.
_DEEPEST, _THINNEST, _WIDEST, _SEGMENT, _WELD = 0.19, 0.06, 0.4, 0.2, 0.002
# Beyond this many metres, segments grow longer.
_NEAR = 6.0
# Where the map is coarser than this, it cannot tell what is open to the sky.
_COARSEST = 0.9
# Across an edge: how far out and up in depths, how far in as a share of the width, and the normal's lean.
_PROFILE = np.array(
    [
        (0.0, -0.12, 0, 2.6),
        (0.24, 0.05, 0, 2.0),
        (0.32, 0.34, 0, 1.5),
        (0.22, 0.66, 0.04, 0.95),
        (0.05, 0.9, 0.2, 0.45),
        (0, 1.0, 0.5, 0),
        (0, -0.03, 1, -0.15),
    ]
)


class SnowMesh(NamedTuple):
    """Each vertex lies on what holds it, and full snow moves it by `lifts`."""

    points: Array
    lifts: Array
    normals: Array
    quads: Array

    def joined(self, other: "SnowMesh") -> "SnowMesh":
        other = other._replace(quads=other.quads + len(self.points))
        return SnowMesh(*map(np.concatenate, zip(self, other, strict=True)))


def _welded(points: Array, size: float) -> Array:
    """The same index for points that fall together."""
    cells = np.round(points / size).astype(np.int64) @ (73_856_093_001, 19_349_663_017, 83_492_791)
    return np.unique(cells, return_inverse=True)[1].reshape(points.shape[:-1])


def _borders(corners: Array, scale: float) -> tuple[Array, Array, Array]:
    """The start and end of each edge of what faces up, and the way across its triangle."""
    normals = normalized(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
    corners = corners[normals[:, 2] > _STEEPEST]
    first = _welded(corners, _WELD * scale)
    second = np.roll(first, -1, axis=1)
    is_border = ~np.isin(first * first.size + second, second * first.size + first) & (first != second)
    start, end, third = (np.roll(corners, -step, axis=1)[is_border] for step in range(3))
    along = normalized(end - start)
    return start, end, third - start - along * ((third - start) * along).sum(axis=1, keepdims=True)


def snow_edges(corners: Array, ground: Ground, places: Array, scale: float) -> SnowMesh:
    """For the triangles with these `corners`, with as many of their edges as the budget allows."""
    start, end, across = _borders(corners, scale)
    length = np.linalg.norm(end - start, axis=1)
    away = distance_from((start + end) / 2, places) - length / 2
    coarse = (away / (_NEAR * scale)).clip(1, 4)
    counts = np.ceil(length / (_SEGMENT * scale * coarse)).clip(1 + (coarse == 1), 400).astype(int)
    edge = np.repeat(np.arange(len(counts)), counts)
    steps = (np.arange(len(edge)) - (np.cumsum(counts) - counts)[edge])[:, None] + (0, 1)
    ends = start[edge, None] + (end - start)[edge, None] * (steps / counts[edge, None])[..., None]
    middles, inward, width = ends.mean(axis=1), normalized(across)[edge], np.linalg.norm(across, axis=1)[edge]
    outward, stride = -normalized(inward * (1, 1, 0)), 1.2 * ground.cell_at(middles)
    is_wide = np.abs(ground.top(inner := middles + inward * _WIDEST * scale) - inner[:, 2]) < 0.08 * scale
    # The end of a rail is as narrow as its sides.
    width = np.where(is_wide, np.inf, np.minimum(width, length[edge])).clip(0, _WIDEST * scale)
    # A kerb counts as a drop, and a hillside that grows steeper does not.
    # It is looked for twice, as a trim or an outline may stand out past the edge.
    drop = np.maximum(
        *((middles[:, 2] - ground.top(middles + outward * stride[:, None] * far)) / far for far in (1, 2))
    )
    # A wire overhead hides the edge from the map, but not what lies a step in from it.
    steps_in = middles, middles + inward * 2 * stride[:, None]
    is_open = np.any([ground.top(step) < step[:, 2] + 0.1 * scale + stride for step in steps_in], axis=0)
    drops = is_open & (drop > np.where(is_wide & (inward[:, 2] < 0.3), 0.7, 1.8) * stride)
    # The map may see a drop on one side of a post alone, and its cap must go all the way round.
    tips, is_short = (
        _welded(np.stack([start, end], axis=1), _WELD * scale)[edge],
        length[edge] < _WIDEST * scale,
    )
    for _ in range(2):
        drops |= is_open & is_short & np.isin(tips, tips[drops & is_short]).any(axis=1)
    kept = np.flatnonzero(drops)
    kept = kept[stride[kept] < _COARSEST * scale]
    # The largest in the picture come first, or the clutter of one shop would leave every roof bare.
    apparent = np.minimum(length, _WIDEST * scale)[edge] / (distance_from(middles, places) + 0.5 * scale)
    kept = kept[np.argsort(-apparent[kept], kind="stable")[:MOST_SEGMENTS]]

    joints = _welded(ends[kept], _WELD * scale)
    degree = np.bincount(joints.ravel())

    def at_joints(values: Array) -> Array:
        total = np.zeros((len(degree), *values.shape[2:]))
        np.add.at(total, joints, values)
        return (total.T / degree).T

    points, outward = at_joints(ends[kept]), normalized(at_joints(outward[kept, None]))
    np.minimum.at(narrowest := np.full(len(degree), np.inf), joints, width[kept, None])
    # Corners are mitred, so that the edges round a post meet in one dome.
    inward = at_joints(inward[kept, None])
    inward *= (narrowest * (degree > 1) / (inward**2).sum(axis=1).clip(0.5))[:, None]
    waves = np.sin((points + inward / 2) / scale @ [[5.1, -2.3, 11.0], [3.7, 6.9, -9.0], [4.0, 3.0, 7.0]])
    depth = np.clip(narrowest * 0.9, _THINNEST * scale, _DEEPEST * scale)
    depth = (depth * (1 + waves @ (0.14, 0.12, 0.07)) * (degree > 1))[:, None, None]
    out, up, share, lean = _PROFILE.T[..., None]
    lifts = (outward[:, None] * out + up * (0, 0, 1)) * depth + inward[:, None] * share
    normals = outward[:, None] * np.sin(lean) + np.cos(lean) * (0, 0, 1)
    # Snow rounds the corners of what it lies on, and the more so the higher it stands.
    crest = points[:, None] + lifts
    eased = at_joints(crest[joints].mean(axis=1, keepdims=True))
    lifts += (eased - crest) * up.clip(0, 1) * (degree == 2)[:, None, None]
    first, second = joints.T[..., None] * len(_PROFILE) + np.arange(len(_PROFILE) - 1)
    quads = np.stack([first, second, second + 1, first + 1], axis=-1).reshape(-1, 4)
    return SnowMesh(np.repeat(points, len(_PROFILE), 0), lifts.reshape(-1, 3), normals.reshape(-1, 3), quads)
