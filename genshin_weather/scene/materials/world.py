"""Lays the sky over the scene's world, in nodes beside the user's."""

from typing import Any

import bpy
from bpy.types import NodeSocket, Scene, World

from ...blender import borrowed, compat, ownership
from ...blender.checksums import Checksums
from ...blender.ownership import is_editable
from ...core.model.options import cloud_kind
from ...nodes.builder.sockets import find_socket
from ...nodes.sky.land import land_in_picture
from ...nodes.sky.sky import SKIES
from ..rig import scene_light
from ..sync import preview
from . import outputs
from .wiring import Wiring, key_of

_STAND_IN = "Weather World"
# On a stand-in: the checksums of the world that it was made from, and of itself before our nodes came.
_MADE_FROM, _UNEDITED = "genshin_weather_made_from", "genshin_weather_unedited"


def _has_own_sky(world: World | None) -> bool:
    """Whether a world shows more than one flat colour."""
    return any(node.type.startswith("TEX_") for node in scene_light.picture_of(world)[1])


def guess_sky(scene: Scene) -> None:
    """Until the user picks a sky, it is their own if the world has textures."""
    settings = scene.genshin_weather
    if settings.sky_is_guessed and settings.sky != (
        guess := "SCENE" if _has_own_sky(scene.world) else "PAINTED"
    ):
        settings.sky = guess
        settings.sky_is_guessed = True


def _checksum(world: World | None) -> str:
    if world and compat.uses_nodes(world):
        return f"{Checksums(ignored=key_of)[world.node_tree]:x}"
    return repr(world and world.color[:])


def _stand_in(world: World | None) -> World:
    """A world to edit in place of one that is missing, linked or has no nodes."""
    if world and compat.uses_nodes(world):
        made = world.copy()
        made.make_local(clear_liboverride=True)
    else:
        made = bpy.data.worlds.new(_STAND_IN)
        for node in compat.node_tree_of(made).nodes:
            if node.type == "BACKGROUND":
                find_socket(node.inputs, "Color").default_value = (*world.color, 1) if world else (0, 0, 0, 1)
    made[_MADE_FROM], made[_UNEDITED] = _checksum(world), _checksum(made)
    return ownership.tag(made, _STAND_IN)


def _release_if_edited(world: World) -> None:
    """A stand-in that the user has put work into is theirs."""
    if world.get(_UNEDITED) != _checksum(world) or world.use_fake_user:
        ownership.untag(world)
        for name in (_MADE_FROM, _UNEDITED):
            world.pop(name, None)


def adopt_stand_in(scene: Scene) -> None:
    """Gives one that has no checksums those of a new one, so that any difference counts as the user's."""
    if ownership.role_of(world := scene.world) and _UNEDITED not in world:
        plain = _stand_in(scene.genshin_weather.own_world)
        world[_MADE_FROM], world[_UNEDITED] = plain[_MADE_FROM], plain[_UNEDITED]
        bpy.data.worlds.remove(plain)


def ensure(scene: Scene) -> None:
    settings = scene.genshin_weather
    if ownership.role_of(stand_in := scene.world):
        _release_if_edited(stand_in)
        if ownership.role_of(stand_in) and stand_in[_MADE_FROM] != _checksum(settings.own_world):
            scene.world = settings.own_world
            if not stand_in.users:
                bpy.data.worlds.remove(stand_in)
    if (world := scene.world) is None or not (is_editable(world) and compat.uses_nodes(world)):
        settings.own_world, scene.world = world, _stand_in(world)
    guess_sky(scene)
    borrowed.set_to(scene.world, _sampling_for(scene))


def _sampling_for(scene: Scene) -> dict[str, Any]:
    """An engine samples the whole sky for its light on every frame. Ours is slow, and has no fine detail."""
    is_ours, world = scene.genshin_weather.sky != "SCENE", scene.world
    wanted: dict[str, Any] = {"probe_resolution": "512"} if is_ours and world.users == 1 else {}
    if scene.render.engine == "CYCLES":
        wanted |= {"cycles.sampling_method": "MANUAL", "cycles.sample_map_resolution": 64 if is_ours else 512}
    return wanted


def _land(wiring: Wiring, scene: Scene, engine: str) -> NodeSocket | None:
    """Where the world's HDRI shows trees and buildings."""
    if (picture := scene_light.land_picture(scene, engine)) is None:
        return None
    node = wiring.node(f"{engine} Land", "ShaderNodeGroup", node_tree=land_in_picture.get())
    wiring.feed(node.inputs["Color"], picture.outputs[0])
    wiring.feed(node.inputs["Overhead"], scene_light.overhead_blue(picture.image))
    return node.outputs[0]


def show_sky(scene: Scene) -> None:
    """Wires in the sky that draws clouds as the scene asks."""
    settings, world = scene.genshin_weather, scene.world
    if world is None or not is_editable(world) or not compat.uses_nodes(world):
        return
    group = SKIES[
        cloud_kind(settings.sky, settings.viewport_clouds, settings.render_clouds, preview.is_on())
    ].get()
    outputs.adopt_users_links(wiring := Wiring(world.node_tree))
    skies: dict[Any, Any] = {}
    for engine in outputs.ENGINES:
        theirs = outputs.users_output(world.node_tree, engine)
        surface, volume = map(wiring.source, theirs.inputs[:2]) if theirs else (None, None)
        if surface not in skies:
            skies[surface] = wiring.node(f"{engine} Sky", "ShaderNodeGroup", node_tree=group)
            outputs.take_shader(wiring, skies[surface], surface)
            wiring.feed(skies[surface].inputs["Land"], _land(wiring, scene, engine) or 0.0)
        outputs.end_in(wiring, engine, "ShaderNodeOutputWorld", [skies[surface].outputs[0], volume])
    wiring.finish()
    outputs.give_way(world.node_tree, has_ours=True)


def give_back(scene: Scene) -> None:
    if ownership.role_of(scene.world):
        _release_if_edited(scene.world)
    if ownership.role_of(scene.world):
        scene.world = scene.genshin_weather.own_world
    scene.genshin_weather.own_world = None


def restore_all_but(needed: set[World]) -> None:
    for world in [world for world in bpy.data.worlds if world not in needed and is_editable(world)]:
        if ownership.role_of(world):
            _release_if_edited(world)
        if ownership.role_of(world) and not world.users:
            bpy.data.worlds.remove(world)
        elif world.node_tree:
            outputs.remove_ours(world.node_tree)
            borrowed.set_to(world, {})
