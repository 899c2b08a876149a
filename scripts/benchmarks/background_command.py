"""The `render` command on a scene with no weather, beside Blender rendering the prepared file itself."""

import tempfile
from pathlib import Path

import bpy

from benchmarks.measure import milliseconds, table
from benchmarks.processes import blender, command
from benchmarks.scenes import small_scene
from genshin_weather.scene.output import clip

FRAMES = 48


with tempfile.TemporaryDirectory() as folder:
    plain, prepared = Path(folder, "plain.blend"), Path(folder, "prepared.blend")
    scene = small_scene()
    scene.frame_end = FRAMES
    bpy.ops.wm.save_as_mainfile(filepath=str(plain))
    options = "--weather", "thunderstorm", "--quality", "draft", "--size", "320x180", "--samples", 1
    command("apply", plain, *options, "-o", prepared)
    bpy.ops.wm.open_mainfile(filepath=str(prepared))
    clip.set_video(bpy.context.scene)
    clip.set_output(bpy.context.scene, Path(folder, "blender.mp4"))
    bpy.ops.wm.save_mainfile()

    # Neither is to pay for compiling the shaders that the other then finds in the driver's cache.
    blender(prepared, "-e", "2", "-a")
    alone = milliseconds(lambda: blender(prepared, "-a")) / 1000
    ours = milliseconds(lambda: command("render", plain, *options, "-o", Path(folder, "command.mp4"))) / 1000

table(
    f"A clip of {FRAMES} frames at 320x180 with one sample",
    ("Blender alone, s", "The command, s", "Ratio"),
    [(alone, ours, ours / alone)],
)
