"""The physical sky, exposed for a scene lit by a sun of about 3, and the colours that follow from it."""

from functools import cache

import numpy as np

from ..arrays import Array, mix, smoothstep
from ..color import luminance
from ..tiles import Stack
from . import air

# The mean luminance of the noon sky, and how little of its dimming toward dusk the eye takes in.
_NOON_SKY, _ADAPTATION = 0.4, 0.66
_NOON_SUN = 3.1
# The heights of the sun between which the physical sky gives way to a painted night.
NIGHT_FALLS = (np.radians(-9.5), np.radians(-3.0))
SKY_STACK = Stack(air.SLICES, air.ROWS, air.COLUMNS + 2, columns=5)


@cache
def sky_pixels() -> Array:
    """Each slice. Two more columns hold the sunlight low down and on the clouds."""
    view = air.sky_view()
    mean = luminance(view).mean(axis=(1, 2))
    exposed = view * (_NOON_SKY * (mean / mean[-1]) ** (1 - _ADAPTATION) / mean)[:, None, None, None]
    # The glare round a low sun is eased, or it would bleach a quarter of the sky.
    exposed /= (1 + luminance(exposed) ** 2 * 0.55)[..., None] ** 0.5
    up = np.sin(air.sun_elevations())
    sunlight = np.stack(
        [air.transmittance(0 * up + air.GROUND + height, up) for height in (air.EYE_HEIGHT, 6.0)], 1
    )
    pixels = np.concatenate([exposed, np.repeat(sunlight[:, None], air.ROWS, axis=1)], axis=2)
    return np.concatenate([pixels, np.ones_like(pixels[..., :1])], axis=-1).astype(np.float32)


def physical_day(pixels: Array, elevation: Array, night: dict[str, Array]) -> dict[str, Array]:
    """What a palette gives, but from `sky_pixels`, at each height of the sun."""
    slices = pixels[..., :3]
    view, low_sun, high_sun = slices[:, :, :-2], slices[:, 0, -2], slices[:, 0, -1]
    horizon, sunward = (
        view[:, 5, air.COLUMNS // 3 :].mean(axis=1),
        view[:, 5, : air.COLUMNS // 6].mean(axis=1),
    )
    ambient = view[:, air.ROWS // 3 :].mean(axis=(1, 2))
    peak = np.maximum(low_sun.max(axis=1, keepdims=True), 1e-6)
    lit = high_sun / np.maximum(high_sun.max(axis=1, keepdims=True), 1e-6) ** 0.5
    # Clouds stand at many heights, so they lose the sun over a while and not all at once.
    lit = np.apply_along_axis(np.convolve, 0, np.pad(lit, ((2, 2), (0, 0)), "edge"), np.ones(5) / 5, "valid")
    by_slice = {
        "zenith": view[:, air.ROWS * 2 // 3].mean(axis=1),
        "horizon": horizon,
        "glow": sunward - horizon,
        "cloud_lit": 0.78 * lit + 0.5 * ambient,
        "cloud_shade": 0.03 * lit + 0.62 * view[:, air.ROWS * 2 // 3].mean(axis=1) + 0.22 * horizon,
        "light": np.where(peak > 1e-6, low_sun / peak, (1, 0.3, 0.05)),
        "strength": _NOON_SUN * peak / peak[-1],
    }
    place = air.slice_of(elevation)
    below = np.minimum(place.astype(int), air.SLICES - 2)
    day = {name: mix(values[below], values[below + 1], place - below) for name, values in by_slice.items()}
    mixed = {
        name: mix(night[name], values, smoothstep(*NIGHT_FALLS, elevation))
        for name, values in day.items()
        if name != "strength"
    }
    is_day = elevation > 0
    return (
        night
        | mixed
        | {
            "light": np.where(is_day[:, None], day["light"], night["light"]),
            "strength": np.where(
                is_day, day["strength"][:, 0] * smoothstep(0, 0.1, elevation), night["strength"]
            ),
        }
    )
