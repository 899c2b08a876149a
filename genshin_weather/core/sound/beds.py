"""Rain, wind and sand, and what a roof or water leaves of any sound. Levels have a value for each slice."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..arrays import Array, hash01, mix, smoothstep
from .spectra import HOP, LENGTH, RATE, at_level, band, low_pass, peak

Levels = Mapping[str, Array]

# Root mean squares at full strength, which leave most of the range to thunder.
_RAIN, _SAND, _WIND = 0.025, 0.025, 0.065
# In m/s: the wind that is half as loud as any can be.
_STRONG_WIND = 14.0


def wander(seed: int, stream: int, position: Array) -> Array:
    """A smooth signal from 0 to 1 that takes a new value at each whole position, and never repeats."""
    whole = np.floor(position)
    return mix(
        hash01(seed, stream, whole), hash01(seed, stream, whole + 1), smoothstep(0, 1, position - whole)
    )


def _wind(speed: Array, times: Array, seed: int) -> Array:
    speed = speed * (0.8 + 0.25 * wander(seed, 40, times * 1.3) + 0.15 * wander(seed, 41, times * 4.7))
    loudness = _WIND * speed**2 / (speed**2 + _STRONG_WIND**2)
    # Air sheds eddies off an edge at a rate in proportion to its speed, so a gust rises in pitch.
    pitch = 180 + 34 * np.minimum(speed, 45)
    howl = at_level(
        peak(pitch, 0.07) + 0.3 * peak(1.9 * pitch, 0.05), 0.4 * loudness * smoothstep(6, 18, speed)
    )
    return at_level(band(45.0, 0.6 * pitch, 1) * low_pass(6 * pitch, 1), loudness) + howl


def power(levels: Levels, times: Array, seed: int) -> Array:
    """The power spectra of all that hisses and roars."""
    # Rain comes in sheets, and the heavier it is the lower it reaches.
    sheets = 0.82 + 0.36 * wander(seed, 42, times * 0.45)
    rain = band(1100 - 650 * levels["patter"], 3800.0, 1) * low_pass(11_000.0)
    blown = levels["hiss"] * np.minimum(0.3 + levels["wind"] / 20, 1.3)
    return (
        at_level(rain, _RAIN * levels["patter"] ** 0.75 * sheets)
        + at_level(band(2600.0, 8000.0), _SAND * blown)
        + _wind(levels["wind"], times, seed)
    )


class Hits(NamedTuple):
    """Single impacts: how many a second at most, and their pitch in hertz and level outside and on a roof."""

    rate: float
    outside: tuple[float, float]
    overhead: tuple[float, float]


# By the name of its level.
HITS = {"patter": Hits(320, (3000, 0.007), (330, 0.01)), "rattle": Hits(70, (3800, 0.03), (700, 0.06))}


def hits(levels: Levels, name: str, random: np.random.Generator) -> Array:
    """Left and right spectra of the impacts near enough to tell apart: ticks outside, thuds on a roof."""
    rate, (high, tick), (low, thud) = HITS[name]
    rain, each = levels[name], max(round(rate * HOP / RATE), 1)
    falls, moment, size, side = random.random((4, len(rain), each))
    strength = (falls < rain[:, None]) * (0.15 + size**3) * np.sqrt(rain[:, None])
    ticks = np.zeros((2, len(rain), LENGTH), np.float32)
    where = np.arange(len(rain))[:, None], (moment * LENGTH).astype(int)
    ticks[0][where], ticks[1][where] = strength * np.sqrt(1 - side), strength * np.sqrt(side)
    pitch = 2 ** random.uniform(-0.8, 0.8, len(rain))
    outside = at_level(peak(high * pitch, 0.3) * band(700.0, 9000.0), tick * (1 - levels["roof"]))
    overhead = at_level(peak(low * pitch, 0.5) * band(90.0, 1500.0), thud * levels["roof"])
    # `strength` has a mean square of 0.24, which the two sides share.
    return np.fft.rfft(ticks) * np.sqrt((outside + overhead) * np.float32(LENGTH**2 / (0.24 * each)))


def muffling(levels: Levels) -> Array:
    """The gain at each frequency. A roof takes the hiss, and water all but the lowest notes."""
    roof, water = (levels[name][:, None].astype(np.float32) for name in ("roof", "water"))
    under_roof, under_water = (
        np.sqrt(0.7 * low_pass(1300.0, 1) * low_pass(6000.0, 1)),
        np.sqrt(0.4 * low_pass(280.0)),
    )
    return (1 + (under_roof - 1) * roof) * (1 + (under_water - 1) * water)
