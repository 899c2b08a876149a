"""The forecast: the weather on every frame, as a function of the scene alone."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..arrays import Array, hash01, integral, mix
from ..heightmap.ground import Ground
from ..lightning import flashes, strike_placement
from ..lightning.flashes import Strike
from ..model.options import Options
from ..model.weather import Weather
from ..sky.palette import Palette, load_palette
from . import areas, wind
from .areas import Atlas, Visit
from .ground_cover import GroundCover, accumulate
from .shot import Shot
from .timeline import KINDS, Change, Timeline, blend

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
    atlas: Atlas = field(default_factory=Atlas)
    # In place of the one that the options name.
    palette: Palette | None = None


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
    puddles: float
    snow_cover: float
    flash: float
    wind: tuple[float, ...]
    underwater: bool


@dataclass(frozen=True)
class Motion:
    """The weather's own clock. Whatever moves shows, on each frame, what it does on that of `rows`."""

    seconds: Array
    speed: Array
    rows: Array
    origin: int
    step: float

    def travelled(self, velocity: Array) -> Array:
        return integral((velocity.T * self.speed).T, self.step, self.origin)[self.rows]


@dataclass(frozen=True)
class Forecast:
    """Arrays have a row for each frame of the shot. `striking` indexes `strikes`, or is -1."""

    plan: Plan
    shot: Shot
    ground: Ground
    visits: Sequence[Visit]
    timeline: Timeline
    motion: Motion
    cloud_coverage: Array
    visibility: Array
    intensity: Array
    mean_wind: Array
    wind: Array
    ground_cover: GroundCover
    strikes: Sequence[Strike]
    flash: Array
    striking: Array

    @cached_property
    def underwater(self) -> Array:
        return self.ground.is_underwater(self.shot.eyes)

    @cached_property
    def palettes(self) -> dict[Palette, Array]:
        """The share of each on every frame."""
        plan = self.plan
        outside = plan.palette or load_palette(plan.options.palette)
        return areas.palette_shares(self.visits, outside, self.shot.frames, plan.fps, plan.options)

    def row(self, frame: int) -> int:
        return frame - self.shot.first_frame

    def at(self, frame: int) -> Conditions:
        row, timeline = self.row(frame), self.timeline
        area = self.visits[max(bisect_right(self.visits, frame, key=lambda visit: visit.frame) - 1, 0)].area
        return Conditions(
            name=timeline.changes[timeline.ruling[row]].weather.name,
            area=area.name if area else None,
            cloud_coverage=float(self.cloud_coverage[row]),
            visibility=round(float(self.visibility[row]), 6),
            precipitation=KINDS[int(timeline["kind"][row])] if self.intensity[row] > 0 else "none",
            intensity=float(self.intensity[row]),
            wetness=float(self.ground_cover.wetness[row]),
            puddles=float(self.ground_cover.puddles[row]),
            snow_cover=float(self.ground_cover.snow[row]),
            flash=float(self.flash[row]),
            wind=tuple(self.wind[self.motion.rows[row]].tolist()),
            underwater=bool(self.underwater[row]),
        )


def frozen_frame(start_frame: int, freeze_seconds: float, fps: float) -> int:
    return start_frame + round(freeze_seconds * fps)


def _motion(plan: Plan, shot: Shot) -> Motion:
    options, rows = plan.options, np.arange(len(shot.frames))
    origin, step = options.start_frame - shot.first_frame, 1 / plan.fps
    speed = np.broadcast_to(options.speed, rows.shape).astype(float)
    if options.freeze:
        rows[:] = frozen_frame(options.start_frame, options.freeze_seconds, plan.fps) - shot.first_frame
    return Motion(integral(speed, step, origin), speed, rows, origin, step)


def _changes(plan: Plan, visits: Sequence[Visit], last: int) -> list[Change]:
    first = Change(plan.options.start_frame, plan.first, reason="The scene's first weather")
    keyed = [replace(change, reason=f"Keyed on frame {change.frame}") for change in plan.changes]
    by_area = areas.area_changes(plan.atlas, visits, last, plan.fps, plan.options)
    return areas.merge_area_changes([first, *sorted(keyed, key=lambda change: change.frame)], by_area)


def _automatic_strikes(
    plan: Plan, shot: Shot, ground: Ground, timeline: Timeline, motion: Motion
) -> list[Strike]:
    options = plan.options
    # A storm begins half way through the change that brings it: no bolts from a blue sky.
    rate = np.where(timeline["stormy"] >= 0.5, timeline["strikes_per_minute"], 0.0) * options.auto_strikes
    strikes = []
    for tick, first in flashes.schedule(motion.seconds, rate, motion.origin, options.seed):
        row = flashes.row_at(motion.seconds, tick * flashes.TICK_SECONDS)
        if tick not in plan.dropped and 0 < row < len(rate):
            frame = shot.first_frame + row
            in_view = first or bool(hash01(options.seed, 21, tick) < strike_placement.IN_VIEW_SHARE)
            foot = strike_placement.place(
                shot.view(frame), ground, options.seed, tick, in_view, options.scale
            )
            strikes.append(Strike(frame, tuple(foot.tolist()), flashes.shape_for(options.seed, tick), tick))
    return strikes


def make_forecast(plan: Plan, shot: Shot, ground: Ground) -> Forecast:
    """The shot must hold the start frame and any frozen one. Further frames change none of the rest."""
    options, frames, motion = plan.options, shot.frames, _motion(plan, shot)
    visits = areas.visits(plan.atlas, shot, plan.fps, options)
    timeline = blend(_changes(plan, visits, int(frames[-1])), frames, plan.fps)
    floor, is_custom = blend(areas.floor_changes(visits, options), frames, plan.fps), timeline["custom"]
    coverage, visibility = timeline["cloud_coverage"], timeline["visibility"]
    coverage = mix(np.maximum(coverage, floor["cloud_coverage"]), coverage, is_custom)
    visibility = 1 / mix(1 / np.minimum(visibility, floor["visibility"]), 1 / visibility, is_custom)

    intensity = np.minimum(timeline["intensity"] * options.intensity_scale, 1.0)
    mean_wind = wind.turned(timeline["wind"], options.wind_turn) * np.reshape(options.wind_scale, (-1, 1))
    strikes = flashes.merge(plan.placed, _automatic_strikes(plan, shot, ground, timeline, motion), plan.fps)
    flash, striking = flashes.flashes(strikes, shot.first_frame, motion.seconds, plan.fps)
    return Forecast(
        *(plan, shot, ground, visits, timeline, motion, coverage, visibility, intensity, mean_wind),
        wind=wind.gusting(mean_wind, timeline["gusts"], motion.seconds, options.seed),
        ground_cover=accumulate(intensity, timeline, motion.origin, plan.fps, options),
        strikes=strikes,
        flash=flash[motion.rows],
        striking=striking[motion.rows],
    )
