"""Keeps a scene's ground map in the image that shaders read.

Scenes can share materials, so one image serves them all, with a row of pages for each scene.
"""

import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..core import solids as drawing
from ..core.arrays import Array
from ..core.ground import PAGE_SIZE, VOID, Ground, fit_pages, page_pixels, subjects
from ..core.shot import Shot
from ..nodes.images import ground_image, read_pixels, write_pixels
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


def _band(scene: Any, pages: int) -> tuple[slice, slice]:
    row = scene.genshin_weather.map_row
    return slice(row * PAGE_SIZE, (row + 1) * PAGE_SIZE), slice(0, pages * PAGE_SIZE)


def _write(scene: Any, ground: Ground) -> None:
    image, (rows, columns) = ground_image(), _band(scene, len(ground.pages))
    others = read_pixels(image) if len(weather_scenes()) > 1 else np.empty((0, 0, 4))
    pixels = np.full((max(rows.stop, len(others)), max(columns.stop, others.shape[1]), 4), VOID, np.float32)
    pixels[: len(others), : others.shape[1]] = others
    scale = scene.genshin_weather.scale
    pixels[rows, columns] = np.hstack(
        [page_pixels(*each, scale) for each in zip(ground.pages, ground.heights, strict=True)]
    )
    write_pixels(image, pixels)


def refresh(
    scene: Any, solids: Sequence[drawing.Solid], shot: Shot, rows: slice, known: str | None
) -> tuple[Ground, str]:
    """The map for the shot's `rows`, and a stamp of what it shows. It is drawn only if that is new.

    `known` is the stamp last seen in this session. Undo restores an image's stored stamp but not its
    pixels, so the two must agree.
    """
    scale, image = scene.genshin_weather.scale, ground_image()
    solids = drawing.without_domes(solids, shot.eyes[rows.start], scale)
    bounds: Array = drawing.bounds_of(solids)
    pages = fit_pages(subjects(shot, bounds, scale)[rows], bounds, scale)
    stamp = f"{sum(solid.checksum for solid in solids):x}-{zlib.crc32(repr((pages, scale)).encode()):x}"
    if stamp == image.get(_stamp_name(scene)) and known in {None, stamp}:
        heights = read_pixels(image)[(*_band(scene, len(pages)), 0)]
        return Ground(pages, bounds, np.stack(np.hsplit(heights, len(pages)))), stamp
    ground = drawing.draw(solids, pages, bounds)
    _write(scene, ground)
    image[_stamp_name(scene)] = stamp
    return ground, stamp


def forget(scene: Any) -> None:
    ground_image().pop(_stamp_name(scene), None)


def holds(scene: Any, stamp: str | None) -> bool:
    return stamp is not None and ground_image().get(_stamp_name(scene)) == stamp
