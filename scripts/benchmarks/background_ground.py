"""Mapping the ground, against a raycast."""

from typing import Any

import bpy

import genshin_weather as gw
from benchmarks.measure import milliseconds, table
from benchmarks.scenes import grid_mesh, link, small_scene
from genshin_weather.core.heightmap.ground import PAGE_SIZE
from genshin_weather.nodes.builder.trees import Tree
from genshin_weather.scene.sync import updates


def raycast(scene: Any, target: Any) -> float:
    tree = Tree(bpy.data.node_groups.new("Raycast", "GeometryNodeTree"))
    grid = tree.node("GeometryNodeMeshGrid", 380.0, 380.0, PAGE_SIZE, PAGE_SIZE)[0]
    above = tree.node("GeometryNodeInputPosition")[0] + (0.0, 0.0, 50.0)
    hit = tree.node(
        "GeometryNodeRaycast",
        tree.node("GeometryNodeObjectInfo", target)["Geometry"],
        inputs={"Source Position": above},
    )
    tree.output(
        "Geometry",
        tree.node("GeometryNodeSetPosition", grid, inputs={"Position": hit["Hit Position"]})[0],
        "",
    )
    link(scene, "Rays", bpy.data.meshes.new("Rays")).modifiers.new("Rays", "NODES").node_group = tree.raw
    return milliseconds(scene.view_layers[0].update)


def ground() -> list[tuple[str, float]]:
    terrain = link(scene := small_scene(), "Terrain", grid_mesh(708, 380, 2))
    gw.add_weather(scene, "rain")
    ours = milliseconds(lambda: updates.rebuild(scene))
    gw.remove_weather(scene)
    scene.view_layers[0].update()
    return [
        ("A million triangles, read, drawn and packed", ours),
        ("Geometry-nodes raycast of as many points", raycast(scene, terrain)),
    ]


table("The ground map", ("Work", "ms"), ground())
