"""Splices the sky into the scene's world."""

from typing import Any

import bpy

from ..nodes import compat, owned
from ..nodes.sky import sky
from ..nodes.sockets import find_socket
from . import splice
from .materials import is_editable
from .walker import Walker, surface_inputs

_STAND_IN = "Weather World"


def has_own_sky(world: Any) -> bool:
    """Whether a world shows more than one flat colour."""
    if world is None or not compat.uses_nodes(world):
        return False
    walker = Walker()
    nodes = (node for socket in surface_inputs(world.node_tree) for node in walker.upstream(socket, ()))
    return any(node.type.startswith("TEX_") for node in nodes)


def _stand_in(world: Any) -> Any:
    """A world to edit in place of one that is missing, linked or has no nodes."""
    if world and compat.uses_nodes(world):
        return owned.tag(world.copy(), _STAND_IN)
    made = owned.tag(bpy.data.worlds.new(_STAND_IN), _STAND_IN)
    for node in compat.node_tree_of(made).nodes:
        if node.type == "BACKGROUND":
            find_socket(node.inputs, "Color").default_value = (*world.color, 1) if world else (0, 0, 0, 1)
    return made


def ensure(scene: Any) -> None:
    world = scene.world
    if world is None or not (is_editable(world) and compat.uses_nodes(world)):
        scene.genshin_weather.own_world, scene.world = world, _stand_in(world)
    tree = scene.world.node_tree
    if not surface_inputs(tree):
        tree.nodes.new("ShaderNodeOutputWorld")
    for socket in surface_inputs(tree):
        if not any(splice.is_spliced(node) for node in Walker().upstream(socket, ())):
            splice.before(splice.add(sky, socket.node, -0.5), "Shader", socket)


def restore(scene: Any, others: list[Any]) -> None:
    """Restores every world but those that the `others` show."""
    if owned.role_of(scene.world):
        scene.world = scene.genshin_weather.own_world
    needed = {other.world for other in others}
    for world in [each for each in bpy.data.worlds if each not in needed and is_editable(each)]:
        if owned.role_of(world) and not world.users:
            bpy.data.worlds.remove(world)
        elif world.node_tree:
            splice.remove_all(world.node_tree)
