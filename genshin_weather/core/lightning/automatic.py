"""The strikes that storms make by themselves, overhead and far off."""

from collections.abc import Container, Sequence

import numpy as np

from ..arrays import Array, hash01, smoothstep
from ..forecast.motion import Motion
from ..forecast.places import Place
from ..forecast.shot import Shot
from ..forecast.timeline import Weathers
from ..heightmap.ground import VOID, Ground
from ..model.options import Options
from ..model.weather import WEATHER_SETTINGS
from . import flashes, strike_placement
from .flashes import Strike

# In metres: a storm's bolts thin out between these distances, and one further than the last lights less.
_ALL_SEEN, _NONE_SEEN, _FULL_FLASH = 6000.0, 14_000.0, 350.0


def _rate(weathers: Weathers) -> Array:
    """A storm begins half way through the change that brings it: no bolts from a blue sky."""
    return np.where(weathers["stormy"] >= 0.5, weathers["strikes_per_minute"], 0.0)


def far_rate(place: Place, eyes: Array, scale: float) -> Array:
    """The strikes a minute of a place that the camera is outside of."""
    in_sight = smoothstep(_NONE_SEEN, _ALL_SEEN, -place.oval.depth(eyes) / scale)
    return _rate(place.weathers) * place.strength * (place.overhead < 0.5) * in_sight


def _foot_in(place: Place, row: int, shot: Shot, ground: Ground, randoms: Array, scale: float) -> Array:
    """A little way into the side that faces the camera, where the curtain does not hide it."""
    oval, eye = place.oval.on(np.array([row])), shot.eyes[[row]]
    size = place.size(scale)[row] / oval.radius[0]
    x, y = oval.to_disc(eye)[0]
    turn, reach = np.arctan2(y, x) + (randoms[0] - 0.5) * 1.7 * size, 1 - size * (0.08 + 0.25 * randoms[1])
    foot = np.append(oval.from_disc(reach * np.array([[np.cos(turn), np.sin(turn)]]))[0], 0.0)
    under = ground.top(foot[None])[0]
    foot[2] = under if under > VOID else ground.floor(eye[0], default=0.0)
    return foot


def automatic_strikes(
    here: Weathers,
    places: Sequence[Place],
    shot: Shot,
    ground: Ground,
    motion: Motion,
    options: Options,
    dropped: Container[int],
) -> list[Strike]:
    """All storms share one schedule, so that together they flash no more often than one may."""
    seed, strikes = options.seed, []
    rates = np.cumsum([_rate(here), *(far_rate(place, shot.eyes, options.scale) for place in places)], axis=0)
    total = np.minimum(rates[-1], WEATHER_SETTINGS["strikes_per_minute"].high) * options.auto_strikes
    for tick, first in flashes.schedule(motion.seconds, total, motion.origin, seed):
        row = flashes.row_at(motion.seconds, tick * flashes.TICK_SECONDS)
        if tick in dropped or not 0 < row < len(total):
            continue
        frame = shot.first_frame + row
        if source := int(np.searchsorted(rates[:, row], hash01(seed, 22, tick) * rates[-1, row])):
            foot = _foot_in(
                places[source - 1],
                row,
                shot,
                ground,
                hash01(seed, 23, tick * 2 + np.arange(2)),
                options.scale,
            )
        else:
            in_view = first or bool(hash01(seed, 21, tick) < strike_placement.IN_VIEW_SHARE)
            foot = strike_placement.place(shot.view(frame), ground, seed, tick, in_view, options.scale)
        strikes.append(Strike(frame, tuple(foot.tolist()), flashes.shape_for(seed, tick), tick))
    return strikes


def source_of(strike: Strike, places: Sequence[Place], row: int) -> int:
    """The index of the place, seen from outside, that a strike is in, or -1."""
    rows, foot = np.array([row]), np.array([strike.location])
    is_in = (
        place.strength[row] > 0 and place.overhead[row] < 0.5 and place.oval.on(rows).depth(foot)[0] > 0
        for place in places
    )
    return next((index for index, found in enumerate(is_in) if found), -1)


def far_flash(metres: Array) -> Array:
    """How much of its flash a strike in a far storm brings to a place."""
    return 1 / (1 + (metres / _FULL_FLASH) ** 2)
