"""One frame in every weather, side by side."""

import math
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Scene

from .. import api
from ..blender import compat
from ..core.arrays import Array
from ..core.model.weather import Weather
from ..nodes.common.images import read_pixels
from ..scene.data import library
from ..scene.output import clip

TILE_WIDTH = 480
_GAP = 4


def _label(render: Any, height: int) -> None:
    """Blender's stamp, showing the note alone."""
    for name in render.bl_rna.properties.keys():  # noqa: SIM118
        if name.startswith("use_stamp"):
            setattr(render, name, name in {"use_stamp", "use_stamp_note"})
    render.stamp_font_size = max(height // 16, 8)
    render.stamp_foreground, render.stamp_background = (1, 1, 1, 1), (0, 0, 0, 0.6)


def _tile(scene: Scene, weather: Weather, path: Path) -> Array:
    api.add_weather(scene, weather)
    scene.render.stamp_note_text = weather.name
    clip.run_render(scene, write_still=True)
    image = bpy.data.images.load(str(path))
    pixels = read_pixels(image)
    bpy.data.images.remove(image)
    return pixels


def _grid(tiles: list[Array]) -> Array:
    """Blender's rows run from the bottom up."""
    columns = math.ceil(math.sqrt(len(tiles)))
    height, width = tiles[0].shape[:2]
    shape = math.ceil(len(tiles) / columns) * (height + _GAP) - _GAP, columns * (width + _GAP) - _GAP
    sheet = np.full((*shape, 4), (0.1, 0.1, 0.1, 1), np.float32)
    for index, tile in enumerate(tiles):
        top, left = index // columns * (height + _GAP), index % columns * (width + _GAP)
        sheet[top : top + height, left : left + width] = tile[::-1]
    return sheet[::-1]


def write(scene: Scene, frame: int, path: Path, report: clip.Report) -> None:
    """Changes the scene for good. Keyed changes would overrule each weather, and a flash would hide it."""
    settings, render = scene.genshin_weather, scene.render
    settings.changes.clear()
    settings.strikes.clear()
    settings.auto_strikes = render.use_sequencer = render.film_transparent = False
    compat.set_png_output(render)
    render.image_settings.color_mode, render.image_settings.color_depth = "RGB", "8"
    clip.set_output(scene, path)
    _label(render, clip.size_of(scene)[1])
    scene.frame_set(frame)

    weathers, tiles = list(library.known(scene).values()), []
    for done, weather in enumerate(weathers):
        report(done, len(weathers))
        tiles.append(_tile(scene, weather, path))
    report(len(weathers), len(weathers))
    pixels = _grid(tiles)
    image = bpy.data.images.new("Sheet", pixels.shape[1], pixels.shape[0])
    image.pixels.foreach_set(pixels.ravel())
    image.save(filepath=str(path))
