"""What a forecast costs over many areas, beside reading the camera's path alone."""

from typing import Any

import bpy
import numpy as np

import genshin_weather as gw
from benchmarks.measure import milliseconds, table
from benchmarks.scenes import small_scene
from genshin_weather.core.model.area_spec import AreaSpec
from genshin_weather.scene.areas import area_edits
from genshin_weather.scene.rig import playback
from genshin_weather.scene.sync import stages
from genshin_weather.scene.sync.state import state_of

AREAS = 1000


def scene_of_areas() -> Any:
    scene, turn = small_scene(), np.linspace(0, 2 * np.pi, 24, endpoint=False)
    ring = np.stack([np.cos(turn), np.sin(turn)], axis=1) * 60
    area_edits.add(
        scene, [AreaSpec(f"Area {n}", [ring + (n % 40 * 100, n // 40 * 100)]) for n in range(AREAS)]
    )
    return scene


def path_alone(scene: Any, frames: int) -> None:
    """The least that any forecast must do: step a scene that holds only the camera."""
    scratch = bpy.data.scenes.new("Path")
    scratch.collection.objects.link(scene.camera)
    with playback.no_frame_handlers():
        for frame in range(frames):
            scratch.frame_set(frame)
            scene.camera.evaluated_get(scratch.view_layers[0].depsgraph).matrix_world.copy()
    bpy.data.scenes.remove(scratch)


def forecast(scene: Any) -> None:
    """The path, the areas, the weather, the strikes and the keys, all made anew."""
    state = state_of(scene)
    for stage in (stages.AREA_OUTLINES, stages.CAMERA):
        del state.inputs[stage.name], state.versions[stage.name]
    scene.genshin_weather.seed += 1
    gw.weather_at(scene, 1)


def row(frames: int) -> tuple[str, float, float, float]:
    scene = scene_of_areas()
    scene.frame_end, scene.camera.location = frames, (3900, 2400, 3)
    scene.camera.keyframe_insert("location", frame=frames)
    gw.add_weather(scene)
    scene.genshin_weather.change_seconds = 5
    path = min(milliseconds(lambda: path_alone(scene, frames)) for _ in range(3))
    whole = min(milliseconds(lambda: forecast(scene)) for _ in range(3))
    return f"{frames:,}", path, whole, whole / path


table(
    f"A forecast over {AREAS:,} areas",
    ("Frames", "Path alone, ms", "Forecast, ms", "Ratio"),
    map(row, (10_000, 100_000)),
)
