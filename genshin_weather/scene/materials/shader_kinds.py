"""Tells paint from lamps, and outlines from bodies."""

import re
from collections.abc import Iterable
from typing import Any, Literal

from ...blender import ownership
from ...blender.animation import animated_paths
from ...nodes.builder.sockets import find_socket
from .walker import Leaf, Walker

# By node type, the input that has the colour of a shader which lamps light.
LIT_COLORS = {
    **dict.fromkeys(("BSDF_PRINCIPLED", "EEVEE_SPECULAR"), "Base Color"),
    **dict.fromkeys(("BSDF_DIFFUSE", "BSDF_TOON", "SUBSURFACE_SCATTERING"), "Color"),
}
_OUTLINE_NAME = re.compile(r"outlines?\b|^mmd_edge\.", re.IGNORECASE)

# Lit by lamps; toon, which scales with their light; unlit; a source of light; or one that only takes fog.
Kind = Literal["lit", "toon", "unlit", "light", "other"]


def varies(socket: Any, usual: float) -> bool:
    tree = socket.id_data
    keyed = tree.animation_data and socket.path_from_id("default_value") in animated_paths(tree)
    return bool(socket.is_linked or keyed or socket.default_value != usual)


def _is_bright(socket: Any, leaf: Leaf, walker: Walker) -> bool:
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
    types = {each.type for each in behind}
    if "SHADERTORGB" in types and not leaf.is_added:
        # A ramp turns the light into set colours, which only the material can dim.
        has_ramp = types & {"VALTORGB", "MAP_RANGE", "MATH", "CURVE_RGB", "CURVE_FLOAT"}
        return "unlit" if has_ramp and not ownership.role_of(node.id_data) else "toon"
    is_bright = any(_is_bright(each, leaf, walker) for each in ([color] if is_bare else node.inputs[:2]))
    if is_bright or leaf.is_added or leaf.is_beside_lit or "BLACKBODY" in types:
        return "light"
    is_picture = types & {"TEX_IMAGE", "VERTEX_COLOR", "ATTRIBUTE", "VALTORGB"}
    # glTF shows an unlit colour to the camera alone, so that it lights nothing.
    return "unlit" if is_bare or is_picture or leaf.groups or "Is Camera Ray" in leaf.switches else "light"


def glows(leaf: Leaf) -> bool:
    """Whether Cycles may take a shader for a lamp."""
    node = leaf.socket.node
    if node.type != "BSDF_PRINCIPLED":
        return not node.type.startswith(("BSDF", "SUBSURFACE"))
    color = find_socket(node.inputs, "Emission Color")
    return varies(find_socket(node.inputs, "Emission Strength"), 0.0) and (
        color.is_linked or any(color.default_value[:3])
    )


def hull_materials(objects: Iterable[Any]) -> set[Any]:
    """The materials that Solidify modifiers give to inside-out shells, which are outlines."""
    hulls = set()
    for obj in objects:
        for each in obj.modifiers:
            if (
                each.type == "SOLIDIFY"
                and each.use_flip_normals
                and each.material_offset > 0
                and len(obj.material_slots) > 1
            ):
                slots = [slot.material for slot in obj.material_slots]
                first = min(each.material_offset, len(slots) - 1)
                hulls |= set(slots[first:]) - set(slots[:first])
    return hulls


def is_outline(material: Any, leaves: list[Leaf]) -> bool:
    flags = (node.inputs.get("Is Outline") for node in material.node_tree.nodes if node.type == "GROUP")
    if _OUTLINE_NAME.search(material.name) or any(flag and flag.default_value for flag in flags):
        return True
    # A flat colour that is cut away on one side is the usual inverted hull.
    return bool(leaves) and all(
        "Backfacing" in leaf.switches and not leaf.socket.node.type.startswith("BSDF") for leaf in leaves
    )
