"""Where water drips: the low edges from which a map of heights steps down."""

import numpy as np

from ..arrays import Array, hash01, smoothstep
from .ground import Ground

# In metres: the least step, the distance between sites on a low edge, and the coarsest cell that shows one.
_STEP, _SPACING, _COARSEST = 0.5, 0.13, 0.4
# In metres: how far a roof must reach back from its edge to pour, and how much of a pitched one's edge does.
_CATCHMENT, _POURING = 0.45, 0.2
MOST_SITES = 1200


def _along_rows(heights: Array, xs: Array, ys: Array, scale: float, spacing: float) -> Array:
    """The sites that drip toward higher columns."""
    cells, lengths = np.abs(np.gradient(xs)), np.abs(np.gradient(ys))
    fine_rows, fine_columns = (np.flatnonzero(sizes < _COARSEST * scale) for sizes in (lengths, cells))
    top, bottom = max(fine_rows.min(initial=len(ys)), 1), min(fine_rows.max(initial=0) + 1, len(ys) - 1)
    left, right = max(fine_columns.min(initial=len(xs)), 2), min(fine_columns.max(initial=0) + 1, len(xs) - 1)
    steps = heights[top:bottom, left:right] - heights[top:bottom, left + 1 : right + 1]
    rows, columns = np.argwhere(steps > np.maximum(_STEP * scale, 3 * cells[left:right])).T + [[top], [left]]
    here, cell, length = heights[rows, columns], cells[columns], lengths[rows]

    def slope(others: Array, distance: Array) -> Array:
        """A cliff, as behind a wire, counts as level."""
        rise = (others - here) / distance
        return rise * (np.abs(rise) < 3)

    toward = slope(heights[rows, columns - 2], 2 * cell)
    along = np.maximum(*(np.abs(slope(heights[rows + side, columns], length)) for side in (-1, 1)))
    # A level roof sheds over every edge, and a pitched one over its lowest alone.
    share = np.maximum(smoothstep(0.3, 1.0, toward / (along + 0.05)), 0.5 * (np.hypot(toward, along) < 0.05))
    chance = share * length / spacing
    # Steps of the golden ratio leave no long gap, where plain chance could leave a whole rim dry.
    luck = (rows * 0.618034 + hash01(0, 40, columns // 24)) % 1
    shift = hash01(0, 41, rows * len(xs) + columns)
    outward = xs[columns + 1] - xs[columns]
    sites = xs[columns] + 0.7 * outward, ys[rows] + (shift - 0.5) * length, here - 0.02 * scale
    back = np.ceil(_CATCHMENT * scale / cell).astype(int)
    rise = slope(heights[rows, (columns - back).clip(0)], back * cell)
    pours = _POURING * smoothstep(0.03, 0.15, rise) * (toward > 0.03)
    return np.column_stack([*sites, 2 * outward, 0 * outward, 0 * outward, pours])[luck < chance]


def drip_sites(heights: Array, xs: Array, ys: Array, scale: float, spacing: float = _SPACING) -> Array:
    """A row for each: where it hangs, the way to where the ground under it can be read, and how it pours."""
    found = []
    for step in (1, -1):
        found.append(_along_rows(heights[:, ::step], xs[::step], ys, scale, spacing * scale))
        across = _along_rows(heights.T[:, ::step], ys[::step], xs, scale, spacing * scale)
        found.append(across[:, [1, 0, 2, 4, 3, 5, 6]])
    return np.concatenate(found)


def distance_from(points: Array, places: Array) -> Array:
    """For each point, to the nearest of the places."""
    return np.min([np.linalg.norm(points - place, axis=1) for place in places], axis=0)


def nearest_first(points: Array, places: Array) -> Array:
    """The indices of the points, in the order of their distance from any of the places."""
    return np.argsort(distance_from(points, places), kind="stable")


def drips_near(ground: Ground, places: Array, scale: float) -> Array:
    """The sites of the whole map that are nearest to these places."""
    found = []
    for index, (page, heights) in enumerate(zip(ground.pages, ground.heights, strict=True)):
        # Beyond its border a page has no edges, only an end.
        offsets = page.offsets()[1:-1]
        sites = drip_sites(heights[1:-1, 1:-1], offsets + page.x, offsets + page.y, scale)
        found.append(sites[ground.page_at(sites) == index])
    sites = np.concatenate(found)
    return sites[nearest_first(sites[:, :3], places)[:MOST_SITES]]
