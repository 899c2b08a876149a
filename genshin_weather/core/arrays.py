"""Small array helpers that the whole forecast uses."""

from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]


def smoothstep(start: ArrayLike, end: ArrayLike, x: ArrayLike) -> Array:
    t = np.clip(np.subtract(x, start) / np.subtract(end, start), 0.0, 1.0)
    return t * t * (3.0 - 2.0 * t)


def mix(a: ArrayLike, b: ArrayLike, amount: ArrayLike) -> Array:
    """Exactly `a` at 0 and exactly `b` at 1. One amount to a row serves rows of vectors too."""
    a, b, amount = np.asarray(a), np.asarray(b), np.asarray(amount)
    if max(a.ndim, b.ndim) > amount.ndim > 0:
        amount = amount[..., None]
    return np.where(amount >= 1.0, b, a + (b - a) * amount)


def normalized(vectors: Array) -> Array:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def transformed(points: Array, matrix: Array) -> Array:
    return points @ matrix[:3, :3].T + matrix[:3, 3]


def integral(rate: Array, step: float, origin: int) -> Array:
    """The trapezoid integral of `rate` from row `origin`, the same whatever rows lie further out."""
    slices = (rate[1:] + rate[:-1]) * (step / 2)
    before = -np.cumsum(slices[:origin][::-1], axis=0)[::-1]
    return np.concatenate([before, np.zeros_like(rate[:1]), np.cumsum(slices[origin:], axis=0)])


def runs(values: Array) -> list[tuple[int, int]]:
    """The start and stop of each run of equal values."""
    edges = [0, *(np.flatnonzero(values[1:] != values[:-1]) + 1).tolist(), len(values)]
    return list(pairwise(edges))


def hash01(seed: int, stream: int, counter: ArrayLike) -> Array:
    """A number in [0, 1) for each counter that depends on nothing drawn before it (SplitMix64)."""
    start = (seed * 0x9E3779B97F4A7C15 + stream * 0xD1B54A32D192ED03) % 2**64
    with np.errstate(over="ignore"):
        x = np.asarray(counter, np.int64).astype(np.uint64) * np.uint64(0xA0761D6478BD642F) + np.uint64(start)
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
            x = (x ^ (x >> np.uint64(shift))) * np.uint64(factor)
    return ((x ^ (x >> np.uint64(31))) >> np.uint64(11)) / 2.0**53
