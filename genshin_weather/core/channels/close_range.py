"""What shows from close by: lamplight, drips, spray, drops on glass, and the room round the camera."""

import numpy as np

from .. import uniforms as u
from ..arrays import Array, mix, smoothstep
from ..forecast import shot as lens
from ..forecast.forecast import Forecast
from ..heightmap.rooms import reach_in
from .haze import first_eyes
from .render_settings import Channels

# For each metre: the haze that shows no halo yet, and what falls at full intensity as lamps see it.
_CLEAR_AIR, _FALLING = 3.5e-4, 0.042
# The optical depth of the mist at full intensity, and the shares of that over lying snow and on open land.
_MIST, _OVER_SNOW, _IN_THE_OPEN = 0.36, 0.55, 0.4
# In metres: a spiral of places at which a roof is looked for.
_ROUND_THE_EYE = (
    np.array([(np.cos(n * 2.4), np.sin(n * 2.4), 0) for n in range(32)]) * np.linspace(5, 35, 32)[:, None]
)
# The most that rain blows in under a roof, for each metre that it falls.
_MOST_SLANT = 1.2


def rooms_by_frame(forecast: Forecast) -> Array:
    """The matrix of the room that the camera is in or nearest to, or zeros."""
    shot, ground = forecast.shot, forecast.ground
    shape = len(shot.eyes), 3, 4
    rooms = [np.broadcast_to(room, shape) for room in ground.rooms]
    if ground.cabin is not None and shot.carriers is not None:
        rooms.append(ground.cabin @ np.linalg.pinv(shot.carriers))
    if not rooms:
        return np.zeros(shape)
    nearest = np.argmin([reach_in(room, shot.eyes) for room in rooms], axis=0)
    return np.array(rooms)[nearest, np.arange(len(nearest))]


def room_channels(forecast: Forecast) -> Channels:
    rooms = rooms_by_frame(forecast)
    indoors = smoothstep(1.25, 1.0, reach_in(rooms, forecast.shot.eyes)) * rooms.any(axis=(1, 2))
    slant = (
        forecast.wind[forecast.motion.rows] * (1, 1, 0) / forecast.timeline.of_kind("fall")[:, None].clip(0.1)
    )
    slant *= _MOST_SLANT / np.linalg.norm(slant, axis=1, keepdims=True).clip(_MOST_SLANT)
    return {
        u.INDOORS: indoors,
        # The map knows roofs and no walls, so nothing blows in while the camera is in a room.
        u.SLANT: slant * (1 - indoors[:, None]),
        **{axis: rooms[:, row, :3] for row, (axis, _) in enumerate(u.ROOM)},
        **{offset: rooms[:, row, 3] for row, (_, offset) in enumerate(u.ROOM)},
    }


def _share_built_up(forecast: Forecast, eyes: Array) -> Array:
    """The share of the land round each eye that has something higher than the eye."""
    offsets = _ROUND_THE_EYE * forecast.plan.options.scale
    return sum(forecast.ground.is_roofed(eyes + offset) for offset in offsets) / np.full(
        len(eyes), len(offsets)
    )


def _under_wide_roof(forecast: Forecast) -> Array:
    """1 where a roof reaches far on every side of the camera, as that of a station does."""
    eyes = forecast.shot.eyes
    shares, is_roofed = np.zeros(len(eyes)), forecast.ground.is_roofed(eyes)
    shares[is_roofed] = _share_built_up(forecast, eyes[is_roofed])
    return smoothstep(0.7, 1.0, shares)


def _mist(forecast: Forecast) -> Array:
    """Most of the rain's is raised from wet ground. Over lying snow, the cold air keeps a little."""
    is_dry = forecast.timeline.of_kind("wets") * (1 - forecast.ground_cover.wetness)
    share = np.maximum(
        np.sqrt(forecast.falling) * (1 - 0.6 * is_dry), _OVER_SNOW * forecast.ground_cover.snow
    )
    share *= (1 - _under_wide_roof(forecast)) * smoothstep(100, 600, forecast.visibility)
    # Open land has the haze to give it depth, and more would only turn it milky.
    eyes, spread = first_eyes(forecast)
    share *= mix(_IN_THE_OPEN, 1.0, smoothstep(0.12, 0.35, _share_built_up(forecast, eyes)))[spread]
    return forecast.plan.options.mist * _MIST * share


def close_range_channels(forecast: Forecast, sky: Channels, particles: Channels) -> Channels:
    options, cover, lenses = forecast.plan.options, forecast.ground_cover, forecast.shot.lenses
    rain, focus = particles[u.RAIN], lenses[:, lens.FOCUS_DISTANCE]
    haze = np.sqrt(np.maximum(sky[u.FOG_DENSITY] * options.scale - _CLEAR_AIR, 0))
    # How far the distance is blurred, in half widths of the frame.
    blur = lenses[:, lens.APERTURE] / (2 * focus * lenses[:, lens.SLOPE]).clip(1e-6)
    return {
        u.LAMP_GLOW: options.lamp_glow * (0.5 * haze + _FALLING * forecast.falling),
        u.MIST: _mist(forecast),
        u.DRIPS: options.drips * cover.wetness * (0.45 + 0.55 * np.sqrt(rain)),
        u.SPRAY: options.spray * rain,
        u.BEADS: options.beads * cover.wetness,
        u.GLASS_DROPS: options.glass_drops * cover.wetness,
        u.LENS_DROPS: options.lens_drops * cover.wetness * np.sqrt(rain),
        u.SPOTS: options.first_drops * smoothstep(0.0, 0.05, rain) * (cover.wetness < 1),
        u.REFLECTIONS: options.reflections,
        u.SNOW_DEPTH: options.snow_depth * smoothstep(0.45, 1.0, cover.snow),
        u.FOCUS_DISTANCE: focus,
        u.FOCUS_SHARE: options.focus_drops * forecast.falling * smoothstep(0.002, 0.012, blur),
    }
