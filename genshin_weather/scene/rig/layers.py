"""Layers: empties of the user's that hold a layer's settings."""

from collections.abc import Iterable
from typing import Any

import bpy
from bpy.types import Collection, Object, Scene

from ...core.arrays import Array
from ...core.errors import WeatherError
from ...core.model.layers import LAYER_KINDS, MAX_LAYERS, KeyedLayer, Layer
from ..data import store
from . import playback

# What a source may have: objects, and vertices in each.
MAX_SHAPES, MAX_VERTICES = 8, 1000


def is_layer(obj: Object | None) -> bool:
    return bool(
        obj
        and obj.type == "EMPTY"
        and obj.is_property_set("genshin_weather_layer")
        and obj.genshin_weather_layer.kind in LAYER_KINDS
    )


def among(objects: Iterable[Any]) -> list[Object]:
    return sorted(filter(is_layer, objects), key=lambda obj: obj.name_full)


def shapes_in(source: Object | Collection) -> list[Object]:
    """The meshes of a source, checked."""
    if not isinstance(source, Object | Collection):
        raise WeatherError(f"source must be an object or a collection, not {source!r:.60}")
    found = [source] if isinstance(source, Object) else source.all_objects
    shapes = sorted(
        (obj for obj in found if obj.type == "MESH" and obj.data.polygons), key=lambda obj: obj.name_full
    )
    if not shapes:
        raise WeatherError(f"{source.name!r} has no mesh with faces")
    if len(shapes) > MAX_SHAPES:
        raise WeatherError(
            f"{source.name!r} has {len(shapes)} meshes, and a layer takes at most {MAX_SHAPES}"
        )
    for obj in shapes:
        if (count := len(obj.data.vertices)) > MAX_VERTICES:
            raise WeatherError(
                f"{obj.name!r} has {count:,} vertices, and a layer's shape at most {MAX_VERTICES:,}"
            )
    return shapes


def add(scene: Scene, layer: Layer, source: Object | Collection | None) -> Object:
    if source is not None:
        shapes_in(source)
    if len(among(scene.objects)) >= MAX_LAYERS:
        raise WeatherError(f"A scene has at most {MAX_LAYERS} layers")
    obj = bpy.data.objects.new(layer.kind.replace("_", " ").title(), None)
    store.write_layer(settings := obj.genshin_weather_layer, layer)
    setattr(settings, "collection" if isinstance(source, Collection) else "source", source)
    obj.empty_display_size = 0.3 * scene.genshin_weather.scale
    scene.collection.objects.link(obj)
    return obj


def _now(obj: Object) -> tuple[float, float, Any]:
    settings = obj.genshin_weather_layer
    return settings.amount * (not obj.hide_render), settings.size, settings.color[:]


def sample(scene: Scene, objects: list[Object], frames: Array) -> list[KeyedLayer]:
    values = playback.played(scene, objects, frames, _now)
    return [
        KeyedLayer(obj.name_full, obj.genshin_weather_layer.kind, *own)
        for obj, own in zip(objects, values, strict=True)
    ]
