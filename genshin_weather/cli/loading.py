"""Opens the scene that a request names, and gives it the weather and settings that were asked for."""

import math
from argparse import Namespace
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Scene

from .. import api
from ..blender import compat
from ..core.errors import WeatherError
from ..core.formats.presets import load_weather
from ..core.model.weather import AREAS
from ..scene.data import store
from ..scene.output import clip, framing
from ..scene.rig import camera
from ..scene.sync import updates
from .arguments import DEFAULT_WEATHER, DEMO

_GLTF_SIZE, _GLTF_SAMPLES, _STILL_GLTF_FRAMES = (1280, 720), 16, 120


def _import_gltf(path: str) -> None:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    bpy.ops.import_scene.gltf(filepath=path)
    scene = bpy.context.scene
    clip.set_size(scene, *_GLTF_SIZE)
    scene.eevee.taa_render_samples, scene.view_settings.view_transform = _GLTF_SAMPLES, "Standard"
    playing = [obj.animation_data.action for obj in scene.objects if obj.animation_data]
    ends = [math.ceil(action.frame_range[1]) for action in playing if action]
    scene.frame_end = max([_STILL_GLTF_FRAMES, *ends])
    scene.render.filepath = "//frames/"


def _open(name: str) -> Any:
    if name == DEMO:
        from ..demo.clip import open_valley

        return open_valley()
    is_blend = Path(name).suffix.lower() == ".blend"
    try:
        if is_blend:
            bpy.ops.wm.open_mainfile(filepath=name, load_ui=False, use_scripts=False)
        else:
            _import_gltf(name)
    except RuntimeError as error:
        # The importer's failures come as whole tracebacks, which end in their cause and its place.
        lines = [
            line for line in str(error).splitlines() if line.strip() and not line.startswith("Location:")
        ]
        kind = "Blender" if is_blend else "glTF"
        raise WeatherError(
            f"{name}: not a readable {kind} file ({lines[-1].removeprefix('Error: ')})"
        ) from error
    return bpy.context.scene


def _set_picture(scene: Scene, request: Namespace) -> None:
    # Workbench draws no materials, and so no weather.
    if scene.render.engine != "CYCLES":
        scene.render.engine = compat.EEVEE
    if request.quality == "draft":
        clip.make_draft(scene)
    if request.size:
        clip.set_size(scene, *request.size)
    if request.samples:
        setattr(*clip.samples_setting(scene), request.samples)


def _set_weather(scene: Scene, request: Namespace) -> None:
    if request.areas:
        api.import_areas(scene, request.areas)
    if request.weather_file:
        api.add_weather(scene, load_weather(request.weather_file))
    elif request.weather is not None:
        api.add_weather(scene, request.weather)
    elif request.areas or not store.has_weather(scene):
        api.add_weather(scene, AREAS if request.areas else DEFAULT_WEATHER)
    settings = store.settings_of(scene)
    if request.seed is not None:
        settings.seed = request.seed
    if request.time is not None:
        for curve in camera.option_curves(scene):
            curve.mute |= curve.data_path.endswith(".time_of_day")
        settings.time_of_day, settings.sun_follows_time = request.time, True
    if request.no_sound:
        settings.sound = False
    if request.quality == "draft":
        clip.use_quick_clouds(scene)


def load(request: Namespace) -> Any:
    scene = _open(request.scene)
    _set_picture(scene, request)
    if not camera.cameras_of(scene):
        scene.camera = next((obj for obj in scene.objects if obj.type == "CAMERA"), None)
        scene.camera = scene.camera or framing.add_camera(scene)
    _set_weather(scene, request)
    # The weather's clock has started by now, so a frame is the same in whichever range it is rendered.
    if request.frames:
        scene.frame_start, scene.frame_end = request.frames
    updates.update_scene(scene)
    return scene
