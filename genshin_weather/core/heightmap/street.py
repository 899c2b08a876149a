"""Finds a place on the ground, behind a shot's subject, from which to see what the street mirrors."""

import numpy as np

from ..arrays import Array
from ..forecast.shot import Shot
from .ground import VOID, Ground

# In metres ahead of the eye: the ground that is tried, and where something must stand to be mirrored.
_ALONG = np.arange(1.0, 9.5, 0.5)
_BEYOND = np.arange(3.0, 40.0)
# In metres: the highest eye that sees the ground as a mirror, and the step that ends level ground.
_HIGHEST, _STEP = 4.0, 0.3


def street_spot(ground: Ground, shot: Shot, scale: float) -> Array | None:
    """None if the middle frame does not look along open ground at something higher than the eye."""
    eye, forward = (each[len(each) // 2] for each in (shot.eyes, shot.forwards))
    heading = np.arctan2(forward[1], forward[0]) + np.array([0.0, -0.2, 0.2])
    ways = np.column_stack([np.cos(heading), np.sin(heading), 0 * heading]) * scale
    points = eye + np.outer(_ALONG, ways[0])
    points[:, 2] = ground.top(points)
    heights = (eye[2] - points[:, 2]) / scale
    is_open = (
        (points[:, 2] > VOID)
        & (heights > 0)
        & (heights < _HIGHEST)
        & (ground.water_at(points) < points[:, 2])
    )
    if not (is_open.any() and ground.is_roofed(eye + np.multiply.outer(_BEYOND, ways).reshape(-1, 3)).any()):
        return None
    # Two steps short of a wall, so that a coarse map does not put it inside.
    level = np.flatnonzero(is_open & (np.abs(heights - np.median(heights[is_open])) < _STEP))
    return points[level[max(len(level) - 3, 0)]] if len(level) else None
