"""The highest surface over each point of a grid."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..arrays import Array

# Samples handled at once. This bounds memory however many triangles overlap.
_BATCH = 1 << 18


def _expand(first: Array, count: Array) -> Iterator[tuple[Array, Array]]:
    """In batches, each item's index paired with each of first[item] .. first[item] + count[item] - 1."""
    ends = np.cumsum(count)
    edges = np.unique([0, *np.searchsorted(ends, np.arange(_BATCH, count.sum(), _BATCH)), len(count)])
    for start, stop in pairwise(edges):
        counts = count[start:stop]
        items = np.repeat(np.arange(start, stop), counts)
        skipped = first[start:stop] - (np.cumsum(counts) - counts)
        yield items, np.arange(len(items)) + np.repeat(skipped, counts)


def _span(indices: Array, triangles: Array) -> tuple[Array, Array]:
    """The least and greatest of a per-vertex value over each triangle."""
    a, b, c = (indices[corner] for corner in triangles.T)
    return np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c)


def raise_heights(heights: Array, xs: Array, ys: Array, vertices: Array, triangles: Array) -> None:
    """Raises heights[row, column] to the top of the triangles over (xs[column], ys[row]).

    The axes ascend but need not be even. Which way a triangle faces does not matter.
    """
    first_row, stop_row = _span(np.searchsorted(ys, vertices[:, 1]).astype(np.int16), triangles)
    first_column, stop_column = _span(np.searchsorted(xs, vertices[:, 0]).astype(np.int16), triangles)
    # Most triangles of a dense mesh fall between the samples.
    seen = np.flatnonzero((stop_row > first_row) & (stop_column > first_column))
    corners = vertices[triangles[seen]].astype(float)
    normal = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    lying = np.abs(normal[:, 2]) > 1e-5 * np.abs(normal[:, :2]).sum(axis=1)
    seen, corners, normal = seen[lying], corners[lying], normal[lying]

    slope_x, slope_y = -normal[:, 0] / normal[:, 2], -normal[:, 1] / normal[:, 2]
    level = corners[:, 0, 2] - slope_x * corners[:, 0, 0] - slope_y * corners[:, 0, 1]
    order = np.argsort(corners[:, :, 1], axis=1)
    x0, x1, x2 = np.take_along_axis(corners[:, :, 0], order, axis=1).T
    y0, y1, y2 = np.take_along_axis(corners[:, :, 1], order, axis=1).T
    long_run, low_run, high_run = (
        dx / np.maximum(dy, 1e-30) for dx, dy in ((x2 - x0, y2 - y0), (x1 - x0, y1 - y0), (x2 - x1, y2 - y1))
    )

    flat = heights.reshape(-1)
    first_row = first_row[seen].astype(np.int64)
    for face, row in _expand(first_row, stop_row[seen] - first_row):
        y = ys[row]
        long_edge = x0[face] + (y - y0[face]) * long_run[face]
        short_edge = x1[face] + (y - y1[face]) * np.where(y < y1[face], low_run[face], high_run[face])
        # The margin closes cracks where a sample lies on an edge that two triangles share.
        first = np.searchsorted(xs, np.minimum(long_edge, short_edge) - 1e-7)
        stop = np.searchsorted(xs, np.maximum(long_edge, short_edge) + 1e-7)
        row_level, row_slope, row_start = level[face] + slope_y[face] * y, slope_x[face], row * len(xs)
        for span, column in _expand(first, stop - first):
            z = row_level[span] + row_slope[span] * xs[column]
            np.maximum.at(flat, row_start[span] + column, z.astype(heights.dtype))
