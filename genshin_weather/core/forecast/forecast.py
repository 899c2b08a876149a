"""The forecast: the weather on every frame, as a function of the scene alone."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..arrays import Array, mix
from ..heightmap.ground import Ground
from ..lightning import automatic, flashes
from ..lightning.flashes import Strike
from ..model.layers import KeyedLayer
from ..model.options import Options
from ..model.weather import AREAS, Weather
from ..sky.palette import Palette, load_palette
from . import areas, fog_banks, places, wind
from .areas import Atlas, Visit
from .borders import Borders
from .ground_cover import GroundCover, accumulate
from .layers import weathers_layers
from .motion import Motion, make_motion
from .overrides import Override, overridden
from .places import Place, Placed
from .shot import Shot
from .timeline import KINDS, Change, Timeline, Weathers, blend, steady

# The most frames that one forecast spans: over three hours at 24 frames a second.
MAX_FRAMES = 300_000
# How fast a storm and a fog bank ride, beside the wind on the ground.
_STORM_PACE, _BANK_PACE = 2.0, 0.15
_PLACES_KEPT = 4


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
    storms: Sequence[Placed] = ()
    fog_banks: Sequence[Placed] = ()
    overrides: Mapping[str, Override] = field(default_factory=dict)
    layers: Sequence[KeyedLayer] = ()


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
class Forecast:
    """Arrays have a row for each frame of the shot. `striking` indexes `strikes`, or is -1.

    `falling` is the part of the `intensity` that is drawn, which waits for its cloud. `bolt` is how bright
    the bolt is, and `flash` how much of that reaches the camera.
    """

    plan: Plan
    shot: Shot
    ground: Ground
    visits: Sequence[Visit]
    timeline: Timeline
    motion: Motion
    cloud_coverage: Array
    visibility: Array
    intensity: Array
    falling: Array
    mean_wind: Array
    wind: Array
    ground_cover: GroundCover
    # The same where no storm has been.
    cover_outside: GroundCover
    places: Sequence[Place]
    # Where the wind has carried them.
    fog_banks: Sequence[Placed]
    strikes: Sequence[Strike]
    # For each strike, the index of the place that it is seen in from outside, or -1.
    sources: Array
    bolt: Array
    flash: Array
    striking: Array
    # The last few for other places than the camera's, since a script asks about each on every frame.
    _elsewhere: dict[tuple[float, ...], "Forecast"] = field(default_factory=dict, compare=False)

    def for_place(self, location: tuple[float, ...]) -> "Forecast":
        """As it is for someone who stands still there."""
        if location not in self._elsewhere:
            if len(self._elsewhere) >= _PLACES_KEPT:
                del self._elsewhere[next(iter(self._elsewhere))]
            self._elsewhere[location] = _forecast(self.plan, self.shot.held_at(location), self.ground, self)
        return self._elsewhere[location]

    @cached_property
    def bank_haze(self) -> Array:
        """One over the visibility that fog banks alone would leave."""
        return fog_banks.haze_at(self.fog_banks, self.shot.eyes, self.plan.options.scale)

    @cached_property
    def underwater(self) -> Array:
        return self.ground.is_underwater(self.shot.eyes)

    @cached_property
    def palettes(self) -> dict[Palette, Array]:
        """The share of each on every frame."""
        plan = self.plan
        outside = plan.palette or load_palette(plan.options.palette)
        return areas.palette_shares(self.visits, outside, self.shot.frames, plan.fps, plan.options)

    @cached_property
    def layers(self) -> list[KeyedLayer]:
        """The scene's own, and then those of its weathers whose kinds it has no layer of."""
        own = {layer.kind for layer in self.plan.layers}
        brought = weathers_layers(self.timeline, self.plan.fps)
        return [*self.plan.layers, *(layer for layer in brought if layer.kind not in own)]

    def row(self, frame: int) -> int:
        return frame - self.shot.first_frame

    def weather(self, frame: int) -> Weather:
        """The one that a frame has, or is moving to."""
        return self.timeline.changes[self.timeline.ruling[self.row(frame)]].weather

    def at(self, frame: int) -> Conditions:
        row, timeline = self.row(frame), self.timeline
        area = self.visits[max(bisect_right(self.visits, frame, key=lambda visit: visit.frame) - 1, 0)].area
        return Conditions(
            name=self.weather(frame).name,
            area=area.name if area else None,
            cloud_coverage=float(self.cloud_coverage[row]),
            visibility=round(float(1 / (1 / self.visibility[row] + self.bank_haze[row])), 6),
            precipitation=KINDS[int(timeline["kind"][row])] if self.intensity[row] > 0 else "none",
            intensity=float(self.intensity[row]),
            wetness=float(self.ground_cover.wetness[row]),
            puddles=float(self.ground_cover.puddles[row]),
            snow_cover=float(self.ground_cover.snow[row]),
            flash=float(self.flash[row]),
            wind=tuple(self.wind[self.motion.rows[row]].tolist()),
            underwater=bool(self.underwater[row]),
        )


def _in_the_open(
    plan: Plan, shot: Shot, visits: Sequence[Visit], camera: Shot
) -> tuple[Timeline, list[Place]]:
    """The weather with no storm objects, and the fronts and areas that are seen from outside."""
    options, frames, fps = plan.options, shot.frames, plan.fps
    keyed = [Change(options.start_frame, plan.first, reason="The scene's first weather")]
    keyed += [
        replace(change, reason=_reason(change))
        for change in sorted(plan.changes, key=lambda change: change.frame)
    ]
    aside = wind.turned(shot.eyes - camera.eyes, np.asarray(-options.north))[:, :2] / options.scale
    by_area = areas.area_changes(plan.atlas, visits, int(frames[-1]), fps, options)
    timeline = blend(areas.merge_area_changes(keyed, by_area), frames, fps, aside=aside)
    found = list(filter(None, [places.front_place(timeline, shot.eyes, fps, options)]))
    if options.show_areas and plan.atlas.areas and any(change.weather.name == AREAS.name for change in keyed):
        borders = Borders(plan.atlas, visits, shot, fps, options)
        rows = blend(keyed, frames, fps, borders.rows(), aside).rows
        following = areas.share_of(
            keyed, [change.weather.name == AREAS.name for change in keyed], frames, fps
        )
        # Entering an area then takes a way, and no time.
        enters = np.isin([change.frame for change in timeline.changes], [visit.frame for visit in visits[1:]])
        progress = np.where(enters[timeline.ruling] & (following == 1), 1.0, timeline.progress)
        timeline, found = (
            replace(timeline, rows=rows, progress=progress),
            [*found, *borders.places(following)],
        )
    return timeline, found


def _reason(change: Change) -> str:
    return f"Keyed on frame {change.frame}" if change.azimuth is None else f"A front from {change.azimuth:g}°"


def _blowing(mean: Array, options: Options) -> Array:
    return wind.turned(mean, options.wind_turn) * np.reshape(options.wind_scale, (-1, 1))


def _carried(placed: Placed, weathers: Weathers, motion: Motion, options: Options, pace: float) -> Placed:
    matrices = placed.matrices.copy()
    matrices[:, :2, 3] += motion.travelled(
        _blowing(weathers["wind"], options)[:, :2] * (pace * placed.drift * options.scale)
    )
    return replace(placed, matrices=matrices)


def _storms(plan: Plan, shot: Shot, motion: Motion) -> list[tuple[Place, Array]]:
    found = []
    for storm in plan.storms:
        assert storm.weather is not None
        carried = _carried(storm, steady(storm.weather, len(shot.eyes)), motion, plan.options, _STORM_PACE)
        found.append(places.storm_place(carried, shot.eyes, plan.options.scale))
    return found


def _air(timeline: Timeline, floor: Timeline, options: Options) -> tuple[Array, Array, Array, Array]:
    """The cloud cover, the visibility, the intensity, and the part of that which has its cloud."""
    coverage, visibility, is_custom = timeline["cloud_coverage"], timeline["visibility"], timeline["custom"]
    coverage = mix(np.maximum(coverage, floor["cloud_coverage"]), coverage, is_custom)
    visibility = 1 / mix(1 / np.minimum(visibility, floor["visibility"]), 1 / visibility, is_custom)
    intensity = np.minimum(timeline["intensity"] * options.intensity_scale, 1.0)
    return coverage, visibility, intensity, intensity * timeline.cloud_is_ready(coverage)


def _strikes(
    plan: Plan, shot: Shot, ground: Ground, motion: Motion, timeline: Timeline, seen: Sequence[Place]
) -> tuple[Sequence[Strike], Array]:
    """With the index of the place that each is seen in, or -1."""
    options, fps = plan.options, plan.fps
    found = automatic.automatic_strikes(timeline, seen, shot, ground, motion, options, plan.dropped)
    if motion.loop:
        strikes = flashes.looped(plan.placed, found, options.start_frame, motion.loop, shot.frames, fps)
    else:
        strikes = flashes.merge(plan.placed, found, fps)
    rows = np.clip([strike.frame - shot.first_frame for strike in strikes], 0, len(shot.eyes) - 1).astype(int)
    sources = [automatic.source_of(strike, seen, row) for strike, row in zip(strikes, rows, strict=True)]
    return strikes, np.array(sources, int)


def _forecast(plan: Plan, shot: Shot, ground: Ground, at_camera: Forecast | None) -> Forecast:
    options, fps, motion = plan.options, plan.fps, make_motion(plan.options, shot.frames, plan.fps)
    visits = areas.visits(plan.atlas, shot, fps, options)
    outside, seen = _in_the_open(plan, shot, visits, at_camera.shot if at_camera else shot)
    storms = _storms(plan, shot, motion)
    timeline = places.under_storms(outside, plan.storms, storms, shot.first_frame) if storms else outside
    seen += [place for place, _ in storms]
    timeline = overridden(timeline, plan.overrides, shot.frames)
    floor = blend(areas.floor_changes(visits, options), shot.frames, fps)
    coverage, visibility, intensity, falling = _air(timeline, floor, options)
    cover = accumulate(falling, timeline, motion.origin, fps, options)
    mean_wind = _blowing(timeline["wind"], options)

    if at_camera:
        strikes, sources = at_camera.strikes, at_camera.sources
    else:
        strikes, sources = _strikes(plan, shot, ground, motion, timeline, seen)
    bolt, striking = (
        values[motion.flash_rows]
        for values in flashes.flashes(strikes, shot.first_frame, motion.seconds, fps)
    )
    # The last row serves the frames with no strike.
    feet, is_far = (
        np.array([*(strike.location for strike in strikes), (0, 0, 0)]),
        np.append(sources >= 0, False),
    )
    away = np.linalg.norm(feet[striking] - shot.eyes, axis=1) / options.scale
    return Forecast(
        *(plan, shot, ground, visits, timeline, motion, coverage, visibility, intensity, falling, mean_wind),
        wind=wind.gusting(mean_wind, timeline["gusts"], motion.seconds, options.seed, motion.loop_seconds),
        ground_cover=cover,
        cover_outside=accumulate(
            _air(overridden(outside, plan.overrides, shot.frames), floor, options)[3],
            outside,
            motion.origin,
            fps,
            options,
        )
        if storms
        else cover,
        places=seen,
        fog_banks=at_camera.fog_banks
        if at_camera
        else [_carried(bank, outside, motion, options, _BANK_PACE) for bank in plan.fog_banks],
        strikes=strikes,
        sources=sources,
        bolt=bolt,
        flash=bolt * np.where(is_far[striking], automatic.far_flash(away), 1.0),
        striking=striking,
    )


def make_forecast(plan: Plan, shot: Shot, ground: Ground) -> Forecast:
    """The shot must hold the start frame and any frozen one. Further frames change none of the rest."""
    return _forecast(plan, shot, ground, None)
