"""The clouds' height, kind and drift."""

import numpy as np

from .. import uniforms as u
from ..arrays import Array, hash01, normalized, smoothstep
from ..forecast.forecast import Forecast
from ..sky.sun import day_number
from .render_settings import Channels

# Clouds ride a faster wind than the ground's, and hurry a little for the eye's sake.
_WIND_ALOFT = 5.0
# In m/s: how fast billows rise through a cloud, so that it changes even in a calm.
_BOILING = 2.5
# In metres: the eye is held this far under the clouds.
_HEADROOM = 150.0
_VORTEX_SLOPE = 0.36


def _vortex_centre(forecast: Forecast) -> Array:
    """It gathers a little to one side of where the camera looks as it begins, and stays there."""
    rows = np.arange(len(forecast.flash))
    begun = np.maximum.accumulate(np.where(forecast.timeline["vortex"] > 0, 0, rows))
    x, y, _ = forecast.shot.forwards[np.maximum(begun, forecast.motion.origin)].T
    heading = np.arctan2(y, x) + 0.12
    return normalized(np.stack([np.cos(heading), np.sin(heading), 0 * x + _VORTEX_SLOPE], axis=1))


def cloud_channels(forecast: Forecast, overlay: Array | float) -> Channels:
    """Lengths are in tiles of the weather map."""
    options, timeline, coverage = forecast.plan.options, forecast.timeline, forecast.cloud_coverage
    tile, eyes = 1.25 * timeline["cloud_scale"], forecast.shot.eyes / options.scale
    wind = forecast.mean_wind * (_WIND_ALOFT, _WIND_ALOFT, 0) + (0, 0, _BOILING)
    pattern = options.seed + 2**31 * options.cloud_seed
    if options.use_place:
        pattern += 7919 * day_number(options) + 104_729 * round(
            options.latitude * 3600 + options.longitude * 10
        )
    drift = hash01(pattern, 30, np.arange(3)) * u.PERIODS[u.CLOUD_DRIFT] - forecast.motion.travelled(
        wind / tile[:, None]
    )
    toon = options.cloud_shading == "TOON" or (options.cloud_shading == "AUTO" and options.sky == "PAINTED")
    # A closed sky is flat stratus, unless it is a storm's. Open skies have cumulus.
    heaped = np.maximum(smoothstep(1.0, 0.6, coverage), timeline["stormy"])
    return {
        u.CLOUD_COVERAGE: coverage,
        u.CLOUD_DRIFT: drift,
        u.CLOUD_EYE: eyes / tile[:, None],
        u.CLOUD_TILE: tile * options.scale,
        u.CLOUD_BASE: np.maximum(timeline["cloud_base"] - eyes[:, 2], _HEADROOM) / tile,
        u.CLOUD_HEIGHT: timeline["cloud_thickness"]
        * (0.7 + 0.6 * timeline["humidity"])
        * (0.6 + 0.4 * heaped)
        / tile,
        u.CLOUD_RAGGED: smoothstep(2, 18, np.linalg.norm(forecast.mean_wind, axis=1)),
        u.CLOUD_TOON: float(toon),
        u.TOWERS: smoothstep(700, 1500, timeline["cloud_thickness"]) * smoothstep(0.05, 0.25, coverage),
        u.CIRRUS: smoothstep(0.0, 0.45, coverage),
        u.DUST_WALL: timeline["dust_wall"],
        u.GROUND_DRIFT: timeline["ground_drift"] * smoothstep(0.0, 0.5, forecast.falling),
        u.VORTEX: timeline["vortex"],
        u.VORTEX_CENTRE: _vortex_centre(forecast),
        # A few fair clouds leave the ground alone, and a closed sky dims it evenly.
        u.CLOUD_SHADOW: overlay * smoothstep(0.3, 0.42, coverage) * smoothstep(0.95, 0.7, coverage),
    }
