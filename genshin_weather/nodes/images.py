"""The images that shaders read. All are packed, so a saved file needs nothing beside it."""

from typing import Any

import bpy
import numpy as np

from ..core.arrays import Array
from ..core.ground import VOID
from ..core.noise import noise_pixels
from . import owned

NOISE = "Weather Noise"
GROUND_MAP = "Weather Ground Map"
SNOW_MAP = "Weather Snow Map"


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


def _new(name: str, pixels: Array) -> Any:
    image = bpy.data.images.new(name, *pixels.shape[1::-1], alpha=True, float_buffer=True, is_data=True)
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
