"""The sky, the haze and the sun."""

import numpy as np

from .. import uniforms as u
from ..arrays import Array, chance, mix, smoothstep
from ..color import luminance
from ..forecast import Forecast
from ..palette import SKY_COLORS, day_palette, sun_direction
from ..weather import CLEAR_VISIBILITY
from .stage import Channels, Stage

# Extinction times visibility, where visibility is the distance at which contrast falls to 2%.
EXTINCTION = 3.912
# The share of the sun that the darkest sky takes. The rest keeps toon ramps out of their shadow band.
_MOST_SUN_CUT = 0.88
# Cloud patterns that drift past for each metre of wind.
_CLOUD_PACE = 1 / 2600
# How bright each of the sky's colours is beside tinted haze.
_TINTED = {"zenith": 0.7, "horizon": 1.0, "cloud_lit": 1.12, "cloud_shade": 0.62}


def _for_filmic(colors: Array) -> Array:
    """Colours that come out of a filmic view about as they were painted."""
    grey = luminance(colors)[:, None]
    return np.maximum(grey + (colors - grey) * 1.22, 0.35 * colors) * (0.78 + 1.1 * grey**2)


def _colors(forecast: Forecast, hours: Array, gloom: Array) -> list[Array]:
    palette, timeline = day_palette(), forecast.timeline
    # Tinted haze is lit by the hour's sky, so it is dark and blue at night.
    noon = palette.at("horizon", np.array([12.0]))
    hour_light = palette.at("horizon", hours) / noon
    tinted = timeline["haze_color"] * mix(hour_light, luminance(hour_light)[:, None], 0.5)
    return [
        mix(
            palette.color(name, hours, gloom),
            tinted * _TINTED[name],
            timeline["haze_tint"] * (1 - 0.5 * gloom**3),
        )
        for name in SKY_COLORS
    ]


def sky_channels(forecast: Forecast, stage: Stage) -> Channels:
    options, timeline, palette = forecast.plan.options, forecast.timeline, day_palette()
    hours = np.broadcast_to(options.time_of_day, forecast.flash.shape)
    coverage, murk = forecast.cloud_coverage, smoothstep(1500, 150, forecast.visibility)
    gloom = timeline["cloud_density"] * smoothstep(0.4, 1.0, coverage)
    colors = _colors(forecast, hours, gloom)
    zenith, horizon, lit, shade = map(_for_filmic, colors) if stage.filmic else colors
    veiled = np.max([smoothstep(0.55, 1.0, coverage) * 0.85, gloom, 0.7 * murk], axis=0) ** 0.8

    own_sun = forecast.shot.sun is None or options.sun_follows_time
    sun = sun_direction(hours)
    # The moon stands opposite the sun, and takes over while the light is near zero.
    light = sun * np.where(sun[:, 2:] < 0, -1, 1) if own_sun else np.asarray(forecast.shot.sun)
    strength = palette.at("strength", hours) * (1 - _MOST_SUN_CUT * veiled)
    sun_color = mix(
        palette.at("light", hours),
        np.array([[0.8, 0.88, 1.0]]),
        0.85 * np.maximum(gloom, veiled * (1 - murk)),
    )
    daylight = (
        sun_color * strength[:, None] / np.pi
        + 0.45 * horizon
        + 0.5 * mix(zenith, (lit + shade) / 2, coverage)
    )[:, 0]
    drift = forecast.motion.travelled(forecast.mean_wind * (1, 1, 0) + (0, 0, 2.0)) * _CLOUD_PACE
    painted = options.sky == "PAINTED"
    extinction = EXTINCTION * (1 / forecast.visibility - (not painted) / CLEAR_VISIBILITY)
    return {
        u.ZENITH_COLOR: zenith,
        u.HAZE_COLOR: horizon,
        u.CLOUD_LIT: lit,
        u.CLOUD_SHADE: shade,
        u.CLOUD_COVERAGE: coverage,
        u.CLOUD_DRIFT: drift + chance(options.seed, 30, np.arange(3)) * u.PERIODS[u.CLOUD_DRIFT],
        u.GLOOM: gloom,
        u.STARS: palette.at("stars", hours) * (1 - 0.92 * gloom),
        u.PAINTED: float(painted),
        u.OVERLAY: 1.0
        if painted
        else np.maximum(smoothstep(0.42, 0.6, coverage), smoothstep(6000, 1500, forecast.visibility)),
        u.DIMMING: 0.62 * gloom,
        u.DAYLIGHT: np.maximum(daylight * 0.92, 0.16),
        u.FOG_DENSITY: np.maximum(extinction, 0) / options.scale,
        u.FOG_FALLOFF: 1 / (timeline["fog_height"] * options.scale),
        u.FOG_BASE: forecast.ground.floor(default=0.0),
        u.SUN_DIRECTION: light,
        u.SUN_COLOR: sun_color,
        u.SUN_DISC: (1 - veiled) ** 2 * (np.where(sun[:, 2] < 0, 0.1, 1) if own_sun else 1.0),
        u.GLINT: 0.25 * np.sqrt(strength / 2.8),
        u.SUN_STRENGTH: strength * own_sun,
        u.SUN_ROTATION: np.stack(
            [np.arccos(light[:, 2].clip(-1, 1)), 0 * hours, np.unwrap(np.arctan2(light[:, 0], -light[:, 1]))],
            1,
        ),
        u.SUN_CUT: 1.0 if own_sun else _MOST_SUN_CUT * veiled,
    }
