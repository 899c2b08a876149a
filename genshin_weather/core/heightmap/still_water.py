"""Finds level water that the camera looks across from low down, where a reflection is half the picture."""

import numpy as np

from ..arrays import Array
from ..forecast.shot import Shot, View
from .ground import VOID, Ground

# In metres: how far a surface may be from level, the highest that an eye may be over it, how far it is
# looked across, and the steps in which its extent grows.
_LEVEL, _HIGHEST, _REACH, _STEP = 0.005, 4.0, 400.0, 50.0
_LEAST_SHARE = 0.15
_FRAMES = 24
_XS, _YS = (grid.ravel() for grid in np.meshgrid(np.linspace(-1, 1, 16), np.linspace(-1, 1, 24)))


def _seen_on(level: float, ground: Ground, view: View, scale: float) -> Array:
    """The points at which a grid of rays meets open water of that level."""
    starts = view.point(_XS, _YS, 0 * _XS)
    rays = view.point(_XS, _YS, 1 + 0 * _XS) - starts
    depths = (starts[:, 2] - level) / np.maximum(-rays[:, 2], 1e-9)
    points = starts + rays * depths[:, None]
    is_seen = (depths < _REACH * scale) & (np.abs(ground.water_at(points) - level) < _LEVEL * scale)
    for share in (0.5, 0.75, 1.0):
        way = starts + (points - starts) * share
        is_seen &= ground.top(way) < way[:, 2] + 0.05 * scale
    return points[is_seen]


def mirrored_extent(ground: Ground, shot: Shot, scale: float) -> Array | None:
    """Two far corners of the water that fills most of some frame, if that is enough of it."""
    if ground.water is None:
        return None
    heights = ground.water[:, ::4, ::4]
    heights = heights[heights > VOID]
    _, firsts, counts = np.unique(np.round(heights / (_LEVEL * scale)), return_index=True, return_counts=True)
    views = [shot.view(frame) for frame in shot.frames[:: len(shot.frames) // _FRAMES + 1]]
    most, best = _LEAST_SHARE * len(_XS), None
    for level in map(float, heights[firsts[np.argsort(-counts)[:4]]]):
        low = (view for view in views if 0 < view.eye[2] - level < _HIGHEST * scale)
        seen = [_seen_on(level, ground, view, scale) for view in low]
        if (count := max(map(len, seen), default=0)) > most:
            steps = np.concatenate(seen)[:, :2] / (_STEP * scale)
            corners = np.array([np.floor(steps.min(axis=0)) - 1, np.ceil(steps.max(axis=0)) + 1])
            most, best = count, np.column_stack([corners * _STEP * scale, (level, level)])
    return best
