"""Splices wetness, snow, dimming, flash and fog into one material, and takes them out again."""

from typing import Any

from ...blender import compat
from ...nodes.builder.sockets import find_socket
from ...nodes.surface.surface import FOG_ONLY, WHOLE, air, air_on_cut_out, lit_surface, painted_surface
from . import controls, splice
from .shader_kinds import LIT_COLORS, glows, is_outline, kind_of, varies
from .walker import Leaf, Walker

_NODES_WERE_OFF = "genshin_weather_nodes_were_off"
_SAMPLING = "genshin_weather_emission_sampling"
LINKED = "Linked from another file"
LINKED_GROUP = "Its shader is in a linked node group"


def is_editable(data: Any) -> bool:
    return data.library is None and data.override_library is None


def _wet_lit(shader: Any) -> Any:
    wet = splice.add(lit_surface, shader, -1)
    paths = {"Color": LIT_COLORS[shader.type], "Normal": "Normal"}
    if shader.type in {"BSDF_PRINCIPLED", "EEVEE_SPECULAR"}:
        paths["Roughness"] = "Roughness"
    if shader.type == "BSDF_PRINCIPLED" and varies(find_socket(shader.inputs, "Metallic"), 0.0):
        paths["Metallic"] = "Metallic"
    for path, name in paths.items():
        splice.before(wet, path, find_socket(shader.inputs, name))
    return wet


def _wet_painted(leaf: Leaf, targets: list[Any], is_unlit: bool, walker: Walker) -> Any:
    shader, is_bare = leaf.socket.node, leaf.socket.type != "SHADER"
    behind = list(walker.upstream(leaf.feeds if is_bare else shader.inputs[0], leaf.groups))
    wet = splice.add(painted_surface, shader, 1 if is_bare else -1)
    find_socket(wet.inputs, "Unlit").default_value = is_unlit
    for node in behind:
        lit = walker.link(node.inputs[0]) if node.type == "SHADERTORGB" else None
        if lit and lit.node.type == "BSDF_DIFFUSE" and lit.id_data == wet.id_data:
            # Grass that shades by the ground's normal glints by it too.
            splice.share(find_socket(lit.node.inputs, "Normal"), find_socket(wet.inputs, "Normal"))
            if not lit.node.inputs[0].is_linked and min(lit.node.inputs[0].default_value) > 0.75:
                wet.id_data.links.new(node.outputs[0], find_socket(wet.inputs, "Light"))
    if is_bare:
        splice.after(wet, "Color", leaf.socket, targets)
    else:
        splice.before(wet, "Color", shader.inputs[0])
    return wet


def _wet_node_of(output: Any, walker: Walker) -> Any:
    """The node that is spliced before a shader, or that a bare colour comes through."""
    sources = [output, *map(walker.link, output.node.inputs)]
    roles = {lit_surface.name, painted_surface.name}
    return next((each.node for each in sources if each and splice.role_of(each.node) in roles), None)


def _splice(leaf: Leaf, targets: list[Any], forced: bool, walker: Walker) -> None:
    shader, wet, source = leaf.socket.node, _wet_node_of(leaf.socket, walker), leaf.socket
    kind = "other" if wet else kind_of(leaf, walker)
    if kind == "lit":
        wet = _wet_lit(shader)
    elif kind in {"toon", "unlit"} or (kind == "light" and forced):
        wet = _wet_painted(leaf, targets, kind != "toon", walker)
        source = source if source.type == "SHADER" else find_socket(wet.outputs, "Color")

    alpha = find_socket(shader.inputs, "Alpha") if shader.type == "BSDF_PRINCIPLED" else None
    is_cut_out = alpha is not None and varies(alpha, 1.0)
    fog = splice.add(air_on_cut_out if is_cut_out else air, source.node, source.node.width / 200 + 0.1)
    splice.after(fog, "Shader", source, targets)
    if leaf.is_added:
        # Of shaders that are added together only one brings the haze, or it would be there twice.
        find_socket(fog.inputs, "Haze").default_value = 0
    if is_cut_out:
        splice.share(alpha, find_socket(fog.inputs, "Alpha"))
    if wet and splice.role_of(wet) == lit_surface.name:
        shader.id_data.links.new(find_socket(wet.outputs, "Light"), find_socket(fog.inputs, "Light"))
    walker.forget(shader.id_data)


def _switch_nodes_on(material: Any) -> None:
    """A material with no nodes is drawn as a Principled shader with these values."""
    material[_NODES_WERE_OFF] = True
    shader = next(node for node in compat.node_tree_of(material).nodes if node.type == "BSDF_PRINCIPLED")
    values = material.diffuse_color, material.metallic, material.roughness, material.specular_intensity
    for name, value in zip(
        ("Base Color", "Metallic", "Roughness", "Specular IOR Level"), values, strict=True
    ):
        find_socket(shader.inputs, name).default_value = value


def _is_air(node: Any) -> bool:
    return splice.role_of(node) in {air.name, air_on_cut_out.name}


def _leaves(material: Any, walker: Walker) -> list[Leaf]:
    return [
        leaf
        for socket, groups in walker.surfaces(material.node_tree)
        for leaf in walker.leaves(socket, groups)
    ]


def treat(
    material: Any, water: float, snow: float, use: str, is_hull: bool, walker: Walker
) -> tuple[bool, str]:
    """Whether the material now takes the weather, and how or why not. Calling again adds nothing twice."""
    if not is_editable(material):
        return False, LINKED
    if not compat.uses_nodes(material):
        if material.node_tree and {node.type for node in material.node_tree.nodes} != {
            "BSDF_PRINCIPLED",
            "OUTPUT_MATERIAL",
        }:
            return False, "Its nodes are switched off"
        _switch_nodes_on(material)
    splice.remove_bypassed(material.node_tree)
    leaves = _leaves(material, walker)
    reachable = [leaf for leaf in leaves if all(is_editable(node.node_tree) for node in leaf.groups)]
    if not reachable:
        return False, LINKED_GROUP if leaves else "It has no opaque surface"

    fresh: dict[Any, list[Leaf]] = {}
    for leaf in reachable:
        if not _is_air(leaf.socket.node):
            fresh.setdefault(leaf.socket, []).append(leaf)
    if fresh and _SAMPLING not in material and not any(map(glows, leaves)):
        # Fog is an emission, and Cycles would take every foggy surface for a lamp.
        material[_SAMPLING] = compat.emission_sampling(material)
        compat.set_emission_sampling(material, "NONE")
    for uses in fresh.values():
        _splice(uses[0], list(dict.fromkeys(leaf.feeds for leaf in uses)), use == "SURFACE", walker)

    airs = [leaf for leaf in (_leaves(material, walker) if fresh else leaves) if _is_air(leaf.socket.node)]
    shaders = [(leaf, walker.link(leaf.socket.node.inputs[0])) for leaf in airs]
    originals = [
        Leaf(shader, leaf.feeds, leaf.groups, switches=leaf.switches) for leaf, shader in shaders if shader
    ]
    outline = use != "SURFACE" and (is_hull or is_outline(material, originals))
    value, is_wet = (water, snow, FOG_ONLY if outline or use == "FOG" else WHOLE), False
    for leaf, shader in shaders:
        wet = shader and _wet_node_of(shader, walker)
        for node in filter(None, (leaf.socket.node, wet)):
            controls.connect(node, leaf.groups, value)
        is_wet = is_wet or bool(wet) or (shader is not None and shader.node.type == "GROUP")
    if value[2] == FOG_ONLY:
        return True, "An outline: fog only" if outline else "Fog only"
    return True, "Treated" if is_wet else "A light or glass: fog only"


def restore(material: Any) -> None:
    if material.node_tree:
        splice.remove_all(material.node_tree)
        controls.switch_off(material.node_tree)
    if _SAMPLING in material:
        compat.set_emission_sampling(material, material.pop(_SAMPLING))
    if material.pop(_NODES_WERE_OFF, False) and len(material.node_tree.nodes) <= 2:
        compat.set_uses_nodes(material, False)
