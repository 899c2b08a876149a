"""Under water nothing falls, and the water's haze takes the weather's place."""

import numpy as np

from .. import uniforms as u
from ..arrays import Array
from ..color import from_hex, luminance
from ..forecast.forecast import Forecast
from .render_settings import Channels

_COLOR = from_hex("1f7a86")
# For each metre.
_DENSITY = 0.08


def submerge(forecast: Forecast, values: dict[u.Uniform, Array]) -> dict[u.Uniform, Array]:
    scale, daylight = forecast.plan.options.scale, np.sqrt(luminance(values[u.HAZE_COLOR]) / 0.7)
    under: Channels = {
        u.HAZE_COLOR: np.multiply.outer(daylight, _COLOR),
        **dict.fromkeys((u.HIGH_HAZE_COLOR, u.CLOUD_SHADE), np.multiply.outer(daylight, _COLOR)),
        u.FOG_DENSITY: _DENSITY / scale,
        u.FOG_FALLOFF: 1e-4 / scale,
        u.OVERLAY: 1.0,
        **dict.fromkeys((u.SHARE, u.GLOW_COLOR, u.DRIFTING, u.BOLT_GLOW, u.BOLT_SHOWN), 0.0),
        u.SKY_HAZE: 10.0,
        **dict.fromkeys((u.CLEARING, u.BANKS, u.SUMMITS, u.LOW_MIST, u.SHAFTS, u.RAINBOW), 0.0),
        **dict.fromkeys((u.DUST_WALL, u.GROUND_DRIFT, u.VORTEX), 0.0),
        **dict.fromkeys((u.DRIPS, u.SPRAY, u.FOCUS_SHARE, u.LENS_DROPS), 0.0),
    }
    return values | {
        uniform: np.where(forecast.underwater[:, None], under[uniform], values[uniform]) for uniform in under
    }
