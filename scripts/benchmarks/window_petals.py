"""What 5,000 petals add to a real viewport frame, as a layer and as geometry-node instances."""

from typing import Any

import bpy

import genshin_weather as gw
from benchmarks.measure import table
from benchmarks.scenes import grid_mesh, link, material, small_scene
from benchmarks.viewport import frame_time
from genshin_weather.core.model.layers import LAYER_KINDS
from genshin_weather.nodes.builder.trees import Tree
from toolchain.inside import window

COUNT, BOX = 5000, (30.0, 30.0, 15.0)


def add_instances(scene: Any) -> None:
    """Lit quads that fall and tumble in a box ahead of the camera, and cast no shadow."""
    petal = link(scene, "Petal", grid_mesh(1, LAYER_KINDS["petals"].width))
    petal.data.materials.append(material(1))
    petal.visible_shadow, petal.location.z = False, -50
    tree = Tree(bpy.data.node_groups.new("Petals", "GeometryNodeTree"))
    home = tree.node("FunctionNodeRandomValue", data_type="FLOAT_VECTOR")[0]
    seconds = tree.node("GeometryNodeInputSceneTime")["Seconds"]
    places = ((home + seconds * (0.07, 0.0, -0.05)).fract() - (0.5, 0.1, 0.3)) * BOX
    inputs = {
        "Points": tree.node("GeometryNodePoints", COUNT, places)[0],
        "Instance": tree.node("GeometryNodeObjectInfo", petal)["Geometry"],
        "Rotation": home * (seconds * 7.0 + 40.0),
    }
    tree.output("Geometry", tree.node("GeometryNodeInstanceOnPoints", inputs=inputs)[0], "Petals")
    obj = link(scene, "Petals", bpy.data.meshes.new("Petals"))
    obj.visible_shadow, obj.modifiers.new("Petals", "NODES").node_group = False, tree.raw


def steps() -> window.Steps:
    """All three take turns in one scene, with as little else to draw as there can be."""
    gw.add_weather(scene := small_scene(), "sunny")
    scene.genshin_weather.sky, scene.eevee.use_shadows = "SCENE", False
    add_instances(scene)
    gw.add_layer(scene, "petals", amount=COUNT / LAYER_KINDS["petals"].count)
    gw.material_report(scene)
    ways, times = (None, scene.objects["Petals"], scene.objects["Weather Layer"]), []
    for shown in ways * 4:
        for obj in filter(None, ways):
            obj.hide_set(obj != shown)
        yield 1.0
        times.append((yield from frame_time(scene, range(4, 14))))
    none, theirs, ours = (min(times[start::3]) for start in range(3))
    rows = (
        ("Geometry-node instances", theirs - none, 1.0),
        ("A layer", ours - none, (ours - none) / (theirs - none)),
    )
    table(f"{COUNT:,} petals, on a frame of {none:.0f} ms", ("Way", "ms added", "Against instances"), rows)


window.run(steps())
