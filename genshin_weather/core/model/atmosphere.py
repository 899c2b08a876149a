"""The air of a weather at any altitude."""

import math
from dataclasses import dataclass

from ..errors import WeatherError
from .settings import Setting
from .weather import WEATHER_SETTINGS, Weather

STANDARD_GRAVITY = 9.80665
_ALTITUDE = Setting("Altitude", 0.0, "Height above the world's origin", -1e7, 1e9, "m")
_GRAVITY = Setting("Gravity", STANDARD_GRAVITY, "Downward acceleration", 0, 1000, "m/s²")


@dataclass(frozen=True)
class Air:
    """In kelvin, pascals, kg/m³, a share of saturation, and m/s."""

    temperature: float
    pressure: float
    density: float
    humidity: float
    wind: tuple[float, ...]


def sample(weather: Weather, altitude: float, gravity: float, gas_constant: float | None) -> Air:
    """An ideal gas at one temperature throughout. Humidity does not change its density."""
    rise = _ALTITUDE.check("altitude", altitude) - weather.reference_altitude
    constant = weather.gas_constant if gas_constant is None else gas_constant
    energy = WEATHER_SETTINGS["gas_constant"].check("gas_constant", constant) * weather.temperature
    exponent = -_GRAVITY.check("gravity", gravity) * rise / energy
    if exponent > 600 and weather.pressure:
        raise WeatherError(
            f"altitude {altitude:,g} m is too far below the reference altitude to have a pressure"
        )
    pressure = weather.pressure and weather.pressure * math.exp(exponent)
    return Air(weather.temperature, pressure, pressure / energy, weather.humidity, weather.wind)
