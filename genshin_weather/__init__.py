"""Genshin Weather: rain, snow, sand, fog, clouds and lightning for EEVEE. Importable without bpy."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from . import api
from .api import sample_atmosphere, save_weather
from .core.errors import WeatherError
from .core.formats.presets import load_weather
from .core.model.weather import Weather
from .core.sky.sun import sun_position

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def register() -> None:
    from . import ui

    ui.register()


def unregister() -> None:
    from . import ui

    ui.unregister()


def __getattr__(name: str) -> object:
    """Blender's glTF exporter asks each add-on for this class."""
    if name != "glTF2ExportUserExtension":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .ui.gltf import Exporter

    return Exporter


def _registering(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Lets a script call a function without enabling the add-on first."""

    @wraps(function)
    def call(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        register()
        return function(*args, **kwargs)

    return call


add_area = _registering(api.add_area)
add_cloud = _registering(api.add_cloud)
add_fog_bank = _registering(api.add_fog_bank)
add_layer = _registering(api.add_layer)
add_storm = _registering(api.add_storm)
add_weather = _registering(api.add_weather)
bend_plants = _registering(api.bend_plants)
export_areas = _registering(api.export_areas)
import_areas = _registering(api.import_areas)
key_setting = _registering(api.key_setting)
key_weather = _registering(api.key_weather)
load_palette = _registering(api.load_palette)
mark_shelter = _registering(api.mark_shelter)
mark_water = _registering(api.mark_water)
material_report = _registering(api.material_report)
object_report = _registering(api.object_report)
remove_weather = _registering(api.remove_weather)
render_clip = _registering(api.render_clip)
save_palette = _registering(api.save_palette)
set_sun = _registering(api.set_sun)
strike = _registering(api.strike)
strikes = _registering(api.strikes)
treat_materials = _registering(api.treat_materials)
weather_at = _registering(api.weather_at)
write_sound = _registering(api.write_sound)

__all__ = [
    "Weather",
    "WeatherError",
    "add_area",
    "add_cloud",
    "add_fog_bank",
    "add_layer",
    "add_storm",
    "add_weather",
    "bend_plants",
    "export_areas",
    "import_areas",
    "key_setting",
    "key_weather",
    "load_palette",
    "load_weather",
    "mark_shelter",
    "mark_water",
    "material_report",
    "object_report",
    "register",
    "remove_weather",
    "render_clip",
    "sample_atmosphere",
    "save_palette",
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
