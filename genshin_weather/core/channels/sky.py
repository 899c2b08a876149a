"""The sky, the haze and the sun."""

import numpy as np

from .. import uniforms as u
from ..arrays import Array, mix, normalized, smoothstep
from ..color import luminance
from ..forecast.forecast import Forecast
from ..forecast.timeline import Weathers
from ..sky import air
from ..sky.daylight import Day, clear_day, gloom_of, weathered
from ..sky.palette import tinted
from ..sky.physical import NIGHT_FALLS
from ..sky.sun import moon_phase
from .clouds import cloud_channels
from .haze import haze_channels, haze_overhead, sunlit_air_channels
from .light_level import exposed_level, light_level
from .render_settings import Channels, RenderSettings

# The share of the sun that the darkest sky takes. The rest keeps toon ramps out of their shadow band.
_MOST_SUN_CUT = 0.88
# A user's sun cannot be softened, so under a closed sky it keeps this share and the sky gives the rest.
_DIRECT_SUN = 0.06
_COLD_LIGHT, _COOL_SKY = np.array([[0.84, 0.89, 0.97]]), np.array([0.5, 1.04, 2.1])
_VORTEX_LIGHT = np.array([[1.4, 1.1, 1.7]])
# How much of its colour the land loses under a closed sky, and in thick, tinted haze.
_GREYING, _MURKY_GREYING = 0.29, 0.85
# Larger than life, as a painter has it.
_MOON_RADIUS = np.radians(1.7)
# A filmic view lowers contrast, so a low sun is this much stronger in it. A high one would bleach the land.
_FILMIC_SUN = 1.55


def _scattered(veiled: Array) -> Array:
    """The share of a user's sun that comes from the whole sky in its place."""
    return (1 - _MOST_SUN_CUT * veiled - _DIRECT_SUN) * smoothstep(0.55, 0.85, veiled)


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
        u.SUN_CUT: 1.0 if own_sun else _MOST_SUN_CUT * veiled + _scattered(veiled),
        u.SUN_VEIL: veiled,
        u.GLINT: 0.25 * np.sqrt(strength / 2.8),
        u.DAYLIGHT: np.maximum(daylight, 0.16),
    }


def _suns_share(render: RenderSettings, day: Day, ambient: Array, level: Array) -> Array:
    """About how much of the light on a sunlit face comes from the user's sun, undimmed."""
    sunlight = render.light.sun * day.light[:, 2].clip(0.5) / np.pi
    return sunlight / (sunlight + luminance(ambient) * level + 1e-9)


def _has_own_sun(forecast: Forecast) -> bool:
    return forecast.shot.sun is None or forecast.plan.options.sun_follows_time


def sky_colors(
    forecast: Forecast, render: RenderSettings, weathers: Weathers, coverage: Array, overhead: Array
) -> tuple[Day, dict[str, Array], dict[str, Array]]:
    """The clear day, the sky's colours in some weathers, and the same as they are shown, with every tint."""
    options, lamp = forecast.plan.options, None if _has_own_sun(forecast) else forecast.shot.sun
    weather = coverage, weathers["cloud_density"], weathers["haze_color"], weathers["haze_tint"]
    sums: tuple[dict[str, Array], ...] = ({}, {}, {})
    for palette, share in forecast.palettes.items():
        day = clear_day(options, palette, len(coverage), lamp, render.sky_pixels)
        shown = plain = weathered(day, palette, *weather, smoothstep(0.35, 1.2, overhead))
        for tints in (*palette.tints, options.tints):
            shown = tinted(shown, tints)
        for total, colors in zip(sums, (day.colors, plain, shown), strict=True):
            total.update({name: total.get(name, 0) + (color.T * share).T for name, color in colors.items()})
    return day._replace(colors=sums[0]), sums[1], sums[2]


def _overhead(colors: dict[str, Array], coverage: Array) -> Array:
    """About what the upper sky shows."""
    clouds = 0.36 * colors["cloud_lit"] + 0.64 * colors["cloud_shade"]
    return mix(mix(colors["zenith"], colors["horizon"], 0.12), clouds, coverage**1.5)


def _skylight(colors: dict[str, Array], coverage: Array, veiled: Array) -> Array:
    """The light that the upper sky gives: cool in the sun, and a soft top light under cloud."""
    light = mix(_overhead(colors, coverage), colors["horizon"], 0.12)
    grey = luminance(light)[:, None]
    # A violet dusk would turn green land to mud, and an eye adapts to the dark.
    light = mix(light, grey * _COOL_SKY, 0.6 * (1 - veiled)) * (
        1 + 0.7 * smoothstep(0.3, 0.05, grey) * (1 - veiled[:, None])
    )
    lift = veiled * smoothstep(0.1, 0.24, grey[:, 0]) * (0.28 + 0.5 * smoothstep(0.5, 0.3, grey[:, 0]))
    return mix(light, grey, 0.15 - 0.1 * veiled) * (1 + lift)[:, None]


def _unlit_cut(colors: dict[str, Array], amount: Array) -> Array:
    """A flat colour takes the hue of the low sky, or it would look pasted on."""
    sky = colors["horizon"] + colors["sunward"]
    return amount[:, None] * (1 - 0.8 * (sky / sky.max(axis=1, keepdims=True).clip(1e-6)).clip(0) ** 0.7)


def _moon(forecast: Forecast) -> tuple[Channels, Array]:
    """With the share of its disc that is lit."""
    options = forecast.plan.options
    angle = 2 * np.pi * moon_phase(options, np.broadcast_to(options.time_of_day, len(forecast.flash)))
    side = np.sin(angle) * (-1 if options.use_place and options.latitude < 0 else 1)
    toward = np.stack([side * 0.92, -0.39 * abs(side), -np.cos(angle)], axis=1)
    return {u.MOON_LIGHT: toward, u.MOON_RADIUS: _MOON_RADIUS * options.moon_size}, (1 - np.cos(angle)) / 2


def sky_channels(forecast: Forecast, render: RenderSettings) -> Channels:
    options, timeline = forecast.plan.options, forecast.timeline
    coverage, visibility, tint = forecast.cloud_coverage, forecast.visibility, timeline["haze_tint"]
    gloom, murk = gloom_of(coverage, timeline["cloud_density"]), smoothstep(0.3, 1.5, haze_overhead(forecast))
    closed = smoothstep(0.55, 1.0, coverage) * (0.55 + 0.45 * timeline["cloud_density"])
    veiled = np.max([closed, gloom * smoothstep(0.4, 0.9, coverage), 0.7 * murk], axis=0) ** 0.8

    own_sun = _has_own_sun(forecast)
    day, plain, colors = sky_colors(forecast, render, timeline, coverage, haze_overhead(forecast))
    moon, moonlit = _moon(forecast)
    skylight, strength = _skylight(plain, coverage, veiled), day.colors["strength"]
    # White ground passes the light to and fro: it fills the shadows, and a closed sky loses most of its blue.
    snow = forecast.ground_cover.snow
    skylight = mix(skylight, luminance(skylight)[:, None], snow * (0.3 + 0.2 * veiled))
    skylight = skylight * (1 + 0.45 * snow * (1 - veiled) ** 2)[:, None]
    # A filmic view needs more light to keep shadows from black, and a closed sky throws none.
    lifted = 0.3 + (0.3 * snow - 0.25) * veiled + 0.8 * smoothstep(0.25, 0.05, luminance(skylight))
    skylight = skylight * (1 + lifted * render.filmic)[:, None] * mix(1.0, _VORTEX_LIGHT, timeline["vortex"])
    strength = strength * np.where(day.elevation < 0, 0.55 + 0.45 * moonlit, 1.0)
    is_filmic = render.filmic and options.sky == "PAINTED"
    strength = strength * (
        mix(_FILMIC_SUN, 1.0, smoothstep(0.4, 0.95, day.light[:, 2])) if is_filmic else 1.0
    )
    through_haze = timeline["haze_color"] / np.maximum(
        timeline["haze_color"].max(axis=1, keepdims=True), 1e-6
    )
    light = day.colors["light"] * mix(1.0, through_haze, 0.8 * tint * murk)
    day = day._replace(colors=day.colors | {"strength": strength, "light": light})
    ambient = 0.25 * plain["horizon"] + 0.7 * skylight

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
    dusk = is_ours * smoothstep(0.3, 0.08, day.elevation) * (1 - gloom)
    thick = np.minimum(1.5 * tint * murk, 1)
    sun = 0.0 if own_sun or render.has_linked_sun else render.light.sun
    scattered = sun * _scattered(veiled) * day.light[:, 2].clip(0) / np.pi / level
    gain = (skylight + scattered[:, None] * _COLD_LIGHT) / np.maximum(_overhead(colors, coverage), 1e-3)
    clouds, sunlit = cloud_channels(forecast, overlay), sunlit_air_channels(forecast, day, veiled, overlay)
    return {
        **clouds,
        **haze_channels(forecast, is_ours),
        **sunlit,
        # Whoever sees a rainbow stands in the sun.
        u.CLOUD_SHADOW: clouds[u.CLOUD_SHADOW] * (1 - 0.65 * np.minimum(sunlit[u.RAINBOW], 1)),
        **moon,
        u.EXTRA_SKYLIGHT: (gain.clip(0.2, 5) - 1) * np.maximum(options.sky == "PAINTED", veiled)[:, None],
        u.FILMIC: float(is_filmic),
        u.GREYING: np.maximum(
            _GREYING * closed * (1 + np.maximum(gloom**3, 1.3 * snow)),
            _MURKY_GREYING * tint * murk,
        )
        * smoothstep(-0.1, 0.1, day.elevation)
        # A filmic view has taken some of the colour already.
        * (1 - 0.25 * render.filmic),
        u.LAND_LIGHT_COLOR: ambient
        + light * (strength * (1 - _MOST_SUN_CUT * veiled) * day.light[:, 2].clip(0) / np.pi)[:, None],
        **_light(day, own_sun, veiled, 0.85 * np.maximum(gloom, veiled * (1 - murk)), ambient, level),
        u.NIGHT: options.night_dimming
        * np.maximum(
            is_ours * smoothstep(0.1, -0.15, day.elevation),
            smoothstep(0.6, 0.05, level / exposed_level(render.light)),
        ),
        u.UNLIT_CUT_COLOR: _unlit_cut(colors, options.night_dimming * np.maximum(dusk, thick)),
        u.ZENITH_COLOR: colors["zenith"],
        u.HAZE_COLOR: colors["horizon"],
        u.HIGH_HAZE_COLOR: mix(
            colors["horizon"], _overhead(colors, coverage), 0.75 * is_ours * (1 - murk**2)
        ),
        u.GLOW_COLOR: colors["sunward"] - colors["horizon"],
        u.GLOW_AZIMUTH: np.unwrap(np.arctan2(day.sun[:, 1], day.sun[:, 0])),
        u.CLOUD_LIT: colors["cloud_lit"],
        u.CLOUD_SHADE: colors["cloud_shade"],
        u.GLOOM: gloom,
        u.LINKED_SUN_CUT: _MOST_SUN_CUT
        * veiled
        * render.has_linked_sun
        * _suns_share(render, day, ambient, level),
        u.SKY_SUN: day.sun,
        # Clouds keep the sun after it has left the ground, and then turn to the moon by way of the zenith.
        u.CLOUD_LIGHT: normalized(
            mix(day.sun, -day.sun, night) + np.multiply.outer(4 * night * (1 - night) + 0.1, (0, 0, 1))
        ),
        u.SUN_DISC: (1 - veiled) ** 2 * smoothstep(-0.03, 0.0, day.elevation),
        u.MOON: night * (1 - 0.8 * veiled),
        u.STARS: day.colors["stars"] * (1 - 0.92 * gloom),
        u.STAR_TURN: np.unwrap(day.hour_angle),
        u.PHYSICAL: physical,
        u.SKY_SLICE: air.slice_of(day.elevation),
        u.PAINTED: float(is_ours),
        u.OVERLAY: overlay,
        u.DIMMING: 0.62 * gloom,
    }
