"""What a PNG frame was rendered from. Each frame holds a copy, so that `--resume` mixes in no others."""

import hashlib
import json
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

import bpy
from bpy.types import Scene

from ..blender import ownership
from ..scene.data import store
from ..scene.output import clip


def _digest(paths: Iterable[str | Path | None]) -> str:
    """Of the files' contents, so that they may be moved. What is missing or is no file counts as absent."""
    found = []
    for path in filter(Path.is_file, map(Path, filter(None, paths))):
        with path.open("rb") as file:
            found.append(hashlib.file_digest(file, "sha256").digest())
    return hashlib.sha256(b"".join(sorted(found))).hexdigest()[:16]


def _files_used_by(scene_file: Path) -> list[str | Path]:
    if scene_file.suffix.lower() != ".gltf":
        return [*bpy.utils.blend_paths(absolute=True)]
    document = json.loads(scene_file.read_bytes())
    places = (entry.get("uri", "data:") for kind in ("buffers", "images") for entry in document.get(kind, ()))
    return [scene_file.parent / unquote(place) for place in places if not place.startswith("data:")]


def of(scene: Scene, request: Namespace) -> dict[str, str]:
    """By its name in a message, each thing that decides the picture. The frame range is not one."""
    settings = scene.genshin_weather
    weather = repr(store.read_weather(settings.weather)).encode()
    return {
        "scene file": _digest([request.scene]),
        "texture or linked file": _digest(_files_used_by(Path(request.scene))),
        "weather": hashlib.sha256(weather).hexdigest()[:16],
        "areas file": _digest([request.areas]),
        "time of day": str(request.time),
        "seed": str(settings.seed),
        "size": "{}x{}".format(*clip.size_of(scene)),
        "number of samples": str(getattr(*clip.samples_setting(scene))),
        "cloud quality": settings.render_clouds,
        "version of Blender": "{}.{}".format(*bpy.app.version),
        "version of the add-on": ownership.code_checksum(),
    }
