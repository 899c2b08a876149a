"""Makes an edit to the weather all or nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy
from bpy.types import ID, PropertyGroup, Scene

# The add-on's own bookkeeping, and values that only show another.
_NOT_THE_USERS = {"rna_type", "rig", "parts", "collection", "own_world", "map_row", "disabled_features"}
_DERIVED = {"celsius", "hectopascals", "seconds", "now"}


def _read(group: PropertyGroup) -> dict[str, Any]:
    """The properties that are set. The name comes last, as setting a weather's values renames it."""
    values: dict[str, Any] = {}
    names = group.bl_rna.properties.keys()
    for name in sorted(set(names) - _NOT_THE_USERS - _DERIVED, key=lambda name: (name == "name", name)):
        if group.is_property_set(name):
            value = getattr(group, name)
            if isinstance(value, PropertyGroup):
                value = _read(value)
            elif group.bl_rna.properties[name].type == "COLLECTION":
                value = [_read(item) for item in value]
            values[name] = (
                value if isinstance(value, dict | list | str | int | float | ID | None) else value[:]
            )
    return values


def _write(group: PropertyGroup, values: dict[str, Any]) -> None:
    for name in _read(group).keys() - values.keys():
        group.property_unset(name)
    for name, value in values.items():
        if isinstance(value, dict):
            _write(getattr(group, name), value)
        elif isinstance(value, list):
            getattr(group, name).clear()
            for item in value:
                _write(getattr(group, name).add(), item)
        elif _read_one(group, name) != value:
            setattr(group, name, value)


def _read_one(group: PropertyGroup, name: str) -> Any:
    value = getattr(group, name) if group.is_property_set(name) else NotImplemented
    return value[:] if hasattr(value, "__len__") and not isinstance(value, str) else value


@contextmanager
def transaction(scene: Scene, *others: ID | None) -> Iterator[None]:
    """If this raises, the settings of the scene and the `others` are put back, and new areas go."""
    owners = [data for data in (scene, *others) if data]
    before = [
        _read(data.genshin_weather) if data.is_property_set("genshin_weather") else None for data in owners
    ]
    kinds = bpy.data.objects, bpy.data.curves
    counts = [len(kind) for kind in kinds]
    newest = max((data.session_uid for data in bpy.data.objects), default=0)
    try:
        yield
    except Exception:
        if counts != [len(kind) for kind in kinds]:
            areas = [obj for obj in bpy.data.objects if obj.session_uid > newest and obj.type == "CURVE"]
            bpy.data.batch_remove([*areas, *(obj.data for obj in areas if obj.data.users == 1)])
        for data, values in zip(owners, before, strict=True):
            if values is None:
                data.property_unset("genshin_weather")
            else:
                _write(data.genshin_weather, values)
        raise
