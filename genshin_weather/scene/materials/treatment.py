"""Gives one material the weather, in nodes beside the user's, and takes them out again."""

import re
from typing import Any, NamedTuple

from bpy.types import Material, Node, NodeSocket

from ...blender import borrowed, compat, ownership
from ...nodes.builder.groups import Group
from ...nodes.builder.sockets import find_socket, value_of
from ...nodes.surface import overlay
from ...nodes.surface.glass import clear_pane
from ...nodes.surface.mirrored_paint import mirrored_paint
from ...nodes.surface.toon import toon_paint
from ...nodes.surface.toward_eye import toward_eye
from ...nodes.surface.wind_sway import bend
from . import limits, outputs, shader_kinds
from .animated_values import AnimatedValue
from .group_copies import GroupCopies
from .reading import CLEAR, GLOW, HOLDOUT, Reader
from .shader_kinds import LIT_COLORS
from .walker import Groups, Leaf, Walker
from .wiring import Source, Wiring, key_of

# On a material whose nodes were off: the values that its Principled shader was given.
_NODES_WERE_OFF = "genshin_weather_nodes_were_off"
_PLAIN_INPUTS = "Base Color", "Metallic", "Roughness", "Specular IOR Level"
_PANE = "EEVEE Pane"
_COLOR_NAME = re.compile(r"base|diffuse|albedo|main|^lit|^colou?r$", re.IGNORECASE)


class Wish(NamedTuple):
    """What the user and the scene ask of a material."""

    water: float
    snow: float
    use: str
    is_hull: bool
    engines: tuple[str, ...]
    # A shell draws the weather alone, just in front of a surface that has the material's original.
    is_shell: bool = False
    is_displaced: bool = False
    # It is on a plant that the wind bends.
    bends: bool = False


class Result(NamedTuple):
    treated: bool
    reason: str
    animated: frozenset[AnimatedValue] = frozenset()
    # It is glass that need not refract.
    is_plain_pane: bool = False


def _plain_values(material: Material) -> list[float]:
    """A material with no nodes is drawn as a Principled shader with these values."""
    return [*material.diffuse_color, material.metallic, material.roughness, material.specular_intensity]


def _plain_inputs(material: Material) -> list[NodeSocket]:
    """Those of its Principled shader, if it has no other nodes of the user's."""
    nodes = {node.type: node for node in material.node_tree.nodes if not key_of(node)}
    is_plain = nodes.keys() == {"BSDF_PRINCIPLED", "OUTPUT_MATERIAL"}
    return [find_socket(nodes["BSDF_PRINCIPLED"].inputs, name) for name in _PLAIN_INPUTS if is_plain]


def _is_still_plain(material: Material) -> bool:
    inputs = _plain_inputs(material)
    values = [*value_of(inputs[0]), *map(value_of, inputs[1:])] if inputs else None
    return values == list(material[_NODES_WERE_OFF])


def _follow_plain_values(material: Material) -> None:
    values = _plain_values(material)
    if not compat.uses_nodes(material) or list(material[_NODES_WERE_OFF]) != values:
        compat.node_tree_of(material)
        for socket, value in zip(_plain_inputs(material), (values[:4], *values[4:]), strict=True):
            socket.default_value = value
        material[_NODES_WERE_OFF] = values


def _outside(reader: Reader, leaf: Leaf, socket: NodeSocket | None) -> Source:
    """What feeds an input of a leaf, if the material's own tree can reach it."""
    if socket is None:
        return None
    output, end, groups = reader.walker.source(socket, leaf.groups)
    if output and groups and socket.id_data != reader.wiring.tree:
        return None
    if socket.id_data == reader.wiring.tree or not groups:
        return reader.value(socket if socket.id_data == reader.wiring.tree else end)
    return value_of(end)[:3] if end.type == "RGBA" else value_of(end)


def _color_of_group(reader: Reader, node: Node) -> Source:
    """A guess at the colour that a group shades: an input that is named like one, linked if possible."""
    colors = [socket for socket in node.inputs if socket.type == "RGBA"]
    ranked = sorted(colors, key=lambda socket: (not _COLOR_NAME.search(socket.name), not socket.is_linked))
    return reader.value(ranked[0]) if ranked else None


def _normal_of(reader: Reader, leaf: Leaf, shader: Node) -> Source:
    """Where a group works the normal out, the one that the group is given will do."""
    normal = _outside(reader, leaf, find_socket(shader.inputs, "Normal"))
    given = leaf.groups[0].inputs.get("Normal") if leaf.groups else None
    return reader.wiring.source(given) if normal is None and given and given.type == "VECTOR" else normal


def _lit_inputs(reader: Reader, leaf: Leaf) -> dict[str, Source]:
    shader = leaf.socket.node
    has_roughness = shader.type in {"BSDF_PRINCIPLED", "EEVEE_SPECULAR"}
    color = _outside(reader, leaf, find_socket(shader.inputs, LIT_COLORS[shader.type]))
    return {
        "Color": _color_of_group(reader, leaf.groups[0]) if color is None and leaf.groups else color,
        "Roughness": _outside(reader, leaf, find_socket(shader.inputs, "Roughness"))
        if has_roughness
        else 0.8,
        "Normal": _normal_of(reader, leaf, shader),
    }


def _painted_inputs(reader: Reader, leaf: Leaf, is_toon: bool) -> dict[str, Source]:
    socket = leaf.socket.node.inputs[0] if leaf.socket.type == "SHADER" else leaf.feeds
    inputs: dict[str, Source] = {"Unlit": float(not is_toon), "Color": _outside(reader, leaf, socket)}
    if leaf.groups and ownership.role_of((node := leaf.groups[0]).node_tree) == toon_paint.name:
        inputs |= {name: find_socket(node.outputs, name) for name in ("Color", "Light")}
    inputs["Shaded"] = float(inputs["Color"] is not None)
    if inputs["Color"] is None and leaf.groups:
        inputs["Color"] = _color_of_group(reader, leaf.groups[0])
    for node in reader.walker.upstream(socket, leaf.groups):
        lit = reader.walker.link(node.inputs[0]) if node.type == "SHADERTORGB" else None
        if lit and lit.node.type == "BSDF_DIFFUSE" and lit.id_data == leaf.socket.id_data:
            # Grass that shades by the ground's normal glints by it too.
            inputs["Normal"] = _normal_of(reader, leaf, lit.node)
            is_white = not lit.node.inputs[0].is_linked and min(lit.node.inputs[0].default_value) > 0.75
            if is_white and not leaf.groups:
                inputs["Light"] = node.outputs[0]
    return inputs


def _choose(
    reader: Reader, leaves: list[Leaf], wish: Wish, has_holes: bool
) -> tuple[str, dict[str, Source], str]:
    """The kind of overlay that these shaders take, its inputs, and what the report says."""
    if wish.use != "SURFACE" and (wish.is_hull or shader_kinds.is_outline(reader.owner, leaves)):
        return overlay.FOG_ONLY, {}, "An outline: fog only"
    if wish.use == "FOG":
        return overlay.FOG_ONLY, {}, "Fog only"
    if shader_kinds.is_glass(leaves, has_holes, reader.walker):
        return overlay.GLASS, {"Water": wish.water}, "Glass: drops and fog"
    kinds = [(leaf, shader_kinds.kind_of(leaf, reader.walker)) for leaf in leaves]
    lights = [leaf for leaf, kind in kinds if kind == "light" and wish.use != "SURFACE"]
    reader.lights = frozenset(leaf.socket.node.name for leaf in lights)
    settings: dict[str, Source] = {"Water": wish.water, "Snow": wish.snow}
    for leaf, kind in kinds:
        if kind == "lit":
            return overlay.LIT, _lit_inputs(reader, leaf) | settings, "Treated"
        if kind != "other" and leaf not in lights:
            return overlay.PAINTED, _painted_inputs(reader, leaf, kind == "toon") | settings, "Treated"
    # The toolkit's Toon Surface weathers itself.
    is_ours = any(leaf.socket.node.type == "GROUP" for leaf in leaves)
    return overlay.FOG_ONLY, {}, "Treated" if is_ours else "A light or mirror: fog only"


def _plain_pane(reader: Reader, leaves: list[Leaf], wish: Wish) -> Node | None:
    """Our node for a slab that looks the same transparent as refracting. In Cycles none does."""
    material: Any = reader.owner
    refracts = material.use_raytrace_refraction and material.surface_render_method == "DITHERED"
    color = shader_kinds.plain_pane_color(leaves, reader.walker)
    if not refracts or color is None or wish.is_shell or "CYCLES" in wish.engines:
        return None
    node = reader.wiring.node(_PANE, "ShaderNodeGroup", node_tree=clear_pane.get())
    reader.wiring.feed(node.inputs["Color"], color)
    return node


def _mirrored(reader: Reader, engine: str, leaves: list[Leaf], clear: Source) -> Node | None:
    """Our node for one plain shader that nothing but Is Camera Ray switches on."""
    leaf = leaves[0]
    if len(leaves) > 1 or leaf.groups or leaf.switches != {"Is Camera Ray"} or leaf.socket.type != "SHADER":
        return None
    node = reader.wiring.node(f"{engine} Mirrored", "ShaderNodeGroup", node_tree=mirrored_paint.get())
    reader.wiring.feed(node.inputs["Paint"], leaf.socket)
    reader.wiring.feed(node.inputs["Clear"], clear)
    return node


def _lay_over(
    reader: Reader, engine: str, output: Node, groups: Groups, wish: Wish
) -> tuple[list[NodeSocket | None], str]:
    """What our output is fed in place of the user's, and what the report says: nothing if it is all clear."""
    wiring, (surface, *others) = reader.wiring, reader.fed_to(output, groups)
    shader = wiring.node("Clear", "ShaderNodeBsdfTransparent").outputs[0] if wish.is_shell else surface
    if not (leaves := reader.walker.leaves(output.inputs[0], groups)):
        return [shader, *others], ""
    kind, inputs, reason = _choose(reader, leaves, wish, reader.has(CLEAR, output.inputs[0], groups))
    is_slab = (
        kind == overlay.GLASS and engine == "EEVEE" and getattr(reader.owner, "thickness_mode", "") == "SLAB"
    )
    if is_slab:
        inputs["Thickness"] = others[2]
    for part in (CLEAR, HOLDOUT, *[GLOW] * (kind in {overlay.LIT, overlay.PAINTED})):
        if reader.has(part, output.inputs[0], groups):
            inputs[part] = reader.measure(part, surface)
    between = None
    if is_slab and inputs.keys().isdisjoint((CLEAR, HOLDOUT)):
        between = _plain_pane(reader, leaves, wish)
    elif kind == overlay.PAINTED and CLEAR in inputs and HOLDOUT not in inputs and not wish.is_shell:
        between = _mirrored(reader, engine, leaves, inputs[CLEAR])
    if between:
        inputs[CLEAR] = between.outputs["Clear"]
    holes = overlay.HELD_OUT if HOLDOUT in inputs else overlay.CUT_OUT if CLEAR in inputs else overlay.OPAQUE
    group = overlay.OVERLAYS[kind, holes].get()
    node = wiring.node(f"{engine} Overlay", "ShaderNodeGroup", node_tree=group)
    outputs.take_shader(wiring, node, shader, between)
    declared = {item.identifier: item for item in group.interface.items_tree}
    for socket in node.inputs[1:]:
        source = inputs.get(socket.name)
        wiring.feed(socket, value_of(declared[socket.identifier]) if source is None else source)
    if is_slab:
        others[2] = node.outputs["Thickness"]
    return [node.outputs["Shader"], *others], reason


def treat(material: Material, wish: Wish, copies: GroupCopies) -> Result:
    """Brings our nodes in a material up to date with the user's."""
    if not compat.uses_nodes(material) and material.node_tree and not _plain_inputs(material):
        return Result(False, "Its nodes are switched off")
    if not compat.uses_nodes(material) or (_NODES_WERE_OFF in material and _is_still_plain(material)):
        _follow_plain_values(material)
    outputs.adopt_users_links(wiring := Wiring(tree := material.node_tree))
    # The user's outputs are about to be aimed at all engines, so each engine needs one of ours.
    if any(outputs.target_of(output) != "ALL" for output in outputs.users_outputs(tree)):
        wish = wish._replace(engines=outputs.ENGINES)
    walker = Walker()
    reader, laid = Reader(wiring, material, walker, copies), {}
    drawn = {engine: walker.output(tree, engine) for engine in wish.engines}
    output, groups = drawn["EEVEE"]
    read = (
        (node for socket in output.inputs if socket.is_linked for node in walker.upstream(socket, groups))
        if output
        else ()
    )
    short_of, has_room = limits.shortage(material, read)
    if not has_room:
        restore(material)
        return Result(False, f"It reads too many {short_of} for EEVEE to add the weather")
    wish = wish._replace(use="FOG") if short_of else wish
    for engine, (output, groups) in drawn.items():
        if output and (output, groups) not in laid:
            laid[output, groups] = _lay_over(reader, engine, output, groups, wish)
    if not (reason := next((reason for _, reason in laid.values() if reason), "")):
        restore(material)
        return Result(False, "It has no opaque surface")
    reason += f", as it reads too many {short_of} for EEVEE to add more" * bool(short_of)
    # Moving its vertices would also move them by a height that is meant only as bumps.
    is_bumped = borrowed.original(material, "displacement_method") == "BUMP" and any(
        fed[2] for fed, _ in laid.values()
    )
    bends = wish.bends and not (is_bumped or wish.is_shell)
    reason += ". It cannot bend while its Displacement is Bump Only" * (wish.bends and is_bumped)
    for engine, pair in drawn.items():
        if pair in laid:
            surface, volume, displacement, *rest = laid[pair][0]
            if wish.is_shell:
                volume, displacement = None, displacement if wish.is_displaced else None
                displacement = (
                    _moved(wiring, "Toward the Eye", toward_eye, displacement)
                    if engine == "EEVEE"
                    else displacement
                )
            if bends:
                displacement = _moved(wiring, f"{engine} Bend", bend, displacement)
            outputs.end_in(wiring, engine, "ShaderNodeOutputMaterial", [surface, volume, displacement, *rest])
    wiring.finish()
    outputs.give_way(tree, has_ours=True)
    must_mute = any(map(compat.prefers_inner_outputs, wish.engines))
    outputs.mute_only(tree, {groups[0] for _, groups in walker.inner_outputs(tree) if must_mute})
    # Fog is an emission, and Cycles would take every foggy surface for a lamp.
    output, groups = drawn.get("CYCLES", (None, ()))
    is_dark = output and not any(map(shader_kinds.glows, walker.leaves(output.inputs[0], groups)))
    wanted: dict[str, object] = {"cycles.emission_sampling": "NONE"} if is_dark else {}
    borrowed.set_to(material, wanted | ({"displacement_method": "DISPLACEMENT"} if bends else {}))
    return Result(True, reason, frozenset(reader.animated), _PANE in map(key_of, tree.nodes))


def _moved(wiring: Wiring, key: str, group: Group, displacement: NodeSocket | None) -> NodeSocket:
    node = wiring.node(key, "ShaderNodeGroup", node_tree=group.get())
    wiring.feed(node.inputs[0], displacement)
    return node.outputs[0]


def restore(material: Material) -> None:
    if material.node_tree:
        outputs.remove_ours(material.node_tree)
    borrowed.set_to(material, {})
    if _NODES_WERE_OFF in material:
        if _is_still_plain(material):
            compat.set_uses_nodes(material, False)
        del material[_NODES_WERE_OFF]
