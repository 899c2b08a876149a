"""Each command, as far as it can go without Blender: its checks before, and its output after."""

import json
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from ..core.errors import WeatherError
from ..core.formats import outputs
from ..core.formats.files import error_context
from ..core.formats.presets import load_weather, presets
from . import launch, tables
from .arguments import DEMO
from .frame_files import frame_files

_SCENE_SUFFIXES = ".blend", ".glb", ".gltf"
_OUTPUT_SUFFIXES = {"render": ".mp4", "apply": ".blend", "sound": ".wav", "sheet": ".png"}


def _readable(name: str) -> str:
    with error_context(name):
        Path(name).open("rb").close()
    return str(Path(name).absolute())


def _check_inputs(request: Namespace) -> list[str]:
    """Makes the paths absolute, and returns them. A weather that is a file becomes `weather_file`."""
    request.weather_file = None
    if request.weather and Path(request.weather).suffix.lower() in {".toml", ".json"}:
        load_weather(request.weather)
        request.weather_file = _readable(request.weather)
    if request.areas is not None:
        request.areas = _readable(request.areas)
    if request.scene != DEMO:
        request.scene = _readable(request.scene)
        if Path(request.scene).suffix.lower() not in _SCENE_SUFFIXES:
            raise WeatherError(f"{request.scene}: a scene is a .blend, .glb or .gltf file, or {DEMO}")
    return [file for file in (request.scene, request.areas, request.weather_file) if file not in {None, DEMO}]


@contextmanager
def _folder(path: Path) -> Iterator[None]:
    """Makes the frames' folder, and takes it away again if none arrives."""
    with error_context(f"Cannot write in {path}"):
        is_new = not path.is_dir()
        path.mkdir(exist_ok=True)
    try:
        yield
    finally:
        if is_new and not any(path.iterdir()):
            path.rmdir()


def _write_file(request: Namespace, inputs: list[str], blender: str) -> str:
    with error_context(request.output):
        if Path(request.output).exists() and any(map(Path(request.output).samefile, inputs)):
            raise WeatherError("this is the input, which is never overwritten")
    path = outputs.checked(request.output, _OUTPUT_SUFFIXES[request.command], request.force, "--force")
    if request.resume:
        raise WeatherError("--resume needs PNG frames as the output, since a video cannot be continued")
    if request.command == "render" and request.size and any(side % 2 for side in request.size):
        raise WeatherError("--size must be two even numbers for H.264, not {}x{}".format(*request.size))
    request.output = str(path)
    # Blender saves a .blend whole or not at all, so for that the scratch folder only shows that it can.
    with (
        outputs.scratch_in(path.parent) if request.command == "apply" else outputs.staged(path) as unfinished
    ):
        request.unfinished = str(unfinished)
        launch.work(request, blender)
    return str(path)


def _write(request: Namespace, inputs: list[str], blender: str) -> str:
    """Returns what was written."""
    with error_context(request.output):
        files = frame_files(request.output) if request.command == "render" else None
    if files is None:
        return _write_file(request, inputs, blender)
    with _folder(files.folder), outputs.scratch_in(files.folder) as scratch:
        request.unfinished = str(scratch)
        return launch.work(request, blender)


def run(request: Namespace, blender: str) -> None:
    if request.command == "presets":
        weathers = list(presets().values())
        print(json.dumps(list(map(asdict, weathers)), indent=2) if request.json else tables.presets(weathers))
        return
    inputs = _check_inputs(request)
    if request.command == "forecast":
        forecast = launch.work(request, blender)
        print(json.dumps(forecast, indent=2) if request.json else tables.forecast(forecast))
    elif not request.output:
        raise WeatherError("--output is empty")
    else:
        print(f"Saved {_write(request, inputs, blender)}")
