"""Presses Thunderstorm in Solid view with every panel open, and takes pictures of the window."""

import subprocess
import sys
from pathlib import Path

import bpy
import stage

import genshin_weather as gw
from genshin_weather.ui import panels
from toolchain.inside import window

folder = Path(sys.argv[1])


def picture(name):
    yield from window.shaders_ready()
    subprocess.run(["import", "-window", "root", folder / f"{name}.png"], check=True)


def steps():
    for panel in panels.SubPanel.__subclasses__():
        panel.bl_options = set()
    gw.register()
    bpy.data.batch_remove(list(bpy.data.objects))
    scene, view = stage.yard(), window.view_area().spaces.active
    scene.eevee.taa_samples = 1
    view.show_region_ui, view.overlay.show_overlays = True, False
    # An eye of its own, far from the camera.
    view.region_3d.view_location, view.region_3d.view_distance = (300, 300, 2), 6
    view.region_3d.view_rotation = scene.camera.rotation_euler.to_quaternion()
    yield 0.3
    window.redraw()
    window.region("UI").active_panel_category = "Weather"
    with window.in_view():
        bpy.ops.genshin_weather.add_weather(weather="thunderstorm")
        scene.frame_set(200)
        bpy.ops.genshin_weather.key_change(weather="clear")
        bpy.ops.genshin_weather.strike_now()
        scene.frame_set(2)
    assert view.shading.type == "RENDERED"
    yield from picture("rain")
    scene.genshin_weather.intensity_scale = 0
    yield from picture("none")
    scene.genshin_weather.changes[0].frame, scene.genshin_weather.changes[0].seconds = 1, 0
    yield from picture("clear")


window.run(steps())
