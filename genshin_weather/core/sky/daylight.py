"""The clear day on every frame, painted or physical, and what the weather does to its colours."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, mix, smoothstep
from ..color import from_hex, luminance
from ..model.options import Options
from .palette import SKY_COLORS, Palette, load_palette
from .physical import physical_day
from .sun import PLAIN_LATITUDE, sun_path

# How bright each of the sky's colours is beside tinted haze.
_TINTED = {"zenith": 0.7, "horizon": 1.0, "cloud_lit": 1.12, "cloud_shade": 0.62}
_BLUE_HOUR = np.array([0.45, 1.05, 2.0])
# What a rain cloud that is not yet a storm's adds to the sky's colours, and what it leaves of its shade.
_SILVER = {"cloud_lit": (0.32, 0.44, 0.45), "horizon": (0.035, 0.05, 0.05), "glow": (0.3, 0.24, 0.13)}
_SILVER_SHADE = np.array([[0.25, 0.52, 0.7]])
# A thin, closed sky at noon.
_PEARL = {
    "zenith": from_hex("8fb0dc"),
    "horizon": from_hex("c0d2e6"),
    "cloud_lit": from_hex("eaf4fe"),
    "cloud_shade": from_hex("6c8cc0"),
}


class Day(NamedTuple):
    """`light` is toward whatever lights the scene: the user's sun, ours or the moon."""

    sun: Array
    light: Array
    hour_angle: Array
    # How high the sun is as far as colours go. Under a painted sky that follows the time of day alone.
    elevation: Array
    colors: dict[str, Array]


def _painted(palette: Palette, elevation: Array, hour_angle: Array) -> dict[str, Array]:
    """A palette's hours are those of the plain day, so it is read at the hours that have the sun as high."""
    from_noon = np.arccos(np.clip(np.sin(elevation) / np.cos(PLAIN_LATITUDE), -1, 1)) * 12 / np.pi
    morning, evening = (palette.at(12 + side * from_noon) for side in (-1, 1))
    past_noon = smoothstep(-0.3, 0.3, np.sin(hour_angle))
    return {name: mix(morning[name], evening[name], past_noon) for name in morning}


def clear_day(
    options: Options, palette: Palette, count: int, lamp: Array | None, sky_pixels: Array | None
) -> Day:
    """`lamp` is toward the user's own sun, if that rules."""
    sun, hour_angle = sun_path(options, np.broadcast_to(options.time_of_day, count).astype(float))
    sun = lamp if lamp is not None and sky_pixels is not None else sun
    elevation = np.arcsin(sun[:, 2].clip(-1, 1))
    colors = _painted(palette, elevation, hour_angle)
    if sky_pixels is not None:
        colors = physical_day(sky_pixels, elevation, colors)
    # The moon stands opposite the sun, and takes over while the light is out.
    is_night = (elevation < 0)[:, None]
    if lamp is None or sky_pixels is not None:
        return Day(sun, np.where(is_night, -sun, sun), hour_angle, elevation, colors)
    return Day(np.where(is_night, -lamp, lamp), lamp, hour_angle, elevation, colors)


def gloom_of(coverage: Array, density: Array) -> Array:
    """How far the sky has turned to slate."""
    return density * smoothstep(0.4, 1.0, coverage)


def weathered(
    day: Day,
    palette: Palette,
    coverage: Array,
    density: Array,
    haze_color: Array,
    tint: Array,
    overhead: Array | float,
) -> dict[str, Array]:
    """The sky's colours in tinted haze, and under cloud: pearl, then slate by day and ink by night.

    `overhead` is how much of the haze is over the eye. A thin layer leaves the sky above it alone.
    """
    daylight, gloom = smoothstep(-0.25, 0.35, np.sin(day.elevation)), gloom_of(coverage, density)
    closed, darkness = smoothstep(0.5, 0.97, coverage), smoothstep(0.4, 1.05, density)
    # Haze and thin cloud are lit by the hour's sky, so they are dark and blue at night.
    hour_light = day.colors["horizon"] / load_palette("MEADOW").at(np.array([12.0]))["horizon"]
    hour_light = mix(hour_light, luminance(hour_light)[:, None], 0.5 + 0.3 * daylight)
    # No sunset gets under a rain cloud, so dusk there is blue.
    hour_light = mix(
        hour_light, luminance(hour_light)[:, None] * _BLUE_HOUR, np.sqrt(gloom) * (1 - daylight**3)
    )
    colors = {"glow": day.colors["glow"] * ((1 - 0.92 * gloom) * (1 - 0.85 * tint))[:, None]}
    for name in SKY_COLORS:
        darkest = mix(palette.ink[name][None], palette.slate[name][None], daylight**2)
        # Mixing square roots darkens evenly to the eye. A trace of the hour's own colour is left.
        # Light comes in under the edge of a deck, so the horizon is the last to darken.
        share = darkness ** (1 + daylight * (name == "horizon"))
        deck = mix(np.sqrt(hour_light * _PEARL[name]), np.sqrt(darkest), share)
        clouded = mix(np.sqrt(day.colors[name]), deck, closed * (0.9 + 0.08 * daylight)) ** 2
        share = (
            tint * (1 - 0.5 * gloom**3) * (0.55 + 0.45 * daylight) * (1 if name == "horizon" else overhead)
        )
        colors[name] = mix(clouded, haze_color * hour_light * _TINTED[name], share)
    # Its thin parts shine, which gives wet ground something bright to mirror.
    silver = smoothstep(0.3, 0.6, gloom) * smoothstep(1.0, 0.7, gloom) * daylight**2
    for name, added in _SILVER.items():
        colors[name] = colors[name] + hour_light * np.outer(silver, added)
    colors["cloud_shade"] = colors["cloud_shade"] * mix(1.0, _SILVER_SHADE, silver)
    colors["sunward"] = colors["horizon"] + np.maximum(colors.pop("glow"), -0.8 * colors["horizon"])
    return colors
