"""The node groups that are offered to users, in the Add menu and as an asset library."""

from typing import Any

from bpy.types import NodeTree

from ..core.model.settings import plain
from .builder.groups import Group
from .builder.sockets import find_socket
from .common.state import state_inputs_of, weather_state
from .surface.flash import flash
from .surface.glint import glint
from .surface.puddles import puddles
from .surface.rain_rings import rain_rings
from .surface.shelter import shelter
from .surface.snow_cover import snow_cover
from .surface.toon import toon_surface
from .surface.wet_darkening import wet_darkening
from .surface.wind_sway import wind_sway
from .toolkit_geometry import bolt_geometry, precipitation_geometry, splash_geometry

TOOLKIT = (
    *(weather_state, wet_darkening, glint, flash, rain_rings, puddles, snow_cover, shelter, wind_sway),
    *(toon_surface, precipitation_geometry, splash_geometry, bolt_geometry),
)


def file_stem(group: Group) -> str:
    return plain(group.name.removeprefix("Weather "))


def add_following(tree: NodeTree, group: Group) -> list[Any]:
    """Adds a group's node, with a Weather State node linked to each input that the weather can feed."""
    node = tree.nodes.new(tree.bl_idname.replace("Tree", "Group"))
    node.node_tree, node.width = group.get(), 190
    fed = state_inputs_of(node.node_tree) if group.kind == "ShaderNodeTree" and group != weather_state else []
    if not fed:
        return [node]
    [state] = add_following(tree, weather_state)
    state.location.x = -240
    for name in fed:
        find_socket(state.inputs, name).default_value = find_socket(node.inputs, name).default_value
        tree.links.new(find_socket(state.outputs, name), find_socket(node.inputs, name))
    for socket in (*state.inputs, *state.outputs):
        socket.hide = socket.name not in fed
    return [node, state]
