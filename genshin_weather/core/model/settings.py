"""How a setting is declared. Validation, blending, the panel and the reference follow from it."""

import difflib
import zlib
from collections.abc import Collection, Iterable, Mapping, Sized
from dataclasses import dataclass, field, fields
from numbers import Real
from typing import Any, Literal

import numpy as np

from ..color import from_hex
from ..errors import WeatherError

FORMAT_VERSION = 3


@dataclass(frozen=True)
class Setting:
    """The type follows from the default: bool, int, float, three floats, or one of `choices`."""

    label: str
    default: Any
    help: str
    low: float = 0.0
    high: float = 1.0
    unit: str = ""
    usual: tuple[float, float] | None = None
    choices: Mapping[str, str] = field(default_factory=dict)
    blend: Literal["linear", "reciprocal", "none"] = "linear"
    keyable: bool = False

    def declare(self) -> Any:
        """This setting as a dataclass field."""
        return field(default=self.default, metadata={"setting": self})

    @property
    def allowed(self) -> str:
        if self.choices:
            return "one of " + ", ".join(self.choices)
        if isinstance(self.default, bool):
            return "true or false"
        kind = {int: "a whole number", float: "a number", tuple: "three numbers"}[type(self.default)]
        unit = f" {self.unit}" if self.unit not in {"", "color"} else ""
        return f"{kind} from {self.low:,.10g} to {self.high:,.10g}{unit}"

    def check(self, name: str, value: Any) -> Any:
        """`value` in its stored form, or an error that names the setting and its range."""
        cleaned = self._clean(value)
        if cleaned is None:
            raise WeatherError(f"{name} must be {self.allowed}, not {value!r:.60}")
        return cleaned

    def _clean(self, value: Any) -> Any:
        if self.choices:
            return next((choice for choice in self.choices if plain(choice) == plain(str(value))), None)
        if isinstance(self.default, bool):
            return value if isinstance(value, bool) else None
        if not isinstance(self.default, tuple):
            return self._number(value)
        if self.unit == "color" and isinstance(value, str):
            return from_hex(value)
        is_list = hasattr(value, "__len__") and hasattr(value, "__getitem__") and not isinstance(value, dict)
        parts = tuple(map(self._number, value)) if is_list else ()
        return parts if len(parts) == 3 and None not in parts else None

    def _number(self, value: Any) -> Any:
        if isinstance(value, bool | np.bool_) or not isinstance(value, Real):
            return None
        number: Any = value
        if not self.low <= number <= self.high:
            return None
        if isinstance(self.default, int):
            return int(number) if number == int(number) else None
        return float(number)


def settings_of(declared: Any) -> dict[str, Setting]:
    """The settings among a dataclass's fields."""
    return {
        member.name: member.metadata["setting"] for member in fields(declared) if "setting" in member.metadata
    }


def plain(name: str) -> str:
    """A name with its letter case, stray spaces and choice of separator taken out."""
    return "_".join(name.casefold().replace("-", " ").replace("_", " ").split())


def enum_number(choice: str) -> int:
    """A file stores the number, so it must not depend on what other choices there are."""
    return zlib.crc32(choice.encode()) >> 8


def nearest(name: str, known: Iterable[str]) -> str:
    """A hint at the known name that was probably meant, or nothing."""
    close = difflib.get_close_matches(name[:100], list(known), n=1)
    return f" Did you mean {close[0]!r}?" if close else ""


def check_names(names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise WeatherError(f"unknown setting {name!r:.60}.{nearest(name, known)}")


FRAME = Setting("Frame", 1, "The frame on which it begins", -1_048_574, 1_048_574)
SECONDS = Setting("Duration", 10.0, "Seconds that the change takes; zero is a cut", 0, 3600, "s", (0, 60))
LOCATION = Setting("Location", (0.0, 0.0, 0.0), "Where the bolt meets the ground", -1e8, 1e8)
CLOUD_SIZE = Setting("Size", 600.0, "How wide a cloud is", 1e-3, 1e8)
RADIUS = Setting("Radius", 1000.0, "How far a storm reaches from its middle", 1e-3, 1e8)
BANK_SIZE = Setting("Size", (200.0, 200.0, 30.0), "A fog bank's width, depth and height", 1e-3, 1e8)
BEND = Setting("Bend", 0.0, "How far the wind bends this plant from its root", 0, 4)
AZIMUTH = Setting(
    "From", 270.0, "Where a front comes from, in degrees east of north", -360, 360, "degrees", (0, 360)
)


def checked_location(location: Any) -> tuple[float, ...]:
    """One with no height is at zero."""
    is_flat = (
        isinstance(location, Sized) and not isinstance(location, str | dict | set) and len(location) == 2
    )
    checked: tuple[float, ...] = LOCATION.check("location", (*location, 0.0) if is_flat else location)
    return checked
