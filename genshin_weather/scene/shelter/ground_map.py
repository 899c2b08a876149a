"""Keeps a scene's ground map in the image that shaders read.

Scenes can share materials, so one image serves them all, with a tile for each page of each scene.
"""

import zlib
from collections.abc import Generator, Sequence
from dataclasses import replace
from itertools import count, islice

import bpy
import numpy as np
from bpy.types import Scene

from ...blender import ownership
from ...core import tiles
from ...core.arrays import Array
from ...core.forecast.areas import SnowMap
from ...core.forecast.shot import Shot
from ...core.heightmap import patches, rooms
from ...core.heightmap.domes import domes_among
from ...core.heightmap.drawing import drawing
from ...core.heightmap.ground import PAGE_SIZE, WHOLE, Ground, Page, fit_pages, subjects
from ...core.heightmap.pixels import STORED_VOID, stored_heights
from ...core.heightmap.solids import Solid, bounds_of, round_an_eye, triangles_near
from ...nodes.common.images import (
    CLOUD_MAP,
    GROUND_MAP,
    SNOW_MAP,
    ground_image,
    read_pixels,
    snow_image,
    write_pixels,
)
from ..data.store import weather_scenes
from ..rig import camera
from ..sync.contents import Contents
from ..sync.state import GroundMap
from . import shelters
from .scenery import Scenery

# How many of the nearest triangles are searched for a room's walls.
_ROOM_TRIANGLES = 300_000


def layout(scene: Scene) -> tuple[list[int], tuple[int, int]]:
    """The tile of each of the scene's pages, and the image's rows and columns of tiles."""
    width, height = (image := ground_image()).size
    return list(image.get(_entry(scene, "tiles"), ())), (
        max(height // PAGE_SIZE, 1),
        max(width // PAGE_SIZE, 1),
    )


def free_row(scene: Scene) -> int:
    taken = {other.genshin_weather.map_row for other in weather_scenes() if other != scene}
    return min(set(range(len(taken) + 1)) - taken)


def _entry(scene: Scene, what: str) -> str:
    """The image has a table in its custom properties, with a row for each scene."""
    return f"{what}_{scene.genshin_weather.map_row}"


def _write_pages(scene: Scene, squares: Array) -> None:
    image = ground_image()
    taken = {tile for other in weather_scenes() if other != scene for tile in layout(other)[0]}
    own = list(islice((tile for tile in count() if tile not in taken), len(squares)))
    others = read_pixels(image) if taken else np.empty((0, 0, 4))
    write_pixels(image, tiles.with_tiles(others, tiles.grid_for([*taken, *own]), own, squares, STORED_VOID))
    image[_entry(scene, "tiles")] = own


def show_snow(scene: Scene, snow: SnowMap | None) -> None:
    """The map of lasting snow is in each of the scene's tiles, so the same uniforms place both maps."""
    if snow is not None:
        before, (own, grid) = read_pixels(snow_image()), layout(scene)
        after = tiles.with_tiles(before, grid, own, np.stack([snow.pixels[..., None]] * len(own)), 0.0)
        if not np.array_equal(before, after):
            write_pixels(snow_image(), after)


def _drawn(
    scene: Scene, solids: list[Solid], pages: list[Page], stamp: str, known: GroundMap | None
) -> Generator[None, None, Array]:
    """The pixels of each page, drawn only where they differ from those that the image has.

    Undo restores an image's stored stamp but not its pixels, so that must agree with the one last seen.
    """
    scale, held = scene.genshin_weather.scale, known.stamp if known else stamp
    is_good = holds(scene, held) and held.partition("-")[2] == stamp.partition("-")[2]
    if is_good:
        pixels = read_pixels(ground_image())
        squares = np.stack([pixels[tiles.area_of(tile, PAGE_SIZE)] for tile in layout(scene)[0]])
        if held == stamp:
            return squares
    else:
        squares = np.empty((len(pages), PAGE_SIZE, PAGE_SIZE, 4), np.float32)
    boxes = patches.changed_boxes(known.solids, solids) if is_good and known else None
    for page, square in zip(pages, squares, strict=True):
        for window in [WHOLE] if boxes is None else patches.windows_over(page, boxes):
            square[window] = yield from patches.pixels_in(solids, page, window, scale)
    _write_pages(scene, squares)
    ground_image()[_entry(scene, "stamp")] = stamp
    return squares


def _water_levels(
    solids: list[Solid], pages: list[Page], known: GroundMap | None
) -> Generator[None, None, Array | None]:
    water, levels = [solid for solid in solids if solid.is_water], []
    if known and known.ground.pages == pages and water == [solid for solid in known.solids if solid.is_water]:
        return known.ground.water
    for page in pages if water else ():
        level = yield from drawing(water, page)
        levels.append(level)
    return np.stack(levels) if levels else None


def refresh(
    contents: Contents, scenery: Scenery, path: Shot, first_eye: Array, known: GroundMap | None
) -> Generator[None, None, GroundMap]:
    """The map for the camera's whole `path`, in steps. `known` is the last one since the file was opened."""
    scene, scale = contents.scene, contents.scene.genshin_weather.scale
    domes = domes_among(scenery.solids, first_eye, scale)
    solids = [solid for solid in scenery.solids if solid not in domes]
    bounds: Array = bounds_of(solids)
    pages = fit_pages(subjects(path, bounds, scale), bounds, scale)
    stamp = f"{sum(solid.checksum for solid in solids):x}-{zlib.crc32(repr((pages, scale)).encode()):x}"
    levels = yield from _water_levels(solids, pages, known)
    squares = yield from _drawn(scene, solids, pages, stamp, known)
    ground = Ground(pages, bounds, stored_heights(squares, scale), levels)
    yield
    found = yield from _rooms(solids, ground, path, scale)
    ground = replace(ground, rooms=found, cabin=_cabin(contents, path))
    return GroundMap(ground, stamp, solids, [dome.name for dome in domes])


def _rooms(
    solids: list[Solid], ground: Ground, path: Shot, scale: float
) -> Generator[None, None, Sequence[Array]]:
    def near(eye: Array) -> Array:
        parts = round_an_eye([solid for solid in solids if not solid.is_crown], eye, rooms.REACH * scale)
        return triangles_near(parts, eye[None], rooms.REACH * scale, _ROOM_TRIANGLES)

    return rooms.rooms_along(path.eyes, ground, near, scale)


def _cabin(contents: Contents, path: Shot) -> Array | None:
    """The room round a camera that rides in a vehicle, in the vehicle's own space."""
    carrier = camera.carrier_in(contents.scene)
    if carrier is None or path.carriers is None:
        return None
    # The vehicle is searched level and at its true size.
    size = np.diag([*np.linalg.norm(path.carriers[0, :3, :3], axis=0), 1.0])
    parts = [obj for obj in (carrier, *carrier.children_recursive) if obj in contents.objects]
    corners = shelters.corners_of(parts, contents, size @ np.array(carrier.matrix_world.inverted_safe()))
    eye = (size @ np.linalg.pinv(path.carriers[0]) @ (*path.eyes[0], 1))[:3]
    room = rooms.room_round(eye, corners, contents.scene.genshin_weather.scale)
    return None if room is None else room @ size


def forget(scene: Scene) -> None:
    for what in ("stamp", "tiles"):
        ground_image().pop(_entry(scene, what), None)


def holds(scene: Scene, stamp: str | None) -> bool:
    return stamp is not None and ground_image().get(_entry(scene, "stamp")) == stamp


def drop_pixels() -> None:
    """For a file with no weather, into which a prop has brought the maps of its own."""
    for image in ownership.among(bpy.data.images):
        if ownership.role_of(image) in {GROUND_MAP, SNOW_MAP, CLOUD_MAP} and image.size[0] > 1:
            ownership.expire(image)
            write_pixels(image, np.zeros((1, 1, 4)))
