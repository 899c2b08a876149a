"""The image of the painted clouds' cards, which ships with the add-on."""

import bpy

from genshin_weather.core.sky.cloud_cards import FILE, SIZE
from pictures.cloud_cards import card_pixels

image = bpy.data.images.new("Cards", *SIZE, alpha=True, is_data=True)
image.alpha_mode, image.file_format = "CHANNEL_PACKED", "PNG"
image.pixels.foreach_set(card_pixels().reshape(-1))
image.save(filepath=str(FILE), quality=100)
