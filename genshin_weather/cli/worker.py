"""Each command's work, inside Blender. The file that is open is never saved, so it is changed freely."""

import math
from argparse import Namespace
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Scene

from .. import api
from ..blender import compat
from ..core.arrays import runs
from ..core.errors import WeatherError
from ..core.formats import outputs
from ..core.sound.score import thunder_of
from ..scene.data import frames
from ..scene.output import clip, sound
from ..scene.sync import updates
from . import loading, recipe, sheet
from .frame_files import FrameFiles, frame_files, is_finished, write_recipe
from .start import PYTHON, report

_notes: list[str] = []


def _progress(done: int, total: int) -> None:
    report(progress=[done, total])


def _without_freestyle_scripts() -> None:
    """Freestyle runs a file's style modules even while its scripts are switched off."""
    for layer in (layer for scene in bpy.data.scenes for layer in scene.view_layers):
        for module in layer.freestyle_settings.modules:
            module.use = False


def _missing_frames(
    scene: Scene, files: FrameFiles, request: Namespace, made_from: dict[str, str]
) -> list[int]:
    wanted = range(scene.frame_start, scene.frame_end + 1)
    if request.resume:
        finished = {file for file in files.existing() if is_finished(file, made_from)}
        return [frame for frame in wanted if files.path(frame) not in finished]
    for path in [*map(files.path, wanted), *[files.sound] * scene.genshin_weather.sound]:
        outputs.checked(path, path.suffix.lower(), request.force, "--force, or go on with --resume")
    return list(wanted)


def _render_frames(scene: Scene, files: FrameFiles, request: Namespace) -> str:
    """Each frame moves into place once it is whole."""
    made_from = recipe.of(scene, request)
    missing, scratch = _missing_frames(scene, files, request, made_from), FrameFiles(Path(request.unfinished))
    saved = f"{files.path(scene.frame_start)} to {files.path(scene.frame_end).name}"
    if scene.genshin_weather.sound:
        sound.write(scene, updates.get_forecast(scene), scratch.sound)
    compat.set_png_output(scene.render)
    clip.set_output(scene, scratch.folder / "####")
    done = count(1)

    def keep(frame: int) -> None:
        write_recipe(scratch.path(frame), made_from)
        outputs.move_into_place(scratch.path(frame), files.path(frame))
        _progress(next(done), len(missing))

    if missing:
        _progress(0, len(missing))
        for start, stop in runs(np.array(missing) - np.arange(len(missing))):
            scene.frame_start, scene.frame_end = missing[start], missing[stop - 1]
            with clip.watching(scene, keep):
                clip.run_render(scene, animation=True)
    if not scene.genshin_weather.sound:
        return saved
    outputs.move_into_place(scratch.sound, files.sound)
    return f"{saved}, and {files.sound.name}"


def _render(scene: Scene, request: Namespace) -> str | None:
    _without_freestyle_scripts()
    if files := frame_files(request.output):
        return _render_frames(scene, files, request)
    if scene.genshin_weather.sound and (not sound.is_wanted(scene) or sound.is_too_long(scene)):
        _notes.append("The clip lacks the weather's sound here; the sound command writes it as a WAV")
    clip.render(scene, Path(request.unfinished), report=_progress)
    return None


def _apply(scene: Scene, request: Namespace) -> None:
    frames.fit_range(scene)
    # A farm shares out frames, and Flamenco refuses a file that is set to video.
    if scene.render.is_movie_format:
        compat.set_png_output(scene.render)
    if scene.render.ffmpeg.audio_codec == "NONE" and sound.is_wanted(scene):
        scene.render.ffmpeg.audio_codec = "AAC"
    try:
        bpy.ops.file.pack_all()
    except RuntimeError as error:
        _notes.extend(line.removeprefix("Error: ") for line in str(error).splitlines())
    if outside := sorted({Path(file).name for file in bpy.utils.blend_paths(absolute=True)}):
        _notes.append(f"The farm also needs these, which are not packed: {', '.join(outside)}")
    updates.update_sound(scene)
    # Straight to its place, as paths are made relative to that. Blender renames a file once it is whole.
    bpy.context.preferences.filepaths.save_version = 0
    try:
        bpy.ops.wm.save_as_mainfile(filepath=request.output, compress=True)
    except RuntimeError as error:
        raise WeatherError(f"{request.output}: {str(error).removeprefix('Error: ')}") from error


def _sound(scene: Scene, request: Namespace) -> None:
    sound.write(scene, updates.get_forecast(scene), Path(request.unfinished))


def _forecast(scene: Scene, request: Namespace) -> dict[str, Any]:
    forecast, (first, last) = updates.get_forecast(scene), frames.scene_range(scene)
    forecast = forecast.for_place(tuple(request.at)) if request.at else forecast
    ruling = dict.fromkeys(forecast.timeline.ruling[forecast.row(first) : forecast.row(last) + 1].tolist())
    changes = [
        {
            "frame": change.frame,
            "weather": change.weather.name,
            "seconds": change.seconds,
            "reason": change.reason,
        }
        for change in (forecast.timeline.changes[index] for index in ruling)
    ]
    strikes = []
    for strike in api.strikes(scene):
        thunder, eye = thunder_of(forecast, strike), forecast.shot.view(strike.frame).eye
        strikes.append(
            {
                "frame": strike.frame,
                "location": [round(part, 3) for part in strike.location],
                "placed": strike.tick is None,
                "metres": round(math.dist(eye, strike.location) / forecast.plan.options.scale, 3),
                "thunder_frame": thunder and math.floor(thunder.seconds * forecast.plan.fps),
            }
        )
    return {"frames": [first, last], "fps": forecast.plan.fps, "changes": changes, "strikes": strikes}


def _sheet(scene: Scene, request: Namespace) -> None:
    _without_freestyle_scripts()
    if not request.size:
        width, height = clip.size_of(scene)
        tile = min(sheet.TILE_WIDTH, width)
        clip.set_size(scene, tile, round(tile * height / width))
    frame = scene.frame_start if request.frame is None else request.frame
    sheet.write(scene, frame, Path(request.unfinished), _progress)


_WORK: dict[str, Callable[[Any, Namespace], Any]] = {
    "render": _render,
    "apply": _apply,
    "sound": _sound,
    "forecast": _forecast,
    "sheet": _sheet,
}


def run(request: Namespace) -> None:
    try:
        result = _WORK[request.command](loading.load(request), request)
    except WeatherError as error:
        report(error=str(error))
    except ModuleNotFoundError as error:
        if error.name != "shapely":
            raise
        report(needs_shapely=PYTHON)
    else:
        if bpy.app.autoexec_fail:
            _notes.append(f"The file's scripts were not run: {bpy.app.autoexec_fail_message}")
        report(result=result, notes=_notes)
