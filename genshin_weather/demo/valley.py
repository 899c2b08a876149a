"""Puts the demo valley together as a scene of its own."""

from collections.abc import Iterator
from typing import Any

import bpy
import numpy as np

from ..nodes.compat import EEVEE
from . import materials
from .cameras import pavilion_camera, valley_camera
from .great_tree import great_tree
from .lake import lake
from .meadow import flowers, grass
from .mesh import join, mesh_object
from .pavilion import LANTERN, lantern, pavilion
from .ridges import RIDGES, ridge_mesh
from .rocks import boulders, crags
from .terrain import Terrain
from .woods import bushes, woods

NO_SHELTER = "genshin_weather_no_shelter"


def build_valley(seed: int = 1) -> Any:
    """A new scene holding the valley. It has no sun and no world: the weather brings both."""
    scene = bpy.data.scenes.new("Demo Valley")
    _set_up_render(scene)
    terrain = Terrain(_random(seed, "terrain"))
    scene.camera = valley_camera(terrain, scene.frame_start, scene.frame_end)
    for obj in (scene.camera, pavilion_camera(), *_scenery(terrain, seed), _lantern_light()):
        scene.collection.objects.link(obj)
    return scene


def _random(seed: int, part: str) -> np.random.Generator:
    """Each part draws from its own stream, so that changing one leaves the others as they were."""
    return np.random.default_rng(list(f"{part} {seed}".encode()))


def _set_up_render(scene: Any) -> None:
    scene.render.engine = EEVEE
    scene.render.resolution_x, scene.render.resolution_y = 1280, 720
    scene.render.resolution_percentage = 100
    scene.render.fps = 24
    scene.frame_start, scene.frame_end = 1, 120
    scene.unit_settings.system = "METRIC"
    scene.view_settings.view_transform = "Standard"
    scene.eevee.use_raytracing = False
    scene.eevee.taa_render_samples = 16


def _scenery(terrain: Terrain, seed: int) -> Iterator[Any]:
    land, timber, plants = materials.land(), materials.timber(), materials.plants()
    ground = terrain.mesh()
    ridges = [ridge_mesh(ridge, terrain.noise) for ridge in RIDGES]
    cliffs = crags(terrain, _random(seed, "crags"))
    wood, leaves = great_tree(terrain, _random(seed, "great_tree"))
    yield mesh_object("Ground", ground, land)
    yield mesh_object("Lake", lake(ground), materials.water())
    yield mesh_object("Ridges", join(ridges), land)
    yield mesh_object("Crags", cliffs, land)
    yield mesh_object("Boulders", boulders(terrain, _random(seed, "boulders")), land)
    yield mesh_object("Great Tree", wood, timber)
    yield mesh_object("Great Tree Leaves", leaves, plants)
    yield mesh_object("Bushes", bushes(terrain, _random(seed, "bushes")), plants)
    yield mesh_object("Woods", woods(terrain, _random(seed, "woods"), ground, cliffs, ridges), plants)
    yield mesh_object("Pavilion", pavilion(_random(seed, "pavilion")), timber)

    for name, grow in (("Grass", grass), ("Flowers", flowers)):
        obj = mesh_object(name, grow(terrain, _random(seed, name)), plants)
        obj[NO_SHELTER] = True
        # Shadows between blades would speckle a meadow that should read as one surface.
        obj.visible_shadow = False
        yield obj

    paper, fittings = lantern()
    for name, mesh, material in (("Lantern", paper, materials.paper()), ("Lantern Frame", fittings, timber)):
        obj = mesh_object(name, mesh, material)
        # The lamp is inside.
        obj.visible_shadow = False
        yield obj


def _lantern_light() -> Any:
    light = bpy.data.lights.new("Lantern Light", "POINT")
    light.color = (1.0, 0.55, 0.22)
    light.energy = 150.0
    light.shadow_soft_size = 0.2
    light.use_custom_distance = True
    light.cutoff_distance = 12.0
    obj = bpy.data.objects.new(light.name, light)
    obj.location = LANTERN
    return obj
