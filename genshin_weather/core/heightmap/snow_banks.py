"""The banks that lying snow builds where open ground meets a wall, a rock or the shelter of a roof."""

import numpy as np

from ..arrays import Array, normalized, smoothstep
from .eaves import distance_from
from .ground import VOID, Ground
from .pixels import round_each
from .raster import raise_heights
from .snow_edges import SnowMesh

MOST_QUADS = 24_000
_MOST_SAMPLES = 400
# In metres: the finest and coarsest grid, and how far from the camera it reaches.
_CELL, _COARSEST, _REACH = 0.16, 0.45, 30.0
# In metres: a bank's height and width, the least step that gathers one, and the height of a wire.
_HEIGHT, _WIDTH, _STEP, _OVERHEAD = 0.3, 1.5, 0.28, 1.3


def _distance(start: Array, is_passable: Array, steps: int) -> Array:
    """How many samples each one is from those of `start`, up to `steps`."""
    distance = np.where(start, 0, steps).astype(np.int8)
    for _ in range(steps):
        distance = np.where(is_passable, np.minimum(distance, round_each(np.minimum, distance) + 1), distance)
    return distance


def _blurred(values: Array) -> Array:
    return round_each(np.add, values) / 9


def _depths(points: Array, is_floor: Array, is_foot: Array, cell: float) -> Array:
    """In metres, as `points` are. A bank sinks to nothing at its floor's edge, so it stays out of rooms."""
    waves = np.sin(points @ [[0.9, -0.5, 2.3, -3.1, 5.3], [0.4, 1.1, 1.7, 2.6, -4.1]])
    lumps = np.sin(waves + waves[..., ::-1] + points @ [[1.3, -0.4, 1.9, -3.3, 0], [0.3, 1.5, 2.2, 1.2, 6]])
    away = _blurred(_distance(is_foot & is_floor, is_floor, int(1.5 * _WIDTH / cell)) * cell)
    swell = 1 + lumps @ (0.2, 0.2, 0.14, 0.1, 0.05)
    depth = _HEIGHT * swell * (1 - smoothstep(0.1, 1.0, away / (_WIDTH * swell.clip(0, 1.3))))
    is_inner = round_each(np.minimum, is_floor)
    return _blurred(_blurred(depth * is_inner)) * is_inner


def snow_banks(corners: Array, ground: Ground, places: Array, scale: float) -> SnowMesh:
    """On the triangles with these `corners`, as far from the places as the budget allows."""
    low, high = places[:, :2].min(axis=0) / scale - _REACH, places[:, :2].max(axis=0) / scale + _REACH
    cell = max(_CELL, (high - low).max() / _MOST_SAMPLES)
    if cell >= _COARSEST:
        return SnowMesh(none := np.empty((0, 3)), none, none, np.empty((0, 4), int))
    xs, ys = (np.arange(start // cell, end // cell) * cell for start, end in zip(low, high, strict=True))
    flat = np.stack(np.meshgrid(xs, ys), axis=-1)
    top = ground.top(flat.reshape(-1, 2) * scale).reshape(len(ys), len(xs)) / scale
    snowy = np.full(top.shape, VOID, np.float32)
    raise_heights(snowy, xs, ys, corners.reshape(-1, 3) / scale, np.arange(3 * len(corners)).reshape(-1, 3))

    below = round_each(np.maximum, round_each(np.minimum, top))
    is_wire = top - below > _OVERHEAD
    top = np.where(is_wire, below, top)
    base = round_each(np.minimum, top)
    is_floor = (np.where(is_wire, round_each(np.maximum, snowy), snowy) > top - 0.1) & (top - base < _STEP)
    is_floor &= base > VOID / scale / 2
    depth = _depths(flat, is_floor, round_each(np.maximum, top) - top > _STEP + cell, cell)

    away = distance_from(flat.reshape(-1, 2), places[:, :2] / scale).reshape(top.shape)
    wanted = np.sort(away[round_each(np.maximum, depth) > 0.01])
    reach = wanted[MOST_QUADS:][:1].min(initial=_REACH - 3 * cell)
    depth *= 1 - smoothstep(0.8 * reach, reach, away)
    first = np.flatnonzero((round_each(np.maximum, depth) > 0.01) & (away < reach))
    quads = first[:, None] + (0, 1, len(xs) + 1, len(xs))
    used, quads = np.unique(quads[is_floor.ravel()[quads].all(axis=1)], return_inverse=True)
    # Its toe is under the ground, and its sides lean more than they are steep so that they take a shade.
    points = np.dstack([flat, base - 0.015]).reshape(-1, 3)[used] * scale
    lean = np.dstack([*np.gradient(depth * -2.5, cell)[::-1], np.ones_like(depth)]).reshape(-1, 3)[used]
    return SnowMesh(points, depth.ravel()[used, None] * (0, 0, scale), normalized(lean), quads.reshape(-1, 4))
