"""A weather of each kind under our sky and the user's, on both scenes."""

from collections.abc import Iterator, Mapping
from typing import Any

from .measure import table
from .scenes import SCENES

# A window keeps what it has compiled, so the snow comes last and has the rain's shaders too.
WEATHERS, SKIES = ("sunny", "cloudy", "thunderstorm", "snow"), ("PAINTED", "SCENE")
# A scene, a sky and a weather.
Case = tuple[str, str, str]


def cases(scene: Any, size: str) -> Iterator[Case]:
    """Sets each sky in turn. The caller sets the weather, from the fairest to the wildest."""
    settings = scene.genshin_weather
    settings.auto_strikes = settings.sound = False
    for settings.sky in SKIES:
        yield from ((size, settings.sky, weather) for weather in WEATHERS)


def print_matrix(title: str, values: Mapping[Case, float]) -> None:
    columns = [(size, sky) for size in SCENES for sky in SKIES]
    table(
        title,
        ("Weather", *(f"{size}, {sky.lower()}" for size, sky in columns)),
        ((weather, *(values[*column, weather] for column in columns)) for weather in WEATHERS),
    )
