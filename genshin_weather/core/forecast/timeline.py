"""Blends a list of weather changes into the weather as it stands on each frame."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..arrays import Array, mix, smoothstep
from ..model.particle_kinds import PARTICLE_KINDS
from ..model.weather import AREAS, CUSTOM, PRECIPITATIONS, WEATHER_SETTINGS, Weather

KINDS = tuple(PRECIPITATIONS)
_BLENDED = {name: setting for name, setting in WEATHER_SETTINGS.items() if not setting.choices}
_SIZES = {name: np.size(setting.default) for name, setting in _BLENDED.items()} | dict.fromkeys(
    ("kind", "stormy", "custom", "falls", "falls_under"), 1
)
_STARTS = dict(zip(_SIZES, np.cumsum([0, *_SIZES.values()]).tolist(), strict=False))
_KIND, _INTENSITY = _STARTS["kind"], _STARTS["intensity"]
# A weather that has a place is met in this order. Each is from and to a depth into it, in widths of its edge.
_WIND_RISES, _CLOUD_COMES, _DROPS_COME = (-3.4, -1.2), (-2.2, 0.0), (-0.45, 0.45)
_WITH_THE_WIND = "wind", "gusts"
_WITH_THE_DROPS = "intensity", "kind", "falls", "falls_under", "visibility", "ground_drift"
# In metres: the width of a front's edge, and how far off it is a quarter of the way through its change.
FRONT_EDGE, _FRONT_PACE = 300.0, 1400.0


@dataclass(frozen=True)
class Change:
    """A move to `weather` that begins on `frame`. With no seconds it is a cut.

    A change that `settles` finds the ground as its weather would leave it, as at the start of a clip.
    One with an `azimuth` is a front, which comes from that many degrees east of north.
    """

    frame: int
    weather: Weather
    seconds: float = 0.0
    reason: str = ""
    settles: bool = False
    azimuth: float | None = None


@dataclass(frozen=True)
class Weathers:
    """A weather, or a blend of several, on each frame."""

    rows: Array

    def __getitem__(self, name: str) -> Array:
        """A setting on every frame, or `kind` (an index into KINDS), `stormy` or `custom` (0 to 1)."""
        start = _STARTS[name]
        values = self.rows[:, start] if _SIZES[name] == 1 else self.rows[:, start : start + _SIZES[name]]
        return 1 / values if name in _BLENDED and _BLENDED[name].blend == "reciprocal" else values

    def set(self, name: str, rows: Array, values: Array) -> None:
        """Sets a setting on these rows, with what follows from it."""
        columns = np.s_[_STARTS[name] : _STARTS[name] + _SIZES[name]]
        values = values * (self["kind"][rows] > 0) if name == "intensity" else values
        self.rows[rows, columns] = np.reshape(
            1 / values if _BLENDED[name].blend == "reciprocal" else values, (-1, _SIZES[name])
        )
        if name == "strikes_per_minute":
            self["stormy"][rows] = values > 0
        # No region adds to it, and what falls does not wait for more cloud.
        if name in {"cloud_coverage", "visibility"}:
            self["custom"][rows] = 1.0
        if name == "cloud_coverage":
            self["falls_under"][rows] = 0.0

    def of_kind(self, name: str) -> Array:
        """A setting of the kind of particle that falls, on every frame."""
        return np.array([getattr(kind, name) for kind in PARTICLE_KINDS.values()])[self["kind"].astype(int)]

    @property
    def heaviness(self) -> Array:
        """How much it shows from outside. It is 0 for a fair day."""
        haze = smoothstep(1500, 300, self["visibility"])
        return (
            smoothstep(0.5, 1, self["cloud_coverage"]) * (0.5 + self["cloud_density"])
            + self["intensity"]
            + haze
        )

    def cloud_is_ready(self, coverage: Array) -> Array:
        """How nearly the sky has the cloud that what falls has in its own weather."""
        wanted = self["falls_under"] / np.maximum(self["falls"], 1e-12)
        return smoothstep(-0.26, -0.03, coverage - wanted)


@dataclass(frozen=True)
class Timeline(Weathers):
    """`changes[ruling[i]]` is the last change begun by row i, and `progress[i]` how far it has come.

    `cuts` is true on each frame that a change reaches with no blend, and `settled` if it settles the ground.
    """

    changes: Sequence[Change]
    ruling: Array
    progress: Array
    cuts: Array
    settled: Array
    # The row that each change starts from.
    starts: Array


@lru_cache(maxsize=256)
def row_of(weather: Weather) -> Array:
    values = {name: getattr(weather, name) for name in _BLENDED}
    values |= {name: 1 / values[name] for name, setting in _BLENDED.items() if setting.blend == "reciprocal"}
    falls = weather.precipitation != "none" and weather.intensity > 0
    values["intensity"] *= falls
    values["kind"] = KINDS.index(weather.precipitation) * falls
    values["stormy"] = weather.strikes_per_minute > 0
    values["custom"] = weather.name == CUSTOM
    values["falls"], values["falls_under"] = values["intensity"], values["intensity"] * weather.cloud_coverage
    return np.hstack(list(values.values())).astype(float)


def steady(weather: Weather, count: int) -> Weathers:
    return Weathers(np.broadcast_to(row_of(weather), (count, len(row_of(weather)))))


def between(old: Array, new: Array, progress: Array, is_eased: bool = True) -> Array:
    """Rows part of the way from `old` to `new`. Only one kind of particle falls at a time."""
    rows = mix(old, new, smoothstep(0, 1, progress) if is_eased else progress)
    swaps = (old[:, _KIND] != new[:, _KIND]) & (old[:, _INTENSITY] > 0) & (new[:, _INTENSITY] > 0)
    fading_out = old[:, _INTENSITY] * smoothstep(0.5, 0, progress)
    fading_in = new[:, _INTENSITY] * smoothstep(0.5, 1, progress)
    rows[:, _INTENSITY] = np.where(swaps, fading_out + fading_in, rows[:, _INTENSITY])
    keeps_old = np.where(swaps, progress < 0.5, new[:, _INTENSITY] == 0)
    rows[:, _KIND] = np.where(keeps_old, old[:, _KIND], new[:, _KIND]) * (rows[:, _INTENSITY] > 0)
    return rows


def cloud_share(depth: Array) -> Array:
    """How much of a place's cloud is overhead, at a depth into it in widths of its edge."""
    return smoothstep(*_CLOUD_COMES, depth)


def drop_share(depth: Array) -> Array:
    return smoothstep(*_DROPS_COME, depth)


def entered(outside: Array, inside: Array, depth: Array, strength: Array | float = 1.0) -> Array:
    """Rows at a depth into a weather that has a place. The wind rises, the light goes, and the drops come."""
    rows = mix(outside, inside, cloud_share(depth) * strength)
    for names, blended in (
        (_WITH_THE_WIND, mix(outside, inside, smoothstep(*_WIND_RISES, depth) * strength)),
        (
            _WITH_THE_DROPS,
            between(outside, inside, drop_share(depth) * strength, is_eased=False),
        ),
    ):
        for name in names:
            columns = np.s_[:, _STARTS[name] : _STARTS[name] + _SIZES[name]]
            rows[columns] = blended[columns]
    return rows


def heading_of(azimuth: Array | float, north: float = 0.0) -> Array:
    """The level unit vector toward an azimuth in degrees. `north` is turned anticlockwise, in radians."""
    turn = np.radians(azimuth) - north
    return np.stack([np.sin(turn), np.cos(turn)], axis=-1)


def front_depth(progress: Array) -> Array:
    """How far past the camera a front's edge has gone, in metres. It comes from and goes to no end."""
    return _FRONT_PACE * np.tan(np.pi * (progress.clip(1e-6, 1 - 1e-6) - 0.5))


def _behind_front(old: Array, new: Array, metres: Array) -> Array:
    """The heavier weather is the place, whether it comes or goes."""
    comes, depth = Weathers(new).heaviness >= Weathers(old).heaviness, metres / FRONT_EDGE
    return np.where(comes[:, None], entered(old, new, depth), entered(new, old, -depth))


def _progress(elapsed: Array, length: Array) -> Array:
    return np.where(elapsed >= length, 1.0, elapsed / np.maximum(length, 1e-9))


def blend(
    changes: Sequence[Change],
    frames: Array,
    fps: float,
    of_areas: Array | None = None,
    aside: Array | None = None,
) -> Timeline:
    """`changes` are in order, and the first holds from the beginning of time.

    A change that follows areas moves to the rows `of_areas`. `aside` is the way from the camera to the place
    that is asked about, in metres east and north.
    """
    begins = np.array([-np.inf, *(change.frame for change in changes[1:])])
    lengths = np.array([change.seconds * fps for change in changes])
    targets = np.array([row_of(change.weather) for change in changes])
    follows = np.array([change.weather.name == AREAS.name for change in changes])
    azimuths = np.array([change.azimuth for change in changes], float)
    starts = np.concatenate([targets[:1], targets[:-1]])

    def reached(index: Array, at: Array, progress: Array) -> Array:
        """The rows of these changes, on the frames with these indices."""
        rows, moving = targets[index], progress < 1
        if of_areas is not None:
            rows[follows[index]] = of_areas[at[follows[index]]]
        front, plain = moving & np.isfinite(azimuths[index]), moving & np.isnan(azimuths[index])
        rows[plain] = between(starts[index[plain]], rows[plain], progress[plain])
        if front.any():
            further = (
                0.0 if aside is None else (aside[at[front]] * heading_of(azimuths[index[front]])).sum(axis=1)
            )
            rows[front] = _behind_front(
                starts[index[front]], rows[front], front_depth(progress[front]) + further
            )
        return rows

    # Each change starts from wherever the one before it had reached.
    cut_short = _progress(np.diff(begins), lengths[:-1])
    for index in np.flatnonzero((cut_short < 1) | follows[:-1])[:, None]:
        at = np.searchsorted(frames, begins[index + 1]).clip(0, len(frames) - 1)
        starts[index + 1] = reached(index, at, cut_short[index])

    ruling = np.searchsorted(begins, frames, side="right") - 1
    progress = _progress(frames - begins[ruling], lengths[ruling])
    cuts = (np.diff(ruling, prepend=ruling[0]) != 0) & (progress >= 1)
    settled = cuts & np.array([change.settles for change in changes])[ruling]
    return Timeline(
        reached(ruling, np.arange(len(frames)), progress), changes, ruling, progress, cuts, settled, starts
    )
