"""Leaves parts of shaders uncompiled while no scene of the file needs them.

Shaders have no branches, but Blender compiles only one side of a Mix node whose factor is set to 0 or 1.
Turning a switch compiles the shaders that it is in again.
"""

from collections.abc import Container, Sequence
from typing import Any

import bpy
from bpy.types import Material, NodeLink, NodeTree

from ...blender.node_trees import reaching_output
from ...core.uniforms import BANK_SLOTS, PLACE_SLOTS, SHELTER_BLOCKS
from .sockets import Socket, Value, find_socket
from .trees import Tree

# All of the weather; a sky in place of the user's; the physical sky's table; and clouds.
AWAKE, OUR_SKY, PHYSICAL, CLOUDS = "awake", "our_sky", "physical", "clouds"
# Water on surfaces; snow on them; and sheets of what falls in the air.
WET, SNOWY, SHEETS = "wet", "snowy", "sheets"
# Sun shafts and the rainbow; a sandstorm's wall; and a storm's spiral.
SUNLIT_AIR, DUST_WALL, VORTEX = "sunlit_air", "dust_wall", "vortex"
# The moon and the stars.
HEAVENS = "heavens"
# Dimming in place of a sun that cannot be dimmed; areas that always snow; and each moving shelter.
LINKED_SUN, LASTING_SNOW = "linked_sun", "lasting_snow"
SLOTS = tuple(f"shelter_{slot}" for slot in range(len(SHELTER_BLOCKS)))
# Each storm, front or area that is seen from outside, and each fog bank.
PLACES = tuple(f"place_{slot}" for slot in range(len(PLACE_SLOTS)))
BANKS = tuple(f"bank_{slot}" for slot in range(len(BANK_SLOTS)))
# Some place comes as near as the land that is drawn.
PLACES_ON_LAND = "places_on_land"
# The weather loops; and some strike has a colour of its own.
LOOP, TINTED_BOLT = "loop", "tinted_bolt"
# Lamplight on drops; the camera's room, and one that rides with it; patterns on what moves; wet characters;
# drops on glass; the first drops; and a mirroring film on toon materials.
LAMPS, ROOM, CABIN, MOVING, BEADS, GLASS, SPOTS, MIRROR = CLOSE = (
    "lamps",
    "room",
    "cabin",
    "moving",
    "beads",
    "glass",
    "spots",
    "mirror",
)
# The sun's path on open water.
GLITTER = "glitter"
# Some scene renders in Cycles, which has no Shader to RGB.
CYCLES = "cycles"
# Depth of field needs what is near to write depth, and EEVEE's refraction shows nothing that does not.
NEAR_DEPTH, ALL_DEPTH = "near_depth", "all_depth"
# A plain pane is drawn as transparent, so that what writes no depth shows through it.
CLEAR_PANES = "clear_panes"
ALL = frozenset(
    (
        AWAKE,
        OUR_SKY,
        PHYSICAL,
        CLOUDS,
        WET,
        SNOWY,
        SHEETS,
        SUNLIT_AIR,
        DUST_WALL,
        VORTEX,
        HEAVENS,
        LINKED_SUN,
        LASTING_SNOW,
        *SLOTS,
        *PLACES,
        PLACES_ON_LAND,
        LOOP,
        TINTED_BOLT,
        *BANKS,
        *CLOSE,
        GLITTER,
        CYCLES,
        NEAR_DEPTH,
        ALL_DEPTH,
        CLEAR_PANES,
    )
)
# On a material: the switch that has it write depth.
WRITES_DEPTH = "genshin_weather_writes_depth"
# On a group: by the name of each of its Mix nodes that is one, the switch.
_SWITCHES = "genshin_weather_switches"
_MUTED = "genshin_weather_muted"


def switched(tree: Tree, switch: str, off: Value, on: Value, is_on: bool = True) -> Socket:
    is_shader = isinstance(on, Socket) and on.raw.type == "SHADER"
    mixed = (
        tree.node("ShaderNodeMixShader", float(is_on), off, on)[0]
        if is_shader
        else tree.mix(float(is_on), off, on)
    )
    tree.raw[_SWITCHES] = {**tree.raw.get(_SWITCHES, {}), mixed.raw.node.name: switch}
    return mixed


def forget(group: NodeTree) -> None:
    group.pop(_SWITCHES, None)
    group.pop(_MUTED, None)


def leave_on(group: NodeTree) -> None:
    """For a copy, whose switches nothing turns."""
    for name in group.get(_SWITCHES, ()):
        group.nodes[name].inputs[0].default_value = 1.0
    forget(group)


def muted_in(group: NodeTree) -> set[str]:
    """The names of the nodes that a switch has muted, and not the user."""
    return set(group.get(_MUTED, ()))


def _in_use(group: NodeTree) -> set[Any]:
    """The nodes that reach an output other than through the idle side of a switch."""

    def is_idle(link: NodeLink) -> bool:
        node = link.to_node
        is_switch = node.name in group[_SWITCHES] and not node.inputs[0].is_linked
        return is_switch and link.to_socket == find_socket(node.inputs, 2 - int(node.inputs[0].default_value))

    ends = "OUTPUT_MATERIAL" if group.is_embedded_data else "GROUP_OUTPUT"
    return reaching_output(group, (link for link in group.links if not is_idle(link)), ends)


def mute_idle_groups(group: NodeTree) -> None:
    """For each material, EEVEE unpacks every group that is not muted before it drops the idle nodes."""
    if _SWITCHES not in group:
        return
    in_use, were_muted, muted = _in_use(group), muted_in(group), {}
    for node in group.nodes:
        if node.type == "GROUP" and (node.name in were_muted or not node.mute):
            if node.mute != (is_idle := node not in in_use):
                node.mute = is_idle
            if is_idle:
                muted[node.name] = True
    group[_MUTED] = muted


def turn(on: Container[str], materials: Sequence[Material]) -> None:
    """In every group, and in these of the add-on's materials."""
    for material in materials:
        method: Any = "DITHERED" if material.get(WRITES_DEPTH) in on else "BLENDED"
        if WRITES_DEPTH in material and material.surface_render_method != method:
            material.surface_render_method = method
    for group in (*bpy.data.node_groups, *(material.node_tree for material in materials)):
        if _SWITCHES in group and not group.library:
            has_changed = _MUTED not in group
            for name, switch in group[_SWITCHES].items():
                if (node := group.nodes.get(name)) and node.inputs[0].default_value != (switch in on):
                    node.inputs[0].default_value, has_changed = switch in on, True
            if has_changed:
                mute_idle_groups(group)
