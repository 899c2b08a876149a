"""The clear day on every frame, painted or physical, and what the weather does to its colours."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, mix, smoothstep
from ..color import luminance
from ..model.options import Options
from .palette import SKY_COLORS, load_palette
from .physical import physical_day
from .sun import PLAIN_LATITUDE, sun_path

# How bright each of the sky's colours is beside tinted haze.
_TINTED = {"zenith": 0.7, "horizon": 1.0, "cloud_lit": 1.12, "cloud_shade": 0.62}
_SILVER = (0.84, 0.96, 1.16)


class Day(NamedTuple):
    """`light` is toward whatever lights the scene: the user's sun, ours or the moon."""

    sun: Array
    light: Array
    hour_angle: Array
    # How high the sun is as far as colours go. Under a painted sky that follows the time of day alone.
    elevation: Array
    colors: dict[str, Array]


def _painted(options: Options, elevation: Array, hour_angle: Array) -> dict[str, Array]:
    """A palette's hours are those of the plain day, so it is read at the hours that have the sun as high."""
    from_noon = np.arccos(np.clip(np.sin(elevation) / np.cos(PLAIN_LATITUDE), -1, 1)) * 12 / np.pi
    morning, evening = (load_palette(options.palette).at(12 + side * from_noon) for side in (-1, 1))
    past_noon = smoothstep(-0.3, 0.3, np.sin(hour_angle))
    return {name: mix(morning[name], evening[name], past_noon) for name in morning}


def clear_day(options: Options, count: int, lamp: Array | None, sky_pixels: Array | None) -> Day:
    """`lamp` is toward the user's own sun, if that rules."""
    sun, hour_angle = sun_path(options, np.broadcast_to(options.time_of_day, count).astype(float))
    sun = lamp if lamp is not None and sky_pixels is not None else sun
    elevation = np.arcsin(sun[:, 2].clip(-1, 1))
    colors = _painted(options, elevation, hour_angle)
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


def weathered(day: Day, options: Options, gloom: Array, haze_color: Array, tint: Array) -> dict[str, Array]:
    """The sky's colours under cloud, slate by day and ink by night, and in tinted haze."""
    palette, daylight = load_palette(options.palette), smoothstep(-0.25, 0.35, np.sin(day.elevation))
    # Tinted haze is lit by the hour's sky, so it is dark and blue at night.
    hour_light = day.colors["horizon"] / load_palette("MEADOW").at(np.array([12.0]))["horizon"]
    tinted = haze_color * mix(hour_light, luminance(hour_light)[:, None], 0.5 + 0.3 * daylight)
    colors = {"glow": day.colors["glow"] * ((1 - 0.92 * gloom) * (1 - 0.85 * tint))[:, None]}
    for name in SKY_COLORS:
        closed = mix(palette.ink[name][None], palette.slate[name][None], daylight**2)
        # Mixing square roots darkens evenly to the eye. A trace of the hour's own colour is left.
        color, share = day.colors[name], gloom
        if name == "cloud_lit":
            # A deck's thin parts stay bright, and turn silver, until it is a storm's.
            color, share = mix(color, color * _SILVER, np.minimum(2 * gloom, 1) * daylight), gloom**1.6
        clouded = mix(np.sqrt(color), np.sqrt(closed), share * (0.9 + 0.08 * daylight)) ** 2
        colors[name] = mix(
            clouded, tinted * _TINTED[name], tint * (1 - 0.5 * gloom**3) * (0.55 + 0.45 * daylight)
        )
    colors["glow"] = np.maximum(colors["glow"], -0.8 * colors["horizon"])
    return colors
