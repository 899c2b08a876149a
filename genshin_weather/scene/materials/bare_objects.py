"""Lends a material to meshes that have none, which would otherwise stay dry and stand out of the fog."""

from collections.abc import Iterable
from typing import Any

import bpy

from ...blender import compat
from ...nodes.builder.sockets import value_of
from .treatment import is_editable

_NAME = "Weather Default Surface"
_LENT = "genshin_weather_lent"
_SLOT_ADDED = "genshin_weather_slot_added"


def _state(material: Any) -> str:
    """Differs once the user has edited the material, and so made it theirs."""
    sockets = [each for node in material.node_tree.nodes for each in node.inputs]
    return repr([len(material.node_tree.links), [value_of(each) for each in sockets]])


def _default_surface() -> Any:
    material = next((each for each in bpy.data.materials if _LENT in each and not each.library), None)
    if material is None:
        material = bpy.data.materials.new(_NAME)
        compat.node_tree_of(material)
        material[_LENT] = _state(material)
    return material


def _step_aside(data: Any) -> None:
    """A material that the user adds to a bare mesh is for all of it, unless they assign it to a part."""
    parts = data.polygons if data.id_type == "MESH" else data.splines
    is_ours = data.materials[0] is not None and _LENT in data.materials[0]
    if (
        is_ours
        and data.materials[1]
        and not data.is_editmode
        and not any(each.material_index for each in parts)
    ):
        data.materials.pop(index=0)
        del data[_SLOT_ADDED]


def lend(objects: Iterable[Any]) -> None:
    material = None
    for obj in objects:
        if len(obj.material_slots) > 1 and _SLOT_ADDED in obj.data:
            _step_aside(obj.data)
        is_bare = obj.type in {"MESH", "CURVE", "FONT"} and not obj.material_slots
        if is_bare and is_editable(obj.data):
            material = material or _default_surface()
            obj.data.materials.append(material)
            obj.data[_SLOT_ADDED] = True


def take_back(kept: set[Any]) -> None:
    """Call once materials are restored. `kept` are those that another scene's weather still needs."""
    lent = [each for each in bpy.data.materials if _LENT in each and not each.library and each not in kept]
    unedited = [each for each in lent if each.pop(_LENT) == _state(each)]
    for data in (*bpy.data.meshes, *bpy.data.curves):
        if _SLOT_ADDED in data and not kept.intersection(data.materials):
            del data[_SLOT_ADDED]
            if len(data.materials) == 1 and data.materials[0] in unedited:
                data.materials.clear()
    bpy.data.batch_remove(unedited)
