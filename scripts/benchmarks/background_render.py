"""A rendered clip through several weathers, beside the same scene with none."""

import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

import bpy
import numpy as np

import genshin_weather as gw
from benchmarks.matrix import SKIES, WEATHERS, print_matrix
from benchmarks.measure import table
from benchmarks.scenes import SCENES

SIZE, SAMPLES = (480, 270), 2
_stamps: list[float] = []


def clip(scene: Any, frames: int) -> tuple[float, list[float]]:
    """In seconds: the first frame, in which EEVEE prepares every material, and that many later ones."""
    with tempfile.TemporaryDirectory() as folder:
        scene.render.filepath = str(Path(folder, "frame"))
        # Once before, so that no shader is left to compile.
        for scene.frame_end in (1, 1 + frames):
            _stamps[:] = [time.perf_counter()]
            bpy.ops.render.render(animation=True)
    first, *later = np.diff(_stamps).tolist()
    return first, later


bpy.app.handlers.render_post.append(lambda *_: _stamps.append(time.perf_counter()))
ratios, rows = {}, []
for size, build in SCENES.items():
    settings = (scene := build()).genshin_weather
    scene.render.resolution_x, scene.render.resolution_y = SIZE
    scene.eevee.taa_render_samples = SAMPLES
    first, later = clip(scene, 3)
    rows.append((size, "None", first, bare := statistics.median(later)))
    settings.sky, settings.auto_strikes, settings.sound = "SCENE", False, False
    gw.add_weather(scene, "clear")
    first, later = clip(scene, 3)
    rows.append((size, "Clear throughout, scene sky", first, statistics.median(later)))
    for frame, weather in enumerate(WEATHERS, 2):
        gw.key_weather(scene, weather, frame, seconds=0)
    for settings.sky in SKIES:
        first, later = clip(scene, len(WEATHERS))
        rows.append((size, f"Each in turn, {settings.sky.lower()} sky", first, statistics.median(later)))
        for weather, seconds in zip(WEATHERS, later, strict=True):
            ratios[size, settings.sky, weather] = seconds / bare
table(
    "A clip at {}x{} and {} samples".format(*SIZE, SAMPLES),
    ("Scene", "Weather", "First frame, s", "Later, s"),
    rows,
)
print_matrix("A later frame, against one with no weather", ratios)
