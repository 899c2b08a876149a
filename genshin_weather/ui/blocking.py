"""The lines by which a shot is blocked in Solid view: the wind, and where storms, fronts and strikes are."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ..core.arrays import Array, normalized
from ..core.channels.haze import set_level
from ..core.channels.places import base_of
from ..core.forecast.forecast import Forecast
from ..core.forecast.places import Oval
from . import status

_WIND, _STORM, _STRIKE = (0.55, 0.9, 1.0), (0.45, 0.6, 1.0), (0.8, 0.62, 1.0)
_MOST_STRIKES = 40
_ZIGZAG = np.array([(0.1, 0.1, 1), (-0.1, -0.1, 0.5), (0.1, 0.1, 0.55), (0, 0, 0)])


class Sketch(NamedTuple):
    """A line through `points`, with a label at the last."""

    points: Array
    color: tuple[float, ...]
    label: str = ""


def _wind(forecast: Forecast, frame: int, middle: Array, length: float) -> Iterator[Sketch]:
    wind = np.array(forecast.at(frame).wind)
    if speed := float(np.linalg.norm(wind)):
        way = normalized(wind) * length * (0.4 + speed / (speed + 5))
        side, tip = np.cross(way, (0, 0, 0.12)), middle + way / 2
        yield Sketch(
            np.array([tip, tip - 0.22 * way + side, tip - 0.22 * way - side, tip, tip - way]),
            _WIND,
            f"{speed:.0f} m/s",
        )


def _ring(oval: Oval, row: int, height: float) -> Array:
    turns = np.linspace(0, 2 * np.pi, 129)
    flat = oval.on(np.full(len(turns), row)).from_disc(np.column_stack([np.cos(turns), np.sin(turns)]))
    return np.column_stack([flat, 0 * turns + height])


def standing(forecast: Forecast) -> dict[str, Any]:
    """What is the same on every frame."""
    return {"floor": set_level(forecast), "bases": [base_of(forecast, place) for place in forecast.places]}


def sketches(
    forecast: Forecast, known: dict[str, Any], frame: int, frames: range, middle: Array, length: float
) -> Iterator[Sketch]:
    """The wind's arrow is at `middle`, and about that long."""
    row = forecast.row(frame)
    yield from _wind(forecast, frame, middle, length)
    for place, bases in zip(forecast.places, known["bases"], strict=True):
        if place.strength[row] > 0:
            low, high = (_ring(place.oval, row, height) for height in (known["floor"][row], bases[row]))
            yield from (Sketch(ring, _STORM) for ring in (low, high))
            yield from (Sketch(np.array(pair), _STORM) for pair in zip(low[::16], high[::16], strict=True))
    for bank in forecast.fog_banks:
        yield Sketch(
            _ring(Oval.of_sphere(bank.matrices[[row]]), 0, bank.matrices[row, 2, 3]), _STORM, bank.name
        )
    shown = [(strike.frame, strike) for strike in forecast.strikes if strike.frame in frames]
    # A loop's strikes come again in the same place, which is labelled with the nearest of them.
    furthest_first = sorted(
        status.around(shown, frame, _MOST_STRIKES), key=lambda pair: -abs(pair[0] - frame)
    )
    for strike in {tuple(strike.location): strike for _, strike in furthest_first}.values():
        height = 0.15 * np.linalg.norm(strike.location - forecast.shot.view(strike.frame).eye)
        yield Sketch(_ZIGZAG * height + strike.location, _STRIKE, str(strike.frame))
