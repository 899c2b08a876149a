"""An object for the cloud of each storm, front or area that can be in sight at once."""

from collections.abc import Container, Iterator
from functools import partial
from itertools import product
from typing import Any

from bpy.types import Material, Node, Object, Scene, World

from ...blender import ownership
from ...blender.animation import drive, drive_from_uniform
from ...core import uniforms as u
from ...nodes.builder import switches
from ...nodes.builder.meshes import mesh_with
from ...nodes.builder.sockets import Socket
from ...nodes.builder.trees import ShaderTree
from ...nodes.sky.land import is_land
from ...nodes.sky.storm_cloud import OWN, storm_cards, storm_cloud_material
from ..materials import group_copies
from . import objects
from .followers import Follower
from .scene_light import land_picture, overhead_blue

ROLE = storm_cloud_material.name


def _mapping_of(picture: Node) -> Any:
    return next(
        (link.from_node for link in picture.inputs[0].links if link.from_node.type == "MAPPING"), None
    )


def _behind_land(world: World, picture: Any) -> Material:
    """A copy of the cloud's material that leaves the trees and buildings of an HDRI in front."""
    ownership.untag(copy := storm_cloud_material.get().copy())
    group_copies.mark(copy, ROLE)
    copy.name, tree = f".{ROLE}", ShaderTree(copy.node_tree)
    switches.leave_on(tree.raw)
    place = ray = -tree.geometry("Incoming")
    if theirs := _mapping_of(picture):
        place = (ours := tree.node("ShaderNodeMapping", ray, vector_type=theirs.vector_type))[0]
        for name, index in product(("Location", "Rotation", "Scale"), range(3)):
            if theirs.inputs.get(name):
                path = f"node_tree.{theirs.inputs[name].path_from_id('default_value')}[{index}]"
                drive(ours.raw.inputs[name], "default_value", index, world, path)
    seen = tree.node("ShaderNodeTexEnvironment", place, image=picture.image, projection=picture.projection)
    land = is_land(seen[0], overhead_blue(picture.image), ray.z)
    surface = next(node for node in tree.raw.nodes if node.type == "OUTPUT_MATERIAL").inputs[0]
    cloud = Socket(tree, surface.links[0].from_socket)
    # From the air, a cloud is in front of the picture's ground.
    tree.feed(surface, tree.mix_shaders(land * (ray.z > 0.0), cloud, tree.transparent(1.0)))
    return copy


def _cloud(scene: Scene, slot: u.PlaceSlot, picture: Node | None) -> Object:
    obj = objects.drawn(ROLE, mesh_with(ROLE, *storm_cards()))
    obj.data.materials.append(_behind_land(scene.world, picture) if picture else storm_cloud_material.get())
    obj.hide_probe_plane = False
    rig = scene.genshin_weather.rig
    for own, source in {own.block: source.block for own, source in zip(OWN, slot, strict=True)}.items():
        obj[own] = [0.0] * 4
        drive_from_uniform(obj, f'["{own}"]', rig, u.Uniform(source, 0, 4))
    # See-through objects are drawn from far to near by their origins.
    drive_from_uniform(obj, "location", rig, slot.centre)
    return obj


def wanted(scene: Scene, shown: Container[u.Uniform]) -> Iterator[Follower]:
    slots = {index: slot for index, slot in enumerate(u.PLACE_SLOTS) if slot.cloud in shown}
    picture, seen = land_picture(scene, "EEVEE") if slots else None, None
    if picture:
        mapping = _mapping_of(picture)
        image = picture.image.name_full, overhead_blue(picture.image), picture.projection
        seen = scene.world.name_full, image, mapping and (mapping.name, mapping.vector_type)
    for index, slot in slots.items():
        yield Follower(ROLE, slot.cloud, (index, seen), partial(_cloud, scene, slot, picture))
