"""What falls, the wind that carries it, and what it leaves on the ground."""

from typing import NamedTuple

import numpy as np

from .. import uniforms as u
from ..arrays import mix, smoothstep
from ..color import FLASH_COLOR, luminance
from ..forecast.forecast import Forecast
from ..forecast.timeline import KINDS
from .render_settings import Channels, RenderSettings

# The strength of a force field that bends Blender's default cloth as a wind of 1 m/s would.
_FORCE = 30.0


class Particle(NamedTuple):
    """Speeds are in m/s and lengths in metres. A streak is as long as the way it goes in `shutter`."""

    fall: float
    width: float
    shutter: float
    opacity: float
    variety: float
    sway: float
    drifting: float
    color: tuple[float, ...]


_PARTICLES = {
    "rain": Particle(9.0, 0.005, 0.045, 0.42, 0.3, 0.0, 0.3, (0.86, 0.93, 1.0)),
    "snow": Particle(1.0, 0.038, 0.022, 1.7, 0.65, 0.3, 1.4, (0.86, 0.88, 0.92)),
    "sand": Particle(0.3, 0.017, 0.006, 1.9, 0.6, 0.25, 1.8, (0.86, 0.65, 0.38)),
}


def particle_channels(forecast: Forecast, stage: RenderSettings, sky: Channels) -> Channels:
    options, timeline, motion = forecast.plan.options, forecast.timeline, forecast.motion
    kinds = timeline["kind"].astype(int)
    table = [_PARTICLES.get(kind, _PARTICLES["rain"]) for kind in KINDS]
    now = Particle(*(np.array(column)[kinds] for column in zip(*table, strict=True)))
    velocity = forecast.wind - np.multiply.outer(now.fall, (0, 0, 1))
    wind, shown_velocity = forecast.wind[motion.rows], velocity[motion.rows]
    speed, level_speed = np.linalg.norm(shown_velocity, axis=1), np.hypot(wind[:, 0], wind[:, 1])
    # Drops show the sky that they refract, so they are as dark as the night and as bright as the day.
    skylight = 0.9 * sky[u.HAZE_COLOR] + 0.9 * sky[u.CLOUD_LIT]
    grey = luminance(skylight)[:, None]
    light = mix(skylight, grey, 0.45) * 2.3 / (1 + 1.3 * grey) * (0.6 + 0.4 * smoothstep(0.05, 0.25, grey))
    # A filmic view needs far more light before a flake shows white against a bright sky.
    light *= 1 + stage.filmic * smoothstep(0.6, 1.6, grey)
    light += np.multiply.outer(forecast.flash * options.flash_strength, FLASH_COLOR) * 0.55
    return {
        u.SHARE: forecast.intensity,
        u.RAIN: forecast.intensity * timeline.falls("rain"),
        u.WETNESS: forecast.memory.wetness,
        u.PUDDLES: forecast.memory.puddles,
        u.SNOW: forecast.memory.snow,
        u.DRIFTING: np.minimum(forecast.intensity * timeline["gusts"] * now.drifting, 1),
        u.WIND: wind,
        u.FORCE_ROTATION: np.stack(
            [np.arctan2(level_speed, wind[:, 2]), 0 * speed, np.unwrap(np.arctan2(wind[:, 0], -wind[:, 1]))],
            1,
        ),
        u.FORCE_STRENGTH: _FORCE * (wind**2).sum(axis=1),
        u.VELOCITY: shown_velocity,
        u.TRAVEL: motion.travelled(velocity),
        u.CLOCK: motion.seconds[motion.rows],
        u.SWAY: now.sway,
        u.SHEETS: timeline["gusts"],
        u.DROP_COLOR: light * now.color * options.drop_color,
        u.DROP_OPACITY: now.opacity * options.drop_opacity / (1 + now.sway * speed / 4),
        # A gale breaks flakes up.
        u.DROP_WIDTH: now.width * options.drop_size * options.scale / (1 + now.sway * speed / 2.6),
        u.DROP_LENGTH: now.shutter
        * np.maximum(speed - now.sway * 6, 0)
        * options.streak_length
        * options.scale,
        u.DROP_VARIETY: now.variety,
    }
