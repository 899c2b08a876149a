"""A night street with 50 lamps: dry, in rain, and with its glow drawn by an EEVEE volume instead."""

from typing import Any

import bpy

import genshin_weather as gw
from benchmarks.measure import still_seconds, table
from genshin_weather.blender import compat
from genshin_weather.demo.street import build_street
from pictures.studio import alone

SIZE, SAMPLES, LAMPS = (480, 270), 2, 50


def street() -> Any:
    scene = alone(build_street)
    scene.render.resolution_x, scene.render.resolution_y = SIZE
    scene.eevee.taa_render_samples = SAMPLES
    for index in range(LAMPS - sum(obj.type == "LIGHT" for obj in scene.objects)):
        lamp = bpy.data.objects.new("Lantern", bpy.data.lights.new("Lantern", "POINT"))
        lamp.data.energy, lamp.location = 40.0, (3.4 if index % 2 else -3.4, 6.0 + 1.2 * index, 2.3)
        scene.collection.objects.link(lamp)
    return scene


def add_volume(scene: Any) -> None:
    bpy.ops.mesh.primitive_cube_add(size=70, location=(0, 30, 0))
    tree = compat.node_tree_of(material := bpy.data.materials.new("Haze"))
    tree.nodes.clear()
    scatter, output = (tree.nodes.new(f"ShaderNode{kind}") for kind in ("VolumeScatter", "OutputMaterial"))
    scatter.inputs["Density"].default_value = 0.02
    tree.links.new(scatter.outputs[0], output.inputs["Volume"])
    scene.view_layers[0].objects.active.data.materials.append(material)


settings = (scene := street()).genshin_weather
dry = still_seconds()
gw.add_weather(scene, "rain")
settings.time_of_day, settings.sound = 0.0, False
wet = still_seconds()
settings.lamp_glow = 0.0
no_glow = still_seconds()
add_volume(scene)
volume = still_seconds()
table(
    "{} lamps at {}x{} and {} samples".format(LAMPS, *SIZE, SAMPLES),
    ("Frame", "Seconds", "Against dry"),
    (
        (name, time, time / dry)
        for name, time in (
            ("No weather", dry),
            ("Rain", wet),
            ("Rain, no glow", no_glow),
            ("Rain, a volume for the glow", volume),
        )
    ),
)
