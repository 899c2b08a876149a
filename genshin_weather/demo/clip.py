"""The demo: the valley in a thunderstorm, saved and rendered."""

from pathlib import Path
from typing import Any

import bpy
from bpy.types import Scene

from .. import api
from ..core.progress import ProgressBar
from ..scene.output import clip
from . import layout
from .areas import AREAS
from .cameras import eave_camera
from .flight import FLIGHT_FRAMES
from .street import UMBRELLA, build_street
from .valley import LAKE, build_valley


def stormy_valley() -> Scene:
    scene = build_valley()
    api.mark_water(_named(scene, LAKE))
    api.add_weather(scene, "thunderstorm")
    scene.genshin_weather.time_of_day, scene.genshin_weather.transition_seconds = 15.3, 3.0
    for name, outline, start_with in AREAS:
        area = api.add_area(scene, name, outline).genshin_weather
        area.start_with = start_with or area.start_with
        # The valley is small, and needs thicker air than a real one to seem deep.
        area.most_visibility = min(area.most_visibility, 3500)
    return scene


def valley_flight() -> Scene:
    """The camera flies through every area, and the weather follows with no keyframe."""
    scene = stormy_valley()
    scene.camera, scene.frame_end = _named(scene, "Flight Camera"), FLIGHT_FRAMES
    scene.genshin_weather.drying_seconds = scene.genshin_weather.melting_seconds = 3.0
    scene.genshin_weather.border_width = 45.0
    api.add_weather(scene, "areas")
    return scene


def rainy_street() -> Scene:
    scene = build_street()
    api.add_weather(scene, "rain")
    scene.genshin_weather.time_of_day = 19.0
    api.mark_shelter(scene, _named(scene, UMBRELLA))
    return scene


def _named(scene: Scene, name: str) -> Any:
    """A second valley's names end in a number."""
    return next(obj for obj in scene.objects if obj.name.partition(".")[0] == name)


def open_valley() -> Scene:
    """The stormy valley as the only scene of a new file."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    empty, scene = bpy.context.scene, stormy_valley()
    bpy.data.scenes.remove(empty)
    return scene


def cut_film(scene: Scene, frames: int) -> None:
    """A close shot under the pavilion's eave, and then the wide one, in which a bolt strikes."""
    scene.collection.objects.link(close := eave_camera(cut := 1 + round(0.4 * frames)))
    for frame, camera in ((1, close), (cut, scene.camera)):
        scene.timeline_markers.new(camera.name, frame=frame).camera = camera
    scene.genshin_weather.auto_strikes = False
    api.strike(scene, cut + round(0.15 * frames), layout.STRUCK)


def render_clip(output: Path, frames: int, size: tuple[int, int], samples: int) -> None:
    """Writes storm.blend and storm.mp4, starting from an empty file."""
    cut_film(scene := open_valley(), frames)
    scene.frame_end, scene.eevee.taa_render_samples = frames, samples
    clip.set_size(scene, *size)
    clip.set_video(scene)
    scene.render.filepath = "//storm.mp4"
    output.mkdir(parents=True, exist_ok=True)
    bpy.ops.wm.save_as_mainfile(filepath=str(output.resolve() / "storm.blend"), compress=True)
    clip.render(scene, output.resolve() / "storm.mp4", report=ProgressBar())
