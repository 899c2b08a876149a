"""The images that shaders read. All are packed, so a saved file needs nothing beside it."""

from typing import Any

import bpy
import numpy as np

from ..core.arrays import Array
from ..core.cloud_noise import map_pixels, volume_pixels
from ..core.ground import VOID
from ..core.noise import noise_pixels
from ..core.physical import sky_pixels
from . import owned

NOISE = "Weather Noise"
GROUND_MAP = "Weather Ground Map"
SNOW_MAP = "Weather Snow Map"
SKY = "Weather Sky View"
CLOUD_MAP = "Weather Cloud Map"
CLOUD_VOLUME = "Weather Cloud Volume"


def read_pixels(image: Any) -> Array:
    pixels = np.empty((image.size[1], image.size[0], 4), np.float32)
    image.pixels.foreach_get(pixels.reshape(-1))
    return pixels


def write_pixels(image: Any, pixels: Array) -> None:
    if tuple(image.size) != pixels.shape[1::-1]:
        image.scale(*pixels.shape[1::-1])
    image.pixels.foreach_set(np.ascontiguousarray(pixels, np.float32).reshape(-1))
    image.pack()
    image.update_tag()


def _new(name: str, pixels: Array, float_buffer: bool = True) -> Any:
    image = bpy.data.images.new(
        name, *pixels.shape[1::-1], alpha=True, float_buffer=float_buffer, is_data=True
    )
    image.alpha_mode = "CHANNEL_PACKED"
    # Half floats would round a height of 100 m to the nearest 6 cm.
    image.use_half_precision = False
    write_pixels(image, pixels)
    return owned.tag(image, name)


def noise_image() -> Any:
    return owned.find(bpy.data.images, NOISE) or _new(NOISE, noise_pixels())


def ground_image() -> Any:
    return owned.find(bpy.data.images, GROUND_MAP) or _new(GROUND_MAP, np.full((1, 1, 4), VOID))


def snow_image() -> Any:
    return owned.find(bpy.data.images, SNOW_MAP) or _new(SNOW_MAP, np.zeros((1, 1, 4)))


def cloud_map_image() -> Any:
    return owned.find(bpy.data.images, CLOUD_MAP) or _new(CLOUD_MAP, map_pixels(), float_buffer=False)


def cloud_volume_image() -> Any:
    return owned.find(bpy.data.images, CLOUD_VOLUME) or _new(
        CLOUD_VOLUME, volume_pixels(), float_buffer=False
    )


def sky_image() -> Any:
    """Empty until a scene asks for the physical sky."""
    return owned.find(bpy.data.images, SKY) or _new(SKY, np.zeros((3, 3, 4)))


def physical_sky() -> Array:
    """The physical sky's table. It is worked out once, and read from the file from then on."""
    if sky_image().size[0] == 3:
        write_pixels(sky_image(), sky_pixels())
    return read_pixels(sky_image())
