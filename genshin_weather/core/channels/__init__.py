"""Turns a forecast into the value of every uniform on every frame."""

import numpy as np

from .. import uniforms as u
from ..arrays import Array
from ..forecast.forecast import Forecast
from .camera import camera_channels
from .close_range import close_range_channels, room_channels
from .layers import layer_channels
from .lightning import lightning_channels
from .particles import particle_channels
from .places import place_channels
from .render_settings import RenderSettings
from .sky import sky_channels
from .underwater import submerge

__all__ = ["ambient_light", "make_channels"]


def make_channels(forecast: Forecast, render: RenderSettings) -> dict[u.Uniform, tuple[Array, Array]]:
    """For each uniform, a row of values for each frame, and the frames that it reaches by a jump."""
    sky, count = sky_channels(forecast, render), len(forecast.flash)
    always, steps = np.ones(count, bool), forecast.motion.jumps
    cuts = forecast.timeline.cuts | np.diff(forecast.underwater, prepend=False)
    particles, turns = (
        particle_channels(forecast, render, sky),
        np.diff(forecast.timeline["kind"], prepend=0) != 0,
    )
    parts = (
        (sky, cuts),
        (particles, cuts | turns | forecast.shot.cuts),
        (close_range_channels(forecast, sky, particles), cuts | turns | forecast.shot.cuts),
        (layer_channels(forecast, sky), cuts),
        (room_channels(forecast), forecast.shot.cuts),
        (camera_channels(forecast, render), forecast.shot.cuts),
        (lightning_channels(forecast, 1 + sky[u.EXTRA_LIGHT]), always),
        *((part, moves | cuts | forecast.shot.cuts) for part, moves in place_channels(forecast, render, sky)),
    )
    jumps = {uniform: part_jumps for part, part_jumps in parts for uniform in part}
    jumps |= dict.fromkeys((u.FOG_BASE, u.SKY_HAZE, u.SUMMIT_HEIGHT), cuts | forecast.shot.cuts)
    # The clock starts again on each lap of a long loop.
    steps = steps | (np.diff(forecast.motion.clock, prepend=0) < 0)
    jumps |= dict.fromkeys((u.MAP_CENTRE, u.MAP_STRETCH, u.PAGE_U, u.PAGE_V), always) | dict.fromkeys(
        (*u.PERIODS, u.LOOP_FALL, u.LOOP_PHASE), steps
    )
    values = {
        uniform: np.broadcast_to(np.reshape(rows, (-1, uniform.size)).astype(float), (count, uniform.size))
        for part, _ in parts
        for uniform, rows in part.items()
    }
    values = submerge(forecast, values)
    values |= {
        uniform: values[uniform] @ render.to_working_space
        for uniform in (*u.COLORS, *u.RARE_COLORS)
        if uniform in values
    }
    return {uniform: (rows, jumps[uniform]) for uniform, rows in values.items()}


def ambient_light(channels: dict[u.Uniform, tuple[Array, Array]]) -> Array:
    """A rough colour of the light that the sky gives on each frame, to tell when it has visibly changed."""
    sky = (
        sum(channels[uniform][0] for uniform in (u.ZENITH_COLOR, u.HAZE_COLOR, u.CLOUD_LIT, u.CLOUD_SHADE))
        / 4
    )
    sky = sky + 0.1 * channels[u.GLOW_COLOR][0] * np.cos(channels[u.GLOW_AZIMUTH][0])
    return sky * (1 + channels[u.CLOUD_COVERAGE][0] + channels[u.PAINTED][0]) + 0.3 * channels[u.FLASH][0]
