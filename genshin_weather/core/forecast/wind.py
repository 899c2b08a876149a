"""The one gusting wind that moves everything."""

import numpy as np

from ..arrays import Array, hash01

# Seconds and weights of the swells. No two share a short common multiple, so gusts do not repeat.
_PERIODS = np.array([17.0, 7.3, 4.1, 2.3])
_WEIGHTS = np.array([0.35, 0.3, 0.22, 0.13])
_VEER_RADIANS = 0.45


def _swell(seconds: Array, seed: int, stream: int) -> Array:
    """A smooth signal within -1..1."""
    phases = hash01(seed, stream, np.arange(len(_PERIODS)))
    return (np.sin(2 * np.pi * (seconds[:, None] / _PERIODS + phases)) * _WEIGHTS).sum(axis=1)


def turned(vectors: Array, radians: Array) -> Array:
    """Rows of vectors, each turned anticlockwise about the vertical."""
    cos, sin = np.cos(radians), np.sin(radians)
    x, y, z = vectors.T
    return np.stack([x * cos - y * sin, x * sin + y * cos, z], axis=1)


def gusting(mean: Array, gusts: Array, seconds: Array, seed: int) -> Array:
    strength = 1 + gusts * _swell(seconds, seed, 1)
    return turned(mean, gusts * _VEER_RADIANS * _swell(seconds, seed, 2)) * strength[:, None]
