"""Reads and writes areas as GeoJSON."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..errors import WeatherError
from ..forecast import outlines
from ..model.area_spec import AREA_SETTINGS, COLOR, MAX_AREAS, MAX_VERTICES, AreaSpec, ring_of
from ..model.settings import FORMAT_VERSION, plain
from ..model.weather import Weather
from . import projection
from .files import check_version, error_context, read_json, table_of
from .outputs import write_text
from .presets import from_table

MAX_BYTES = 64 << 20
MAX_NESTING = 16

_OURS = "genshin_weather"
_NAMES = ("name", "title", "label", "area", "area_name", "name_en", "nom", "nombre", "namelsad")
_NOT_OUTLINES = {"point", "multipoint", "linestring", "multilinestring"}


class Reading(NamedTuple):
    areas: list[AreaSpec]
    summary: str


def _list(table: dict[str, Any], key: str) -> list[Any]:
    if not isinstance(table.get(key), list):
        raise WeatherError(f"{key!r} must be a list")
    return table[key]


def _polygons(geometry: Any, depth: int = 0) -> Iterator[list[Array]]:
    if geometry is None:
        return
    table = table_of(geometry, "a geometry")
    kind = plain(str(table.get("type")))
    if depth > MAX_NESTING:
        raise WeatherError(f"geometry collections nest more than {MAX_NESTING} deep")
    if kind == "geometrycollection":
        for entry in _list(table, "geometries"):
            yield from _polygons(entry, depth + 1)
    elif kind in {"polygon", "multipolygon"}:
        for rings in _list(table, "coordinates") if kind == "multipolygon" else [_list(table, "coordinates")]:
            yield [ring_of(ring) for ring in _list({"coordinates": rings}, "coordinates")]
    elif kind not in _NOT_OUTLINES:
        raise WeatherError(f"unknown geometry type {table.get('type')!r:.60}")


def _features(table: dict[str, Any]) -> list[Any]:
    kind = plain(str(table.get("type")))
    if "type" not in table:
        raise WeatherError("not GeoJSON: it has no 'type'")
    features = (
        _list(table, "features")
        if kind == "featurecollection"
        else [table if kind == "feature" else {"geometry": table}]
    )
    if len(features) > MAX_AREAS:
        raise WeatherError(f"more than the limit of {MAX_AREAS:,} features")
    return features


def _name(properties: dict[str, Any], fallback: Any) -> str:
    keys = [*_NAMES, *(key for key in properties if "name" in key)]
    texts = (properties[key].strip() for key in keys if isinstance(properties.get(key), str))
    number = properties.get("name") if isinstance(properties.get("name"), int) else fallback
    return next(filter(None, texts), str(number))


def _weathers(given: Any, defined: dict[str, Weather]) -> list[str | Weather]:
    names = (
        [part for part in given.replace(";", ",").split(",") if part.strip()]
        if isinstance(given, str)
        else given
    )
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise WeatherError("weathers must be a list of names")
    return [defined.get(plain(name)) or str(name) for name in names]


def _spec(feature: dict[str, Any], number: int, defined: dict[str, Weather]) -> AreaSpec:
    given = feature.get("properties") or {}
    if not isinstance(given, dict):
        raise WeatherError("properties must be a table")
    # Other programs' properties may differ only in case, so the first of each spelling counts.
    properties = {plain(key): value for key, value in reversed(given.items())}
    properties = {plain(key): properties[plain(key)] for key in given}
    ours = table_of(properties.get(_OURS) or {}, _OURS)
    return AreaSpec(
        _name(
            properties,
            feature["id"]
            if isinstance(feature.get("id"), str) and feature["id"].strip()
            else f"Area {number}",
        ),
        rings=[],
        weathers=_weathers(properties.get("weathers") or [], defined),
        weights=_list(ours, "weights") if "weights" in ours else (),
        start_with=str(ours.get("start_with", "")),
        palette=str(ours.get("palette", "")),
        color=COLOR.check("color", ours["color"]) if "color" in ours else None,
        **{name: ours[name] for name in AREA_SETTINGS if name in ours},
    )


def read_areas(path: str | os.PathLike[str], coordinates: str, scale: float) -> Reading:
    """`scale` is units in a metre. Our own export is in units already, and comes back untouched."""
    with error_context(path):
        table = table_of(read_json(path, MAX_BYTES), "the file")
        ours = check_version(table_of(table[_OURS], _OURS)) if _OURS in table else None
        defined = [from_table(entry, "custom") for entry in (_list(ours, "weathers") if ours else ())]
        specs, shapes, vertices = [], [], 0
        for number, item in enumerate(_features(table), 1):
            with error_context(f"feature {number}"):
                feature = table_of(item, "a feature")
                specs.append(_spec(feature, number, {plain(weather.name): weather for weather in defined}))
                shapes.append(list(_polygons(feature.get("geometry"))))
                vertices += sum(len(ring) for rings in shapes[-1] for ring in rings)
            if vertices > MAX_VERTICES:
                raise WeatherError(f"more than the limit of {MAX_VERTICES:,} vertices")
        if not vertices:
            raise WeatherError("no feature has an outline")

        rings = [ring for shape in shapes for polygon in shape for ring in polygon]
        points, is_exact = np.concatenate(rings), ours is not None and coordinates == "AUTO"
        if coordinates == "AUTO":
            coordinates = (
                "METRES"
                if is_exact
                else projection.guess(points, json.dumps(table.get("crs") or "").strip('"'))
            )
        points, done = projection.to_metres(points, coordinates)
        moved = np.split(points * (1 if is_exact else scale), np.cumsum([len(ring) for ring in rings])[:-1])
        for ring, values in zip(rings, moved, strict=True):
            ring[:] = values

        repaired = (
            [ring for part in outlines.rings_of(outlines.merged(shape)) for ring in part] for shape in shapes
        )
        areas = [replace(spec, rings=found) for spec, found in zip(specs, repaired, strict=True) if found]
        if not areas:
            raise WeatherError("no feature has an outline")
    skipped = f", and skipped {len(specs) - len(areas)} with no outline" if len(specs) > len(areas) else ""
    return Reading(
        areas, f"Read {len(areas)} area{'s' * (len(areas) != 1)} from {Path(path).name}{skipped}. {done}."
    )


def _feature(spec: AreaSpec) -> dict[str, Any]:
    parts = outlines.rings_of(outlines.filled(spec.rings))
    closed = [[[*ring.tolist(), ring[0].tolist()] for ring in part] for part in parts]
    ours = {
        name: getattr(spec, name) for name in (*AREA_SETTINGS, "weights", "start_with", "palette", "color")
    }
    names = [getattr(weather, "name", weather) for weather in spec.weathers]
    return {
        "type": "Feature",
        "properties": {"name": spec.name, "weathers": names, _OURS: ours},
        "geometry": {"type": "MultiPolygon", "coordinates": closed},
    }


def write_areas(path: str | os.PathLike[str], areas: Sequence[AreaSpec]) -> None:
    """In scene units, with every weather's values, so that the file stands alone."""
    weathers = dict.fromkeys(entry for spec in areas for entry in spec.weathers if isinstance(entry, Weather))
    document = {
        "type": "FeatureCollection",
        _OURS: {"format_version": FORMAT_VERSION, "weathers": [asdict(entry) for entry in weathers]},
        "features": [_feature(spec) for spec in areas],
    }
    with error_context(path):
        write_text(Path(path), json.dumps(document, ensure_ascii=False) + "\n")
