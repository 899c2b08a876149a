"""Storms and fog banks: empties of the user's, whose sphere is where the weather is."""

from collections.abc import Iterable, Sequence
from typing import Any

import bpy
from bpy.types import Object, Scene

from ...blender.animation import animated_paths
from ...core.arrays import Array
from ...core.errors import WeatherError
from ...core.forecast.places import Placed
from ...core.model.weather import AREAS, Weather
from ..data import store
from . import playback

STORM, FOG_BANK = "STORM", "FOG_BANK"
_SETTINGS = "genshin_weather_place"


def kind_of(obj: Object | None) -> str:
    """Nothing for an object that is neither."""
    return (
        obj.genshin_weather_place.kind
        if obj and obj.type == "EMPTY" and obj.is_property_set(_SETTINGS)
        else ""
    )


def _add(scene: Scene, kind: str, location: Sequence[float], scale: Sequence[float]) -> Object:
    obj = bpy.data.objects.new(kind.replace("_", " ").title(), None)
    obj.empty_display_type, obj.location, obj.scale = "SPHERE", location, scale
    settings = obj.genshin_weather_place
    settings.kind, settings.seed = kind, sum(kind_of(other) == kind for other in scene.objects)
    settings.strength = settings.drift = 1.0
    scene.collection.objects.link(obj)
    return obj


def _own(weather: Weather) -> Weather:
    if weather.name == AREAS.name:
        raise WeatherError("A storm needs a weather of its own, and cannot follow areas")
    return weather


def set_weather(storm: Object, weather: Weather) -> None:
    store.write_weather(storm.genshin_weather_place.weather, _own(weather))
    storm.update_tag()


def add_storm(scene: Scene, weather: Weather, location: Sequence[float], radius: float) -> Object:
    weather = _own(weather)
    set_weather(storm := _add(scene, STORM, location, (radius,) * 3), weather)
    return storm


def add_fog_bank(scene: Scene, location: Sequence[float], size: Sequence[float]) -> Object:
    return _add(scene, FOG_BANK, location, [side / 2 for side in size])


def is_led(obj: Object) -> bool:
    """Whether the user moves it, so that the wind does not."""
    return bool(obj.parent or obj.constraints or {"location", "delta_location"} & animated_paths(obj))


def _now(obj: Object) -> tuple[Any, float]:
    return obj.matrix_world.copy(), obj.genshin_weather_place.strength * (not obj.hide_render)


def sample(scene: Scene, objects: list[Object], frames: Array) -> list[Placed]:
    """Each on all of `frames`."""
    found = []
    for obj, (matrices, strength) in zip(objects, playback.played(scene, objects, frames, _now), strict=True):
        settings = obj.genshin_weather_place
        weather = store.read_weather(settings.weather) if settings.kind == STORM else None
        found.append(
            Placed(
                obj.name, weather, matrices, strength, 0.0 if is_led(obj) else settings.drift, settings.seed
            )
        )
    return found


def among(objects: Iterable[Any]) -> list[Object]:
    """By name, which is the order in which they are laid over one another."""
    return sorted(filter(kind_of, objects), key=lambda obj: obj.name_full)
