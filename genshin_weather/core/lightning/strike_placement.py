"""Where a strike lands, and how tall its bolt must be to read whole in the shot."""

import numpy as np

from ..arrays import Array, hash01, normalized
from ..forecast.shot import ASPECT, SLOPE, WIDTH, View
from ..heightmap.ground import VOID, Ground

IN_VIEW_SHARE = 0.8
# In metres. Inside 100 to 600 with room for the ground's height.
_NEAREST, _FURTHEST = 130.0, 540.0
_CLOUD_BASE = 420.0
_CANDIDATES = 24


def _candidates(view: View, randoms: Array, in_view: bool, scale: float) -> Array:
    """Places at the distance of a strike, a little below the horizon or else in the frame's middle."""
    # A long lens sees little height, so its strikes stand further off.
    distance = (_NEAREST + (_FURTHEST - _NEAREST) * randoms[0] ** min(1, 3 * view.lens[SLOPE])) * scale
    if not in_view:
        turn = 2 * np.pi * randoms[1]
        return view.eye + distance[:, None] * normalized(
            np.stack([np.cos(turn), np.sin(turn), 0 * turn - 0.03], 1)
        )
    x = np.where(randoms[2] < 0.5, -1, 1) * (0.12 + 0.6 * randoms[1])
    level = normalized(view.forward * (1, 1, 0))
    horizon = view.project(view.eye + level * _FURTHEST * scale)[1] if level.any() else 1.0
    y = float(np.clip(horizon - 0.12, -0.9, -0.2))
    if view.lens[WIDTH] > 0:
        return view.point(x, y, distance)
    return view.eye + distance[:, None] * normalized(view.point(x, y, distance) - view.eye)


def place(view: View, ground: Ground, seed: int, counter: int, in_view: bool, scale: float) -> Array:
    """A seeded place for a strike. In view, it is the first of several that the camera sees best."""
    randoms = hash01(seed, 20, counter * 4 * _CANDIDATES + np.arange(3 * _CANDIDATES)).reshape(3, -1)
    feet = _candidates(view, randoms, in_view, scale)
    page = int(ground.page_at(view.eye))
    under = ground.height(page, feet)
    feet[:, 2] = np.where(under > VOID, under, feet[:, 2])
    distance = np.linalg.norm(feet - view.eye, axis=1) / scale
    score = 8.0 * ((distance >= 100) & (distance <= 600))
    if in_view:
        # Five points up each bolt, and for each the line of sight beyond any roof over the camera.
        rise = view.lens[SLOPE] * view.lens[ASPECT] * distance * scale
        marks = feet[:, None] + np.multiply.outer(np.outer(rise, [0.08, 0.2, 0.4, 0.6, 0.8]), (0, 0, 1))
        steps = np.geomspace(0.03, 0.92, 40)[:, None]
        sight = view.eye + (marks - view.eye)[:, :, None] * steps
        open_air = (ground.height(page, sight) < sight[..., 2]).all(axis=2)
        score += 2 * view.sees(feet) + (open_air & view.sees(marks)).mean(axis=1)
    return feet[np.argmax(score)]


def stand(view: View, ground: Ground, location: Array, scale: float) -> tuple[Array, float]:
    """The foot and height of the bolt that is drawn for a strike at `location`."""
    distance = max(float(np.linalg.norm((location - view.eye)[:2])), 1e-3 * scale)
    half_frame = (view.lens[SLOPE] * distance + view.lens[WIDTH]) * view.lens[ASPECT]
    rises = np.geomspace(0.02, 8, 400) * half_frame
    column = np.multiply.outer(rises, (0, 0, 1))

    foot = location.copy()
    if ground.height(int(ground.page_at(view.eye)), location) <= VOID and location[2] < view.eye[2]:
        # With no ground to meet, the bolt runs on out of the frame rather than end in the air.
        inside = view.sees(location - column)
        foot[2] -= 1.05 * rises[inside].max(initial=0.0)

    height = min(0.55 * distance, _CLOUD_BASE * scale) + max(view.eye[2] - location[2], 0.0)
    inside = view.sees(location + column)
    if inside.any():
        to_frame_top = rises[inside].max()
        sees_clouds = location[2] + to_frame_top > view.eye[2] + 0.4 * half_frame and view.lens[SLOPE] > 0
        height = min(height, 0.94 * to_frame_top) if sees_clouds else 1.3 * to_frame_top
    if distance < 100 * scale and view.lens[SLOPE] > 0:
        # This near, a bolt that ended inside the frame would stand in front of the scenery.
        height = max(height, 40 * scale)
    return foot, float(height + location[2] - foot[2])
