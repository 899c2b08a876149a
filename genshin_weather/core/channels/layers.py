"""Petals, leaves, fireflies and the other layers."""

import numpy as np

from .. import uniforms as u
from ..arrays import smoothstep
from ..forecast.forecast import Forecast
from ..model.layers import LAYER_KINDS, LAYER_SETTINGS
from .render_settings import Channels

# In m/s: even a calm carries them a little, so that they never hang dead.
_BREATH = (0.25, 0.1, 0.0)


def layer_channels(forecast: Forecast, sky: Channels) -> Channels:
    found: Channels = {}
    is_dusk = np.maximum(smoothstep(0.1, -0.03, sky[u.SKY_SUN][:, 2]), sky[u.NIGHT])
    for slot, layer in zip(u.LAYER_SLOTS, forecast.layers, strict=False):
        kind = LAYER_KINDS[layer.kind]
        way, whole = forecast.motion.gone((forecast.wind + _BREATH) * kind.carried - (0, 0, kind.fall))
        is_out = is_dusk * smoothstep(0.35, 0.2, forecast.falling) if kind.nocturnal else 1.0
        found |= {
            slot.travel: way,
            slot.share: layer.amount / LAYER_SETTINGS["amount"].high * is_out * ~forecast.underwater,
            slot.color: layer.color,
            slot.size: layer.size,
            slot.loop_way: whole * (forecast.motion.loop > 0),
        }
    return found
