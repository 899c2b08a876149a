"""Splices the sky into the scene's world."""

from typing import Any

import bpy

from ...blender import borrowed, compat, ownership
from ...nodes.builder.sockets import find_socket
from ...nodes.sky.sky import SKIES
from ..sync import preview
from . import splice
from .treatment import is_editable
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
        return ownership.tag(world.copy(), _STAND_IN)
    made = ownership.tag(bpy.data.worlds.new(_STAND_IN), _STAND_IN)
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
    borrowed.set_to(scene.world, _sampling_for(scene))


def _sampling_for(scene: Any) -> dict[str, Any]:
    """An engine samples the whole sky for its light on every frame. Ours is slow, and has no fine detail."""
    is_ours, world = scene.genshin_weather.sky != "SCENE", scene.world
    wanted: dict[str, Any] = {"probe_resolution": "512"} if is_ours and world.users == 1 else {}
    if scene.render.engine == "CYCLES":
        wanted |= {"cycles.sampling_method": "MANUAL", "cycles.sample_map_resolution": 64 if is_ours else 512}
    return wanted


def show_sky(scene: Any) -> None:
    """Splices in the sky that draws clouds as the scene asks."""
    settings, world = scene.genshin_weather, scene.world
    if world is None or not is_editable(world) or not compat.uses_nodes(world):
        return
    group = SKIES[settings.viewport_clouds if preview.is_on() else settings.render_clouds]
    splice.remove_bypassed(world.node_tree)
    for socket in surface_inputs(world.node_tree):
        spliced = [node for node in Walker().upstream(socket, ()) if splice.is_spliced(node)]
        if not spliced:
            splice.before(splice.add(group, socket.node, -0.5), "Shader", socket)
        for node in spliced:
            if splice.role_of(node) != group.name:
                node.node_tree = group.get()


def restore(scene: Any, others: list[Any]) -> None:
    """Restores every world but those that the `others` show."""
    if ownership.role_of(scene.world):
        scene.world = scene.genshin_weather.own_world
    needed = {other.world for other in others}
    for world in [each for each in bpy.data.worlds if each not in needed and is_editable(each)]:
        if ownership.role_of(world) and not world.users:
            bpy.data.worlds.remove(world)
        elif world.node_tree:
            splice.remove_all(world.node_tree)
            borrowed.set_to(world, {})


def unsplice_all() -> None:
    for world in bpy.data.worlds:
        if world.node_tree and is_editable(world):
            splice.remove_all(world.node_tree)
