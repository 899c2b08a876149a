"""Painted days: colours at a few hours, and the colours that a closed sky moves them toward."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ..arrays import Array
from ..color import from_hex
from ..formats.files import PRESETS, error_context, read_toml

SKY_COLORS = ("zenith", "horizon", "cloud_lit", "cloud_shade")


@dataclass(frozen=True)
class Palette:
    hours: Array
    clear: dict[str, Array]
    slate: dict[str, Array]
    ink: dict[str, Array]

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
        table = read_toml(path)
        keys = sorted(table["hours"], key=lambda key: key["hour"])
        clear = {part: np.array([from_hex(key[part]) for key in keys]) for part in (*SKY_COLORS, "light")}
        clear |= {part: np.array([key[part] for key in keys], float) for part in ("strength", "stars")}
        # The glow is how the horizon under the sun differs from the rest of it.
        clear["glow"] = (
            np.array([from_hex(key.get("sunward", key["horizon"])) for key in keys]) - clear["horizon"]
        )
        slate, ink = (
            {part: np.array(from_hex(table[mood][part])) for part in SKY_COLORS} for mood in ("slate", "ink")
        )
        return Palette(np.array([key["hour"] for key in keys], float), clear, slate, ink)
