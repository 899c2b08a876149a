"""Tells paint from lamps, and outlines from bodies."""

import re
from collections.abc import Iterable
from typing import Any, Literal

from bpy.types import Material, Node, NodeSocket, Object

from ...blender import ownership
from ...blender.animation import animated_paths
from ...blender.compat import uses_nodes
from ...nodes.builder.sockets import find_socket
from .walker import Groups, Leaf, Walker

# By node type, the input that has the colour of a shader which lamps light.
LIT_COLORS = {
    **dict.fromkeys(("BSDF_PRINCIPLED", "EEVEE_SPECULAR"), "Base Color"),
    **dict.fromkeys(("BSDF_DIFFUSE", "BSDF_TOON", "SUBSURFACE_SCATTERING"), "Color"),
}
# By node type: its colour, the power of that which one face lets through, and the inputs that make it glass.
_PLAIN_GLASS: dict[str, tuple[str, float, dict[str, float]]] = {
    "BSDF_PRINCIPLED": ("Base Color", 0.5, {"Transmission Weight": 1.0, "Metallic": 0.0, "Alpha": 1.0}),
    "BSDF_GLASS": ("Color", 1.0, {}),
}
_OUTLINE_NAME = re.compile(r"outlines?\b|^mmd_edge\.", re.IGNORECASE)

# Lit by lamps; toon, which scales with their light; unlit; a source of light; or one that only takes fog.
Kind = Literal["lit", "toon", "unlit", "light", "other"]


def is_animated(socket: NodeSocket) -> bool:
    tree = socket.id_data
    return bool(tree.animation_data) and socket.path_from_id("default_value") in animated_paths(tree)


def varies(socket: NodeSocket, usual: float) -> bool:
    return bool(socket.is_linked or is_animated(socket) or socket.default_value != usual)


def _is_bright(socket: NodeSocket, leaf: Leaf, walker: Walker) -> bool:
    """Whether an input is set, here or on a group round it, to more than paint can reflect."""
    output, end, _ = walker.source(socket, leaf.groups)
    constant = output if output and output.node.type in {"RGB", "VALUE"} else None if output else end
    if constant is None:
        return socket.type == "VALUE"
    value = constant.default_value
    return (value if isinstance(value, float | int) else max(value[:3])) > 1


def kind_of(leaf: Leaf, walker: Walker) -> Kind:
    node, is_bare = leaf.socket.node, leaf.socket.type != "SHADER"
    if not is_bare and node.type in LIT_COLORS:
        is_glass = (
            node.type == "BSDF_PRINCIPLED"
            and find_socket(node.inputs, "Transmission Weight").default_value > 0.5
        )
        return "other" if is_glass else "lit"
    if not is_bare and node.type not in {"EMISSION", "BACKGROUND"}:
        return "other"
    color = leaf.feeds if is_bare else node.inputs[0]
    behind = list(walker.upstream(color, leaf.groups))
    types = {source.type for source in behind}
    if "SHADERTORGB" in types and not leaf.is_added:
        # A ramp turns the light into set colours, which only the material can dim.
        has_ramp = types & {"VALTORGB", "MAP_RANGE", "MATH", "CURVE_RGB", "CURVE_FLOAT"}
        return "unlit" if has_ramp and not ownership.role_of(node.id_data) else "toon"
    is_bright = any(_is_bright(given, leaf, walker) for given in ([color] if is_bare else node.inputs[:2]))
    if is_bright or leaf.is_added or leaf.is_beside_lit or "BLACKBODY" in types:
        return "light"
    is_picture = types & {"TEX_IMAGE", "VERTEX_COLOR", "ATTRIBUTE", "VALTORGB"}
    # glTF shows an unlit colour to the camera alone, so that it lights nothing.
    return "unlit" if is_bare or is_picture or leaf.groups or "Is Camera Ray" in leaf.switches else "light"


def has_emission(node: Node) -> bool:
    if node.type != "BSDF_PRINCIPLED":
        return False
    color = find_socket(node.inputs, "Emission Color")
    is_lit = color.is_linked or is_animated(color) or any(color.default_value[:3])
    return is_lit and varies(find_socket(node.inputs, "Emission Strength"), 0.0)


def glows(leaf: Leaf) -> bool:
    """Whether Cycles may take a shader for a lamp."""
    return has_emission(leaf.socket.node) or not leaf.socket.node.type.startswith(("BSDF", "SUBSURFACE"))


def _fixed(socket: NodeSocket, groups: Groups, walker: Walker) -> float | None:
    """An input's value, if it is the same everywhere and always."""
    output, end, _ = walker.source(socket, groups)
    return None if output or end.type != "VALUE" or is_animated(end) else end.default_value


def is_clear(socket: NodeSocket, groups: Groups, walker: Walker) -> bool:
    """Whether a shader hides nothing behind it, as a clear card or an additive glow does."""
    output, _, groups = walker.source(socket, groups, shaders_only=True)
    kind, inputs = (output.node.type, output.node.inputs) if output else ("", [])
    if kind == "ADD_SHADER":
        return any(is_clear(branch, groups, walker) for branch in inputs)
    if kind == "MIX_SHADER":
        factor = _fixed(inputs[0], groups, walker)
        used = [inputs[1 + int(factor)]] if factor in {0, 1} else inputs[1:]
        return all(is_clear(branch, groups, walker) for branch in used)
    if kind == "BSDF_PRINCIPLED":
        return _fixed(find_socket(inputs, "Alpha"), groups, walker) == 0
    return kind == "BSDF_TRANSPARENT"


def _drawn_output(material: Material, walker: Walker) -> tuple[Node | None, Groups]:
    return walker.output(material.node_tree, "EEVEE") if uses_nodes(material) else (None, ())


def is_see_through(material: Material, walker: Walker) -> bool:
    """Whether a material is clear all over, or is a volume with no surface."""
    output, groups = _drawn_output(material, walker)
    if output is None:
        return False
    return is_clear(output.inputs[0], groups, walker) or (
        not walker.link(output.inputs[0]) and output.inputs[1].is_linked
    )


def is_self_lit(material: Material, walker: Walker) -> bool:
    """Whether a material looks the same under any light, as a painted sky does."""
    output, groups = _drawn_output(material, walker)
    leaves = walker.leaves(output.inputs[0], groups) if output else []
    behind = {node.type for node in walker.upstream(output.inputs[0], groups)} if output else set()
    return bool(leaves) and all(map(glows, leaves)) and "SHADERTORGB" not in behind


def is_solid_surface(material: Material, walker: Walker) -> bool:
    """Whether a material is paint with no holes: no glass, light, cut-out or outline."""
    output, groups = _drawn_output(material, walker)
    if output is None:
        return not uses_nodes(material)
    nodes = [socket.node for socket, _ in walker.shaders(output.inputs[0], groups)]
    has_holes = any(
        node.type in {"BSDF_TRANSPARENT", "HOLDOUT"}
        or (node.type == "BSDF_PRINCIPLED" and varies(find_socket(node.inputs, "Alpha"), 1.0))
        for node in nodes
    )
    leaves = walker.leaves(output.inputs[0], groups)
    kinds = {kind_of(leaf, walker) for leaf in leaves}
    return not (has_holes or is_outline(material, leaves)) and bool(kinds & {"lit", "toon", "unlit"})


def is_glass(leaves: list[Leaf], has_holes: bool, walker: Walker) -> bool:
    """Whether shaders refract, or are a smooth sheet that is partly clear."""

    def is_clear_gloss(leaf: Leaf) -> bool:
        node = leaf.socket.node
        if node.type != "BSDF_PRINCIPLED":
            return node.type in {"BSDF_GLASS", "BSDF_REFRACTION"} or (
                node.type == "BSDF_GLOSSY" and has_holes
            )
        alpha, roughness = (
            _fixed(find_socket(node.inputs, name), leaf.groups, walker) for name in ("Alpha", "Roughness")
        )
        is_film = alpha is not None and roughness is not None and 0 < alpha < 0.8 and roughness < 0.35
        return is_film or kind_of(leaf, walker) == "other"

    others = (leaf for leaf in leaves if not is_clear_gloss(leaf))
    return any(map(is_clear_gloss, leaves)) and all(leaf.socket.node.type == "BSDF_GLOSSY" for leaf in others)


def plain_pane_color(leaves: list[Leaf], walker: Walker) -> list[float] | None:
    """What one face lets through, if the shaders are just smooth glass with next to no colour."""
    node, groups = leaves[0].socket.node, leaves[0].groups
    if len(leaves) > 1 or node.type not in _PLAIN_GLASS or has_emission(node):
        return None
    color_name, power, usual = _PLAIN_GLASS[node.type]
    given = {name: _fixed(find_socket(node.inputs, name), groups, walker) for name in (*usual, "Roughness")}
    roughness = given.pop("Roughness")
    linked, color, _ = walker.source(find_socket(node.inputs, color_name), groups)
    is_bumped = walker.source(find_socket(node.inputs, "Normal"), groups)[0]
    if given != usual or roughness is None or roughness > 0.06 or is_bumped or linked or is_animated(color):
        return None
    # A dithered surface cannot tint what is behind it.
    channels = color.default_value[:3] if color.type == "RGBA" else (0.0,)
    return [each**power for each in channels] if min(channels) > 0.85 * max(channels) else None


def hull_materials(objects: Iterable[Object]) -> set[Material]:
    """The materials that Solidify modifiers give to inside-out shells, which are outlines."""
    hulls = set()
    for obj in objects:
        for modifier in obj.modifiers:
            if (
                modifier.type == "SOLIDIFY"
                and modifier.use_flip_normals
                and modifier.material_offset > 0
                and len(obj.material_slots) > 1
            ):
                slots = [slot.material for slot in obj.material_slots]
                first = min(modifier.material_offset, len(slots) - 1)
                hulls |= set(slots[first:]) - set(slots[:first])
    return hulls


def is_outline(material: Any, leaves: list[Leaf]) -> bool:
    flags: Iterable[Any] = (
        node.inputs.get("Is Outline") for node in material.node_tree.nodes if node.type == "GROUP"
    )
    if _OUTLINE_NAME.search(material.name) or any(flag and flag.default_value for flag in flags):
        return True
    # A flat colour that is cut away on one side is the usual inverted hull.
    return bool(leaves) and all(
        "Backfacing" in leaf.switches and not leaf.socket.node.type.startswith("BSDF") for leaf in leaves
    )
