"""`scene.genshin_weather.now`: the ruling weather's values, in fields that can be keyed.

A field with no keys shows the ruling weather's value, and editing it edits that weather. One with keys wins.
"""

from collections.abc import Mapping
from typing import Any

from bpy.types import FCurve, Scene

from ...blender.animation import curves_of, strips_of
from ...core.arrays import Array
from ...core.forecast.overrides import Override
from ...core.model.weather import AREAS, OVERRIDABLE, Weather
from . import frames, store

PREFIX = "now."
_PATH = f"genshin_weather.{PREFIX}"


def curves_by_name(scene: Scene) -> dict[str, list[FCurve]]:
    found: dict[str, list[FCurve]] = {}
    for curve in curves_of(scene):
        if curve.data_path.startswith(_PATH) and not curve.mute and (curve.keyframe_points or curve.driver):
            found.setdefault(curve.data_path.removeprefix(_PATH), []).append(curve)
    return found


def overrides(scene: Scene, sampled: Mapping[str, Array]) -> dict[str, Override]:
    """`sampled` has the values on every frame, by their paths in the weather's settings."""
    found = {}
    for name, curves in curves_by_name(scene).items():
        if (values := sampled.get(PREFIX + name)) is not None:
            # Drivers, strips and modifiers go on past the keys.
            is_plain = not (strips_of(scene) or any(curve.driver or curve.modifiers for curve in curves))
            keys = [key.co.x for curve in curves for key in curve.keyframe_points]
            found[name] = Override(values, min(keys), max(keys)) if is_plain else Override(values)
    return found


def show(scene: Scene, weather: Weather) -> None:
    now, keyed = scene.genshin_weather.now, curves_by_name(scene)
    for name, shown in zip(OVERRIDABLE, store.raw_values(now, OVERRIDABLE), strict=True):
        if name not in keyed and store.as_typed(shown) != getattr(weather, name):
            setattr(now, name, getattr(weather, name))


def pass_on(now: Any, name: str) -> None:
    """Gives an edit of a field to the ruling weather."""
    scene = now.id_data
    if store.has_weather(scene) and name not in curves_by_name(scene):
        ruling = store.ruling_weather(scene.genshin_weather, frames.playhead(scene))
        if ruling.name != AREAS.name and store.raw_values(ruling, [name]) != store.raw_values(now, [name]):
            setattr(ruling, name, getattr(now, name))
