"""How much brighter or dimmer than usual the weather must be, to match the scene's own light."""

import numpy as np

from ..arrays import Array
from .render_settings import SceneLight

# The strength of an ordinary sun, and the brightness of an ordinary sky.
_USUAL_SUN, _USUAL_SKY = 3.0, 0.5


def _strength(light: SceneLight) -> float:
    return max(light.sun / _USUAL_SUN, (light.sky or 0.0) / _USUAL_SKY)


def exposed_level(light: SceneLight) -> float:
    """The light that the exposure is set for, as far as the sun or world bears that out.

    Under ordinary light, exposure is a choice of look, and darkens the weather with the rest.
    """
    strength = _strength(light) or 1.0
    low, high = min(1.0, (8 * strength) ** 2), max(1.0, (strength / 2) ** 2)
    return float(np.clip(2.0**-light.exposure, low, high))


def light_level(light: SceneLight, own_sky: bool, daylight: Array) -> Array:
    """On each frame. Over a sky of the scene's own that is darker than the hour's, the weather dims too."""
    level = np.full(len(daylight), exposed_level(light))
    # A scene with no light at all is a plate for compositing, and has no level to match.
    if own_sky and light.sky is not None and (_strength(light) or light.has_lamps):
        return np.clip(4 * _strength(light) / daylight, 0.04 * level, level)
    return level
