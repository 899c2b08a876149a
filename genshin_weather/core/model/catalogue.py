"""The catalogue of named areas: their weathers, and their region's clear day. It holds no outlines."""

from dataclasses import dataclass
from functools import cache

from ..formats.files import PRESETS, read_toml
from .settings import plain

USUAL_WEATHERS = ("clear", "cloudy", "rain", "thunderstorm")


@dataclass(frozen=True)
class Entry:
    name: str
    region: str
    weathers: tuple[str, ...]
    cloud_coverage: float
    visibility: float


@cache
def entries() -> dict[str, Entry]:
    found = (
        Entry(name, region["name"], tuple(weathers), region["cloud_coverage"], region["visibility"])
        for region in read_toml(PRESETS / "areas.toml")["regions"]
        for name, weathers in region["areas"].items()
    )
    return {plain(entry.name): entry for entry in found}


def find(name: str) -> Entry | None:
    return entries().get(plain(name))
