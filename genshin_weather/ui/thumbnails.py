"""The weathers' thumbnails as icons, each made when a panel first shows it."""

from typing import Any

import bpy.utils.previews

from ..core.model.weather import Weather
from ..core.thumbnail import SIZE, thumbnail

_collections: list[Any] = []


def icon_of(weather: Weather) -> int:
    if not _collections:
        _collections.append(bpy.utils.previews.new())
    icons, key = _collections[0], str(hash(weather))
    if key not in icons:
        preview, pixels = icons.new(key), thumbnail(weather)
        preview.image_size, preview.icon_size = (SIZE, SIZE), (SIZE // 3, SIZE // 3)
        preview.image_pixels_float.foreach_set(pixels.ravel())
        preview.icon_pixels_float.foreach_set(
            pixels.reshape(SIZE // 3, 3, SIZE // 3, 3, 4).mean(axis=(1, 3)).ravel()
        )
    return icons[key].icon_id


def unregister() -> None:
    while _collections:
        bpy.utils.previews.remove(_collections.pop())
