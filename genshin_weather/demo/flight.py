"""The line of the flight: once round the lake, clockwise, through all six areas."""

from functools import cache

import numpy as np

from ..core.arrays import Array

FLIGHT_FRAMES = 1152

# x, y, z, and heading from north and pitch in degrees, every two seconds. They crowd where it lingers.
POSES = (
    (-1.0, -6.0, 8.2, 1, 1), (-1.0, 3.0, 7.8, -1, 1), (-1.0, 15.0, 8.0, -2, 1), (1.0, 58.0, 8.0, -7, 2),
    (-30.0, 124.0, 7.5, 0, 4), (-24.6, 178.3, 8.0, 15, 7), (-17.8, 198.0, 8.6, 20, 9),
    (-13.4, 211.5, 10.2, 22, 9), (3.0, 262.0, 19.0, 36, 12), (40.0, 294.0, 31.0, 39, 12),
    (52.0, 304.0, 32.0, 42, 12), (66.0, 312.0, 33.0, 55, 9), (128.0, 322.0, 31.0, 85, -2),
    (190.0, 324.0, 17.5, 89, 0), (205.0, 322.0, 15.5, 92, 3), (220.0, 317.0, 15.5, 108, 2),
    (270.0, 276.0, 22.0, 160, -5), (286.0, 228.0, 7.5, 183, 4), (285.0, 213.0, 3.8, 190, 7),
    (284.0, 199.0, 4.2, 188, 6), (280.0, 152.0, 9.0, 190, 3), (272.0, 116.0, 7.0, 198, 7),
    (267.0, 102.0, 5.0, 204, 10), (263.0, 92.0, 5.0, 206, 11), (259.0, 83.0, 6.0, 208, 13),
)  # fmt: skip
# The frames over which speed and heading ease from one pose to the next.
EASE = 18


@cache
def flight_poses() -> Array:
    """A row like those of `POSES` for each frame. Blurred straight legs, unlike a spline, never overshoot."""
    along = np.linspace(0.0, len(POSES) - 1.0, FLIGHT_FRAMES)
    bell = np.exp(-0.5 * np.linspace(-3.0, 3.0, 6 * EASE + 1) ** 2)
    legs = [np.interp(along, np.arange(len(POSES)), values) for values in np.transpose(POSES)]
    padded = [np.pad(values, 3 * EASE, "reflect", reflect_type="odd") for values in legs]
    return np.stack([np.convolve(values, bell / bell.sum(), "valid") for values in padded], axis=1)


def nearest_on_flight(points: Array) -> tuple[Array, Array]:
    """For each point, the level distance to the flight and the flight's height there."""
    line = flight_poses()[::3]
    distance = np.hypot(points[:, :1] - line[:, 0], points[:, 1:2] - line[:, 1])
    return distance.min(axis=1), line[distance.argmin(axis=1), 2]


def clear_of_flight(points: Array, margin: float) -> Array:
    """Those of the points at least `margin` metres to one side, so that no seed puts a tree in the way."""
    kept: Array = points[nearest_on_flight(points)[0] > margin]
    return kept
