"""The one gusting wind that moves everything."""

import numpy as np

from ..arrays import Array, hash01

# Seconds and weights of the swells. No two share a short common multiple, so gusts do not repeat.
_PERIODS = np.array([17.0, 7.3, 4.1, 2.3])
_WEIGHTS = np.array([0.35, 0.3, 0.22, 0.13])
_VEER_RADIANS = 0.45


def _swell(seconds: Array, seed: int, stream: int, loop: float) -> Array:
    """A smooth signal within -1..1, which repeats after `loop` seconds if that is not zero."""
    rates = np.rint(loop / _PERIODS) / loop if loop else 1 / _PERIODS
    phases = hash01(seed, stream, np.arange(len(_PERIODS)))
    return (np.sin(2 * np.pi * (seconds[:, None] * rates + phases)) * _WEIGHTS).sum(axis=1)


def turned(vectors: Array, radians: Array) -> Array:
    """Rows of vectors, each turned anticlockwise about the vertical."""
    cos, sin = np.cos(radians), np.sin(radians)
    x, y, z = vectors.T
    return np.stack([x * cos - y * sin, x * sin + y * cos, z], axis=1)


def gusting(mean: Array, gusts: Array, seconds: Array, seed: int, loop: float = 0.0) -> Array:
    strength = 1 + gusts * _swell(seconds, seed, 1, loop)
    return turned(mean, gusts * _VEER_RADIANS * _swell(seconds, seed, 2, loop)) * strength[:, None]
