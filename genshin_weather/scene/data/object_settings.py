"""What the user says of one object. It is kept in a custom property, where shaders can read it."""

from collections.abc import Iterable
from typing import Any

from ...nodes.surface.surface import CHARACTER, KIND, TRAITS, WATER


def read(obj: Any, index: int) -> float:
    return obj[TRAITS][index] if TRAITS in obj else 0.0


def write(obj: Any, index: int, value: float) -> None:
    values = [value if each == index else read(obj, each) for each in range(4)]
    if any(values):
        obj[TRAITS] = [float(each) for each in values]
    else:
        obj.pop(TRAITS, None)
    obj.update_tag()


def is_water(obj: Any) -> bool:
    return read(obj, KIND) == WATER


def mark_characters(objects: Iterable[Any]) -> None:
    """A mesh that an armature moves gets a light wetness, and no streaks or snow."""
    for obj in objects:
        if obj.type == "MESH" and obj.library is None and not is_water(obj):
            is_rigged = obj.parent_type == "BONE" or any(each.type == "ARMATURE" for each in obj.modifiers)
            if read(obj, KIND) != CHARACTER * is_rigged:
                write(obj, KIND, CHARACTER * is_rigged)


def clear(obj: Any) -> None:
    if obj.pop(TRAITS, None) is not None:
        obj.update_tag()
