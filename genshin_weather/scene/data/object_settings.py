"""What the user says of one object. It is kept in a custom property, where shaders can read it."""

import numpy as np
from bpy.types import Object
from mathutils import Matrix

from ...blender.animation import curves_of
from ...nodes.surface.coat import CHARACTER, KIND, OBJECT_SETTINGS, WATER
from ...nodes.surface.rest_position import REST_SIZE


def read(obj: Object, index: int) -> float:
    return obj[OBJECT_SETTINGS][index] if OBJECT_SETTINGS in obj else 0.0


def write(obj: Object, index: int, value: float) -> None:
    values = [value if slot == index else read(obj, slot) for slot in range(4)]
    if any(values):
        obj[OBJECT_SETTINGS] = [float(number) for number in values]
    else:
        obj.pop(OBJECT_SETTINGS, None)
    obj.update_tag()


def is_water(obj: Object) -> bool:
    return read(obj, KIND) == WATER


def mark_character(obj: Object, is_character: bool) -> None:
    if obj.type == "MESH" and obj.is_editable and read(obj, KIND) not in {WATER, CHARACTER * is_character}:
        write(obj, KIND, CHARACTER * is_character)


def _unanimated(obj: Object) -> Matrix:
    """Its turn and scale in the world, with whatever is keyed as it is on its first key."""
    parts = {name: getattr(obj, name).copy() for name in ("rotation_euler", "rotation_quaternion", "scale")}
    for curve in curves_of(obj):
        if curve.data_path in parts:
            default = float(curve.data_path == "scale")
            is_size = curve.data_path == "scale" and curve.keyframe_points
            keys = [key.co.y for key in curve.keyframe_points[: None if is_size else 1]]
            parts[curve.data_path][curve.array_index] = max(keys, default=default)
    turn = parts["rotation_quaternion" if obj.rotation_mode == "QUATERNION" else "rotation_euler"]
    own = Matrix.LocRotScale(None, turn, parts["scale"])
    if not obj.parent:
        return own
    is_on_bone = obj.parent_type == "BONE" and obj.parent.type == "ARMATURE"
    bone = obj.parent.data.bones.get(obj.parent_bone) if is_on_bone else None
    joint = bone.matrix_local if bone and not bone.use_relative_parent else Matrix()
    return _unanimated(obj.parent) @ joint @ obj.matrix_parent_inverse @ own


def mark_moving(obj: Object, moves: bool) -> None:
    """Patterns stay on a mesh whose size at rest is known. It is the same whichever frame this is."""
    if obj.type != "MESH" or not obj.is_editable or not (moves or REST_SIZE in obj):
        return
    if not moves:
        del obj[REST_SIZE]
    else:
        matrix = np.array(_unanimated(obj))[:3, :3]
        size = np.abs(obj.data.texspace_size) * 2 * np.linalg.norm(matrix, axis=0)
        up = np.abs(matrix[2] / (np.linalg.norm(matrix, axis=0) + 1e-12)).argmax()
        size[up] = np.copysign(size[up], matrix[2, up])
        wanted = [*size.tolist(), float(up + 1)]
        if np.allclose(obj.get(REST_SIZE, 0.0), wanted):
            return
        obj[REST_SIZE] = wanted
    obj.update_tag()


def clear(obj: Object) -> None:
    obj.property_unset("genshin_weather_kind")
    obj.property_unset("genshin_weather_bend")
    if obj.pop(OBJECT_SETTINGS, None) is not None:
        obj.update_tag()
