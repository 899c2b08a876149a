"""Puts the demo valley together as a scene of its own."""

from collections.abc import Iterator
from typing import Any

import bpy
import numpy as np
from bpy.types import Material, Scene

from ..blender.compat import EEVEE
from ..blender.working_space import converted
from ..scene.shelter.guesses import NO_SHELTER
from . import materials
from .cameras import flight_camera, pavilion_camera, valley_camera
from .dunes import dunes
from .great_tree import great_tree
from .island import island
from .lake import lake, lake_bed
from .meadow import flowers, grass
from .mesh import Mesh, join, mesh_object
from .pavilion import LANTERN, lantern, pavilion
from .peak import peak
from .ridges import RIDGES, ridge_mesh
from .rocks import boulders, crags
from .storm_crag import storm_crag
from .terrain import Terrain
from .town import town
from .woods import bushes, woods

# The name of the water's object. A second valley in the same file gets a numbered name.
LAKE = "Lake"


def build_valley(seed: int = 1) -> Scene:
    """A new scene holding the valley. It has no sun and no world: the weather brings both."""
    scene = bpy.data.scenes.new("Demo Valley")
    _set_up_render(scene)
    terrain = Terrain(_random(seed, "terrain"))
    scene.camera = valley_camera(terrain, scene.frame_start, scene.frame_end)
    for obj in (scene.camera, pavilion_camera(), flight_camera(), *_scenery(terrain, seed), _lantern_light()):
        scene.collection.objects.link(obj)
    return scene


def _random(seed: int, part: str) -> np.random.Generator:
    """Each part draws from its own stream, so that changing one leaves the others as they were."""
    return np.random.default_rng(list(f"{part} {seed}".encode()))


def _set_up_render(scene: Scene) -> None:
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
    glow = materials.paper()
    ground = terrain.mesh()
    ridges = [ridge_mesh(ridge, terrain.noise) for ridge in RIDGES]
    cliffs = crags(terrain, _random(seed, "crags"))
    wood, leaves = great_tree(terrain, _random(seed, "great_tree"))
    yield mesh_object("Ground", ground, land)
    water = mesh_object(LAKE, lake(ground), materials.water())
    # The sun reaches the bed.
    water.visible_shadow = False
    yield water
    yield mesh_object("Ridges", join(ridges), land)
    yield mesh_object("Crags", cliffs, land)
    yield mesh_object("Boulders", boulders(terrain, _random(seed, "boulders")), land)
    yield mesh_object("Great Tree", wood, timber)
    yield mesh_object("Great Tree Leaves", leaves, plants)
    yield mesh_object("Bushes", bushes(terrain, _random(seed, "bushes")), plants)
    yield mesh_object("Woods", woods(terrain, _random(seed, "woods"), ground, cliffs, ridges), plants)
    yield mesh_object("Pavilion", pavilion(_random(seed, "pavilion")), timber)

    bed_stones, weed = lake_bed(terrain, _random(seed, "lake_bed"))
    buildings, town_trees = town(_random(seed, "town"))
    slopes, peak_rocks, firs = peak(terrain.noise, _random(seed, "peak"))
    sand, ruins = dunes(terrain.noise, _random(seed, "dunes"))
    shrine, pines = island(terrain, _random(seed, "island"))
    for name, mesh, material in (
        ("Lake Stones", bed_stones, timber),
        ("Lake Weed", weed, plants),
        ("Town", buildings, timber),
        ("Town Trees", town_trees, plants),
        ("Peak", slopes, land),
        ("Peak Rocks", peak_rocks, timber),
        ("Peak Firs", firs, plants),
        ("Dunes", sand, timber),
        ("Desert Ruins", ruins, timber),
        ("Island Shrine", shrine, timber),
        ("Island Trees", pines, plants),
        ("Storm Crag", storm_crag(terrain, _random(seed, "storm_crag")), timber),
    ):
        yield from _with_lamps(name, mesh, material, materials.panes() if name == "Town" else glow)

    for name, grow in (("Grass", grass), ("Flowers", flowers)):
        obj = mesh_object(name, grow(terrain, _random(seed, name)), plants)
        obj[NO_SHELTER] = True
        # Shadows between blades would speckle a meadow that should read as one surface.
        obj.visible_shadow = False
        yield obj

    paper, fittings = lantern()
    for name, mesh, material in (("Lantern", paper, glow), ("Lantern Frame", fittings, timber)):
        obj = mesh_object(name, mesh, material)
        # The lamp is inside.
        obj.visible_shadow = False
        yield obj


def _with_lamps(name: str, mesh: Mesh, material: Material, glow: Any) -> Iterator[Any]:
    """The mesh's object, and another for its glowing triangles if it has any."""
    if "glow" in mesh.layers:
        lit = mesh.layers["glow"][mesh.triangles[:, 0], 0] > 0.0
        yield mesh_object(f"{name} Lights", mesh.only(lit), glow)
        mesh = mesh.only(~lit)
    yield mesh_object(name, mesh, material)


def _lantern_light() -> Any:
    light = bpy.data.lights.new("Lantern Light", "POINT")
    light.color = converted((1.0, 0.55, 0.22))
    light.energy = 150.0
    light.shadow_soft_size = 0.2
    light.use_custom_distance = True
    light.cutoff_distance = 12.0
    obj = bpy.data.objects.new(light.name, light)
    obj.location = LANTERN
    return obj
