"""Keeps a scene's ground map in the image that shaders read.

Scenes can share materials, so one image serves them all, with a row of pages for each scene.
"""

import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..core import solids as drawing
from ..core.areas import SnowMap
from ..core.arrays import Array
from ..core.ground import PAGE_SIZE, VOID, Ground, fit_pages, subjects
from ..core.shot import Shot
from ..nodes.images import ground_image, read_pixels, snow_image, write_pixels
from . import ground_job
from .store import weather_scenes


def layout() -> tuple[int, int]:
    """The image's rows and columns of pages."""
    width, height = ground_image().size
    return max(height // PAGE_SIZE, 1), max(width // PAGE_SIZE, 1)


def free_row(scene: Any) -> int:
    taken = {other.genshin_weather.map_row for other in weather_scenes() if other != scene}
    return min(set(range(len(taken) + 1)) - taken)


def _stamp_name(scene: Any) -> str:
    return f"row_{scene.genshin_weather.map_row}"


def _write_band(image: Any, row: int, band: Array, empty: float, rows: int = 1) -> None:
    """Replaces one scene's band of an image that is at least `rows` of them tall."""
    size = len(band)
    others = read_pixels(image) if len(weather_scenes()) > 1 and image.size[0] > 1 else np.empty((0, 0, 4))
    shape = max((row + 1) * size, rows * size, len(others)), max(band.shape[1], others.shape[1]), 4
    pixels = np.full(shape, empty, np.float32)
    pixels[: len(others), : others.shape[1]] = others
    pixels[row * size : (row + 1) * size, : band.shape[1]] = band
    write_pixels(image, pixels)


def show_snow(scene: Any, snow: SnowMap | None) -> None:
    """The map of lasting snow has as many rows as the ground map, so one uniform places both."""
    if snow is not None:
        image, (rows, _) = snow_image(), layout()
        row, band = scene.genshin_weather.map_row, snow.pixels[..., None]
        if (
            image.size[1] != rows * len(band)
            or (read_pixels(image)[row * len(band) :][: len(band)] != band).any()
        ):
            _write_band(image, row, band, 0.0, rows)


def refresh(
    scene: Any, solids: Sequence[drawing.Solid], shot: Shot, rows: slice, known: str | None
) -> tuple[Ground, str]:
    """The map for the shot's `rows`, and a stamp of what it shows. It is drawn only if that is new.

    `known` is the stamp last seen since the file was opened. Undo restores an image's stored stamp but
    not its pixels, so the two must agree.
    """
    scale, image = scene.genshin_weather.scale, ground_image()
    solids = drawing.without_domes(solids, shot.eyes[rows.start], scale)
    bounds: Array = drawing.bounds_of(solids)
    pages = fit_pages(subjects(shot, bounds, scale)[rows], bounds, scale)
    checksum = sum(solid.checksum + solid.is_water for solid in solids)
    stamp = f"{checksum:x}-{zlib.crc32(repr((pages, scale)).encode()):x}"
    row, water = scene.genshin_weather.map_row, [solid for solid in solids if solid.is_water]
    if stamp == image.get(_stamp_name(scene)) and known in {None, stamp}:
        band = read_pixels(image)[row * PAGE_SIZE : (row + 1) * PAGE_SIZE, : len(pages) * PAGE_SIZE, 0]
        heights = np.stack(np.hsplit(band, len(pages)))
    else:
        heights, band = ground_job.drawn(stamp, solids, pages, scale)
        _write_band(image, row, band, VOID)
        image[_stamp_name(scene)] = stamp
    return Ground(pages, bounds, heights, drawing.draw(water, pages) if water else None), stamp


def forget(scene: Any) -> None:
    ground_job.forget()
    ground_image().pop(_stamp_name(scene), None)


def holds(scene: Any, stamp: str | None) -> bool:
    return stamp is not None and ground_image().get(_stamp_name(scene)) == stamp
