"""Weathers by name, and from preset files."""

import os
from functools import cache
from pathlib import Path

from .errors import WeatherError
from .files import PRESETS, blame, read_toml
from .settings import nearest, plain
from .weather import WEATHER_SETTINGS, Weather


def load_weather(path: str | os.PathLike[str]) -> Weather:
    """Reads a TOML preset. It is named after its file unless it has a `name`."""
    with blame(path):
        table = read_toml(path)
        for key in table:
            if key not in {"name", *WEATHER_SETTINGS}:
                raise WeatherError(f"unknown setting {key!r:.60}.{nearest(key, WEATHER_SETTINGS)}")
        return Weather(**{"name": Path(path).stem, **table})


@cache
def presets() -> dict[str, Weather]:
    """The weathers that ship with the add-on, from the fairest to the wildest."""
    found = [load_weather(path) for path in (PRESETS / "weathers").glob("*.toml")]
    found.sort(key=lambda weather: (weather.intensity, weather.strikes_per_minute, weather.cloud_coverage))
    return {plain(weather.name): weather for weather in found}


def resolve(weather: str | Weather) -> Weather:
    """A weather itself, or the preset with that name in any letter case."""
    if isinstance(weather, Weather):
        return weather
    if isinstance(weather, str) and plain(weather) in presets():
        return presets()[plain(weather)]
    known = ", ".join(each.name for each in presets().values())
    raise WeatherError(f"Unknown weather {weather!r:.60}. The known ones are {known}")
