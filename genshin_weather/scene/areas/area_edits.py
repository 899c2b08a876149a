"""Adds areas to a scene."""

import colorsys
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import bpy
import numpy as np
from bpy.types import Object, Scene

from ...blender import ownership
from ...core.errors import WeatherError
from ...core.formats import presets
from ...core.formats.files import error_context
from ...core.model import catalogue
from ...core.model.area_spec import AREA_SETTINGS, AreaSpec
from ...core.model.settings import plain
from ...core.model.weather import AREAS, Weather
from ..data import library, palettes, store
from . import areas

_COLLECTION = "Weather Areas"


def _named(weather: str | Weather, known: dict[str, Weather], kept: dict[str, Weather]) -> str:
    """The name under which the scene will store a weather: its own, unless another weather has that."""
    if isinstance(weather, str) and plain(weather) in kept:
        return kept[plain(weather)].name
    found = presets.resolve(weather, known)
    if found.name == AREAS.name:
        raise WeatherError("an area's weather cannot be 'areas'")
    for number in count(1):
        variant = store.as_stored(replace(found, name=f"{found.name} {number}") if number > 1 else found)
        taken = kept.get(plain(variant.name)) or known.get(plain(variant.name))
        if taken is None or store.as_stored(taken) == variant:
            break
    kept[plain(variant.name)] = variant
    return variant.name


def _curve(spec: AreaSpec, height: float) -> Any:
    curve = bpy.data.curves.new(spec.name, "CURVE")
    curve.dimensions = "3D"
    for ring in spec.rings:
        spline = curve.splines.new("POLY")
        spline.points.add(len(ring) - 1)
        points = np.column_stack([ring, np.full(len(ring), height), np.ones(len(ring))])
        spline.points.foreach_set("co", points.astype(np.float32).ravel())
        spline.use_cyclic_u = True
    return curve


def _collection(scene: Scene) -> Any:
    found = next(
        (
            collection
            for collection in scene.collection.children_recursive
            if ownership.role_of(collection) == _COLLECTION
        ),
        None,
    )
    if found is None:
        found = ownership.tag(bpy.data.collections.new(_COLLECTION), _COLLECTION)
        scene.collection.children.link(found)
    return found


def mark(obj: Object, spec: AreaSpec, names: Sequence[str], number: int) -> None:
    """Makes a curve object an area. `number` picks a colour unlike its neighbours'."""
    area, entry = obj.genshin_weather, catalogue.find(spec.name)
    area.is_area, area.full_name, area.object_name = True, spec.name, obj.name
    for name in AREA_SETTINGS:
        setattr(area, name, getattr(spec, name))
    usual = entry.weathers if entry else catalogue.USUAL_WEATHERS
    areas.fill(obj, names or usual, None if spec.weights else entry)
    for stored, weight in zip(area.weathers, spec.weights, strict=False):
        stored.weight = weight
    area.start_with = spec.start_with or area.start_with
    area.palette = spec.palette
    area.color = spec.color or colorsys.hsv_to_rgb(number * 0.618 % 1, 0.7, 1.0)


def add(scene: Scene, specs: Sequence[AreaSpec], height: float = 0.0) -> list[Any]:
    """Adds all of them or, if any names a weather that is not known, none."""
    store.check_editable(scene)
    known, before = library.known(scene), library.stored(scene)
    kept, names = dict(before), []
    for spec in specs:
        with error_context(f"Area {spec.name!r}"):
            names.append([_named(weather, known, kept) for weather in spec.weathers])
            if spec.start_with:
                _named(spec.start_with, known, kept)
            if spec.palette:
                palettes.find(scene.genshin_weather, spec.palette)
    for name, weather in kept.items():
        if name not in before:
            library.keep(scene, weather)

    collection, made = _collection(scene), []
    for number, (spec, weathers) in enumerate(zip(specs, names, strict=True), len(collection.objects)):
        obj = bpy.data.objects.new(spec.name, _curve(spec, height))
        obj.hide_render, obj.show_in_front = True, True
        mark(obj, spec, weathers, number)
        collection.objects.link(obj)
        made.append(obj)
    return made


def remove_empty_collection(scene: Scene) -> None:
    for collection in [
        collection
        for collection in scene.collection.children_recursive
        if ownership.role_of(collection) == _COLLECTION
    ]:
        if not collection.all_objects and not collection.children:
            bpy.data.collections.remove(collection)
