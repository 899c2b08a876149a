"""The weathers that a scene can name: the add-on's, the user's presets, and those stored in the scene."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Scene

from ...core.formats import presets
from ...core.model.settings import plain
from ...core.model.weather import Weather
from . import store


def folder() -> Path:
    """Beside Blender's preferences, where an upgrade of the add-on does not reach."""
    return Path(bpy.utils.user_resource("CONFIG", path="genshin_weather"))


def palette_folder() -> Path:
    return folder() / "palettes"


@lru_cache(maxsize=1)
def _read_folder(path: Path, _stamps: Any) -> tuple[dict[str, Weather], list[str]]:
    return presets.read_folder(path)


def user_presets() -> tuple[dict[str, Weather], list[str]]:
    """Those that load, and what is wrong with each of the rest."""
    return _read_folder(folder(), frozenset((path, path.lstat().st_mtime_ns) for path in folder().glob("*")))


def stored(scene: Scene) -> dict[str, Weather]:
    groups = scene.genshin_weather.library if scene and scene.is_property_set("genshin_weather") else ()
    return {plain(group.name): store.read_weather(group) for group in groups}


def known(scene: Scene) -> dict[str, Weather]:
    current = presets.presets() | user_presets()[0]
    return current | {name: weather for name, weather in stored(scene).items() if name not in current}


def resolve(scene: Scene, weather: str | Weather) -> Weather:
    return presets.resolve(weather, known(scene))


def keep(scene: Scene, weather: Weather) -> None:
    """Stores a weather in the scene, in place of any of the same name, so that it travels in the file."""
    groups = scene.genshin_weather.library
    group = next((kept for kept in groups if plain(kept.name) == plain(weather.name)), None)
    store.write_weather(group or groups.add(), weather)


def save(scene: Scene, weather: Weather, overwrite: bool) -> Path:
    path = presets.save_weather(weather, folder(), overwrite)
    if scene:
        keep(scene, weather)
    return path
