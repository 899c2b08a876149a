"""The forecast: the weather on every frame, as a function of the scene alone."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from . import lightning, memory, staging, wind
from .arrays import Array, chance
from .ground import Ground
from .lightning import Strike
from .options import Options
from .shot import Shot
from .timeline import KINDS, Change, Timeline, blend
from .weather import Weather

# The most frames that one forecast spans: over three hours at 24 frames a second.
MAX_FRAMES = 300_000


@dataclass(frozen=True)
class Plan:
    """What the user asked for. `dropped` has the ticks of automatic strikes they pinned or deleted."""

    options: Options
    fps: float
    first: Weather
    changes: Sequence[Change] = ()
    placed: Sequence[Strike] = ()
    dropped: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Conditions:
    """The weather as it stands on one frame. `name` is the weather it has reached or is moving to."""

    name: str
    area: str | None
    cloud_coverage: float
    visibility: float
    precipitation: str
    intensity: float
    wetness: float
    flash: float
    wind: tuple[float, ...]


@dataclass(frozen=True)
class Forecast:
    """Arrays have a row for each frame of the shot. `striking` indexes `strikes`, or is -1."""

    plan: Plan
    shot: Shot
    ground: Ground
    timeline: Timeline
    intensity: Array
    mean_wind: Array
    wind: Array
    wetness: Array
    strikes: Sequence[Strike]
    flash: Array
    striking: Array

    def row(self, frame: int) -> int:
        return frame - self.shot.first_frame

    def at(self, frame: int) -> Conditions:
        row, timeline = self.row(frame), self.timeline
        return Conditions(
            name=timeline.changes[timeline.ruling[row]].weather.name,
            area=None,
            cloud_coverage=float(timeline["cloud_coverage"][row]),
            visibility=round(float(timeline["visibility"][row]), 6),
            precipitation=KINDS[int(timeline["kind"][row])] if self.intensity[row] > 0 else "none",
            intensity=float(self.intensity[row]),
            wetness=float(self.wetness[row]),
            flash=float(self.flash[row]),
            wind=tuple(self.wind[row].tolist()),
        )


def _automatic_strikes(plan: Plan, shot: Shot, ground: Ground, timeline: Timeline) -> list[Strike]:
    options = plan.options
    # A storm begins half way through the change that brings it: no bolts from a blue sky.
    rate = np.where(timeline["stormy"] >= 0.5, timeline["strikes_per_minute"], 0.0) * options.auto_strikes
    seconds = (shot.frames - options.start_frame) / plan.fps
    strikes = []
    for tick, first in lightning.schedule(
        seconds, rate, options.start_frame - shot.first_frame, options.seed
    ):
        frame = options.start_frame + round(tick * lightning.TICK_SECONDS * plan.fps)
        if tick not in plan.dropped and frame >= shot.first_frame:
            in_view = first or bool(chance(options.seed, 21, tick) < staging.IN_VIEW_SHARE)
            foot = staging.place(shot.view(frame), ground, options.seed, tick, in_view, options.scale)
            strikes.append(Strike(frame, tuple(foot.tolist()), lightning.shape_for(options.seed, tick), tick))
    return strikes


def make_forecast(plan: Plan, shot: Shot, ground: Ground) -> Forecast:
    """The shot must hold the start frame. What else it spans does not change any frame's weather."""
    options, frames = plan.options, shot.frames
    origin, step = options.start_frame - shot.first_frame, 1 / plan.fps
    changes = [Change(options.start_frame, plan.first), *sorted(plan.changes, key=lambda each: each.frame)]
    timeline = blend(changes, frames, plan.fps)

    intensity = np.minimum(timeline["intensity"] * options.intensity_scale, 1.0)
    mean_wind = wind.turned(timeline["wind"], options.wind_turn) * np.reshape(options.wind_scale, (-1, 1))
    gusting = wind.gusting(mean_wind, timeline["gusts"], (frames - options.start_frame) * step, options.seed)
    rain = intensity * (timeline.falling("rain") > 0)
    wetness = memory.wetness(rain, options.drying_seconds, step, origin)

    strikes = lightning.merge(plan.placed, _automatic_strikes(plan, shot, ground, timeline), plan.fps)
    flash, striking = lightning.flashes(strikes, frames, plan.fps)
    return Forecast(
        plan, shot, ground, timeline, intensity, mean_wind, gusting, wetness, strikes, flash, striking
    )
