"""What the ground remembers of the weather that fell on it."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, runs
from ..model.options import Options
from ..model.particle_kinds import PARTICLE_KINDS
from .timeline import Timeline, Weathers

# Seconds at full intensity to soak dry ground, and to fill its puddles.
WETTING_SECONDS, FILLING_SECONDS = 3.0, 15.0


class GroundCover(NamedTuple):
    """Each from 0 to 1, on every frame."""

    wetness: Array
    puddles: Array
    snow: Array


def _level(steps: Array, resets: Array, origin: int, dry_start: bool) -> Array:
    """A level from 0 to 1 that moves by `steps`. It stands settled up to `origin` and on each reset."""
    level = (steps > 0).astype(float)
    level[: origin + 1] *= not dry_start
    later = slice(origin + 1, None)
    # Within a run of one sign the level meets at most one of its limits, so clipping a sum is exact.
    for start, stop in runs((steps[later] > 0) + 2 * np.cumsum(resets[later])) if len(steps[later]) else ():
        first, last = origin + 1 + start + resets[origin + 1 + start], origin + 1 + stop
        level[first:last] = np.clip(level[first - 1] + np.cumsum(steps[first:last]), 0, 1).round(9)
    return level


def trail_seconds(weathers: Weathers, options: Options) -> Array:
    """How long the water or snow that a weather leaves takes to go."""
    lying = np.where(
        weathers.of_kind("lying_seconds") > 0, weathers.of_kind("lying_seconds"), options.melting_seconds
    )
    return np.where(weathers.of_kind("wets") > 0, options.drying_seconds, lying)


def accumulate(
    intensity: Array, timeline: Timeline, origin: int, fps: float, options: Options
) -> GroundCover:
    resets = timeline.settled

    def level(falling: Array, gathering_seconds: float, leaving_seconds: float) -> Array:
        rate = np.where(falling > 0, falling / gathering_seconds, -1 / leaving_seconds)
        return _level(rate / fps, resets, origin, options.dry_start)

    water = intensity * timeline.of_kind("wets")
    covers = [
        kind.covers
        * level(
            intensity * (timeline["kind"] == index),
            kind.settling_seconds,
            kind.lying_seconds or options.melting_seconds,
        )
        for index, kind in enumerate(PARTICLE_KINDS.values())
        if kind.covers
    ]
    return GroundCover(
        level(water, WETTING_SECONDS, options.drying_seconds),
        level(water, FILLING_SECONDS, options.drying_seconds),
        np.max(covers, axis=0),
    )
