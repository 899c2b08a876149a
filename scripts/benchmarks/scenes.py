"""The scenes that are measured."""

from typing import Any

import bpy
import numpy as np

import genshin_weather as gw
from genshin_weather.blender import compat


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


SCENES = {"Small": small_scene, "Large": large_scene}
