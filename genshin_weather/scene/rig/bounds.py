"""Where an object of the user's is, with its children and whatever it instances."""

from collections.abc import Iterable, Sequence

import bpy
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


def families(objects: Iterable[Object]) -> dict[Object, list[Object]]:
    """Each with the user's objects under it. `children_recursive` would search the file once for each."""
    found = {obj: [obj] for obj in objects}
    for child in bpy.data.objects if found else ():
        ancestor = None if child.parent is None or ownership.role_of(child) else child
        while ancestor and (ancestor := ancestor.parent):
            found.get(ancestor, []).append(child)
    return found


def corners(family: Sequence[Object]) -> Array:
    """In the world. An empty with nothing under it has those of the box that it shows."""
    obj = family[0]
    found = np.concatenate(
        [transformed(_own_points(each, False), np.array(world_matrix(each))) for each in family]
    )
    shown = np.array([(-1, -1, -1), (1, 1, 1), (1, -1, 1), (-1, 1, -1)]) * obj.empty_display_size
    return found if len(found) else transformed(shown, np.array(world_matrix(obj)))


def top(family: Sequence[Object], graph: Depsgraph) -> Array:
    """The middle of what is highest: the tip of a spire, or the middle of a flat roof."""
    seen = [each.evaluated_get(graph) for each in family]
    points = np.concatenate(
        [transformed(_own_points(each, True), np.array(each.matrix_world)) for each in seen]
    )
    if not len(points):
        return np.array(seen[0].matrix_world.translation)
    highest = points[points[:, 2] >= points[:, 2].max() - 1e-3 * np.ptp(points[:, 2])]
    return (highest.min(axis=0) + highest.max(axis=0)) / 2
