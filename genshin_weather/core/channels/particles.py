"""What falls, the wind that carries it, and what it leaves on the ground."""

import numpy as np

from .. import uniforms as u
from ..arrays import Array, mix, smoothstep
from ..color import luminance
from ..forecast.forecast import Forecast
from ..forecast.motion import Motion
from .light_level import exposed_level
from .lightning import flash_colors
from .render_settings import Channels, RenderSettings

# The strength of a force field that bends Blender's default cloth as a wind of 1 m/s would.
_FORCE = 30.0
# In metres.
_LONGEST_STREAK = 3.0


def _lamplight(forecast: Forecast, render: RenderSettings, sky: Channels, skylight: Array) -> Array:
    """The sun and sky cannot be told from lamps, so drops give back more the darker those are."""
    sun = render.light.sun * (1 - sky[u.SUN_CUT]) + sky[u.SUN_STRENGTH]
    ambient = (skylight * (1 + sky[u.EXTRA_LIGHT]) + 0.3 * sun) / exposed_level(render.light)
    # A flake is solid, where a drop is mostly clear.
    gain = 0.3 / (0.03 + ambient + 2 * ambient**2) / np.maximum(forecast.timeline.of_kind("opacity"), 1)
    return gain * forecast.plan.options.lamp_light * render.light.has_lamps


def _loop_channels(motion: Motion, velocity: Array) -> Channels:
    if not motion.loop:
        return {}
    way, whole = motion.gone(velocity)
    return {
        u.LOOP_FALL: way,
        u.LOOP_PHASE: motion.phase,
        u.LOOP_WAY: whole,
        u.LOOP_SECONDS: motion.loop_seconds,
        u.LAP_SECONDS: motion.lap_seconds,
    }


def _force_channels(wind: Array) -> Channels:
    x, y, z = wind.T + 0.0
    rotation = np.arctan2(np.hypot(x, y), z), 0 * z, np.unwrap(np.arctan2(x, 0.0 - y))
    return {u.FORCE_ROTATION: np.stack(rotation, 1), u.FORCE_STRENGTH: _FORCE * (wind**2).sum(axis=1)}


def particle_channels(forecast: Forecast, render: RenderSettings, sky: Channels) -> Channels:
    options, timeline, motion = forecast.plan.options, forecast.timeline, forecast.motion
    of_kind = timeline.of_kind
    velocity = forecast.wind - np.multiply.outer(of_kind("fall"), (0, 0, 1))
    wind = forecast.wind[motion.rows]
    shown_velocity = velocity[motion.rows] - forecast.shot.velocities(forecast.plan.fps) / options.scale
    speed = np.linalg.norm(velocity[motion.rows], axis=1)
    passing = np.linalg.norm(shown_velocity, axis=1)
    streak = np.maximum(of_kind("shutter") * (passing - of_kind("sway") * 6), render.shutter * passing)
    # Drops show the sky that they refract, so they are as dark as the night and as bright as the day.
    skylight = 0.9 * sky[u.HAZE_COLOR] + 0.9 * sky[u.CLOUD_LIT]
    grey = luminance(skylight)[:, None]
    # Beside the richer sky of a filmic view, a grey streak would look cream.
    bluer = 0.6 * of_kind("wets") + 1.2 * of_kind("covers") * smoothstep(0.6, 1.1, grey[:, 0])
    hue = mix(skylight, grey, 0.45 - sky[u.FILMIC] * bluer)
    light = hue * 2.3 / (1 + 1.3 * grey) * (0.6 + 0.4 * smoothstep(0.05, 0.25, grey))
    # A filmic view needs far more light before a flake shows white against a bright sky.
    # Once nothing falls, what takes this colour is drips and beads.
    is_water = np.maximum(of_kind("wets"), smoothstep(0.02, 0.0, forecast.falling))
    is_bright = smoothstep(0.72, 1.2, grey) * ((1 - 0.88 * is_water) / (1 + speed / 40))[:, None]
    light *= 1 - 0.25 * sky[u.FILMIC] + render.filmic * (1 + 3.2 * sky[u.FILMIC]) * is_bright
    # A flake has the light of the snow that it falls on, or at night it would be a dark speck there.
    light = np.maximum(light, sky[u.LAND_LIGHT_COLOR] * of_kind("covers")[:, None] * 1.4)
    lamplight = _lamplight(forecast, render, sky, grey[:, 0])
    # What takes lamplight takes the sky's too, and needs less light of its own.
    light *= np.clip(1 - 0.35 * lamplight, 0.1, 1)[:, None]
    light += (forecast.flash * options.flash_strength)[:, None] * flash_colors(forecast) * 0.55
    # A downpour's streaks are fainter, or they would scratch out the picture.
    downpour = 0.5 * of_kind("wets") * smoothstep(0.6, 1.0, timeline["intensity"])
    return {
        u.SHARE: forecast.falling,
        u.RAIN: forecast.falling * of_kind("splashes"),
        u.BOUNCE: of_kind("bounce") * options.scale,
        u.WETNESS: forecast.ground_cover.wetness,
        u.PUDDLES: forecast.ground_cover.puddles,
        u.SNOW: forecast.ground_cover.snow,
        u.DRIFTING: np.minimum(forecast.falling * timeline["gusts"] * of_kind("drifting"), 1),
        u.WIND: wind,
        **_force_channels(wind * options.wind_force),
        u.VELOCITY: shown_velocity,
        u.TRAVEL: motion.travelled(velocity),
        u.CLOCK: motion.clock,
        **_loop_channels(motion, velocity),
        u.SWAY: of_kind("sway"),
        u.SHEETS: timeline["gusts"],
        u.DROP_COLOR: light * of_kind("color") * options.drop_color,
        u.DROP_OPACITY: of_kind("opacity")
        * options.drop_opacity
        / (1 + of_kind("sway") * speed / 4 + downpour),
        # A gale breaks flakes up.
        u.DROP_WIDTH: of_kind("width")
        * options.drop_size
        * options.scale
        / (1 + of_kind("sway") * speed / 1.6),
        u.DROP_LENGTH: np.minimum(streak, _LONGEST_STREAK) * options.streak_length * options.scale,
        u.LAMPLIGHT_COLOR: lamplight[:, None] * of_kind("color") * options.drop_color,
        u.DROP_VARIETY: of_kind("variety"),
    }
