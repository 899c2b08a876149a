"""Finds the closed rooms that the camera is in. A map of heights cannot tell those from open porches."""

from collections.abc import Callable, Generator, Sequence

import numpy as np

from ..arrays import Array
from .ground import VOID, Ground
from .raster import raise_heights

_RAYS = np.exp(2j * np.pi * (np.arange(48) + 0.37) / 48)
# The share of the directions round the eye that must end at a wall. The rest may be doors and windows.
_CLOSED = 0.78
_MOST_TRIES = 24
# In metres: how far off a wall is looked for, how far down a room reaches, and the step between tries.
REACH, _DEPTH, _STRIDE = 80.0, 4.0, 1.5


def _walls(corners: Array) -> tuple[Array, Array]:
    """Where triangles cut the level of the origin, as complex numbers: each cut's start, and its run."""
    above = corners[..., 2] > 0
    starts = corners[above.any(axis=1) & ~above.all(axis=1)]
    ends = np.roll(starts, 1, axis=1)
    crosses = (starts[..., 2] > 0) != (ends[..., 2] > 0)
    a, b = starts[crosses], ends[crosses]
    cuts = (a + (b - a) * (a[:, 2:] / (a[:, 2:] - b[:, 2:]))) @ (1, 1j, 0)
    return cuts[::2], cuts[1::2] - cuts[::2]


def room_round(
    eye: Array, corners: Array, scale: float, is_roofed: Callable[[Array], Array] | None = None
) -> Array | None:
    """The matrix that takes the room round an eye to the cube from -1 to 1, or None if it is open.

    `corners` has the triangles near by. `is_roofed` tells the room's own walls from those across a street.
    """
    corners, top = corners - eye, np.full((1, 1), VOID)
    triangles = np.arange(3 * len(corners)).reshape(-1, 3)
    raise_heights(top, np.zeros(1), np.zeros(1), corners.reshape(-1, 3), triangles)
    starts, runs = _walls(corners)
    if top[0, 0] <= 0 or not len(starts):
        return None
    hits, walls = [], []
    for ray in _RAYS:
        start, run = starts / ray, runs / ray
        part = -start.imag / np.where(run.imag == 0, 1e-30, run.imag)
        distances = start.real + part * run.real
        distances[(part < 0) | (part > 1) | (distances <= 0)] = np.inf
        if (distance := distances.min()) < REACH * scale:
            way = ray * np.linspace(0, max(distance - 0.3 * scale, 0), 12)
            if (
                is_roofed is None
                or is_roofed(eye + np.column_stack([way.real, way.imag, 0 * way.real])).all()
            ):
                hits.append(ray * distance)
                walls.append(runs[distances.argmin()])
    if len(hits) < _CLOSED * len(_RAYS):
        return None
    # Walls that meet at right angles agree in four times their direction.
    turn = np.exp(1j * np.angle(np.exp(4j * np.angle(walls)).sum()) / 4)
    along, margin = np.array(hits) / turn, 0.02 * scale
    low = np.array([along.real.min() - margin, along.imag.min() - margin, -_DEPTH * scale])
    high = np.array([along.real.max() + margin, along.imag.max() + margin, top[0, 0] - margin / 4])
    axes = np.array([[turn.real, turn.imag, 0], [-turn.imag, turn.real, 0], [0, 0, 1]])
    return np.column_stack([axes, -axes @ eye - (low + high) / 2]) / ((high - low) / 2)[:, None]


def reach_in(room: Array, points: Array) -> Array:
    """0 in the middle of a room, and 1 at its walls. `room` is one matrix, or one for each point."""
    return np.abs(np.einsum("...ij,...j->...i", room[..., :3], points) + room[..., 3]).max(axis=-1)


def rooms_along(
    eyes: Array, ground: Ground, triangles_near: Callable[[Array], Array], scale: float
) -> Generator[None, None, Sequence[Array]]:
    """Returns the rooms that the eyes are in, after a step for each place under a roof that is tried."""
    rooms, waiting = [], eyes[ground.is_roofed(eyes)]
    for _ in range(_MOST_TRIES):
        if not len(waiting):
            break
        eye, stride = waiting[0], max(_STRIDE * scale, np.ptp(waiting, axis=0).max() / _MOST_TRIES)
        if (room := room_round(eye, triangles_near(eye), scale, ground.is_roofed)) is not None:
            rooms.append(room)
            waiting = waiting[reach_in(room, waiting) > 1]
        waiting = waiting[np.linalg.norm(waiting - eye, axis=1) > stride]
        yield
    return rooms
