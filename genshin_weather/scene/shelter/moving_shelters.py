"""Umbrellas, hats and carts: a fitted disc or box that travels with its object.

Each is an empty whose matrix drivers copy to the scene, so it follows any animation with no add-on.
"""

from typing import Any

import bpy
import numpy as np
from bpy.types import Depsgraph, FCurve, Object, Scene, ViewLayer
from mathutils import Matrix

from ...blender import ownership
from ...blender.animation import drive, our_drivers, undrive
from ...core.arrays import transformed
from ...core.errors import WeatherError
from ...core.uniforms import SHELTER_BLOCKS
from ..data import store

_ROLE = "Weather Shelter"
SHAPES = {"AUTO": "Whichever fits better", "DISC": "Round, like an umbrella", "BOX": "Square, like a cart"}
# For each block, the matrix entries in it. The fourth of the first is the shape.
_PATHS = (("[3][0]", "[3][1]", "[3][2]"), ("[0][0]", "[0][1]", "[1][0]", "[1][1]"))


def markers(scene: Scene) -> list[Object]:
    found = (entry.object for entry in scene.genshin_weather.shelters)
    return [
        obj
        for obj in found
        if obj and obj.users_collection and obj.get("bearer") and obj["bearer"].users_collection
    ]


def marker_of(scene: Scene, obj: Object) -> Any:
    return next((other for other in markers(scene) if obj in {other, other.get("bearer")}), None)


def _bone_of(obj: Object) -> tuple[Any, str]:
    """A mesh that an armature deforms goes with the bone that holds most of it."""
    armature = obj.find_armature()
    weights = np.zeros(len(obj.vertex_groups))
    for vertex in obj.data.vertices if armature and obj.type == "MESH" else ():
        for member in vertex.groups:
            weights[member.group] += member.weight * (
                obj.vertex_groups[member.group].name in armature.data.bones
            )
    return (armature, obj.vertex_groups[int(weights.argmax())].name) if weights.any() else (obj, "")


def _fit(obj: Object, graph: Depsgraph, shape: str, scale: float) -> tuple[Any, bool]:
    """A level matrix round the object, at the height of its rim, and whether it is a box."""
    seen = obj.evaluated_get(graph)
    mesh = seen.to_mesh() if obj.type in {"MESH", "CURVE", "SURFACE", "FONT", "META"} else None
    if not (mesh and mesh.vertices):
        raise WeatherError(f"{obj.name!r} has no surface to shelter with")
    points = np.empty((len(mesh.vertices), 3), np.float32)
    mesh.vertices.foreach_get("co", points.reshape(-1))
    seen.to_mesh_clear()
    turn = Matrix.Rotation(seen.matrix_world.to_euler().z, 4, "Z")
    into = np.array(turn.inverted() @ seen.matrix_world)
    points = transformed(points, into)
    low, high = points.min(axis=0), points.max(axis=0)
    half = np.maximum((high - low)[:2] / 2, 1e-4)
    reach = np.hypot(*((points - (low + high) / 2)[:, :2] / half).T)
    rim = points[reach > 0.85 * reach.max(), 2]
    is_box = shape == "BOX" or (shape == "AUTO" and reach.max() > 1.2)
    # A cart's corners reach from its wheels to its roof, and it is the roof that shelters.
    height = np.median(rim[rim >= rim.max() - 0.3 * half.max()]) - 0.01 * scale
    place = Matrix.Translation((*((low + high) / 2)[:2], height)) @ Matrix.Diagonal((*half, 0.01 * scale, 1))
    return turn @ place, is_box


def mark(scene: Scene, view_layer: ViewLayer, obj: Object, shape: str) -> Any:
    """Fits a shelter to an object as it stands now, in place of any that it had."""
    settings, old = store.settings_of(scene), marker_of(scene, obj)
    if len(markers(scene)) - bool(old) >= len(SHELTER_BLOCKS):
        raise WeatherError(f"A scene has at most {len(SHELTER_BLOCKS)} moving shelters")
    view_layer.update()
    matrix, is_box = _fit(obj, view_layer.depsgraph, shape, settings.scale)
    unmark(scene, obj)
    marker = ownership.tag(bpy.data.objects.new(f"{obj.name} Shelter", None), _ROLE)
    marker.empty_display_type, marker["is_box"], marker["bearer"] = (
        "CUBE" if is_box else "SPHERE",
        float(is_box),
        obj,
    )
    marker.parent, bone = _bone_of(obj)
    if bone:
        marker.parent_type, marker.parent_bone = "BONE", bone
    settings.collection.objects.link(marker)
    view_layer.update()
    marker.matrix_parent_inverse, marker.matrix_basis = marker.matrix_world.inverted_safe(), matrix
    settings.shelters.add().object = marker
    return marker


def unmark(scene: Scene, obj: Object) -> None:
    if marker := marker_of(scene, obj):
        bpy.data.objects.remove(marker)


def _drivers(scene: Scene) -> list[FCurve]:
    return [curve for curve in our_drivers(scene) if curve.data_path.startswith('["gw_shelter')]


def ensure(scene: Scene) -> None:
    """Points the scene's shelter uniforms at the markers that it has now."""
    found, drivers = markers(scene), _drivers(scene)
    if [curve.driver.variables[0].targets[0].id for curve in drivers] != [
        marker for marker in found for _ in range(8)
    ]:
        clear(scene)
        for marker, blocks in zip(found, SHELTER_BLOCKS, strict=False):
            for block, entries in zip(blocks, _PATHS, strict=True):
                scene[block] = [0.0] * 4
                for index, path in enumerate(
                    [*(f"matrix_world{entry}" for entry in entries), '["is_box"]'][:4]
                ):
                    drive(scene, f'["{block}"]', index, marker, path)


def clear(scene: Scene) -> None:
    undrive(scene, _drivers(scene))
    for blocks in SHELTER_BLOCKS:
        for block in blocks:
            scene.pop(block, None)


def remove(scene: Scene, others: list[Scene]) -> None:
    clear(scene)
    theirs = {entry.object for other in others for entry in other.genshin_weather.shelters}
    bpy.data.batch_remove({entry.object for entry in scene.genshin_weather.shelters} - theirs - {None})
