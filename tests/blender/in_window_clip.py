"""Edits, waits for the sound, and renders by the button, by Render Animation and from the viewport."""

import sys
from pathlib import Path

import bpy
import stage

import genshin_weather as gw
from genshin_weather.blender import compat
from genshin_weather.scene.output import clip, sound_strip
from genshin_weather.ui.clip_operators import outcomes
from toolchain.inside import window

folder = Path(sys.argv[1])


def sounds(scene):
    return [strip.sound.session_uid for strip in sound_strip.ours(scene)]


def steps():
    gw.register()
    bpy.data.batch_remove(list(bpy.data.objects))
    bpy.context.preferences.view.render_display_type = "NONE"
    scene = stage.bare_scene()
    scene.genshin_weather.particle_count, scene.frame_end = 5000, 4
    clip.set_size(scene, 64, 36)
    gw.add_weather(scene, "thunderstorm")
    gw.strike(scene, 2, (-8, 33, 0))
    yield from window.until(lambda: sounds(scene), 30)
    first = sounds(scene)
    scene.genshin_weather.seed = 2
    scene.view_layers[0].update()
    assert sounds(scene) == first
    yield from window.until(lambda: sounds(scene) != first, 30)
    # Swapping the strip must not count as an edit that asks for another.
    second = sounds(scene)
    yield 1.0
    assert sounds(scene) == second

    bpy.ops.genshin_weather.render_clip(filepath=str(folder / "button.mp4"))
    yield from window.until(lambda: not outcomes[scene.session_uid].startswith("Rendering"))
    assert outcomes[scene.session_uid] == "Saved button.mp4"
    assert (scene.render.image_settings.file_format, scene.render.use_lock_interface) == ("OPEN_EXR", False)
    gw.write_sound(scene, folder / "button.wav")

    clip.set_video(scene)
    scene.genshin_weather.seed, scene.render.filepath = 3, str(folder / "job.mp4")
    bpy.ops.render.render("INVOKE_DEFAULT", animation=True)
    yield 0.1
    yield from window.until(lambda: not bpy.app.is_job_running("RENDER"))
    gw.write_sound(scene, folder / "job.wav")

    compat.set_png_output(scene.render)
    scene.render.image_settings.file_format, scene.render.filepath = "OPEN_EXR", f"{folder}/viewport/"
    view = window.view_area().spaces.active
    view.shading.type, view.overlay.show_overlays = "RENDERED", False
    view.region_3d.view_perspective = "CAMERA"
    with window.in_view():
        bpy.ops.render.opengl(animation=True)


window.run(steps())
