"""The images that shaders read. All are packed, so a saved file needs nothing beside it."""

from collections.abc import Callable
from typing import Any

import bpy
import numpy as np
from bpy.types import Image

from ...blender import ownership
from ...core.arrays import Array
from ...core.heightmap.pixels import STORED_VOID
from ...core.noise import noise_pixels
from ...core.sky import cloud_cards
from ...core.sky.cloud_noise import map_pixels, volume_pixels
from ...core.sky.physical import SKY_STACK, sky_pixels
from ..builder.ready_made import IMAGES

GROUND_MAP, SNOW_MAP, CLOUD_MAP = "Weather Ground Map", "Weather Snow Map", "Weather Cloud Map"
_CLOUD_CARDS = "Weather Cloud Cards"
_CLOUD_VOLUME, _SKY_VIEW = "Weather Cloud Volume", "Weather Sky View"
# No power of two, like the table itself: some drivers compile a shader again when that changes.
_NO_SKY = 3


def read_pixels(image: Image) -> Array:
    pixels = np.empty((image.size[1], image.size[0], 4), np.float32)
    image.pixels.foreach_get(pixels.reshape(-1))
    return pixels


def write_pixels(image: Image, pixels: Array) -> None:
    if tuple(image.size) != pixels.shape[1::-1]:
        image.scale(*pixels.shape[1::-1])
    image.pixels.foreach_set(np.ascontiguousarray(pixels, np.float32).reshape(-1))
    image.pack()
    image.update_tag()


def _image(name: str, pixels: Callable[[], Array], float_buffer: bool = True) -> Any:
    image = ownership.find(bpy.data.images, name)
    if not ownership.is_current(image):
        image = image or bpy.data.images.new(name, 1, 1, alpha=True, float_buffer=float_buffer, is_data=True)
        image.id_properties_clear()
        image.alpha_mode = "CHANNEL_PACKED"
        # Half floats would round a height of 100 m to the nearest 6 cm.
        image.use_half_precision = False
        write_pixels(ownership.tag(image, name), pixels())
    return image


def noise_image() -> Image:
    return _image("Weather Noise", noise_pixels, float_buffer=False)


def ground_image() -> Image:
    return _image(GROUND_MAP, lambda: np.full((1, 1, 4), STORED_VOID))


def snow_image() -> Image:
    return _image(SNOW_MAP, lambda: np.zeros((1, 1, 4)))


def cloud_map_image() -> Image:
    return _image(CLOUD_MAP, map_pixels, float_buffer=False)


def cloud_volume_image() -> Image:
    return _image(_CLOUD_VOLUME, volume_pixels, float_buffer=False)


def cloud_cards_image() -> Image:
    image = ownership.find(bpy.data.images, _CLOUD_CARDS)
    if not ownership.is_current(image):
        image, content = (
            image or bpy.data.images.new(_CLOUD_CARDS, 1, 1, alpha=True),
            cloud_cards.FILE.read_bytes(),
        )
        image.pack(data=content, data_len=len(content))
        image.source, image.alpha_mode = "FILE", "CHANNEL_PACKED"
        ownership.tag(image, _CLOUD_CARDS).colorspace_settings.is_data = True
    return image


def sky_image() -> Image:
    """Empty until a scene asks for the physical sky."""
    return _image(_SKY_VIEW, lambda: np.zeros((_NO_SKY, _NO_SKY, 4)))


def physical_sky() -> Array:
    """The physical sky's table. It is worked out once, and read from the file from then on."""
    if sky_image().size[0] == _NO_SKY:
        write_pixels(sky_image(), SKY_STACK.pack(sky_pixels(), "edge"))
    return SKY_STACK.unpack(read_pixels(sky_image()))


IMAGES.update(
    {
        GROUND_MAP: ground_image,
        SNOW_MAP: snow_image,
        CLOUD_MAP: cloud_map_image,
        _CLOUD_VOLUME: cloud_volume_image,
        _CLOUD_CARDS: cloud_cards_image,
        _SKY_VIEW: sky_image,
    }
)
