"""Keeps a scene's ground map in the image that shaders read.

Scenes can share materials, so one image serves them all, with a tile for each page of each scene.
"""

import zlib
from collections.abc import Sequence
from itertools import count, islice
from typing import Any

import numpy as np

from ...core import tiles
from ...core.arrays import Array
from ...core.forecast.areas import SnowMap
from ...core.forecast.shot import Shot
from ...core.heightmap import solids as drawing
from ...core.heightmap.ground import PAGE_SIZE, STORED_VOID, Ground, fit_pages, stored_heights, subjects
from ...nodes.common.images import ground_image, read_pixels, snow_image, write_pixels
from ..data.store import weather_scenes
from . import ground_job


def layout(scene: Any) -> tuple[list[int], tuple[int, int]]:
    """The tile of each of the scene's pages, and the image's rows and columns of tiles."""
    width, height = (image := ground_image()).size
    return list(image.get(_entry(scene, "tiles"), ())), (
        max(height // PAGE_SIZE, 1),
        max(width // PAGE_SIZE, 1),
    )


def free_row(scene: Any) -> int:
    taken = {other.genshin_weather.map_row for other in weather_scenes() if other != scene}
    return min(set(range(len(taken) + 1)) - taken)


def _entry(scene: Any, what: str) -> str:
    """The image has a table in its custom properties, with a row for each scene."""
    return f"{what}_{scene.genshin_weather.map_row}"


def _write_pages(scene: Any, squares: Array) -> None:
    image = ground_image()
    taken = {tile for other in weather_scenes() if other != scene for tile in layout(other)[0]}
    own = list(islice((tile for tile in count() if tile not in taken), len(squares)))
    others = read_pixels(image) if taken else np.empty((0, 0, 4))
    write_pixels(image, tiles.with_tiles(others, tiles.grid_for([*taken, *own]), own, squares, STORED_VOID))
    image[_entry(scene, "tiles")] = own


def show_snow(scene: Any, snow: SnowMap | None) -> None:
    """The map of lasting snow is in each of the scene's tiles, so the same uniforms place both maps."""
    if snow is not None:
        before, (own, grid) = read_pixels(snow_image()), layout(scene)
        after = tiles.with_tiles(before, grid, own, np.stack([snow.pixels[..., None]] * len(own)), 0.0)
        if not np.array_equal(before, after):
            write_pixels(snow_image(), after)


def refresh(
    scene: Any, solids: Sequence[drawing.Solid], path: Shot, first_eye: Array, known: str | None
) -> tuple[Ground, str]:
    """The map for the camera's whole `path`, and a stamp of what it shows. It is drawn only if that is new.

    `known` is the stamp last seen since the file was opened. Undo restores an image's stored stamp but
    not its pixels, so the two must agree.
    """
    scale, image = scene.genshin_weather.scale, ground_image()
    solids = drawing.without_domes(solids, first_eye, scale)
    bounds: Array = drawing.bounds_of(solids)
    pages = fit_pages(subjects(path, bounds, scale), bounds, scale)
    checksum = sum(solid.checksum + solid.is_water for solid in solids)
    stamp = f"{checksum:x}-{zlib.crc32(repr((pages, scale)).encode()):x}"
    if holds(scene, stamp) and known in {None, stamp}:
        pixels = read_pixels(image)
        squares = np.stack([pixels[tiles.area_of(tile, PAGE_SIZE)] for tile in layout(scene)[0]])
    else:
        _write_pages(scene, squares := ground_job.drawn(stamp, solids, pages, scale))
        image[_entry(scene, "stamp")] = stamp
    water = [solid for solid in solids if solid.is_water]
    levels = drawing.draw(water, pages) if water else None
    return Ground(pages, bounds, stored_heights(squares, scale), levels), stamp


def forget(scene: Any) -> None:
    ground_job.forget()
    for what in ("stamp", "tiles"):
        ground_image().pop(_entry(scene, what), None)


def holds(scene: Any, stamp: str | None) -> bool:
    return stamp is not None and ground_image().get(_entry(scene, "stamp")) == stamp
