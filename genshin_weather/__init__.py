"""Genshin Weather: rain, snow, sand, fog, clouds and lightning for EEVEE. Importable without bpy."""

from .api import (
    add_area,
    add_weather,
    export_areas,
    import_areas,
    key_weather,
    mark_shelter,
    mark_water,
    material_report,
    register,
    remove_weather,
    render_clip,
    sample_atmosphere,
    save_weather,
    set_sun,
    strike,
    strikes,
    treat_materials,
    unregister,
    weather_at,
    write_sound,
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
    "mark_shelter",
    "mark_water",
    "material_report",
    "register",
    "remove_weather",
    "render_clip",
    "sample_atmosphere",
    "save_weather",
    "set_sun",
    "strike",
    "strikes",
    "sun_position",
    "treat_materials",
    "unregister",
    "weather_at",
    "write_sound",
]
