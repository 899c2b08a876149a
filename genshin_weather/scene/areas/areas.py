"""Reads the areas: curve objects whose `genshin_weather` says that they are one."""

from functools import lru_cache
from typing import Any

import numpy as np
from bpy.types import Object, Scene, Spline
from mathutils.geometry import interpolate_bezier

from ...core.arrays import Array, transformed
from ...core.errors import WeatherError
from ...core.forecast.areas import Area, Atlas, Climate
from ...core.model import catalogue
from ...core.model.area_spec import AREA_SETTINGS, AreaSpec
from ...core.model.settings import plain
from ...core.model.weather import Weather
from ..data import library, palettes, store
from ..shelter.shelters import world_matrix

_BEZIER_STEPS = 12


def is_area(obj: Object) -> bool:
    return (
        obj is not None
        and obj.type == "CURVE"
        and obj.is_property_set("genshin_weather")
        and obj.genshin_weather.is_area
    )


def area_objects(scene: Scene) -> list[Object]:
    return [obj for obj in scene.objects if is_area(obj)]


def name_of(obj: Object) -> str:
    """An object's name is short and unique, so an area keeps its own until the object is renamed."""
    area = obj.genshin_weather
    return area.full_name if obj.name == area.object_name else obj.name


def _points(spline: Spline) -> Array:
    if spline.type != "BEZIER":
        points = np.empty((len(spline.points), 4), np.float32)
        spline.points.foreach_get("co", points.reshape(-1))
        return points[:, :3]
    knots = list(spline.bezier_points)
    spans = zip(knots, knots[1:] + knots[:1], strict=True)
    curves = (
        interpolate_bezier(a.co, a.handle_right, b.handle_left, b.co, _BEZIER_STEPS + 1) for a, b in spans
    )
    return np.array([point for curve in curves for point in curve[:-1]]).reshape(-1, 3)


def outline_of(obj: Object) -> list[Array]:
    """Each ring's points in the world. An open spline is closed by a straight line."""
    matrix = np.array(world_matrix(obj), float)
    return [transformed(_points(spline), matrix) for spline in obj.data.splines]


def fill(obj: Object, names: Any, entry: catalogue.Entry | None) -> None:
    """Gives an area these weathers, and the clear day of a catalogue entry's region."""
    area = obj.genshin_weather
    area.weathers.clear()
    for name in names:
        area.weathers.add().name = name
    area.start_with = names[0]
    if entry:
        area.least_cloud, area.most_visibility = entry.cloud_coverage, entry.visibility


def rename(obj: Object, name: str) -> None:
    """A name from the catalogue brings its weathers."""
    area, entry = obj.genshin_weather, catalogue.find(name)
    obj.name = name
    area.full_name, area.object_name = name, obj.name
    if entry:
        fill(obj, entry.weathers, entry)


def _follow_rename(obj: Object) -> None:
    if obj.name != obj.genshin_weather.object_name and obj.is_editable:
        rename(obj, obj.name)


@lru_cache(maxsize=256)
def _floor(cloud: float, visibility: float) -> Weather:
    return Weather("floor", cloud_coverage=store.as_typed(cloud), visibility=store.as_typed(visibility))


class _Shelf:
    """Finds weathers in the scene's library, and stores there any that it did not have."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._by_name: dict[str, Weather] = {}
        self._stored = library.stored(scene)

    def __getitem__(self, name: str) -> Weather:
        if name not in self._by_name:
            if plain(name) not in self._stored:
                self._stored[plain(name)] = library.resolve(self._scene, name)
                library.keep(self._scene, self._stored[plain(name)])
            self._by_name[name] = self._stored[plain(name)]
        return self._by_name[name]


def _climate(area: Any, shelf: _Shelf, settings: Any) -> Climate:
    pairs = [(shelf[entry.name], entry.weight) for entry in area.weathers]
    start = shelf[area.start_with] if area.start_with else pairs[0][0] if pairs else shelf["clear"]
    index = next((index for index, (weather, _) in enumerate(pairs) if weather is start), None)
    weathers, weights = zip(
        *([(start, 0.0), *pairs] if index is None else pairs[index:] + pairs[:index]), strict=True
    )
    floor = _floor(area.least_cloud, area.most_visibility)
    return Climate(
        weathers,
        weights if area.order == "WEIGHTS" else None,
        floor,
        opens_once=index is None and bool(pairs),
        palette=palettes.find(settings, area.palette) if area.palette.strip() else None,
    )


def read_atlas(scene: Scene, objects: list[Object]) -> tuple[Atlas, Any]:
    """The areas, and their fingerprint."""
    shelf, found = _Shelf(scene), []
    for obj in objects:
        _follow_rename(obj)
        try:
            climate = _climate(obj.genshin_weather, shelf, scene.genshin_weather)
        except WeatherError as error:
            raise WeatherError(f"Area {name_of(obj)!r}: {error}") from error
        found.append(
            Area(
                name_of(obj), [ring[:, :2] for ring in outline_of(obj)], obj.genshin_weather.priority, climate
            )
        )
    prints = [
        (area.name, [ring.tobytes() for ring in area.rings], area.priority, area.climate) for area in found
    ]
    return Atlas(found, shelf["clear"]), (prints, shelf["clear"])


def spec_of(scene: Scene, obj: Object) -> AreaSpec:
    area, known = obj.genshin_weather, library.known(scene) | library.stored(scene)
    return AreaSpec(
        name_of(obj),
        [ring[:, :2] for ring in outline_of(obj)],
        weathers=[known.get(plain(entry.name), entry.name) for entry in area.weathers],
        weights=[store.as_typed(entry.weight) for entry in area.weathers],
        start_with=area.start_with,
        palette=area.palette,
        color=store.as_typed(area.color[:]),
        **store.checked(AREA_SETTINGS, store.raw_values(area, AREA_SETTINGS)),
    )
