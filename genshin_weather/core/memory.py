"""What the ground remembers of the weather that fell on it."""

import numpy as np

from .arrays import Array, runs

# Seconds in which rain at full intensity soaks dry ground.
WETTING_SECONDS = 3.0


def accumulate(rate: Array, step: float, origin: int) -> Array:
    """A level from 0 to 1 that moves at `rate` a second, and stands settled up to row `origin`."""
    level = np.full(len(rate), float(rate[origin] > 0))
    level[:origin] = rate[:origin] > 0
    later = rate[origin + 1 :]
    # Within a run of one sign the level meets at most one of its limits, so clipping a sum is exact.
    for start, stop in runs(later > 0):
        reached = level[origin + start] + np.cumsum(later[start:stop]) * step
        level[origin + 1 + start : origin + 1 + stop] = np.clip(reached, 0, 1).round(9)
    return level


def wetness(rain: Array, drying_seconds: float, step: float, origin: int) -> Array:
    return accumulate(np.where(rain > 0, rain / WETTING_SECONDS, -1 / drying_seconds), step, origin)
