"""Weather that has a place. Storms, fronts and areas are each an oval with a weather, seen from outside."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..arrays import Array, mix, runs, smoothstep
from ..model.options import Options
from ..model.weather import Weather
from . import timeline as timelines
from .timeline import Change, Timeline, Weathers

# In metres: no storm's clouds are larger than those of one with this radius. Its edge is a share of that.
_LARGEST, EDGE = 2400.0, 0.25
# In metres: a front is the edge of so large a disc, and is out of sight this far off.
_FRONT_RADIUS, HORIZON = 40_000.0, 25_000.0
# How long a place takes to fade, when something else needs to be drawn in its stead.
FADE_SECONDS = 0.75


class Oval(NamedTuple):
    """On each frame, the a, b and c of `shape` take an offset (x, y) to (ax + by, cy) in the unit disc."""

    centre: Array
    shape: Array

    @staticmethod
    def of_spread(centre: Array, spread: Array) -> "Oval":
        """`spread` is the matrix of its half axes times its own transpose."""
        xx, xy, yy = spread[..., 0, 0], spread[..., 0, 1], np.maximum(spread[..., 1, 1], 1e-12)
        across = np.maximum(xx - xy**2 / yy, 1e-12) ** -0.5
        return Oval(centre, np.stack([across, -across * xy / yy, yy**-0.5], axis=-1))

    @staticmethod
    def of_sphere(matrices: Array) -> "Oval":
        """What a unit sphere with these matrices covers, seen from above."""
        axes = matrices[:, :2, :3]
        return Oval.of_spread(matrices[:, :2, 3], axes @ axes.transpose(0, 2, 1))

    @property
    def radius(self) -> Array:
        return (self.shape[:, 0] * self.shape[:, 2]) ** -0.5

    def to_disc(self, points: Array) -> Array:
        (x, y), (a, b, c) = (points[:, :2] - self.centre).T, self.shape.T
        return np.stack([a * x + b * y, c * y], axis=1)

    def from_disc(self, points: Array) -> Array:
        (x, y), (a, b, c) = points.T, self.shape.T
        return self.centre + np.stack([(x - b * y / c) / a, y / c], axis=1)

    def depth(self, points: Array) -> Array:
        """About how far inside its edge each point is."""
        return (1 - np.linalg.norm(self.to_disc(points), axis=1)) * self.radius

    def on(self, rows: Array) -> "Oval":
        return Oval(self.centre[rows], self.shape[rows])


@dataclass(frozen=True)
class Placed:
    """A storm object, or with no weather a fog bank. Arrays have a row for each frame of the shot."""

    name: str
    weather: Weather | None
    matrices: Array
    strength: Array
    # How much of the wind it rides.
    drift: float = 0.0
    seed: int = 0


@dataclass(frozen=True)
class Place:
    """`overhead` is how far the camera has its sky, and `around` how far it has all of its weather."""

    weathers: Weathers
    oval: Oval
    strength: Array
    overhead: Array
    around: Array
    seed: int
    is_storm: bool = False

    def size(self, scale: float) -> Array:
        """The measure of its clouds."""
        return np.minimum(self.oval.radius, _LARGEST * scale)

    @property
    def seen(self) -> Array:
        """How much of it is drawn as from outside."""
        return self.strength * smoothstep(1.0, 0.1, self.around)


def faded(is_on: Array, fps: float, cuts: Array | None = None) -> Array:
    """1 where it is on, rising after each start and falling before each end, unless that is a cut."""
    level, rows = is_on.astype(float), np.arange(len(is_on))
    for start, stop in runs(is_on):
        for edge, away in ((start, rows[start:stop] - start + 1), (stop, stop - rows[start:stop])):
            if 0 < edge < len(is_on) and not (cuts is not None and cuts[edge]):
                level[start:stop] *= smoothstep(0, FADE_SECONDS * fps, away)
    return level


def storm_place(storm: Placed, points: Array, scale: float) -> tuple[Place, Array]:
    """With the depth of `points` in it, in widths of its edge."""
    assert storm.weather is not None
    oval = Oval.of_sphere(storm.matrices)
    # One that is scaled to nothing is gone.
    strength = storm.strength * smoothstep(1e-3, 1e-2, oval.radius / scale)
    place = Place(
        timelines.steady(storm.weather, len(points)), oval, strength, strength, strength, storm.seed, True
    )
    depth = oval.depth(points) / (EDGE * place.size(scale))
    overhead, around = timelines.cloud_share(depth) * strength, timelines.drop_share(depth)
    return replace(place, overhead=overhead, around=around), depth


def _with_passes(
    timeline: Timeline, storms: Sequence[Placed], places: Sequence[Place], first: int
) -> Timeline:
    """Lists each storm's coming and going among the changes."""
    shares = np.array([place.overhead for place in places])
    over = np.where(shares.max(axis=0) >= 0.5, len(places) - 1 - np.argmax(shares[::-1] >= 0.5, axis=0), -1)
    changes, ruling = list(timeline.changes), timeline.ruling.copy()
    progress = np.where(over < 0, timeline.progress, 1.0)
    for start, stop in runs(over):
        if over[start] >= 0:
            storm = storms[over[start]]
            assert storm.weather is not None
            changes.append(Change(first + start, storm.weather, reason=f"Under {storm.name}"))
            ruling[start:stop] = len(changes) - 1
        elif start:
            weather = changes[ruling[start]].weather
            changes.append(
                Change(first + start, weather, reason=f"{storms[over[start - 1]].name} has passed")
            )
            resumed = start + np.flatnonzero(ruling[start:stop] == ruling[start])
            ruling[resumed], progress[resumed] = len(changes) - 1, 1.0
    return replace(timeline, changes=changes, ruling=ruling, progress=progress)


def under_storms(
    timeline: Timeline, storms: Sequence[Placed], found: Sequence[tuple[Place, Array]], first_frame: int
) -> Timeline:
    """The timeline with the storms laid over it, in order."""
    rows = timeline.rows.copy()
    for place, depth in found:
        near = depth > -4
        rows[near] = timelines.entered(
            rows[near], place.weathers.rows[near], depth[near], place.strength[near]
        )
    return _with_passes(replace(timeline, rows=rows), storms, [place for place, _ in found], first_frame)


def front_place(timeline: Timeline, eyes: Array, fps: float, options: Options) -> Place | None:
    """Whichever front is passing on each frame."""
    changes, ruling = timeline.changes, timeline.ruling
    azimuths = np.array([change.azimuth for change in changes], float)[ruling]
    passing = np.isfinite(azimuths) & (timeline.progress < 1)
    if not passing.any():
        return None
    old = Weathers(timeline.starts[ruling])
    new = Weathers(np.array([timelines.row_of(change.weather) for change in changes])[ruling])
    comes = new.heaviness >= old.heaviness
    side = np.where(comes, 1.0, -1.0)
    depth = (timelines.front_depth(timeline.progress) * side).clip(-HORIZON, HORIZON)
    inward = timelines.heading_of(np.nan_to_num(azimuths), options.north) * side[:, None]
    centre = eyes[:, :2] + inward * ((_FRONT_RADIUS - depth) * options.scale)[:, None]
    shape = np.tile(np.array([1, 0, 1]) / (_FRONT_RADIUS * options.scale), (len(eyes), 1))
    # One that is cut short by the next change fades before that begins.
    is_last = np.diff(ruling, append=ruling[-1]) != 0
    strength = faded(passing & ~is_last, fps)
    overhead, around = (
        share(depth / timelines.FRONT_EDGE) for share in (timelines.cloud_share, timelines.drop_share)
    )
    return Place(Weathers(mix(old.rows, new.rows, comes)), Oval(centre, shape), strength, overhead, around, 0)
