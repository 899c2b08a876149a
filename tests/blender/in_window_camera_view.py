"""Measures the light of rain on black: in the camera view, playing and at rest, and in a render."""

import sys
from pathlib import Path

import bpy
import numpy as np
import stage
from bpy_extras.view3d_utils import location_3d_to_region_2d
from hands import screenshot

import genshin_weather as gw
from toolchain.inside import window

folder = Path(sys.argv[1])


def light_in_view(scene):
    region, view = window.region("WINDOW"), window.view_area().spaces.active.region_3d
    frame = [scene.camera.matrix_world @ corner for corner in scene.camera.data.view_frame(scene=scene)]
    corners = np.array([location_3d_to_region_2d(region, view, each) for each in frame], int)
    (left, low), (right, high) = corners.min(axis=0) + 3, corners.max(axis=0) - 3
    screenshot(folder / "window.png")
    shown = stage.read(folder / "window.png")[::-1][region.y :, region.x :][low:high, left:right, :3]
    return np.where(shown < 0.04045, shown / 12.92, ((shown + 0.055) / 1.055) ** 2.4).mean()


def steps():
    gw.register()
    bpy.data.batch_remove(list(bpy.data.objects))
    scene, view = stage.bare_scene(), window.view_area().spaces.active
    scene.render.resolution_x, scene.render.resolution_y, scene.eevee.taa_samples = 1280, 720, 4
    stage.node_of(scene.world, "BACKGROUND").inputs[0].default_value = (0, 0, 0, 1)
    scene.genshin_weather.sky = "SCENE"
    gw.add_weather(scene, gw.Weather("w", precipitation="rain", intensity=1.0, visibility=1e6))
    view.shading.type, view.region_3d.view_perspective = "RENDERED", "CAMERA"
    view.overlay.show_overlays = view.show_gizmo = False
    for _ in range(2):
        yield from window.shaders_ready()
    for frame in range(2, 6):
        scene.frame_set(frame)
        window.redraw()
    played = light_in_view(scene)
    for _ in range(5):
        window.redraw()
    np.save(folder / "light.npy", [played, light_in_view(scene), stage.brightness(stage.render(scene))])


window.run(steps())
