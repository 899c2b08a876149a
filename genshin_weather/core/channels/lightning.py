"""The flash, its lamp and the bolt."""

import numpy as np

from .. import uniforms as u
from ..arrays import Array, hash01, mix, normalized, smoothstep
from ..color import FLASH_COLOR
from ..forecast.forecast import Forecast
from ..lightning import strike_placement
from ..lightning.bolt import SHAPE_COUNT
from ..lightning.flashes import Strike, row_at
from .places import base_of
from .render_settings import Channels

_FLASH_IRRADIANCE, _LAMP_SPREAD = 3.0, 0.006
# A second lamp lights the ground that is hit, from this share of the bolt's height.
_STRIKE_IRRADIANCE, _STRIKE_HEIGHT = 40.0, 0.08
_LAMP_NEAREST, _LAMP_FURTHEST = 70.0, 620.0
_COLDER = (0.62, 0.56, 1.0)
# How long the ground crackles before a strike, and glows after it.
CRACKLE_SECONDS, MARK_SECONDS = 1.0, 1.2


def _marks(forecast: Forecast, begins: Array) -> tuple[Array, Array]:
    """On each frame, the strike whose marks are on the ground, or -1, and the seconds since it struck."""
    seconds = forecast.motion.seconds
    marking = np.full(len(seconds), -1)
    for index, strike in enumerate(forecast.strikes):
        if not strike.is_sheet and 0 <= forecast.row(strike.frame) < len(seconds):
            first = (
                row_at(seconds, begins[index] - CRACKLE_SECONDS)
                if strike.crackles
                else forecast.row(strike.frame)
            )
            marking[first : row_at(seconds, begins[index] + MARK_SECONDS)] = index
    rows = forecast.motion.flash_rows
    # A bolt that is in the air has the one foot that there is.
    marking = np.where((forecast.striking < 0) | (forecast.striking == marking[rows]), marking[rows], -1)
    return marking, (seconds[rows] - begins[marking]) * (marking >= 0)


def flash_colors(forecast: Forecast) -> Array:
    return np.array([*(strike.color for strike in forecast.strikes), FLASH_COLOR])[forecast.striking]


def lightning_channels(forecast: Forecast, level: Array) -> Channels:
    options = forecast.plan.options
    bases = [base_of(forecast, place) for place in forecast.places]
    # The last row serves the frames with no strike.
    feet, toward, lamps = np.zeros((3, len(forecast.strikes) + 1, 3))
    heights, shapes, turns, reaches, begins = np.zeros((5, len(forecast.strikes) + 1))
    for index, strike in enumerate(forecast.strikes):
        view = forecast.shot.view(strike.frame)
        row = np.clip(forecast.row(strike.frame), 0, len(forecast.flash) - 1)
        feet[index], heights[index] = strike_placement.stand(
            view, forecast.ground, np.array(strike.location), options.scale
        )
        if (source := forecast.sources[index]) >= 0:
            # It leaves the cloud that it is seen under, whatever the frame holds.
            heights[index] = max(bases[source][row] - feet[index, 2], 0.0) * 1.22 or heights[index]
        shapes[index], turns[index] = strike.shape % SHAPE_COUNT, 2 * np.pi * hash01(strike.shape, 31, 0)
        toward[index] = normalized(feet[index] + (0, 0, heights[index]) - view.eye)
        # The lamp hangs high on the bolt's side: far enough to bleach nothing, near enough for a hard shadow.
        scenery = np.abs(forecast.ground.bounds - view.eye).max()
        reach = np.clip(2 * scenery, _LAMP_NEAREST * options.scale, _LAMP_FURTHEST * options.scale)
        lamps[index] = view.eye + reach * normalized(normalized(toward[index] * (1, 1, 0)) + (0, 0, 0.55))
        reaches[index] = reach
        begins[index] = forecast.motion.seconds[row]

    now, flash = forecast.striking, forecast.flash * options.flash_strength
    marking, age = _marks(forecast, begins)
    seen = np.where(now >= 0, now, marking)
    looks = [
        (*each.color, each.thickness, each.forks, each.is_sheet)
        for each in (*forecast.strikes, Strike(0, (), 0))
    ]
    look = np.array(looks)[seen]
    color, (thickness, forks, is_sheet) = look[:, :3], look[:, 3:].T
    is_tinted, bolt = np.abs(color - FLASH_COLOR).max(axis=1) > 2e-3, forecast.bolt * (1 - is_sheet)
    above = np.minimum(_STRIKE_HEIGHT * heights[now], 20 * options.scale)
    return {
        u.FLASH: flash,
        u.FLASH_DIRECTION: toward[now],
        u.FLASH_POSITION: lamps[now],
        u.FLASH_POWER: 4 * np.pi**2 * reaches[now] ** 2 * _FLASH_IRRADIANCE * flash * level,
        u.STRIKE_POSITION: feet[now] + np.multiply.outer(above, (0, 0, 1)),
        u.STRIKE_POWER: 4 * np.pi**2 * above**2 * _STRIKE_IRRADIANCE * bolt * options.flash_strength * level,
        u.FLASH_RADIUS: reaches[now] * _LAMP_SPREAD,
        u.BOLT_FOOT: feet[seen],
        u.BOLT_HEIGHT: heights[seen],
        u.BOLT_SHAPE: shapes[now],
        u.BOLT_TURN: turns[now],
        u.BOLT_GLOW: bolt**0.7,
        u.BOLT_THICKENING: thickness - 1,
        u.STRIKE_AGE: age,
        u.STRIKE_MARKS: marking >= 0,
        u.BOLT_SHOWN: (bolt > 0) | (marking >= 0),
        u.BOLT_COLOR: color * is_tinted[:, None],
        u.BOLT_TINT: is_tinted,
        u.STRIKE_LAMP_COLOR: mix(np.multiply(FLASH_COLOR, _COLDER)[None], color, is_tinted),
        # Later strokes run up the main channel alone.
        u.BOLT_FORKS: (now >= 0)
        * forks
        * smoothstep(0.45, 0.05, forecast.motion.seconds[forecast.motion.flash_rows] - begins[now]),
    }
