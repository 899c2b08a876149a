"""Turns the camera's way through the areas into changes of weather."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..arrays import Array, hash01, runs
from ..model.options import Options
from ..model.particle_kinds import PARTICLE_KINDS
from ..model.weather import AREAS, WEATHER_SETTINGS, Weather
from ..sky.palette import Palette
from .shot import Shot
from .timeline import Change, blend

if TYPE_CHECKING:
    from .outlines import Lookup

# A camera has left an area once it is this many metres over the border, or has stayed there this long.
BORDER_METRES, BORDER_SECONDS = 3.0, 5.0
# A camera that moves this many metres in one frame, and not in the frames beside it, has cut.
_LEAP_METRES = 20.0
SNOW_MAP_SIZE = 256
NO_FLOOR = Weather("floor", cloud_coverage=0.0, visibility=WEATHER_SETTINGS["visibility"].high)


@dataclass(frozen=True)
class Climate:
    """An area's weathers from its Start With one. `floor` has its region's clear-day cloud and haze."""

    weathers: Sequence[Weather]
    weights: Sequence[float] | None = None
    floor: Weather = NO_FLOOR
    # The Start With weather is not on the list, so the turns never come back to it.
    opens_once: bool = False
    palette: Palette | None = None

    @property
    def always_snows(self) -> bool:
        return all(
            PARTICLE_KINDS[weather.precipitation].covers == 1 and weather.intensity > 0
            for weather in self.weathers
        )


@dataclass(frozen=True)
class Area:
    """`rings` are in world units."""

    name: str
    rings: Sequence[Array]
    priority: int
    climate: Climate


class Visit(NamedTuple):
    frame: int
    area: Area | None
    is_cut: bool


class SnowMap(NamedTuple):
    """Where snow always lies, between two corners."""

    low: Array
    high: Array
    pixels: Array


@dataclass(frozen=True)
class Atlas:
    """A scene's areas, and the weather outside them all."""

    areas: Sequence[Area] = ()
    outside: Weather = Weather("clear")

    @cached_property
    def lookup(self) -> "Lookup":
        from .outlines import Lookup

        return Lookup([area.rings for area in self.areas], [area.priority for area in self.areas])

    @cached_property
    def snow_map(self) -> SnowMap | None:
        snowy = [index for index, area in enumerate(self.areas) if area.climate.always_snows]
        boxes = self.lookup.boxes[snowy] if snowy else np.empty((0, 4))
        if not np.isfinite(boxes).any():
            return None
        low, high = np.nanmin(boxes[:, :2], axis=0), np.nanmax(boxes[:, 2:], axis=0)
        low, high = low - 0.03 * (high - low) - 1e-3, high + 0.03 * (high - low) + 1e-3
        axes = (low + (high - low) * ((np.arange(SNOW_MAP_SIZE) + 0.5) / SNOW_MAP_SIZE)[:, None]).T
        ruling = self.lookup.at(np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2))
        pixels: Array = np.isin(ruling, snowy).reshape(SNOW_MAP_SIZE, -1).astype(np.float32)
        for axis in (0, 1, 0, 1):
            pixels = (pixels + np.roll(pixels, 1, axis) + np.roll(pixels, -1, axis)) / 3
        return SnowMap(low, high, pixels)


def _cuts(shot: Shot, scale: float) -> Array:
    steps = np.pad(np.linalg.norm(np.diff(shot.eyes, axis=0), axis=1), (2, 1))
    return shot.cuts | (steps[1:-1] > _LEAP_METRES * scale + 10 * np.maximum(steps[:-2], steps[2:]))


def visits(atlas: Atlas, shot: Shot, fps: float, options: Options) -> list[Visit]:
    """The areas that the camera is in, from the start frame on.

    The path is known ahead, so a crossing that lasts counts from its very frame, and a wobble not at all.
    """
    if not atlas.areas:
        return [Visit(options.start_frame, None, False)]
    origin = options.start_frame - shot.first_frame
    points, cuts = shot.eyes[origin:, :2], _cuts(shot, options.scale)[origin:]
    inside, patience = atlas.lookup.at(points), round(BORDER_SECONDS * fps)

    def lasts(old: int, start: int, stop: int) -> bool:
        if stop - start >= patience:
            return True
        tried = points[np.unique(np.linspace(start, stop - 1, 12).astype(int))]
        depth = np.min([atlas.lookup.clearance(area, tried) for area in {old, inside[start]} - {-1}], axis=0)
        return bool(depth.max() >= BORDER_METRES * options.scale)

    found = [(0, int(inside[0]), False)]
    for start, stop in runs(inside + (len(atlas.areas) + 1) * np.cumsum(cuts)):
        if inside[start] != found[-1][1] and (cuts[start] or lasts(found[-1][1], start, stop)):
            found.append((start, int(inside[start]), bool(cuts[start])))
    return [
        Visit(options.start_frame + row, atlas.areas[at] if at >= 0 else None, cut) for row, at, cut in found
    ]


def _turns(climate: Climate, seed: int) -> Iterator[Weather]:
    index = 0
    for turn in count():
        yield climate.weathers[index]
        if climate.weights is None:
            index = index + 1 if index + 1 < len(climate.weathers) else int(climate.opens_once)
        elif total := sum(climate.weights):
            index = int(
                np.searchsorted(np.cumsum(climate.weights), hash01(seed, 40, turn) * total, side="right")
            )


def turns_in(visit: Visit, climate: Climate, leaves: int, fps: float, options: Options) -> list[Change]:
    """The changes of one visit, which ends before frame `leaves`."""
    changes, reason = [], f"In {visit.area.name}" if visit.area else "Outside every area"
    for turn, weather in enumerate(_turns(climate, options.seed)):
        frame, is_cut = visit.frame + round(turn * options.change_seconds * fps), visit.is_cut and not turn
        if turn and (frame >= leaves or len(climate.weathers) == 1):
            break
        changes.append(Change(frame, weather, 0.0 if is_cut else options.transition_seconds, reason, is_cut))
    return changes


def area_changes(
    atlas: Atlas, found: Sequence[Visit], last: int, fps: float, options: Options
) -> list[Change]:
    """The changes up to frame `last`, if areas ruled throughout."""
    changes = []
    for visit, leaves in zip(found, [*(change.frame for change in found[1:]), last + 1], strict=True):
        climate = visit.area.climate if visit.area else Climate([atlas.outside])
        changes += turns_in(visit, climate, leaves, fps, options)
    return changes


def merge_area_changes(keyed: Sequence[Change], by_area: Sequence[Change]) -> list[Change]:
    """The user's changes, with the areas' own in place of each stretch that follows areas."""
    changes, frames = [], np.array([change.frame for change in by_area])
    ends = [*(change.frame for change in keyed[1:]), np.inf]
    for index, (change, end) in enumerate(zip(keyed, ends, strict=True)):
        if change.weather.name != AREAS.name:
            changes.append(change)
            continue
        ruling = max(int(np.searchsorted(frames, change.frame, side="right")) - 1, 0) if index else 0
        changes.append(replace(change, weather=by_area[ruling].weather, reason=by_area[ruling].reason))
        changes += [change for change in by_area[ruling + 1 :] if change.frame < end]
    return changes


def floor_changes(found: Sequence[Visit], options: Options) -> list[Change]:
    return [
        Change(frame, area.climate.floor if area else NO_FLOOR, 0.0 if is_cut else options.transition_seconds)
        for frame, area, is_cut in found
    ]


def share_of(changes: Sequence[Change], counts: Sequence[bool], frames: Array, fps: float) -> Array:
    """How much of the blend on each frame comes from the changes that count."""
    marked = [
        replace(change, weather=Weather("share", cloud_coverage=float(is_counted)))
        for change, is_counted in zip(changes, counts, strict=True)
    ]
    return blend(marked, frames, fps)["cloud_coverage"]


def palette_shares(
    found: Sequence[Visit], outside: Palette, frames: Array, fps: float, options: Options
) -> dict[Palette, Array]:
    """How much of each palette there is on each frame. They blend at a border as weathers do."""
    visited = [(visit.area and visit.area.climate.palette) or outside for visit in found]
    changes = floor_changes(found, options)
    return {
        palette: share_of(changes, [other is palette for other in visited], frames, fps)
        for palette in dict.fromkeys(visited)
    }
