"""Every weather under every sky, on both scenes."""

from collections.abc import Iterator, Mapping
from typing import Any

from genshin_weather.core.formats.presets import presets
from genshin_weather.core.model.options import SKIES

from .measure import table
from .scenes import SCENES

# A scene, a sky and a weather.
Case = tuple[str, str, str]


def cases(scene: Any, size: str) -> Iterator[Case]:
    """Sets each sky in turn. The caller sets the weather, from the fairest to the wildest."""
    settings = scene.genshin_weather
    settings.auto_strikes = settings.sound = False
    for settings.sky in SKIES:
        yield from ((size, settings.sky, weather) for weather in presets())


def print_matrix(title: str, values: Mapping[Case, float]) -> None:
    columns = [(size, sky) for size in SCENES for sky in SKIES]
    table(
        title,
        ("Weather", *(f"{size}, {sky.lower()}" for size, sky in columns)),
        ((weather, *(values[*column, weather] for column in columns)) for weather in presets()),
    )
