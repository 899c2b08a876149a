"""Fills the few slots that shaders have for storms, fronts and areas, and for fog banks."""

from collections.abc import Sequence

import numpy as np

from .. import uniforms as u
from ..arrays import Array, hash01, mix, normalized, smoothstep
from ..color import luminance
from ..forecast import fog_banks
from ..forecast.forecast import Forecast
from ..forecast.ground_cover import trail_seconds
from ..forecast.places import EDGE, HORIZON, Oval, Place, faded
from ..forecast.shot import CLIP_END, DEFAULT_LENS, SLOPE, WIDTH
from ..forecast.timeline import Weathers
from ..lightning.automatic import far_rate
from ..model.weather import EXTINCTION
from .haze import set_level
from .render_settings import Channels, RenderSettings
from .sky import sky_colors

# In a place's own measure: how far its cloud overhangs its curtain, and the most that its base is high.
_OVERHANG, _BASE = 0.2, 0.55
# In metres.
_HIGHEST_BASE = 700.0
_FAIR_HAZE = EXTINCTION / 3500
# What a cloud's shade leaves of the air under it.
_IN_SHADE = np.array([0.3, 0.42, 0.72])
# One storm at most flickers in each such time, and then twice, so all keep under three flashes a second.
_FLICKER_SECONDS = 0.9
# The uniforms of one place or bank, under the names of a slot's fields.
_Values = dict[str, Array | float]


def _wall(weathers: Weathers) -> Array:
    return np.minimum(weathers["dust_wall"], 1.0)


def _underside(weathers: Weathers) -> Array:
    return smoothstep(
        0.5, 0.9, np.maximum(weathers["cloud_coverage"], 1.5 * weathers["intensity"] * (1 - _wall(weathers)))
    )


def base_of(forecast: Forecast, place: Place) -> Array:
    """The height of its cloud's base, or of the top of its dust or fog."""
    scale, weathers = forecast.plan.options.scale, place.weathers
    cloud = np.minimum(weathers["cloud_base"].clip(50, _HIGHEST_BASE) * scale, _BASE * place.size(scale))
    fog = np.minimum(cloud, 1.5 * weathers["fog_height"] * scale)
    return set_level(forecast) + mix(fog, cloud, np.maximum(_underside(weathers), _wall(weathers)))


def _importance(forecast: Forecast, oval: Oval, strength: Array) -> Array:
    """About how large it looks, and far less while it is out of the frame."""
    shot, scale = forecast.shot, forecast.plan.options.scale
    gap, radius = (-oval.depth(shot.eyes)).clip(0), oval.radius
    half = np.arcsin(radius / (gap + radius))
    ahead = (normalized(oval.centre - shot.eyes[:, :2]) * normalized(shot.forwards[:, :2])).sum(axis=1)
    outside = np.arccos(ahead.clip(-1, 1)) - half - np.arctan(shot.lenses[:, SLOPE])
    in_view = np.maximum(smoothstep(0.6, 0.1, outside), gap == 0)
    return strength * half * (0.02 + in_view) * (gap < HORIZON * scale)


def _share_out(forecast: Forecast, importances: Sequence[Array], slots: int) -> tuple[Array, Array]:
    """For each slot that is ever needed, what it shows on each frame, or -1; and how much each thing shows.

    One that must give way fades out before the next fades in.
    """
    scores = np.array(importances)
    is_kept = np.argsort(np.argsort(-scores, axis=0, kind="stable"), axis=0) < slots
    shown = np.array([faded(row, forecast.plan.fps, forecast.shot.cuts) for row in is_kept])
    is_drawn = is_kept & (scores > 0)
    order = np.argsort(~is_drawn, axis=0, kind="stable")[: is_drawn.sum(axis=0).max()]
    return np.where(np.take_along_axis(is_drawn, order, axis=0), order, -1), shown


def _filled(slot: u.PlaceSlot | u.BankSlot, showing: Array, values: dict[int, _Values]) -> Channels:
    found = {uniform: np.zeros((len(showing), uniform.size)) for uniform in slot}
    for index in np.unique(showing[showing >= 0]).tolist():
        rows = showing == index
        for name, uniform in slot._asdict().items():
            column = np.reshape(values[index][name], (-1, uniform.size))
            found[uniform][rows] = np.broadcast_to(column, found[uniform].shape)[rows]
    return found


def _flickers(forecast: Forecast) -> Array:
    """For each place, the lightning inside its cloud."""
    options, seconds = forecast.plan.options, forecast.motion.seconds[forecast.motion.flash_rows]
    tick = np.floor(seconds / _FLICKER_SECONDS).astype(int)
    rates = (
        np.array([far_rate(place, forecast.shot.eyes, options.scale) for place in forecast.places])
        * options.auto_strikes
    )
    ends = np.cumsum(rates, axis=0)
    draw = hash01(options.seed, 24, tick) * np.maximum(ends[-1], 13.0)
    age = seconds - (tick + 0.2 * hash01(options.seed, 25, tick)) * _FLICKER_SECONDS
    pulses = sum(
        peak * (age > delay) * smoothstep(0.22, 0, age - delay) for peak, delay in ((0.7, 0), (0.45, 0.2))
    )
    source = np.append(forecast.sources, -1)[forecast.striking]
    own_bolt = (source == np.arange(len(rates))[:, None]) * forecast.bolt
    # The bolts keep to the limit by themselves, so the clouds are quiet near each.
    reach = round(forecast.plan.fps)
    is_quiet = np.convolve(np.pad(forecast.bolt > 0, reach), np.ones(2 * reach + 1), "valid") == 0
    return (
        np.maximum((ends - rates <= draw) * (draw < ends) * pulses * is_quiet, own_bolt)
        * options.flash_strength
    )


def _trail(forecast: Forecast, place: Place, oval: Oval) -> tuple[Array, Array]:
    """A straight way back to where the ground has just dried, or to where it began."""
    weathers, rows = place.weathers, np.arange(len(place.strength))
    lasts = trail_seconds(weathers, forecast.plan.options) * forecast.plan.fps
    then = np.maximum(rows - np.rint(lasts), np.minimum(rows, forecast.motion.origin)).astype(int)
    leaves = np.where(weathers.of_kind("wets") > 0, 1.0, -weathers.of_kind("covers"))
    falls = smoothstep(0, 0.2, weathers["intensity"] * forecast.plan.options.intensity_scale) * place.is_storm
    return np.column_stack([oval.to_disc(place.oval.centre[then]), leaves * falls]), (rows - then) / lasts


def _place_values(
    forecast: Forecast, render: RenderSettings, sky: Channels, place: Place, shown: Array
) -> _Values:
    options, weathers, scale = forecast.plan.options, place.weathers, forecast.plan.options.scale
    size, wall, gap = place.size(scale), _wall(weathers), (-place.oval.depth(forecast.shot.eyes)).clip(0)
    core = 1 / (1 + _OVERHANG * size / place.oval.radius)
    oval = place.oval._replace(shape=place.oval.shape * core[:, None])
    seen = place.seen * shown * smoothstep(HORIZON, HORIZON / 2, gap / scale) * ~forecast.underwater

    murk = EXTINCTION / weathers["visibility"]
    colors = sky_colors(
        forecast, render, weathers, weathers["cloud_coverage"], murk * weathers["fog_height"]
    )[2]
    # From the sun outside, the air under a cloud is in its shade.
    color = mix(
        colors["horizon"],
        _IN_SHADE * colors["horizon"] + 0.4 * colors["cloud_shade"],
        0.6 * _underside(weathers) * (1 - place.overhead),
    )
    # A fair day's haze lies low, under most of the way to it. Under a closed sky, it is out of the sun too.
    thick = np.maximum(sky[u.FOG_DENSITY] - _FAIR_HAZE / scale, 0)
    haze = 1 - np.exp(-(0.16 * sky[u.FOG_DENSITY] + 0.5 * thick) * (gap + 0.3 * size)) * (
        1 - 0.45 * sky[u.SUN_VEIL]
    )
    # A small storm is drawn thicker than life, or it would not show.
    falling = np.minimum(weathers["intensity"] * options.intensity_scale, 1.0)
    density = np.maximum(
        smoothstep(6000, 2000, weathers["visibility"]) * murk / scale * 0.55, 2.6 * np.sqrt(falling) / size
    )
    trail, dried = _trail(forecast, place, oval)
    return {
        "centre": np.column_stack([oval.centre, base_of(forecast, place)]),
        "underside": _underside(weathers) * seen,
        "shape": oval.shape,
        "density": density * seen,
        "color": mix(color, sky[u.HAZE_COLOR], haze),
        "core": core,
        "trail": trail * np.column_stack([np.ones((len(shown), 2)), place.strength * shown]),
        "dried": dried,
        "size": size,
        "seed": float(hash01(options.cloud_seed, 26, place.seed)),
        "haze": haze,
        "cloud": np.maximum(_underside(weathers), wall) * seen,
        "wall": wall,
        "tower": mix(
            smoothstep(0, 1400, weathers["cloud_thickness"]) * (0.8 + 0.2 * weathers["stormy"]), 0.6, wall
        ),
        "darkness": weathers["cloud_density"],
    }


def _in_slots(
    slots: Sequence[u.PlaceSlot | u.BankSlot], showing: Array, values: dict[int, _Values]
) -> list[tuple[Channels, Array]]:
    return [
        (_filled(slot, row, values), np.diff(row, prepend=row[0]) != 0)
        for slot, row in zip(slots, showing, strict=False)
    ]


def _places(forecast: Forecast, render: RenderSettings, sky: Channels) -> list[tuple[Channels, Array]]:
    places, options = forecast.places, forecast.plan.options
    scores = [
        _importance(forecast, place.oval, place.strength if place.is_storm else place.seen)
        for place in places
    ]
    showing, shown = _share_out(forecast, scores, len(u.PLACE_SLOTS))
    if not len(showing):
        return []
    flickers = _flickers(forecast)
    values = {
        index: _place_values(forecast, render, sky, places[index], shown[index])
        | {"flicker": flickers[index]}
        for index in np.unique(showing[showing >= 0]).tolist()
    }
    edges = [EDGE * place.size(options.scale) for place in places if place.is_storm]
    wind = sum(place.weathers["wind"] * place.strength[:, None] for place in places) + forecast.mean_wind
    shot = forecast.shot
    # A frame's corners are further off than its clip, and a viewport has a clip of its own.
    reach = (
        np.maximum(shot.lenses[:, CLIP_END], DEFAULT_LENS[CLIP_END])
        * np.hypot(1.2, 1.2 * shot.lenses[:, SLOPE])
        + shot.lenses[:, WIDTH]
    )
    gaps = [-place.oval.depth(shot.eyes) - 2 * _OVERHANG * place.size(options.scale) for place in places]
    shared = {
        u.NEAR_LAND: np.min(gaps, axis=0) < reach,
        u.LEAN: 0.3 * wind * (1, 1, 0) / (np.linalg.norm(wind, axis=1, keepdims=True) + 1.5),
        u.WETNESS_OUTSIDE: forecast.cover_outside.wetness,
        u.SNOW_OUTSIDE: forecast.cover_outside.snow,
        u.PER_NEAR: 2 / np.min(edges, axis=0).clip(options.scale) if edges else 0.0,
    }
    return [(shared, forecast.timeline.cuts), *_in_slots(u.PLACE_SLOTS, showing, values)]


def _banks(forecast: Forecast, sky: Channels) -> list[tuple[Channels, Array]]:
    banks = forecast.fog_banks
    ovals = [Oval.of_sphere(bank.matrices) for bank in banks]
    scores = [_importance(forecast, oval, bank.strength) for oval, bank in zip(ovals, banks, strict=True)]
    showing, shown = _share_out(forecast, scores, len(u.BANK_SLOTS))
    values: dict[int, _Values] = {
        index: {
            "centre": bank.matrices[:, :3, 3],
            "density": fog_banks.density(bank) * shown[index] * ~forecast.underwater,
            "shape": ovals[index].shape,
            "per_height": 1 / fog_banks.half_height(bank),
        }
        for index, bank in enumerate(banks)
    }
    color = mix(sky[u.HAZE_COLOR], sky[u.CLOUD_LIT], 0.45)
    shared = {u.BANK_COLOR: mix(color, luminance(color)[:, None], 0.15)}
    return [(shared, forecast.timeline.cuts), *_in_slots(u.BANK_SLOTS, showing, values)]


def place_channels(forecast: Forecast, render: RenderSettings, sky: Channels) -> list[tuple[Channels, Array]]:
    """Each with the frames that it reaches by a jump. A scene with no such thing has none."""
    return [
        *(_places(forecast, render, sky) if forecast.places else ()),
        *(_banks(forecast, sky) if forecast.fog_banks else ()),
    ]
