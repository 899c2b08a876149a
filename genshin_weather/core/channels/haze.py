"""The haze: its depth and banks, and the shafts and rainbow that the sun makes in it."""

import numpy as np

from .. import uniforms as u
from ..arrays import Array, mix, smoothstep
from ..forecast.forecast import Forecast
from ..model.weather import CLEAR_VISIBILITY, EXTINCTION
from ..sky.daylight import Day
from .render_settings import Channels

# The foreground is clear for this share of the visibility, and for so many metres at most.
_CLEAR_SHARE, _MOST_CLEARING = 0.3, 250.0
# In metres: cloud hides nothing that is less than this above the land, or the camera.
_OVER_LAND, _OVER_CAMERA = 25.0, 12.0
_EYE_HEIGHT = 1.7
# A forced rainbow stands as if the sun were no higher than this.
_FORCED_SUN = np.radians(27)


def first_eyes(forecast: Forecast) -> tuple[Array, Array]:
    """Where the camera is as each shot begins, and which of those each frame belongs to."""
    shot, origin = forecast.shot, forecast.motion.origin
    rows = np.arange(len(shot.cuts))
    begins, spread = np.unique(
        np.maximum.accumulate(np.where(shot.cuts & (rows > origin), rows, origin)), return_inverse=True
    )
    return shot.eyes[begins], spread


def set_level(forecast: Forecast) -> Array:
    """The ground where each shot begins, or the low ground round that if it is higher."""
    ground, (eyes, spread) = forecast.ground, first_eyes(forecast)
    # Under a roof, the map has no floor.
    under = np.where(
        ground.is_roofed(eyes), eyes[:, 2] - _EYE_HEIGHT * forecast.plan.options.scale, ground.top(eyes)
    )
    return np.maximum(under, ground.floor(forecast.shot.eyes[forecast.motion.origin], default=0.0))[spread]


def haze_overhead(forecast: Forecast) -> Array:
    """The optical depth of the haze straight up from its base."""
    return EXTINCTION / forecast.visibility * forecast.timeline["fog_height"]


def haze_channels(forecast: Forecast, has_own_sky: bool) -> Channels:
    options, timeline, visibility = forecast.plan.options, forecast.timeline, forecast.visibility
    floor = set_level(forecast) + options.fog_base * options.scale
    eyes, height = forecast.shot.eyes[:, 2], timeline["fog_height"] * options.scale
    # A sky of the user's own has the haze of a clear day in it already.
    extinction = np.maximum(EXTINCTION * (1 / visibility - (not has_own_sky) / CLEAR_VISIBILITY), 0)
    is_low = smoothstep(0.8, 0.95, forecast.cloud_coverage) * smoothstep(0.0, 0.4, forecast.falling)
    return {
        u.FOG_DENSITY: extinction / options.scale,
        u.FOG_FALLOFF: 1 / height,
        u.FOG_BASE: floor,
        u.SKY_HAZE: extinction * timeline["fog_height"] * np.exp(-np.maximum(eyes - floor, 0) / height),
        u.CLEARING: np.minimum(_CLEAR_SHARE * visibility, _MOST_CLEARING) * options.scale,
        u.BANKS: options.haze_banks * smoothstep(9000, 2500, visibility),
        u.SUMMITS: options.haze_banks * is_low,
        u.LOW_MIST: options.haze_banks
        * smoothstep(0.3, 0.8, forecast.ground_cover.wetness)
        * smoothstep(0.3, 0.0, forecast.falling),
        u.SUMMIT_HEIGHT: np.maximum(floor + _OVER_LAND * options.scale, eyes + _OVER_CAMERA * options.scale),
        # Banks creep even in a calm.
        u.AIR_TRAVEL: forecast.motion.travelled((forecast.wind + (0.5, 0.2, 0)) * (1, 1, 0)),
    }


def sunlit_air_channels(forecast: Forecast, day: Day, veiled: Array, overlay: Array | float) -> Channels:
    options, sun = forecast.plan.options, day.sun
    elevation, is_day = np.arcsin(sun[:, 2].clip(-1, 1)), smoothstep(-0.02, 0.04, day.elevation)
    broken = np.maximum(
        smoothstep(0.2, 0.6, forecast.cloud_coverage), 0.5 * smoothstep(1500, 200, forecast.visibility)
    )
    after_rain = smoothstep(0.25, 0.7, forecast.ground_cover.wetness) * smoothstep(0.55, 0.2, veiled)
    broken = np.maximum(broken, after_rain * smoothstep(0.1, 0.3, forecast.cloud_coverage))
    height = mix(elevation, np.minimum(elevation, _FORCED_SUN), options.force_rainbow)
    heading = np.arctan2(sun[:, 1], sun[:, 0])
    return {
        u.SHAFTS: options.sun_shafts * broken * (1 - forecast.falling) * is_day * (1 - veiled) * overlay,
        u.RAINBOW: options.rainbow
        * np.maximum(
            after_rain * smoothstep(np.radians(42), np.radians(36), elevation), options.force_rainbow
        )
        * is_day,
        u.RAINBOW_CENTRE: -np.stack(
            [np.cos(heading) * np.cos(height), np.sin(heading) * np.cos(height), np.sin(height)], 1
        ),
    }
