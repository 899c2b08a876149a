"""The painted day: colours at a few hours, and the colours that a closed sky moves them toward."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from .arrays import Array, mix, smoothstep
from .color import from_hex
from .files import PRESETS, blame, read_toml

SKY_COLORS = ("zenith", "horizon", "cloud_lit", "cloud_shade")


@dataclass(frozen=True)
class Palette:
    hours: Array
    clear: dict[str, Array]
    slate: dict[str, Array]
    ink: dict[str, Array]

    def at(self, name: str, hours: Array) -> Array:
        """One entry of the clear day at each of `hours`, which wrap at midnight."""
        columns = self.clear[name].reshape(len(self.hours), -1).T
        values = np.stack([np.interp(hours, self.hours, column, period=24) for column in columns], axis=1)
        return values if len(columns) > 1 else values[:, 0]

    def color(self, name: str, hours: Array, gloom: Array) -> Array:
        """A sky colour under cloud: slate by day and ink by night, with a trace of the hour's own."""
        clear = self.at(name, hours)
        daylight = smoothstep(-0.25, 0.35, sun_direction(hours)[:, 2])
        closed = mix(self.ink[name][None], self.slate[name][None], daylight**2)
        # Mixing square roots darkens evenly to the eye.
        return mix(np.sqrt(clear), np.sqrt(closed), gloom * (0.9 + 0.08 * daylight)) ** 2


@cache
def day_palette() -> Palette:
    path = PRESETS / "palettes" / "meadow.toml"
    with blame(path):
        table = read_toml(path)
        keys = sorted(table["hours"], key=lambda key: key["hour"])
        clear = {name: np.array([from_hex(key[name]) for key in keys]) for name in (*SKY_COLORS, "light")}
        clear |= {name: np.array([key[name] for key in keys], float) for name in ("strength", "stars")}
        slate, ink = (
            {name: np.array(from_hex(table[part][name])) for name in SKY_COLORS} for part in ("slate", "ink")
        )
        return Palette(np.array([key["hour"] for key in keys], float), clear, slate, ink)


def sun_direction(hours: Array) -> Array:
    """The sun of an equinox at 35 degrees north: up in the east at six, down in the west at eighteen."""
    angle, latitude = (hours - 12) * np.pi / 12, np.radians(35)
    return np.stack([-np.sin(angle), -np.cos(angle) * np.sin(latitude), np.cos(angle) * np.cos(latitude)], 1)
