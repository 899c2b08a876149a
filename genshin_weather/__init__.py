"""Genshin Weather: rain, fog, clouds, wet ground and lightning for EEVEE. Importable without bpy."""

from .api import add_weather, key_weather, register, remove_weather, strike, strikes, unregister, weather_at
from .core.errors import WeatherError
from .core.presets import load_weather
from .core.weather import Weather

__all__ = [
    "Weather",
    "WeatherError",
    "add_weather",
    "key_weather",
    "load_weather",
    "register",
    "remove_weather",
    "strike",
    "strikes",
    "unregister",
    "weather_at",
]
