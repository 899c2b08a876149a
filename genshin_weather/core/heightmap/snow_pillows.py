"""The pillows of snow that lie on cards of leaves."""

import numpy as np

from ..arrays import Array, hash01, normalized
from .eaves import distance_from
from .snow_edges import SnowMesh

MOST_PILLOWS = 1000
# In metres: the cells in which leaves hold one pillow, near and far off; where those meet; and their end.
_CELLS, _NEAR, PILLOW_REACH = (0.2, 0.3), 16.0, 36.0
# A card's rim is cut away, so pillows keep to this share of it.
_SPREAD = 0.5
_SIDES, _MOST_TO_A_CARD = 9, 8
# From underneath to the top: how far out and up in radii, and the normal's lean.
_PROFILE = np.array([(0, -0.1, 2.4), (0.84, -0.26, 1.9), (1, 0.2, 1.3), (0.72, 0.78, 0.65), (0, 1.05, 0)])
_KEY = np.array([1 << 42, 1 << 21, 1])


def _on_cards(corners: Array) -> tuple[Array, Array]:
    """Points round the middle of the card that each triangle is half of, and the way that it runs."""
    sides = np.roll(corners, -1, axis=1) - corners
    longest = np.arange(len(corners)), np.linalg.norm(sides, axis=2).argmax(axis=1)
    from_above = np.abs(np.cross(sides[:, 0], sides[:, 1])[:, 2]) / 2
    counts = (from_above / _CELLS[0] ** 2).clip(from_above > 0, _MOST_TO_A_CARD).astype(int)
    card = np.repeat(np.arange(len(corners)), counts)
    middles = (corners + sides / 2)[longest][card]
    # By its place, so that a pillow stays as it is when another tree comes or goes.
    counters = (
        np.round(middles * 50).astype(np.int64) @ _KEY + np.arange(len(card)) - np.searchsorted(card, card)
    )
    weights = np.column_stack([hash01(0, 42 + corner, counters) ** 3 + 1e-9 for corner in range(3)])
    spread = np.einsum("pc,pcx->px", weights / weights.sum(axis=1, keepdims=True), corners[card])
    return middles + (spread - middles) * _SPREAD, normalized(sides[longest] * (1, 1, 0.6))[card]


def _perches(points: Array, among: Array, cell: float) -> Array:
    """The index of the highest point in each cell that has open air over it and leaves beside it."""
    order = (indices := np.flatnonzero(among))[np.argsort(-points[indices, 2], kind="stable")]
    keys, first = np.unique(np.floor(points[order] / cell).astype(np.int64) @ _KEY, return_index=True)
    has_neighbour = np.isin(keys[:, None] + [*_KEY[:2], *-_KEY[:2]], keys).any(axis=1)
    return order[first[has_neighbour & ~np.isin(keys + 1, keys)]]


def snow_pillows(corners: Array, places: Array, scale: float) -> SnowMesh:
    """On the leaves with these `corners`, as far from the places as the budget allows."""
    points, along = _on_cards(corners / scale)
    away = distance_from(points, places / scale)
    bands = away < _NEAR, (away >= _NEAR) & (away < PILLOW_REACH)
    kept = np.concatenate([_perches(points, *each) for each in zip(bands, _CELLS, strict=True)])
    waves = np.sin(points[kept] @ [[2.1, -1.7, 29.0], [1.3, 2.7, -37.0], [5.3, -3.9, 41.0]])
    sizes = 0.56 + waves @ (0.17, 0.17, 0.14)
    chosen = np.flatnonzero((sizes > 0.36) & (np.abs(along[kept, 2]) < 0.55))
    chosen = chosen[np.argsort(away[kept[chosen]], kind="stable")[:MOST_PILLOWS]]
    kept, radii = kept[chosen], sizes[chosen] * np.where(away[kept[chosen]] < _NEAR, *_CELLS)

    turns = np.arange(_SIDES)[:, None] * 2 * np.pi / _SIDES
    along = along[kept, None, None]
    across = normalized(np.cross((0, 0, 1), along))
    out, up, lean = _PROFILE.T[..., None, None]
    lumps = 1 + 0.12 * np.sin(3 * turns + waves[chosen, 2, None, None, None] * 9)
    rim = (along * np.cos(turns) * 1.15 + across * np.sin(turns)) * lumps
    lifts = (rim * out + up * (0, 0, 1)) * radii[:, None, None, None] * scale
    outward = along * np.cos(turns) * 0.85 + across * np.sin(turns)
    normals = normalized(outward * np.sin(lean) + np.cos(lean) * (0, 0, 1))
    indices = np.arange(lifts[..., 0].size).reshape(lifts.shape[:-1])
    turned = np.roll(indices, -1, axis=2)
    quads = np.stack([indices[:, :-1], turned[:, :-1], turned[:, 1:], indices[:, 1:]], axis=-1)
    centres = np.repeat(points[kept] * scale, len(_PROFILE) * _SIDES, axis=0)
    return SnowMesh(centres, lifts.reshape(-1, 3), normals.reshape(-1, 3), quads.reshape(-1, 4))
