"""Palette files."""

import json
from collections.abc import Mapping
from typing import Any

from ..color import to_hex
from ..errors import WeatherError
from ..model.settings import FORMAT_VERSION, Setting, check_names
from .files import error_context, parse_toml, table_of

SKY_COLORS = ("zenith", "horizon", "cloud_lit", "cloud_shade")
TINTS = ("sky", "clouds", "cloud_shade", "haze")
MAX_ENTRIES = 100
_COLOR = Setting("Color", (1.0, 1.0, 1.0), "", unit="color")
_NUMBERS = {
    "hour": Setting("Hour", 0.0, "", 0, 24),
    "strength": Setting("Strength", 0.0, "", 0, 1000),
    "stars": Setting("Stars", 0.0, ""),
}
_HOUR = ("hour", *SKY_COLORS, "sunward", "light", "strength", "stars")


def _entry(value: Any, place: str, names: tuple[str, ...], defaults: Mapping[str, Any]) -> dict[str, Any]:
    with error_context(place):
        table = table_of(value, "it")
        check_names(table, names)
        # `sunward` is the horizon's colour unless it is given.
        table = {**defaults, "sunward": table.get("horizon"), **table}
        if missing := [name for name in names if name not in table]:
            raise WeatherError(f"{missing[0]} is missing")
        return {name: _NUMBERS.get(name, _COLOR).check(name, table[name]) for name in names}


def _entries(
    table: dict[str, Any], name: str, names: tuple[str, ...], defaults: Mapping[str, Any]
) -> list[Any]:
    if not isinstance(listed := table.get(name, []), list) or len(listed) > MAX_ENTRIES:
        raise WeatherError(f"{name} must be a list of at most {MAX_ENTRIES} tables")
    return [
        _entry(value, f"{name}, entry {number}", names, defaults) for number, value in enumerate(listed, 1)
    ]


def parse_palette(text: str) -> dict[str, Any]:
    """Its `hours` in order, its `slate` and `ink`, and its `tints`, with every colour linear."""
    table = parse_toml(text)
    check_names(table, ("name", "hours", "slate", "ink", "tints"))
    hours = sorted(_entries(table, "hours", _HOUR, {}), key=lambda entry: entry["hour"])
    if not hours:
        raise WeatherError("a palette needs at least one entry in hours")
    if len({entry["hour"] % 24 for entry in hours}) < len(hours):
        raise WeatherError("two entries in hours have the same hour")
    moods = {mood: _entry(table.get(mood, {}), mood, SKY_COLORS, {}) for mood in ("slate", "ink")}
    return {
        "name": table.get("name"),
        "hours": hours,
        "tints": _entries(table, "tints", TINTS, dict.fromkeys(TINTS, "ffffff")),
        **moods,
    }


def with_tints(text: str, name: str, tints: Mapping[str, Any]) -> str:
    """The text of a palette with one more set of tints."""
    table = parse_palette(text)

    def inline(entry: Mapping[str, Any]) -> str:
        values = (
            f"{name} = {value if name in _NUMBERS else repr(to_hex(value))}" for name, value in entry.items()
        )
        return f"{{ {', '.join(values)} }}"

    table["tints"] += [tints] * any(min(color) < 1 for color in tints.values())
    lines = [
        f"format_version = {FORMAT_VERSION}",
        f"name = {json.dumps(name, ensure_ascii=False)}",
        *(f"{mood} = {inline(table[mood])}" for mood in ("slate", "ink")),
    ]
    for part in ("tints", "hours"):
        lines += [f"{part} = [", *(f"  {inline(entry)}," for entry in table[part]), "]"]
    parse_palette(text := "\n".join(lines) + "\n")
    return text
