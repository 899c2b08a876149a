"""What the ground remembers of the weather that fell on it."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, runs
from ..model.options import Options

# Seconds at full intensity to soak dry ground, to fill its puddles, and to cover it with snow.
WETTING_SECONDS, FILLING_SECONDS, SETTLING_SECONDS = 3.0, 15.0, 20.0


class GroundCover(NamedTuple):
    """Each from 0 to 1, on every frame."""

    wetness: Array
    puddles: Array
    snow: Array


def _accumulate(steps: Array, resets: Array, origin: int, dry_start: bool) -> Array:
    """A level from 0 to 1 that moves by `steps`. It stands settled up to `origin` and on each reset."""
    level = (steps > 0).astype(float)
    level[: origin + 1] *= not dry_start
    later = slice(origin + 1, None)
    # Within a run of one sign the level meets at most one of its limits, so clipping a sum is exact.
    for start, stop in runs((steps[later] > 0) + 2 * np.cumsum(resets[later])) if len(steps[later]) else ():
        first, last = origin + 1 + start + resets[origin + 1 + start], origin + 1 + stop
        level[first:last] = np.clip(level[first - 1] + np.cumsum(steps[first:last]), 0, 1).round(9)
    return level


def remember(
    rain: Array, snow: Array, resets: Array, origin: int, fps: float, options: Options
) -> GroundCover:
    def level(falling: Array, gathering_seconds: float, leaving_seconds: float) -> Array:
        rate = np.where(falling > 0, falling / gathering_seconds, -1 / leaving_seconds)
        return _accumulate(rate / fps, resets, origin, options.dry_start)

    return GroundCover(
        level(rain, WETTING_SECONDS, options.drying_seconds),
        level(rain, FILLING_SECONDS, options.drying_seconds),
        level(snow, SETTLING_SECONDS, options.melting_seconds),
    )
