"""Colours. Files give sRGB hex codes; everything else is linear."""

import re
from collections.abc import Sequence

import numpy as np

from .arrays import Array
from .errors import WeatherError

LUMINANCE = np.array([0.2126, 0.7152, 0.0722])


def from_hex(code: str) -> tuple[float, ...]:
    match = re.fullmatch(r"#?([0-9a-f]{6})", code.strip().lower())
    if not match:
        raise WeatherError(f"{code!r} is not a colour like '#c9a66b'")
    encoded = np.frombuffer(bytes.fromhex(match[1]), np.uint8) / 255
    return tuple(np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4).tolist())


def to_hex(color: Sequence[float]) -> str:
    linear = np.clip(color, 0, 1)
    encoded = np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    return np.round(encoded * 255).astype(np.uint8).tobytes().hex()


def luminance(colors: Array) -> Array:
    return colors @ LUMINANCE


FLASH_COLOR = from_hex("dadfff")
