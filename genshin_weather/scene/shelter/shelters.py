"""Reads objects' meshes as solids."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from bpy.types import Mesh, Object, OceanModifier

from ...core.arrays import Array
from ...core.heightmap.solids import Solid, triangles_near
from ..sync.contents import Contents

_SURFACES = {"MESH", "CURVE", "SURFACE", "FONT"}


def solid_of(mesh: Mesh, matrices: list[Any], known: Mapping[int, Array]) -> Solid:
    """`known` has triangles by their mesh's checksum. Reading them is slower than drawing them."""
    vertices = np.empty((len(mesh.vertices), 3), np.float32)
    mesh.attributes["position"].data.foreach_get("vector", vertices.reshape(-1))
    corners = np.empty(len(mesh.loops), np.int32)
    mesh.attributes[".corner_vert"].data.foreach_get("value", corners)
    shape = zlib.crc32(corners.data, zlib.crc32(vertices.data, len(mesh.polygons)))
    if (triangles := known.get(shape)) is None:
        indices = np.empty((len(mesh.loop_triangles), 3), np.int32)
        mesh.loop_triangles.foreach_get("loops", indices.reshape(-1))
        triangles = corners[indices]
    return Solid(vertices, triangles, np.array(matrices, np.float32), shape)


def still_water(obj: Object) -> Solid:
    """Water that waves is mapped as it lies at rest."""
    oceans = (modifier for modifier in obj.modifiers if isinstance(modifier, OceanModifier))
    ocean = next((modifier for modifier in oceans if modifier.geometry_mode == "GENERATE"), None)
    if ocean is None:
        return replace(solid_of(obj.data, [world_matrix(obj)], {}), is_water=True)
    tiles = np.array([(0, 0), (ocean.repeat_x, 0), (ocean.repeat_x, ocean.repeat_y), (0, ocean.repeat_y)])
    corners = np.pad((tiles - 0.5) * ocean.size * ocean.spatial_size, ((0, 0), (0, 1))).astype(np.float32)
    placement = np.array([world_matrix(obj)], np.float32)
    return Solid(
        corners, np.array([[0, 1, 2], [0, 2, 3]]), placement, zlib.crc32(corners.data), is_water=True
    )


def corners_of(objects: Iterable[Object], contents: Contents, into: Array) -> Array:
    """The triangles of objects that may move, as they stand now, in the space that `into` leads to."""
    graph, corners = contents.view_layers[0].depsgraph, [np.empty((0, 3, 3))]
    for seen in (obj.evaluated_get(graph) for obj in objects if obj.type in _SURFACES):
        if (mesh := seen.to_mesh()) and mesh.polygons:
            solid = solid_of(mesh, [into @ np.array(seen.matrix_world)], {})
            corners.append(triangles_near([solid], np.zeros((1, 3)), np.inf, 0))
        seen.to_mesh_clear()
    return np.concatenate(corners)


def world_matrix(obj: Object) -> Any:
    """`matrix_world` is stale on an object that is not evaluated."""
    if obj.parent is None:
        return obj.matrix_basis.copy()
    return world_matrix(obj.parent) @ obj.matrix_parent_inverse @ obj.matrix_basis
