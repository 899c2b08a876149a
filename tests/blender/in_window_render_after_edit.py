"""Moves the camera and a roof, and at once renders from the window with the interface unlocked."""

import sys
from pathlib import Path

import bpy
import stage

import genshin_weather as gw
from toolchain.inside import window

folder = Path(sys.argv[1])


def steps():
    gw.register()
    bpy.data.batch_remove(list(bpy.data.objects))
    scene = stage.yard()
    scene.render.resolution_x, scene.render.resolution_y, scene.frame_end = 48, 28, 24
    scene.render.use_lock_interface = False
    bpy.context.preferences.view.render_display_type = "NONE"
    stage.key(scene.camera, "location", {1: (0, 0, 1.7), 24: (0, 1, 1.7)})
    gw.add_weather(scene, "thunderstorm")
    yield 0.5
    for turn in (1, 2):
        stage.key(scene.camera, "location", {1: (200 * turn, 0, 1.7), 24: (200 * turn, 1, 1.7)})
        scene.objects["Roof"].location.x = 200 * turn
        scene.render.filepath = f"{folder}/job{turn}/"
        bpy.ops.render.render("INVOKE_DEFAULT", animation=True)
        yield 0.1
        yield from window.until(lambda: not bpy.app.is_job_running("RENDER"))
    bpy.ops.genshin_weather.rebuild()
    scene.frame_step = 7
    stage.render_range(scene, folder / "rebuilt")


window.run(steps())
