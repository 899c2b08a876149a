"""Takes out what format 1 put into the user's data, and hands back the values and keys that were on it.

It spliced nodes into materials and worlds, gave the user's groups an input, and lent bare meshes a slot.
"""

from typing import Any

import bpy
from bpy.types import Material, Node, NodeSocket, NodeTree

from ...blender import compat, ownership
from ...blender.animation import curves_of, our_drivers, undrive
from ...blender.ownership import is_editable
from ...nodes.builder.sockets import find_socket, value_of
from ..data import store
from ..materials import world

# On a spliced node: by the name of each input that it passes on, the value that this had; and the links
# that it replaced, which are all there is to go by if the user has deleted its group.
_PATHS, _REPLACED = "genshin_weather_paths", "genshin_weather_replaced"
_SOCKET, _ENTRY = "genshin_weather_socket", "genshin_weather_entry"
_SAMPLING, _NODES_WERE_OFF = "genshin_weather_emission_sampling", "genshin_weather_nodes_were_off"
_LENT, _SLOT_ADDED = "genshin_weather_lent", "genshin_weather_slot_added"


def _put_back_replaced(node: Node) -> None:
    tree, ends = node.id_data, list(node.get(_REPLACED, ()))
    outputs, inputs = (
        {f"{socket.identifier}\n{node.name}": socket for node in tree.nodes for socket in getattr(node, side)}
        for side in ("outputs", "inputs")
    )
    for source, target in zip(ends[::2], ends[1::2], strict=True):
        if source in outputs and target in inputs and not inputs[target].is_linked:
            tree.links.new(outputs[source], inputs[target])


def _hand_back(entry: NodeSocket, target: NodeSocket, original: Any) -> None:
    tree, path = entry.id_data, entry.path_from_id("default_value")
    curves = [curve for curve in curves_of(tree) if curve.data_path == path]
    if entry.type != target.type or any(curve in our_drivers(tree) for curve in curves):
        return
    if value_of(entry) != (original if isinstance(original, float | int) else list(original)):
        target.default_value = entry.default_value
    for curve in curves:
        curve.data_path = target.path_from_id("default_value")


def _unsplice(node: Node) -> None:
    tree = node.id_data
    if node.node_tree is None:
        _put_back_replaced(node)
    for path, original in node[_PATHS].items() if node.node_tree else ():
        entry = find_socket(node.inputs, path)
        for target, is_muted in [
            (link.to_socket, link.is_muted) for link in find_socket(node.outputs, path).links
        ]:
            if entry.is_linked:
                is_muted |= entry.links[0].is_muted  # noqa: PLW2901
                tree.links.new(entry.links[0].from_socket, target).is_muted = is_muted
            elif entry.type != "SHADER":
                _hand_back(entry, target, original)
    prefix = node.path_from_id() + "."
    undrive(tree, [curve for curve in our_drivers(tree) if curve.data_path.startswith(prefix)])
    tree.nodes.remove(node)


def _clean_tree(tree: NodeTree) -> None:
    for node in list(tree.nodes):
        if _PATHS in node:
            _unsplice(node)
        elif _ENTRY in node:
            tree.nodes.remove(node)
    if identifier := tree.pop(_SOCKET, None):
        for item in [
            item for item in tree.interface.items_tree if getattr(item, "identifier", None) == identifier
        ]:
            tree.interface.remove(item)


def _clean_material(material: Material) -> None:
    if _SAMPLING in material:
        compat.set_emission_sampling(material, material.pop(_SAMPLING))
    if isinstance(material.get(_NODES_WERE_OFF), int):
        del material[_NODES_WERE_OFF]
        if len(material.node_tree.nodes) <= 2:
            compat.set_uses_nodes(material, False)


def _is_as_lent(material: Material) -> bool:
    """Told by its Principled shader's look, as another Blender has other sockets."""
    nodes = {node.type: node for node in material.node_tree.nodes}
    if nodes.keys() != {"BSDF_PRINCIPLED", "OUTPUT_MATERIAL"} or material.use_fake_user:
        return False
    lent = bpy.data.materials.new("Plain")
    plain = next(node for node in compat.node_tree_of(lent).nodes if node.type == "BSDF_PRINCIPLED")
    names = "Base Color", "Metallic", "Roughness", "Alpha", "Emission Strength", "Transmission Weight"
    values = [
        [value_of(find_socket(node.inputs, name)) for name in names]
        for node in (plain, nodes["BSDF_PRINCIPLED"])
    ]
    bpy.data.materials.remove(lent)
    return values[0] == values[1] and material.name.startswith("Weather Default Surface")


def _take_back_slots() -> None:
    lent = [
        material
        for material in bpy.data.materials
        if _LENT in material and is_editable(material) and material.pop(_LENT)
    ]
    unedited = list(filter(_is_as_lent, lent))
    for data in (*bpy.data.meshes, *bpy.data.curves):
        is_ours = is_editable(data) and data.pop(_SLOT_ADDED, False)
        if is_ours and len(data.materials) == 1 and data.materials[0] in unedited:
            data.materials.clear()
    bpy.data.batch_remove([material for material in unedited if not material.users])


def migrate() -> None:
    """Covers the whole file, since appended data comes with no scene to say what format it is of."""
    owners = [
        data for data in (*bpy.data.materials, *bpy.data.worlds) if is_editable(data) and data.node_tree
    ]
    groups = [group for group in bpy.data.node_groups if is_editable(group) and not ownership.role_of(group)]
    for tree in (*(owner.node_tree for owner in owners), *groups):
        _clean_tree(tree)
    for owner in owners:
        if isinstance(owner, Material):
            _clean_material(owner)
    _take_back_slots()
    for scene in store.weather_scenes():
        if not scene.library and scene.genshin_weather.format_version == 1:
            world.adopt_stand_in(scene)
            scene.genshin_weather.format_version = 2
