"""An area as it is handed to a scene or written to a file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array
from ..errors import WeatherError
from .settings import Setting, settings_of
from .weather import WEATHER_SETTINGS, Weather

MAX_VERTICES = 1_000_000
MAX_AREAS = 10_000
WEIGHT = Setting("Weight", 1.0, "How often this weather is picked, beside the others", 0, 1000, usual=(0, 10))
COLOR = Setting("Color", (1.0, 1.0, 1.0), "The colour of the area's outline in the viewport", unit="color")
_NO_HAZE = WEATHER_SETTINGS["visibility"].high


@dataclass(frozen=True)
class AreaSpec:
    """With no weathers, an area takes the catalogue's for its name, and its region's clear day."""

    name: str
    rings: Sequence[Array]
    weathers: Sequence[str | Weather] = ()
    weights: Sequence[float] = ()
    start_with: str = ""
    palette: str = ""
    color: tuple[float, ...] | None = None
    priority: int = Setting(
        "Priority", 0, "Where outlines overlap the highest wins, and among equals the smallest", -1000, 1000
    ).declare()
    order: str = Setting(
        "Order",
        "LIST",
        "How the next weather is picked",
        choices={"LIST": "Each in turn", "WEIGHTS": "By seeded chance, after their weights"},
    ).declare()
    least_cloud: float = Setting("Least Cloud", 0.0, "The region's cloud cover on a clear day").declare()
    most_visibility: float = Setting(
        "Most Visibility", _NO_HAZE, "The region's visibility on a clear day", 1, _NO_HAZE, "m", (500, 50_000)
    ).declare()

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.strip():
            raise WeatherError(f"An area's name must be some text, not {self.name!r:.60}")
        for name, setting in AREA_SETTINGS.items():
            object.__setattr__(self, name, setting.check(name, getattr(self, name)))
        object.__setattr__(self, "weights", [WEIGHT.check("weight", weight) for weight in self.weights])


AREA_SETTINGS = settings_of(AreaSpec)


def ring_of(points: Any) -> Array:
    """A list of (x, y), checked. Heights are dropped."""
    try:
        points = list(points)
        ring = np.array([point[:2] for point in points], float).reshape(len(points), 2)
    except (TypeError, ValueError, KeyError, OverflowError) as error:
        raise WeatherError("an outline must be a list of (x, y) points") from error
    if not (np.abs(ring) < 1e9).all():
        raise WeatherError("an outline's coordinates must be numbers from -1,000,000,000 to 1,000,000,000")
    if len(ring) > MAX_VERTICES:
        raise WeatherError(f"an outline has at most {MAX_VERTICES:,} points")
    return ring


def checked_outline(points: Any) -> Array:
    ring = ring_of(points)
    if len(ring) < 3 or np.linalg.matrix_rank(ring - ring[0]) < 2:
        raise WeatherError("An outline needs at least three points that are not in a line")
    return ring
