"""The sky, the haze and the sun."""

import numpy as np

from .. import uniforms as u
from ..arrays import Array, mix, normalized, smoothstep
from ..color import luminance
from ..forecast.forecast import Forecast
from ..model.weather import CLEAR_VISIBILITY
from ..sky import air
from ..sky.daylight import Day, clear_day, gloom_of, weathered
from ..sky.physical import NIGHT_FALLS
from .clouds import cloud_channels
from .light_level import exposed_level, light_level
from .render_settings import Channels, RenderSettings

# Extinction times visibility, where visibility is the distance at which contrast falls to 2%.
EXTINCTION = 3.912
# The share of the sun that the darkest sky takes. The rest keeps toon ramps out of their shadow band.
_MOST_SUN_CUT = 0.88
_COLD_LIGHT = np.array([[0.84, 0.89, 0.97]])


def _for_filmic(colors: Array) -> Array:
    """Colours that come out of a filmic view about as they were painted."""
    grey = luminance(colors)[:, None]
    return np.maximum(grey + (colors - grey) * 1.35, 0.35 * colors) * (
        0.78 + 2.0 * np.minimum(grey, 0.75) ** 2
    )


def _light(day: Day, own_sun: bool, veiled: Array, coldness: Array, ambient: Array, level: Array) -> Channels:
    strength = day.colors["strength"] * (1 - _MOST_SUN_CUT * veiled)
    color, toward = mix(day.colors["light"], _COLD_LIGHT, coldness), day.light
    turn = np.unwrap(np.arctan2(toward[:, 0], -toward[:, 1]))
    daylight = (color[:, 0] * strength / np.pi + ambient[:, 0]) * 0.92
    return {
        u.SUN_DIRECTION: toward,
        u.SUN_COLOR: color,
        u.SUN_STRENGTH: strength * own_sun * level,
        u.EXTRA_LIGHT: level - 1,
        u.SUN_ROTATION: np.stack([np.arccos(toward[:, 2].clip(-1, 1)), 0 * turn, turn], axis=1),
        u.SUN_CUT: 1.0 if own_sun else _MOST_SUN_CUT * veiled,
        u.SUN_VEIL: veiled,
        u.GLINT: 0.25 * np.sqrt(strength / 2.8),
        u.DAYLIGHT: np.maximum(daylight, 0.16),
    }


def sky_channels(forecast: Forecast, render: RenderSettings) -> Channels:
    options, timeline = forecast.plan.options, forecast.timeline
    coverage, visibility, tint = forecast.cloud_coverage, forecast.visibility, timeline["haze_tint"]
    gloom, murk = (
        gloom_of(coverage, timeline["cloud_density"]),
        smoothstep(1500, 150, visibility),
    )
    veiled = (
        np.max(
            [smoothstep(0.55, 1.0, coverage) * (0.4 + 0.6 * timeline["cloud_density"]), gloom, 0.7 * murk],
            axis=0,
        )
        ** 0.8
    )

    own_sun = forecast.shot.sun is None or options.sun_follows_time
    day = clear_day(options, len(coverage), None if own_sun else forecast.shot.sun, render.sky_pixels)
    colors = weathered(day, options, gloom, timeline["haze_color"], tint)
    ambient = 0.45 * colors["horizon"] + 0.5 * mix(
        colors["zenith"], (colors["cloud_lit"] + colors["cloud_shade"]) / 2, coverage
    )
    colors["sunward"] = colors["horizon"] + colors.pop("glow")
    if render.filmic and options.sky == "PAINTED":
        colors = {name: _for_filmic(color) for name, color in colors.items()}

    is_ours, night = options.sky != "SCENE", smoothstep(-0.02, -0.2, day.elevation)
    overlay = (
        1.0
        if is_ours
        else np.maximum(
            smoothstep(0.28, 0.42, timeline["cloud_coverage"]), smoothstep(6000, 1500, visibility)
        )
    )
    physical = (
        (render.sky_pixels is not None) * smoothstep(*NIGHT_FALLS, day.elevation) * (1 - gloom) * (1 - tint)
    )
    level = light_level(render.light, not is_ours, luminance(day.colors["horizon"]) / 0.75)
    extinction = np.maximum(EXTINCTION * (1 / visibility - (not is_ours) / CLEAR_VISIBILITY), 0)
    return {
        **cloud_channels(forecast, overlay),
        **_light(day, own_sun, veiled, 0.85 * np.maximum(gloom, veiled * (1 - murk)), ambient, level),
        u.NIGHT: options.night_dimming
        * np.maximum(
            is_ours * smoothstep(0.1, -0.15, day.elevation),
            smoothstep(0.6, 0.05, level / exposed_level(render.light)),
        ),
        u.ZENITH_COLOR: colors["zenith"],
        u.HAZE_COLOR: colors["horizon"],
        u.GLOW_COLOR: colors["sunward"] - colors["horizon"],
        u.GLOW_AZIMUTH: np.unwrap(np.arctan2(day.sun[:, 1], day.sun[:, 0])),
        u.CLOUD_LIT: colors["cloud_lit"],
        u.CLOUD_SHADE: colors["cloud_shade"],
        u.GLOOM: gloom,
        u.LINKED_SUN_CUT: _MOST_SUN_CUT * veiled * render.has_linked_sun,
        u.SKY_SUN: day.sun,
        # Clouds keep the sun after it has left the ground, and then turn to the moon by way of the zenith.
        u.CLOUD_LIGHT: normalized(
            mix(day.sun, -day.sun, night) + np.multiply.outer(4 * night * (1 - night) + 0.1, (0, 0, 1))
        ),
        u.SUN_DISC: (1 - veiled) ** 2 * smoothstep(-0.03, 0.0, day.elevation),
        u.MOON: night * (1 - 0.8 * veiled),
        u.STARS: day.colors["stars"] * (1 - 0.92 * gloom),
        u.STAR_TURN: np.unwrap(day.hour_angle),
        u.SHAFTS: options.sun_shafts * (1 - forecast.intensity) * (1 - night) * (1 - gloom),
        u.PHYSICAL: physical,
        u.SKY_SLICE: air.slice_of(day.elevation),
        u.PAINTED: float(is_ours),
        u.OVERLAY: overlay,
        u.DIMMING: 0.62 * gloom,
        u.FOG_DENSITY: extinction / options.scale,
        u.FOG_FALLOFF: 1 / (timeline["fog_height"] * options.scale),
        u.FOG_BASE: forecast.ground.floor(forecast.shot.eyes[forecast.motion.origin], default=0.0),
    }
