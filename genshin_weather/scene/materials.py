"""Gives wetness, glint, flash and fog to the user's materials, and takes them away again."""

from collections.abc import Iterable
from typing import Any

import bpy

from ..nodes import compat, owned
from ..nodes.sockets import find_socket
from ..nodes.surface import air, air_on_cut_out, lit_surface, painted_surface
from . import splice
from .animation import animated_paths
from .walker import Leaf, Walker, surface_inputs

_NODES_WERE_OFF = "genshin_weather_nodes_were_off"
_SAMPLING = "genshin_weather_emission_sampling"
_LIT_COLORS = {"BSDF_PRINCIPLED": "Base Color", "BSDF_DIFFUSE": "Color", "EEVEE_SPECULAR": "Base Color"}


def is_editable(data: Any) -> bool:
    return data.library is None and data.override_library is None


def _varies(socket: Any, usual: float) -> bool:
    keyed = socket.id_data.animation_data and socket.path_from_id("default_value") in animated_paths(
        socket.id_data
    )
    return bool(socket.is_linked or keyed or socket.default_value != usual)


def _wet_lit(shader: Any) -> Any:
    wet = splice.add(lit_surface, shader, -1)
    splice.before(wet, "Color", find_socket(shader.inputs, _LIT_COLORS[shader.type]))
    splice.before(wet, "Normal", find_socket(shader.inputs, "Normal"))
    if shader.type != "BSDF_DIFFUSE":
        splice.before(wet, "Roughness", find_socket(shader.inputs, "Roughness"))
    if shader.type == "BSDF_PRINCIPLED" and _varies(metallic := find_socket(shader.inputs, "Metallic"), 0.0):
        splice.before(wet, "Metallic", metallic)
    return wet


def _wet_painted(leaf: Leaf, walker: Walker) -> None:
    """An emission is paint if it shows lamplight or an image at no more than its own brightness."""
    shader = leaf.socket.node
    color, strength = shader.inputs[:2]
    behind = list(walker.upstream(color, leaf.groups))
    is_toon = any(node.type == "SHADERTORGB" for node in behind)
    is_picture = any(node.type in {"TEX_IMAGE", "VERTEX_COLOR"} for node in behind) and not _varies(
        strength, 1.0
    )
    if is_toon or is_picture:
        wet = splice.add(painted_surface, shader, -1)
        find_socket(wet.inputs, "Unlit").default_value = not is_toon
        splice.before(wet, "Color", color)
        for node in behind:
            lit = walker.source(node.inputs[0], leaf.groups)[0] if node.type == "SHADERTORGB" else None
            if lit and lit.node.type == "BSDF_DIFFUSE" and lit.id_data == node.id_data == shader.id_data:
                # Grass that shades by the ground's normal glints by it too.
                splice.share(find_socket(lit.node.inputs, "Normal"), find_socket(wet.inputs, "Normal"))
                if not lit.node.inputs[0].is_linked and min(lit.node.inputs[0].default_value) > 0.75:
                    shader.id_data.links.new(node.outputs[0], find_socket(wet.inputs, "Light"))


def _treat_leaf(leaf: Leaf, targets: list[Any], walker: Walker) -> None:
    shader = leaf.socket.node
    source, _, _ = walker.source(shader.inputs[0], leaf.groups) if shader.inputs else (None, None, None)
    wet = source.node if source and splice.is_spliced(source.node) else None
    if wet is None and shader.type in _LIT_COLORS:
        wet = _wet_lit(shader)
    elif wet is None and shader.type == "EMISSION":
        _wet_painted(leaf, walker)

    alpha = find_socket(shader.inputs, "Alpha") if shader.type == "BSDF_PRINCIPLED" else None
    is_cut_out = alpha is not None and _varies(alpha, 1.0)
    fog = splice.add(air_on_cut_out if is_cut_out else air, shader, shader.width / 200 + 0.1)
    splice.after(fog, "Shader", leaf.socket, targets)
    # Of shaders that are added together only one brings the haze, or it would be there twice.
    find_socket(fog.inputs, "Haze").default_value = not leaf.added
    if is_cut_out:
        splice.share(alpha, find_socket(fog.inputs, "Alpha"))
    if wet and splice.role_of(wet) == lit_surface.name:
        shader.id_data.links.new(find_socket(wet.outputs, "Light"), find_socket(fog.inputs, "Light"))


def _gives_light(shader: Any) -> bool:
    if shader.type != "BSDF_PRINCIPLED":
        return not shader.type.startswith(("BSDF", "SUBSURFACE"))
    color = find_socket(shader.inputs, "Emission Color")
    return _varies(find_socket(shader.inputs, "Emission Strength"), 0.0) and (
        color.is_linked or any(color.default_value[:3])
    )


def _switch_nodes_on(material: Any) -> None:
    """A material with no nodes is drawn as a Principled shader with these values."""
    material[_NODES_WERE_OFF] = True
    for node in compat.node_tree_of(material).nodes:
        if node.type == "BSDF_PRINCIPLED":
            find_socket(node.inputs, "Base Color").default_value = material.diffuse_color
            find_socket(node.inputs, "Metallic").default_value = material.metallic
            find_socket(node.inputs, "Roughness").default_value = material.roughness
            find_socket(node.inputs, "Specular IOR Level").default_value = material.specular_intensity


def treat(material: Any) -> None:
    """Does nothing to a shader that is treated already, so it can be called again after any edit."""
    if not is_editable(material) or material.is_grease_pencil:
        return
    if not compat.uses_nodes(material):
        if material.node_tree and _NODES_WERE_OFF not in material and len(material.node_tree.nodes) > 2:
            return
        _switch_nodes_on(material)
    walker = Walker()
    leaves = [leaf for socket in surface_inputs(material.node_tree) for leaf in walker.leaves(socket)]
    fresh: dict[Any, list[Leaf]] = {}
    for leaf in leaves:
        if not splice.is_spliced(leaf.socket.node) and is_editable(leaf.socket.id_data):
            fresh.setdefault(leaf.socket, []).append(leaf)
    if fresh and _SAMPLING not in material and not any(_gives_light(leaf.socket.node) for leaf in leaves):
        # Fog is an emission, and Cycles would take every foggy surface for a lamp.
        material[_SAMPLING] = compat.emission_sampling(material)
        compat.set_emission_sampling(material, "NONE")
    for uses in fresh.values():
        _treat_leaf(uses[0], list(dict.fromkeys(leaf.feeds for leaf in uses)), walker)


def restore(material: Any) -> None:
    if material.node_tree:
        splice.remove_all(material.node_tree)
    if _SAMPLING in material:
        compat.set_emission_sampling(material, material.pop(_SAMPLING))
    if material.pop(_NODES_WERE_OFF, False) and len(material.node_tree.nodes) <= 2:
        compat.set_uses_nodes(material, False)


def used_by(view_layer: Any) -> set[Any]:
    """The user's materials in a view layer, those of instances and of geometry nodes included."""
    evaluated = {data.original for data in view_layer.depsgraph.ids if data.id_type == "MATERIAL"}
    slotted = {slot.material for obj in view_layer.objects for slot in obj.material_slots}
    return {each for each in evaluated | slotted if each and not owned.role_of(each)}


def _groups_in(trees: Iterable[Any]) -> set[Any]:
    found: set[Any] = set()
    waiting = list(trees)
    while waiting:
        inside = {node.node_tree for node in waiting.pop().nodes if node.type == "GROUP"} - found - {None}
        found |= inside
        waiting += inside
    return found


def restore_all_but(kept: set[Any]) -> None:
    """Restores every material and node group in the file that the `kept` materials do not need."""
    needed = kept | _groups_in(each.node_tree for each in kept if each.node_tree)
    for material in bpy.data.materials:
        if material not in needed and is_editable(material):
            restore(material)
    for group in bpy.data.node_groups:
        if group.type == "SHADER" and group not in needed and is_editable(group):
            splice.remove_all(group)
