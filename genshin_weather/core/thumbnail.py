"""A weather's thumbnail, painted from its settings, so that every preset has one."""

import numpy as np

from .arrays import Array, mix, smoothstep
from .model.options import Options
from .model.particle_kinds import PARTICLE_KINDS
from .model.weather import Weather
from .sky.daylight import clear_day, gloom_of, weathered
from .sky.palette import load_palette

SIZE = 96


def _paint(picture: Array, color: Array | tuple[float, ...], alpha: Array) -> None:
    picture += (np.asarray(color) - picture) * np.clip(alpha, 0, 1)[..., None]


def thumbnail(weather: Weather) -> Array:
    """sRGB with alpha, bottom row first. Shapes are bold, since it is often drawn at a fifth of its size."""
    x, y = np.meshgrid(*[np.linspace(0, 1, SIZE)] * 2)
    coverage, density, tint = np.array(
        [[weather.cloud_coverage], [weather.cloud_density], [weather.haze_tint]]
    )
    palette, gloom = load_palette(Options().palette), gloom_of(coverage, density)
    day = clear_day(Options(), palette, 1, None, None)
    colors = weathered(day, palette, coverage, density, np.array([weather.haze_color]), tint, 1.0)
    zenith, horizon, lit, shade = (
        colors[name][0] for name in ("zenith", "horizon", "cloud_lit", "cloud_shade")
    )
    picture = mix(horizon, zenith, smoothstep(0.15, 0.7, y)[..., None])
    _paint(
        picture,
        (1.0, 0.85, 0.3),
        smoothstep(0.19, 0.16, np.hypot(x - 0.68, y - 0.7)) * (weather.cloud_coverage < 0.6),
    )
    for index, (across, up) in enumerate(((0.25, 0.62), (0.62, 0.48), (0.8, 0.85), (0.2, 0.92), (0.5, 0.75))):
        reach = np.clip(weather.cloud_coverage * 4.4 - index * 0.75, 0, 1.1) * 0.2
        puffs = np.min(
            [
                np.hypot(x - across - side * reach, (y - up + abs(side) * 0.03) * 1.25)
                * (1 + abs(side) * 0.4)
                for side in (-1, 0, 1)
            ],
            axis=0,
        )
        _paint(picture, mix(shade, lit, smoothstep(up - 0.14, up + 0.08, y)[..., None]), (reach - puffs) * 50)
    kind = PARTICLE_KINDS[weather.precipitation]
    _paint(
        picture, np.multiply(kind.thumbnail_ground, 1 - 0.7 * gloom), (0.2 + 0.05 * np.sin(x * 6) - y) * 60
    )
    _paint(picture, horizon, smoothstep(1500, 100, weather.visibility) * (0.55 + 0.25 * np.sin(y * 22)))
    if weather.precipitation != "none":
        lean = np.hypot(weather.wind[0], weather.wind[1]) / kind.thumbnail_wind
        turn = np.arctan(lean)
        along, aside = (
            (y * np.cos(turn) - x * np.sin(turn)) * 3.4,
            (x * np.cos(turn) + y * np.sin(turn)) * 4.6,
        )
        stretch = 0.8 if kind.thumbnail_round and lean < 0.5 else 0.22
        drop = np.hypot(aside % 1 - 0.5, ((along + np.floor(aside) * 0.37) % 1 - 0.5) * stretch * 1.6)
        _paint(picture, (0.9, 0.94, 1.0), (0.07 + stretch * 0.16 - drop) * 20)
    if weather.strikes_per_minute:
        channel = np.interp(y, [0.15, 0.5, 0.52, 0.9], [0.42, 0.6, 0.4, 0.58])
        _paint(picture, (1.0, 0.92, 0.5), (0.06 - np.abs(x - channel)) * 60 * (y > 0.15) * (y < 0.9))
    return np.dstack([np.clip(picture, 0, 1) ** (1 / 2.2), np.ones_like(x)]).astype(np.float32)
