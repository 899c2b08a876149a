"""What storms in view add to a frame, and how the forecast's time grows while they move."""

import tempfile
import time
from functools import partial
from typing import Any

import bpy
import numpy as np

import genshin_weather as gw
from benchmarks.measure import milliseconds, table
from benchmarks.scenes import SCENES

SIZE, SAMPLES = (480, 270), 2


def add_storms(scene: Any, count: int, frames: int = 0) -> None:
    """In a row across the view. With `frames`, they cross it in that time."""
    matrix = scene.camera.matrix_world
    right, ahead = matrix.col[0].xy.normalized(), -matrix.col[2].xy.normalized()
    for index in range(count):
        place = matrix.translation.xy + ahead * 8000 + right * (index - (count - 1) / 2) * 2000
        storm = gw.add_storm(scene, "thunderstorm", place, 800)
        for frame in (1, frames) if frames else ():
            storm.keyframe_insert("location", frame=frame)
            storm.location.y -= 9000


def seconds(scene: Any) -> float:
    """The quickest frame of a short clip, after its first."""
    times: list[float] = []
    bpy.app.handlers.render_post.append(note := lambda *_: times.append(time.perf_counter()))
    with tempfile.TemporaryDirectory() as folder:
        scene.render.filepath = f"{folder}/"
        bpy.ops.render.render(animation=True)
    bpy.app.handlers.render_post.remove(note)
    return float(np.diff(times).min())


rows = []
for name, build in SCENES.items():
    gw.add_weather(scene := build(), "clear")
    scene.render.resolution_x, scene.render.resolution_y = SIZE
    scene.eevee.taa_render_samples, scene.frame_end = SAMPLES, 4
    scene.genshin_weather.auto_strikes = scene.genshin_weather.sound = False
    none = seconds(scene)
    add_storms(scene, 4)
    beyond = seconds(scene)
    scene.camera.data.clip_end = 20_000
    rows.append((name, none, beyond / none, seconds(scene) / none))
table(
    "A frame at {}x{} and {} samples".format(*SIZE, SAMPLES),
    ("Scene", "Clear, s", "Four storms past the clip, against that", "Four within it"),
    rows,
)

growth = []
for frames in (10_000, 100_000):
    gw.add_weather(scene := SCENES["Small"](), "clear")
    add_storms(scene, 4, frames)
    gw.weather_at(scene, 1)
    scene.frame_end = frames
    growth.append((f"{frames:,}", milliseconds(partial(gw.weather_at, scene, 1))))
table("The forecast with four moving storms", ("Frames", "ms"), growth)
