"""Finds the geometry that belongs in the ground map: what renders, and stands still."""

import zlib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, partial
from typing import Any

import numpy as np
from bpy.types import Mesh, Object, OceanModifier

from ...core.arrays import Array
from ...core.heightmap.solids import Solid, triangles_near
from ..data import object_settings
from ..sync.contents import Contents
from .guesses import CROWN, Guesses

# Reading a large mesh's triangles from Blender is slower than drawing them, and moving it changes none.
_LARGE = 200_000
_SURFACES = {"MESH", "CURVE", "SURFACE", "FONT"}
_triangles: dict[int, Array] = {}


def _solid(mesh: Mesh, is_water: bool, matrices: list[Any]) -> Solid:
    vertices = np.empty((len(mesh.vertices), 3), np.float32)
    mesh.attributes["position"].data.foreach_get("vector", vertices.reshape(-1))

    corners = np.empty(len(mesh.loops), np.int32)
    mesh.attributes[".corner_vert"].data.foreach_get("value", corners)

    def triangles() -> Array:
        indices = np.empty((len(mesh.loop_triangles), 3), np.int32)
        mesh.loop_triangles.foreach_get("loops", indices.reshape(-1))
        return corners[indices]

    placements = np.array(matrices, np.float32)
    shape = zlib.crc32(corners.data, zlib.crc32(vertices.data, len(mesh.polygons)))
    return Solid(vertices, triangles, placements, zlib.crc32(placements.tobytes(), shape), is_water, shape)


def _still_water(obj: Object) -> Solid:
    """Water that waves is mapped as it lies at rest."""
    oceans = (modifier for modifier in obj.modifiers if isinstance(modifier, OceanModifier))
    ocean = next((modifier for modifier in oceans if modifier.geometry_mode == "GENERATE"), None)
    if ocean is None:
        return _solid(obj.data, True, [world_matrix(obj)])
    tiles = np.array([(0, 0), (ocean.repeat_x, 0), (ocean.repeat_x, ocean.repeat_y), (0, ocean.repeat_y)])
    corners = np.pad((tiles - 0.5) * ocean.size * ocean.spatial_size, ((0, 0), (0, 1))).astype(np.float32)
    placement = np.array([world_matrix(obj)], np.float32)
    checksum = zlib.crc32(corners.tobytes() + placement.tobytes())
    return Solid(corners, lambda: np.array([[0, 1, 2], [0, 2, 3]]), placement, checksum, True)


def _mesh_of(obj: Object) -> Any:
    """An object in Edit Mode has no mesh until it is asked for one."""
    return obj.to_mesh() if obj.original.mode == "EDIT" else obj.data


def gather(contents: Contents, guesses: Guesses) -> list[Solid]:
    """Each distinct mesh with its placements. Call `read_triangles` before the scene is next evaluated."""
    wanted = {
        obj
        for obj in contents.placed
        if guesses.shelters(obj) and (guesses.listed is None or obj in guesses.listed)
    }
    water = set(filter(object_settings.is_water, contents.placed))
    unseen, placed, owners = set(wanted), defaultdict(list), {}

    @cache
    def sort_of(obj: Object) -> tuple[bool, bool]:
        return guesses[obj].kind == CROWN, guesses.holds_snow(obj)

    for layer in contents.view_layers:
        # An object that several view layers show is taken from the first.
        left = set(unseen)
        for instance in layer.depsgraph.object_instances:
            obj = instance.object
            source = instance.parent.original if instance.is_instance else obj.original
            if source in left and (instance.is_instance or source.mode != "EDIT"):
                unseen.discard(source)
                if obj.type == "MESH" and not obj.hide_render and guesses.shelters(obj.original):
                    key = (
                        obj.data,
                        source in water or object_settings.is_water(obj.original),
                        sort_of(obj.original),
                    )
                    placed[key].append(instance.matrix_world.copy())
                    owners[key] = obj.original
    # What is hidden only in the viewport still renders, so it shelters.
    for obj in sorted((obj for obj in unseen if obj.type == "MESH"), key=lambda obj: obj.name_full):
        key = _mesh_of(obj.evaluated_get(contents.view_layers[0].depsgraph)), obj in water, sort_of(obj)
        placed[key].append(world_matrix(obj))
        owners[key] = obj
    solids = [_still_water(obj) for obj in water - wanted if obj.type == "MESH" and obj.data.polygons]
    for key, matrices in placed.items():
        if key[0].polygons:
            solids.append(solid := _solid(*key[:2], matrices))
            solid.is_crown, solid.holds_snow = key[2]
            if len(matrices) == 1 and guesses.may_be_dome(owner := owners[key]):
                solid.name, solid.is_self_lit = owner.name_full, partial(guesses.is_self_lit, owner)
    return solids


def corners_of(objects: Iterable[Object], contents: Contents, into: Array) -> Array:
    """The triangles of objects that may move, as they stand now, in the space that `into` leads to."""
    graph, corners = contents.view_layers[0].depsgraph, [np.empty((0, 3, 3))]
    for seen in (obj.evaluated_get(graph) for obj in objects if obj.type in _SURFACES):
        if (mesh := seen.to_mesh()) and mesh.polygons:
            solid = _solid(mesh, False, [into @ np.array(seen.matrix_world)])
            corners.append(triangles_near([solid], np.zeros((1, 3)), np.inf, 0))
        seen.to_mesh_clear()
    return np.concatenate(corners)


def read_triangles(solids: list[Solid]) -> None:
    for solid in solids:
        solid.triangles = _triangles[solid.shape] if solid.shape in _triangles else solid.read_triangles()
    if large := {solid.shape: solid.triangles for solid in solids if len(solid.triangles) > _LARGE}:
        _triangles.clear()
        _triangles.update(large)


def forget() -> None:
    _triangles.clear()


def world_matrix(obj: Object) -> Any:
    """`matrix_world` is stale on an object that is not evaluated."""
    if obj.parent is None:
        return obj.matrix_basis.copy()
    return world_matrix(obj.parent) @ obj.matrix_parent_inverse @ obj.matrix_basis
