"""An object for the cloud of each storm, front or area that can be in sight at once."""

from collections.abc import Container, Iterator
from functools import partial

from bpy.types import Object, Scene

from ...blender.animation import drive_from_uniform
from ...core import uniforms as u
from ...nodes.builder.meshes import mesh_with
from ...nodes.sky.storm_cloud import OWN, storm_cards, storm_cloud_material
from . import objects
from .followers import Follower

ROLE = storm_cloud_material.name


def _cloud(scene: Scene, slot: u.PlaceSlot) -> Object:
    (obj := objects.drawn(ROLE, mesh_with(ROLE, *storm_cards()))).data.materials.append(
        storm_cloud_material.get()
    )
    rig = scene.genshin_weather.rig
    for own, source in {own.block: source.block for own, source in zip(OWN, slot, strict=True)}.items():
        obj[own] = [0.0] * 4
        drive_from_uniform(obj, f'["{own}"]', rig, u.Uniform(source, 0, 4))
    # See-through objects are drawn from far to near by their origins.
    drive_from_uniform(obj, "location", rig, slot.centre)
    return obj


def wanted(scene: Scene, shown: Container[u.Uniform]) -> Iterator[Follower]:
    for index, slot in enumerate(u.PLACE_SLOTS):
        if slot.cloud in shown:
            yield Follower(ROLE, slot.cloud, index, partial(_cloud, scene, slot))
