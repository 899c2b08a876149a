"""Renders the add-on's shaders with every switch on that one scene can use: `ENGINE CLOUDS`."""

import os
import sys

import bpy
import stage

import genshin_weather as gw
from genshin_weather.nodes.builder import groups, switches

engine, clouds = sys.argv[1:]
bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
scene = stage.yard()
scene.render.resolution_x, scene.render.resolution_y, scene.cycles.samples = 16, 9, 1
scene.cycles.use_denoising = False
if engine == "CYCLES":
    scene.render.engine = engine
unlit = stage.principled("Unlit")
unlit.node_tree.links.new(
    unlit.node_tree.nodes.new("ShaderNodeEmission").outputs[0],
    stage.node_of(unlit, "OUTPUT_MATERIAL").inputs[0],
)
stage.box(scene, (1, 5, 0), (2, 6, 2), unlit)
stage.link(scene, "Lamp", bpy.data.lights.new("Lamp", "SPOT"), (2, 9, 4))
gw.add_weather(scene, "thunderstorm")
scene.genshin_weather.render_clouds = clouds
gw.strike(scene, 1)
gw.add_layer(scene, "petals")
gw.weather_at(scene, 1)
gw.unregister()
unused = {switches.NEAR_DEPTH, switches.ALL_DEPTH} | ({switches.CYCLES} if engine != "CYCLES" else set())
groups.turn(switches.ALL - unused)


def end_at_the_first_sample(stats):
    """Blender 4.3 crashes as it reads back a picture that Mesa has not drawn."""
    if "Rendering" in stats:
        os._exit(0)


if engine != "CYCLES":
    bpy.app.handlers.render_stats.append(end_at_the_first_sample)
bpy.ops.render.render()
