"""Genshin Weather: rain, snow, sand, fog, clouds and lightning for EEVEE. Importable without bpy."""

from .api import (
    add_area,
    add_weather,
    export_areas,
    import_areas,
    key_weather,
    mark_water,
    register,
    remove_weather,
    sample_atmosphere,
    save_weather,
    set_sun,
    strike,
    strikes,
    unregister,
    weather_at,
)
from .core.errors import WeatherError
from .core.presets import load_weather
from .core.sun import sun_position
from .core.weather import Weather

__all__ = [
    "Weather",
    "WeatherError",
    "add_area",
    "add_weather",
    "export_areas",
    "import_areas",
    "key_weather",
    "load_weather",
    "mark_water",
    "register",
    "remove_weather",
    "sample_atmosphere",
    "save_weather",
    "set_sun",
    "strike",
    "strikes",
    "sun_position",
    "unregister",
    "weather_at",
]
