"""Where an object of the user's is, with its children and whatever it instances."""

import numpy as np
from bpy.types import Depsgraph, Object

from ...blender import ownership
from ...core.arrays import Array, transformed
from ..shelter.shelters import world_matrix
from ..sync.contents import instanced_collection, members

_SOLID = {"MESH", "CURVE", "SURFACE", "FONT", "META"}


def _own_points(obj: Object, is_exact: bool) -> Array:
    if is_exact and obj.type == "MESH":
        points = np.empty((len(obj.data.vertices), 3), np.float32)
        obj.data.vertices.foreach_get("co", points.reshape(-1))
        return points
    if collection := instanced_collection(obj):
        inner = (
            transformed(_own_points(each, is_exact), np.array(world_matrix(each)))
            for each in members(collection)
        )
        return np.concatenate([np.empty((0, 3)), *inner]) - collection.instance_offset
    return np.array(obj.bound_box) if obj.type in _SOLID else np.empty((0, 3))


def family(obj: Object) -> list[Object]:
    return [obj, *(child for child in obj.children_recursive if not ownership.role_of(child))]


def corners(obj: Object) -> Array:
    """In the world. An empty with nothing under it has those of the box that it shows."""
    found = np.concatenate(
        [transformed(_own_points(each, False), np.array(world_matrix(each))) for each in family(obj)]
    )
    shown = np.array([(-1, -1, -1), (1, 1, 1), (1, -1, 1), (-1, 1, -1)]) * obj.empty_display_size
    return found if len(found) else transformed(shown, np.array(world_matrix(obj)))


def top(obj: Object, graph: Depsgraph) -> Array:
    """The middle of what is highest: the tip of a spire, or the middle of a flat roof."""
    seen = [each.evaluated_get(graph) for each in family(obj)]
    points = np.concatenate(
        [transformed(_own_points(each, True), np.array(each.matrix_world)) for each in seen]
    )
    if not len(points):
        return np.array(seen[0].matrix_world.translation)
    highest = points[points[:, 2] >= points[:, 2].max() - 1e-3 * np.ptp(points[:, 2])]
    return (highest.min(axis=0) + highest.max(axis=0)) / 2
