"""The image of the painted clouds' cards, which ships with the add-on."""

import bpy
import numpy as np

from genshin_weather.core.sky.cloud_cards import FILE, SIZE
from pictures.cloud_cards import card_pixels

image = bpy.data.images.new("Cards", *SIZE, alpha=True, is_data=True)
image.alpha_mode, image.file_format = "CHANNEL_PACKED", "WEBP"
# A normal shows no steps at this size, and the file is a fifth smaller.
steps = np.array([2, 2, 4, 1]) / 255
image.pixels.foreach_set((np.round(card_pixels() / steps) * steps).clip(0, 1).astype(np.float32).reshape(-1))
# At this quality nothing is lost.
image.save(filepath=str(FILE), quality=100)
