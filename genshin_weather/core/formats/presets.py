"""Weathers by name, and in preset files."""

import json
import os
from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import WeatherError
from ..model.settings import FORMAT_VERSION, check_names, plain
from ..model.weather import AREAS, CUSTOM, WEATHER_SETTINGS, Weather
from . import molen
from .files import MAX_PRESET_BYTES, PRESETS, error_context, read_json, read_toml, table_of
from .outputs import save_named


def from_table(table: Any, name: str) -> Weather:
    """The weather that a preset's table describes. It is called `name` unless the table has its own."""
    values = table_of(table, "a weather")
    if not values:
        raise WeatherError("it sets nothing")
    check_names((key for key in values if key not in {"name", "layers"}), WEATHER_SETTINGS)
    return Weather(**{"name": name, **values})


def load_weather(path: str | os.PathLike[str]) -> Weather:
    """Reads a TOML preset, or molen's weather from a file that ends in .json."""
    with error_context(path):
        if Path(path).suffix.lower() == ".json":
            return molen.read_weather(read_json(path, MAX_PRESET_BYTES * 16), Path(path).stem)
        return from_table(read_toml(path), Path(path).stem)


@cache
def presets() -> dict[str, Weather]:
    """The weathers that ship with the add-on, from the fairest to the wildest."""
    found = [load_weather(path) for path in (PRESETS / "weathers").glob("*.toml")]
    kinds = list(WEATHER_SETTINGS["precipitation"].choices)
    found.sort(
        key=lambda weather: (
            kinds.index(weather.precipitation),
            weather.intensity,
            weather.strikes_per_minute,
            weather.cloud_coverage + 500 / weather.visibility,
        )
    )
    return {plain(weather.name): weather for weather in found}


def read_folder(folder: Path) -> tuple[dict[str, Weather], list[str]]:
    """The presets in a folder, and what is wrong with each file that is not one."""
    found, problems = {}, []
    for path in sorted(file for file in folder.glob("*") if file.suffix.lower() in {".toml", ".json"}):
        try:
            weather = load_weather(path)
            with error_context(path):
                check_free(weather.name)
            found[plain(weather.name)] = weather
        except WeatherError as error:
            problems.append(str(error))
    return found, problems


def check_free(name: str) -> None:
    if plain(name) in {*presets(), AREAS.name, CUSTOM}:
        raise WeatherError(f"The name {name!r} is taken by the add-on; choose another")


def _lines(values: Mapping[str, Any]) -> str:
    return "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in values.items())


def save_weather(weather: Weather, folder: Path, overwrite: bool) -> Path:
    check_free(weather.name)
    values: dict[str, Any] = {"format_version": FORMAT_VERSION, **asdict(weather)}
    layers = ["\n[[layers]]\n" + _lines(layer) for layer in values.pop("layers")]
    text = "".join([_lines(values), *layers])
    return save_named(text, "weather", weather.name, folder, overwrite)


def resolve(weather: str | Weather, known: Mapping[str, Weather] | None = None) -> Weather:
    """A weather itself, or the one of the `known`, or of the presets, with that name in any letter case."""
    known = known or presets()
    if isinstance(weather, Weather):
        return weather
    if isinstance(weather, str) and plain(weather) in {*known, AREAS.name}:
        return known.get(plain(weather), AREAS)
    names = ", ".join(weather.name for weather in known.values())
    raise WeatherError(f"Unknown weather {weather!r:.60}. The known ones are {names}")
