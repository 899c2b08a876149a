"""The palettes that a scene can name: the add-on's, and the user's own, which are stored in the scene."""

import os
from functools import cache
from pathlib import Path
from typing import Any

from bpy.types import Scene

from ...core.errors import WeatherError
from ...core.formats import outputs, palettes
from ...core.formats.files import error_context, read_text
from ...core.model.options import OPTION_SETTINGS
from ...core.model.settings import enum_number, plain
from ...core.sky.palette import TINTS, Palette, load_palette, palette_of

_SHIPPED = OPTION_SETTINGS["palette"].choices
_LONGEST_NAME = 60


def identifier(name: str) -> str:
    return plain(name).upper()


def names(settings: Any) -> list[str]:
    return [*_SHIPPED.values(), *(stored.name for stored in settings.palettes)]


@cache
def _items(titles: tuple[str, ...]) -> list[tuple[str, str, str, int]]:
    """Blender needs their strings kept alive."""
    return [(identifier(title), title, "", enum_number(identifier(title))) for title in titles]


def enum_items(settings: Any, _context: Any) -> list[tuple[str, str, str, int]]:
    return _items(tuple(names(settings)))


def _stored(settings: Any, name: str) -> Any:
    return next((stored for stored in settings.palettes if identifier(stored.name) == identifier(name)), None)


def find(settings: Any, name: str) -> Palette:
    if identifier(name) in _SHIPPED:
        return load_palette(identifier(name))
    if stored := _stored(settings, name):
        return palette_of(stored.text)
    raise WeatherError(f"Unknown palette {name!r:.60}. The known ones are {', '.join(names(settings))}")


def keep(settings: Any, name: str, text: str) -> None:
    """Stores a palette in the scene, in place of any of the same name."""
    stored = _stored(settings, name) or settings.palettes.add()
    stored.name, stored.text = name, text


def _checked_name(name: str) -> str:
    if not isinstance(name, str) or not 0 < len(plain(name)) <= _LONGEST_NAME:
        raise WeatherError(f"A palette's name must be 1 to {_LONGEST_NAME} letters, not {name!r:.60}")
    if identifier(name) in _SHIPPED:
        raise WeatherError(f"The name {name!r} is taken by the add-on; choose another")
    return name.strip()


def _use(scene: Scene, name: str, text: str) -> None:
    keep(settings := scene.genshin_weather, name, text)
    settings.palette = identifier(name)


def load(scene: Scene, path: str | os.PathLike[str]) -> None:
    with error_context(path):
        text = read_text(path)
        name = _checked_name(palettes.parse_palette(text)["name"] or Path(path).stem)
    _use(scene, name, text)


def save(scene: Scene, name: str, folder: Path, overwrite: bool) -> Path:
    """The scene's tints go into the new palette, which it then uses, so the picture stays as it is."""
    settings, name = scene.genshin_weather, _checked_name(name)
    tints = {tint: getattr(settings, f"tint_{tint}")[:] for tint in TINTS}
    text = palettes.with_tints(find(settings, settings.palette).text, name, tints)
    path = outputs.save_named(text, "palette", name, folder, overwrite)
    _use(scene, name, text)
    for tint in TINTS:
        setattr(settings, f"tint_{tint}", (1, 1, 1))
    return path
