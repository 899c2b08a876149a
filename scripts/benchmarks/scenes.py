"""The scenes that are measured."""

from typing import Any

import bpy
import numpy as np

import genshin_weather as gw
from genshin_weather.blender import compat
from genshin_weather.nodes.builder.trees import Tree


def link(scene: Any, name: str, data: Any) -> Any:
    obj = bpy.data.objects.new(name, data)
    scene.collection.objects.link(obj)
    return obj


def grid_mesh(side: int, size: float, relief: float = 0.0) -> Any:
    """`side` by `side` quads of rolling ground."""
    x, y = np.meshgrid(*[np.linspace(-size / 2, size / 2, side + 1)] * 2)
    z = relief * np.sin(x * 25 / size) * np.cos(y * 19 / size)
    first = (np.arange(side)[:, None] * (side + 1) + np.arange(side)).ravel()
    mesh = bpy.data.meshes.new("Grid")
    mesh.from_pydata(
        np.stack([x, y, z], -1).reshape(-1, 3).tolist(),
        [],
        (first[:, None] + [0, 1, side + 2, side + 1]).tolist(),
    )
    return mesh


def material(index: int) -> Any:
    made = bpy.data.materials.new(f"Paint {index}")
    shader = next(node for node in compat.node_tree_of(made).nodes if node.type == "BSDF_PRINCIPLED")
    shader.inputs[0].default_value = (*np.random.default_rng(index).uniform(0.1, 0.7, 3), 1)
    return made


def small_scene() -> Any:
    """The current scene emptied, then given ground, a sun and a moving camera."""
    scene = bpy.context.scene
    gw.remove_weather(scene)
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.meshes, *bpy.data.materials])
    scene.render.engine, scene.frame_start, scene.frame_end = compat.EEVEE, 1, 250
    link(scene, "Ground", grid_mesh(8, 400)).data.materials.append(material(0))
    link(scene, "Sun", bpy.data.lights.new("Sun", "SUN")).rotation_euler = (0.8, 0, 0.6)
    scene.camera = camera = link(scene, "Camera", bpy.data.cameras.new("Camera"))
    camera.data.lens, camera.rotation_euler = 35, (np.pi / 2, 0, 0)
    for frame, x in ((1, 0), (250, 6)):
        camera.location = (x, 0, 3)
        camera.keyframe_insert("location", frame=frame)
    return scene


def large_scene(objects: int = 3000, materials: int = 300) -> Any:
    """The small scene with two million triangles of terrain and thousands of props."""
    scene, random = small_scene(), np.random.default_rng(7)
    paints = [material(index + 1) for index in range(materials)]
    link(scene, "Terrain", grid_mesh(1000, 380, 2)).data.materials.append(paints[0])
    meshes = [grid_mesh(8, 2, 0.5) for _ in paints]
    for mesh, paint in zip(meshes, paints, strict=True):
        mesh.materials.append(paint)
    for index in range(objects):
        prop = link(scene, "Prop", meshes[index % materials])
        prop.location, prop.rotation_euler = (*random.uniform(-150, 150, 2), 3), random.uniform(0, 3, 3)
    return scene


def tiled_scene(objects: int, materials: int) -> Any:
    """The small scene in a new file, with so many tiles, at 240x135 and 2 samples."""
    bpy.ops.wm.read_homefile(use_empty=True)
    scene, meshes = small_scene(), [grid_mesh(1, 1) for _ in range(materials)]
    scene.render.resolution_x, scene.render.resolution_y, scene.eevee.taa_render_samples = 240, 135, 2
    for mesh in meshes:
        mesh.materials.append(material(1))
    for index in range(objects):
        link(scene, "Tile", meshes[index % materials]).location = index % 140 - 70, index // 140 + 3, 1
    scene.view_layers[0].update()
    return scene


def forest_scene() -> Any:
    """The small scene with half a million triangles of terrain, a hut, and 200,000 instanced trees."""
    scene = small_scene()
    link(scene, "Terrain", grid_mesh(500, 800, 2))
    link(scene, "Hut", grid_mesh(4, 5, 0.5)).location = 5, 20, 9
    (crown := link(scene, "Crown", grid_mesh(12, 2, 1))).location.z = -30
    tree = Tree(bpy.data.node_groups.new("Forest", "GeometryNodeTree"))
    places = (tree.node("FunctionNodeRandomValue", data_type="FLOAT_VECTOR")[0] - (0.5, 0.5, -6.0)) * (
        800.0,
        800.0,
        1.0,
    )
    inputs = {
        "Points": tree.node("GeometryNodePoints", 200_000, places)[0],
        "Instance": tree.node("GeometryNodeObjectInfo", crown)["Geometry"],
    }
    tree.output("Geometry", tree.node("GeometryNodeInstanceOnPoints", inputs=inputs)[0], "Trees")
    link(scene, "Trees", bpy.data.meshes.new("Trees")).modifiers.new("Forest", "NODES").node_group = tree.raw
    return scene


SCENES = {"Small": small_scene, "Large": large_scene}
