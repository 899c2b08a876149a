"""Blends a list of weather changes into the weather as it stands on each frame."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..arrays import Array, mix, smoothstep
from ..model.particle_kinds import PARTICLE_KINDS
from ..model.weather import CUSTOM, PRECIPITATIONS, WEATHER_SETTINGS, Weather

KINDS = tuple(PRECIPITATIONS)
_BLENDED = {name: setting for name, setting in WEATHER_SETTINGS.items() if not setting.choices}
_SIZES = {name: np.size(setting.default) for name, setting in _BLENDED.items()} | {
    "kind": 1,
    "stormy": 1,
    "custom": 1,
}
_STARTS = dict(zip(_SIZES, np.cumsum([0, *_SIZES.values()]).tolist(), strict=False))
_KIND, _INTENSITY = _STARTS["kind"], _STARTS["intensity"]


@dataclass(frozen=True)
class Change:
    """A move to `weather` that begins on `frame`. With no seconds it is a cut.

    A change that `settles` finds the ground as its weather would leave it, as at the start of a clip.
    """

    frame: int
    weather: Weather
    seconds: float = 0.0
    reason: str = ""
    settles: bool = False


@dataclass(frozen=True)
class Timeline:
    """`changes[ruling[i]]` is the last change begun by row i, and `progress[i]` how far it has come."""

    changes: Sequence[Change]
    ruling: Array
    progress: Array
    rows: Array

    def __getitem__(self, name: str) -> Array:
        """A setting on every frame, or `kind` (an index into KINDS), `stormy` or `custom` (0 to 1)."""
        start = _STARTS[name]
        values = self.rows[:, start] if _SIZES[name] == 1 else self.rows[:, start : start + _SIZES[name]]
        return 1 / values if name in _BLENDED and _BLENDED[name].blend == "reciprocal" else values

    def of_kind(self, name: str) -> Array:
        """A setting of the kind of particle that falls, on every frame."""
        return np.array([getattr(kind, name) for kind in PARTICLE_KINDS.values()])[self["kind"].astype(int)]

    @property
    def cuts(self) -> Array:
        """True on each frame that a change reaches with no blend."""
        return (np.diff(self.ruling, prepend=self.ruling[0]) != 0) & (self.progress >= 1)

    @property
    def settled(self) -> Array:
        """True on each frame that a change which settles the ground begins on."""
        return self.cuts & np.array([change.settles for change in self.changes])[self.ruling]


@lru_cache(maxsize=256)
def _row(weather: Weather) -> Array:
    values = {name: getattr(weather, name) for name in _BLENDED}
    values |= {name: 1 / values[name] for name, setting in _BLENDED.items() if setting.blend == "reciprocal"}
    falls = weather.precipitation != "none" and weather.intensity > 0
    values["intensity"] *= falls
    values["kind"] = KINDS.index(weather.precipitation) * falls
    values["stormy"] = weather.strikes_per_minute > 0
    values["custom"] = weather.name == CUSTOM
    return np.hstack(list(values.values())).astype(float)


def _between(old: Array, new: Array, progress: Array) -> Array:
    """Rows part of the way from `old` to `new`. Only one kind of particle falls at a time."""
    rows = mix(old, new, smoothstep(0, 1, progress))
    swaps = (old[:, _KIND] != new[:, _KIND]) & (old[:, _INTENSITY] > 0) & (new[:, _INTENSITY] > 0)
    fading_out = old[:, _INTENSITY] * smoothstep(0.5, 0, progress)
    fading_in = new[:, _INTENSITY] * smoothstep(0.5, 1, progress)
    rows[:, _INTENSITY] = np.where(swaps, fading_out + fading_in, rows[:, _INTENSITY])
    keeps_old = np.where(swaps, progress < 0.5, new[:, _INTENSITY] == 0)
    rows[:, _KIND] = np.where(keeps_old, old[:, _KIND], new[:, _KIND]) * (rows[:, _INTENSITY] > 0)
    return rows


def _progress(elapsed: Array, length: Array) -> Array:
    return np.where(elapsed >= length, 1.0, elapsed / np.maximum(length, 1e-9))


def blend(changes: Sequence[Change], frames: Array, fps: float) -> Timeline:
    """`changes` are in order, and the first holds from the beginning of time."""
    begins = np.array([-np.inf, *(change.frame for change in changes[1:])])
    lengths = np.array([change.seconds * fps for change in changes])
    targets = np.array([_row(change.weather) for change in changes])

    # Each change starts from wherever the one before it had reached.
    starts = np.concatenate([targets[:1], targets[:-1]])
    reached = _progress(np.diff(begins), lengths[:-1])
    for index in np.flatnonzero(reached < 1):
        starts[index + 1] = _between(starts[[index]], targets[[index]], reached[[index]])[0]

    ruling = np.searchsorted(begins, frames, side="right") - 1
    progress = _progress(frames - begins[ruling], lengths[ruling])
    rows = targets[ruling]
    moving = progress < 1
    rows[moving] = _between(starts[ruling[moving]], rows[moving], progress[moving])
    return Timeline(changes, ruling, progress, rows)
