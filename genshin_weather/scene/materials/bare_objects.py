"""Gives faces that have no material a plain one, or they would stay dry and stand out of the fog.

A modifier does it, so the object's slots stay empty and a material that the user makes there is theirs alone.
"""

from collections.abc import Iterable

import bpy
from bpy.types import Material, Modifier, Object

from ...blender import compat, ownership
from ...blender.ownership import is_editable
from ...nodes.builder.groups import geometry_group
from ...nodes.builder.sockets import Socket
from ...nodes.builder.trees import Tree

NAME = "Weather Default Surface"
_MARK = "genshin_weather_default_surface"


def plain_material() -> Material:
    """Its name keeps it out of Blender's lists."""
    material = next(
        (material for material in bpy.data.materials if _MARK in material and not material.library), None
    )
    if material is None:
        material = bpy.data.materials.new(f".{NAME}")
        compat.node_tree_of(material)
        material[_MARK] = True
    return material


def with_a_slot(tree: Tree, geometry: Socket) -> Socket:
    """Setting a material on no face gives a mesh that has no slot an empty one."""
    return tree.node("GeometryNodeSetMaterial", geometry, False, plain_material())[0]


@geometry_group(NAME)
def _default_surface(tree: Tree) -> None:
    """Lets faces with no material take the weather. It goes when they get one."""
    geometry = tree.input("Geometry", "Geometry", "The object")
    # Instances are left alone, as any edit would strip them of their lights and object materials.
    parts = tree.node("GeometryNodeSeparateComponents", geometry)
    mesh = tree.node(
        "GeometryNodeReplaceMaterial", with_a_slot(tree, parts["Mesh"]), inputs={"New": plain_material()}
    )[0]
    joined = tree.node("GeometryNodeJoinGeometry", mesh)
    for output in parts.raw.outputs[1:]:
        tree.feed(joined.raw.inputs[0], parts[output.identifier])
    tree.output("Geometry", joined[0], "The same, with a plain material where it had none")


def lenders(obj: Object) -> list[Modifier]:
    return [
        modifier
        for modifier in obj.modifiers
        if modifier.name == NAME or ownership.role_of(getattr(modifier, "node_group", None)) == NAME
    ]


def is_bare(obj: Object) -> bool:
    if obj.type not in {"MESH", "CURVE", "FONT"} or any(slot.material for slot in obj.material_slots):
        return False
    data = obj.data
    if obj.type == "CURVE":
        return bool(data.bevel_depth or data.bevel_object or data.extrude or data.dimensions == "2D")
    return obj.type == "FONT" or bool(data.polygons) or len(obj.modifiers) > len(lenders(obj))


def lend(objects: Iterable[Object]) -> None:
    group = None
    for obj in filter(is_editable, objects):
        if not is_bare(obj):
            take_back([obj])
            continue
        group = group or _default_surface.get()
        if not (found := lenders(obj)):
            found = [obj.modifiers.new(NAME, "NODES")]
            found[0].show_expanded = found[0].show_in_editmode = False
            # Subdivision is quick, and adaptive, only as the last modifier.
            if len(obj.modifiers) > 1 and obj.modifiers[-2].type == "SUBSURF":
                obj.modifiers.move(len(obj.modifiers) - 1, len(obj.modifiers) - 2)
        if found[0].node_group != group:
            found[0].node_group = group


def take_back(objects: Iterable[Object]) -> None:
    for obj in objects:
        for modifier in lenders(obj) if obj.modifiers and is_editable(obj) else ():
            obj.modifiers.remove(modifier)


def remove_unused() -> None:
    bpy.data.batch_remove(
        [material for material in bpy.data.materials if _MARK in material and not material.users]
    )
