"""What the user asked for, as it is stored in `scene.genshin_weather`."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import bpy
import numpy as np
from bpy.types import Scene

from ...core.errors import WeatherError
from ...core.forecast.areas import Atlas
from ...core.forecast.forecast import Plan
from ...core.forecast.places import Placed
from ...core.forecast.timeline import Change
from ...core.lightning.flashes import STRIKE_SETTINGS, Strike
from ...core.model.layers import LAYER_SETTINGS, Layer
from ...core.model.options import OPTION_SETTINGS, Options
from ...core.model.settings import LOCATION, Setting
from ...core.model.weather import CUSTOM, WEATHER_SETTINGS, Weather
from . import palettes

# Of what is stored in a .blend. Presets and exported areas have a version of their own.
SCENE_FORMAT = 4
_LAYER_FIELDS = "kind", *LAYER_SETTINGS


def has_weather(scene: Scene) -> bool:
    """Looks without touching the settings, which would create them in a scene that has none."""
    return scene.is_property_set("genshin_weather") and scene.genshin_weather.format_version > 0


def weather_scenes() -> list[Scene]:
    return [scene for scene in bpy.data.scenes if has_weather(scene)]


def drawn_scenes() -> list[Scene]:
    """Those whose weather is switched on."""
    return [scene for scene in weather_scenes() if scene.genshin_weather.enabled]


def refusal(scene: Scene) -> str:
    """Why the scene's weather must be left as it is, or nothing if it may be changed."""
    if scene.library:
        return f"Scene {scene.name!r} is linked from another file; change its weather there"
    if has_weather(scene) and scene.genshin_weather.format_version > SCENE_FORMAT:
        return "This scene's weather was saved by a newer Genshin Weather; update the add-on"
    return ""


def check_editable(scene: Scene) -> None:
    if reason := refusal(scene):
        raise WeatherError(reason)


def settings_of(scene: Scene) -> Any:
    """The settings of a scene that has weather which this release can change."""
    if not has_weather(scene):
        raise WeatherError(f"Scene {scene.name!r} has no weather; add one first")
    check_editable(scene)
    return scene.genshin_weather


def scale_of(scene: Scene) -> float:
    """Blender units in a metre: the weather's setting, which starts from the scene's units."""
    if scene.is_property_set("genshin_weather") and scene.genshin_weather.is_property_set("scale"):
        return scene.genshin_weather.scale
    units, limits = scene.unit_settings, OPTION_SETTINGS["scale"]
    return min(max(1 / units.scale_length, limits.low), limits.high) if units.system != "NONE" else 1.0


def frames_a_second(scene: Scene) -> float:
    return scene.render.fps / scene.render.fps_base


def write_defaults(settings: Any, starting: Mapping[str, Any]) -> None:
    """Every option is written, so that a later release's defaults cannot change a saved scene."""
    for name, setting in OPTION_SETTINGS.items():
        if not settings.is_property_set(name):
            setattr(settings, name, starting.get(name, setting.default))


def raw_values(group: Any, names: Any) -> tuple[Any, ...]:
    values = (getattr(group, name) for name in names)
    return tuple(value if isinstance(value, float | int | str) else value[:] for value in values)


def as_typed(value: Any) -> Any:
    """Undoes 32-bit storage, so that 0.85 reads back as 0.85."""
    if isinstance(value, tuple):
        return tuple(map(as_typed, value))
    return float(f"{value:.7g}") if isinstance(value, float) else value


def checked(settings: Mapping[str, Setting], values: tuple[Any, ...]) -> dict[str, Any]:
    return {
        name: settings[name].check(name, as_typed(value))
        for name, value in zip(settings, values, strict=True)
    }


@lru_cache(maxsize=1024)
def _weather(name: str, values: tuple[Any, ...], layers: tuple[tuple[Any, ...], ...]) -> Weather:
    return Weather(
        name or CUSTOM,
        **checked(WEATHER_SETTINGS, values),
        layers=tuple(Layer(*as_typed(layer)) for layer in layers),
    )


def read_layer(group: Any) -> Layer:
    return Layer(*as_typed(raw_values(group, _LAYER_FIELDS)))


def write_layer(group: Any, layer: Layer) -> None:
    for name in _LAYER_FIELDS:
        setattr(group, name, getattr(layer, name))


def read_weather(group: Any) -> Weather:
    return _weather(
        group.name,
        raw_values(group, WEATHER_SETTINGS),
        tuple(raw_values(layer, _LAYER_FIELDS) for layer in group.layers),
    )


def _rounded(values: Any, names: Any) -> tuple[Any, ...]:
    found = (
        value if isinstance(value, str) else np.float32(value).tolist()
        for value in (getattr(values, name) for name in names)
    )
    return tuple(tuple(value) if isinstance(value, list) else value for value in found)


def as_stored(weather: Weather) -> Weather:
    """The weather as it would read back from a scene."""
    return _weather(
        weather.name,
        _rounded(weather, WEATHER_SETTINGS),
        tuple(_rounded(layer, _LAYER_FIELDS) for layer in weather.layers),
    )


def write_weather(group: Any, weather: Weather) -> None:
    """Stores every value, so the scene keeps its look if the preset is changed or lost."""
    for name in WEATHER_SETTINGS:
        setattr(group, name, getattr(weather, name))
    group.layers.clear()
    for layer in weather.layers:
        write_layer(group.layers.add(), layer)
    group.name = weather.name


def read_changes(settings: Any) -> list[Change]:
    return [
        Change(
            entry.frame,
            read_weather(entry.weather),
            as_typed(entry.seconds),
            azimuth=as_typed(entry.from_azimuth) if entry.is_front else None,
        )
        for entry in settings.changes
    ]


def ruling_change(settings: Any, frame: int) -> Any:
    """The stored change that rules on a frame, or None while the first weather does."""
    begun = [change for change in settings.changes if change.frame <= frame]
    return max(reversed(begun), key=lambda change: change.frame, default=None)


def ruling_weather(settings: Any, frame: int) -> Any:
    return (ruling_change(settings, frame) or settings).weather


def read_strikes(settings: Any) -> list[Strike]:
    return [
        Strike(
            strike.frame,
            LOCATION.check("location", strike.location[:]),
            strike.shape,
            **checked(STRIKE_SETTINGS, raw_values(strike, STRIKE_SETTINGS)),
        )
        for strike in settings.strikes
    ]


def read_plan(scene: Scene, keyed: Mapping[str, Any], atlas: Atlas, placed: Sequence[Placed]) -> Plan:
    """`keyed` has the values on every frame of the options that the user animates."""
    settings = scene.genshin_weather
    # The palette may be one of the user's, which the declaration does not list.
    declared = {name: setting for name, setting in OPTION_SETTINGS.items() if name != "palette"}
    return Plan(
        Options(
            **{
                **checked(declared, raw_values(settings, declared)),
                **{name: keyed[name] for name in declared if name in keyed},
            }
        ),
        frames_a_second(scene),
        read_weather(settings.weather),
        read_changes(settings),
        read_strikes(settings),
        frozenset(dropped.tick for dropped in settings.dropped_strikes),
        atlas,
        palettes.find(settings, settings.palette),
        [each for each in placed if each.weather],
        [each for each in placed if not each.weather],
    )
