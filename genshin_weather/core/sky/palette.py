"""Painted days: colours at a few hours, and the colours that a closed sky moves them toward."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ..arrays import Array, mix
from ..color import luminance
from ..formats.files import PRESETS, error_context, read_text
from ..formats.palettes import SKY_COLORS, TINTS, parse_palette

__all__ = ["SKY_COLORS", "TINTS", "Palette", "load_palette", "palette_files", "palette_of", "tinted"]


@dataclass(frozen=True, eq=False)
class Palette:
    hours: Array
    clear: dict[str, Array]
    slate: dict[str, Array]
    ink: dict[str, Array]
    tints: Sequence[Mapping[str, Any]]
    text: str

    def at(self, hours: Array) -> dict[str, Array]:
        """Every entry of the clear day at each of `hours`, which wrap at midnight."""

        def entry(keys: Array) -> Array:
            if keys.ndim > 1:
                return np.stack([entry(column) for column in keys.T], axis=1)
            return np.interp(hours, self.hours, keys, period=24)

        return {name: entry(keys) for name, keys in self.clear.items()}


def palette_files() -> dict[str, Path]:
    return {path.stem.upper(): path for path in sorted((PRESETS / "palettes").glob("*.toml"))}


@cache
def load_palette(name: str) -> Palette:
    with error_context(path := palette_files()[name]):
        return palette_of(read_text(path))


@cache
def palette_of(text: str) -> Palette:
    table = parse_palette(text)
    keys = table["hours"]
    clear = {part: np.array([key[part] for key in keys], float) for part in keys[0]}
    # The glow is how the horizon under the sun differs from the rest of it.
    clear["glow"] = clear.pop("sunward") - clear["horizon"]
    slate, ink = ({part: np.array(table[mood][part]) for part in SKY_COLORS} for mood in ("slate", "ink"))
    return Palette(clear.pop("hour"), clear, slate, ink, table["tints"], text)


# By tint: how far it moves each of the sky's colours.
_REACH = {
    "sky": {"zenith": 1.0, "horizon": 0.8, "sunward": 0.8, "cloud_lit": 0.3, "cloud_shade": 0.7},
    "clouds": {"cloud_lit": 1.0},
    "cloud_shade": {"cloud_shade": 1.0},
    "haze": {"horizon": 1.0, "sunward": 1.0},
}


def tinted(colors: dict[str, Array], tints: Mapping[str, Any]) -> dict[str, Array]:
    """White changes nothing. Multiplying would only darken a blue sky, so its hue is replaced instead."""
    colors = dict(colors)
    for name, given in tints.items():
        tint = np.reshape(given, (-1, 3)) + 1e-4
        value = tint.max(axis=1)
        strength = np.minimum(1.55 * (1 - tint.min(axis=1) / value), 1)
        for part, reach in _REACH[name].items() if (tint < 1).any() else ():
            light = np.minimum(colors[part].max(axis=1), 3.4 * luminance(colors[part]))
            hue = tint * (light / value)[:, None]
            washed = mix(np.sqrt(colors[part].clip(0)), np.sqrt(hue), strength * reach) ** 2
            colors[part] = washed * mix(1.0, value, reach)[:, None]
    return colors
