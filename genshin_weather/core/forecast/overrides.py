"""Values of the weather that the user has keyed, which win over whichever weather rules."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from .timeline import Timeline, Weathers


class Override(NamedTuple):
    """A value on each frame, and the frames of its first and last key."""

    values: Array
    first: float = -np.inf
    last: float = np.inf


def overridden(timeline: Timeline, overrides: Mapping[str, Override], frames: Array) -> Timeline:
    """An end key that has the weather's own value hands the value back to the weather beyond it."""
    if not overrides:
        return timeline
    result = Weathers(timeline.rows.copy())
    for name, (values, first, last) in overrides.items():
        own, rules = timeline[name], np.ones(len(frames), bool)
        for end, beyond in ((first, frames < first), (last, frames > last)):
            row = int(np.abs(frames - np.clip(end, frames[0], frames[-1])).argmin())
            if first < last and np.allclose(values[row], own[row], rtol=2e-3, atol=1e-3):
                rules &= ~beyond
        result.set(name, rules, values[rules])
    return replace(timeline, rows=result.rows)
