"""Adds a storm to Blender's first scene with the installed extension, and renders it each way a window can.

The picture is small, with few samples and coarse shadows. Every other setting is as it comes.
"""

import importlib
import sys
from pathlib import Path

import bpy
from hands import key, point

from toolchain.inside import window

folder = Path(sys.argv[1])
gw = importlib.import_module("bl_ext.user_default.genshin_weather")
RAIN, STRIKE = 1, 2


def keep_result(route, frame):
    bpy.data.images["Render Result"].save_render(str(folder / route / f"{frame:04}.png"))


def press_and_wait(keys):
    ended = []
    bpy.app.handlers.render_complete.append(lambda *_: ended.append(True))
    yield from point(500, 400)
    yield from key(keys)
    yield from window.until(lambda: ended and not bpy.app.is_job_running("RENDER"), 400)
    with bpy.context.temp_override(window=bpy.context.window_manager.windows[-1]):
        bpy.ops.wm.window_close()
    yield 0.3


def clouds_shown(scene):
    return {node.node_tree.name for node in scene.world.node_tree.nodes if node.type == "GROUP"}


def steps():
    scene = bpy.context.scene
    bpy.ops.mesh.primitive_plane_add(size=60, location=(0, 0, -1))
    scene.camera.location.z, scene.camera.rotation_euler.x = 0.5, 1.7
    scene.render.resolution_x, scene.render.resolution_y, scene.eevee.taa_render_samples = 128, 72, 2
    scene.frame_end, scene.eevee.shadow_resolution_scale = STRIKE, 0.25
    gw.add_weather(scene, "thunderstorm")
    gw.strike(scene, STRIKE, (-60, 70, -1))
    previewed = clouds_shown(scene)

    for frame in (RAIN, STRIKE):
        scene.frame_set(frame)
        yield from press_and_wait("F12")
        keep_result("F12", frame)
        bpy.ops.render.render()
        keep_result("Python in a window", frame)
    scene.render.filepath = f"{folder}/Render Animation/"
    yield from press_and_wait("ctrl+F12")
    # A video is lossy, but its last frame stays in the Render Result.
    for scene.frame_end in (RAIN, STRIKE):
        bpy.ops.genshin_weather.render_clip(filepath=str(video := folder / f"to {scene.frame_end}.mp4"))
        yield from window.until(video.exists)
        keep_result("Render Clip", scene.frame_end)

    yield from window.until(lambda: clouds_shown(scene) == previewed, 10)
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "storm.blend"))
    assert clouds_shown(scene) == previewed


window.run(steps())
