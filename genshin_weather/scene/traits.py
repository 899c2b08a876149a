"""What the user says of one object. It is kept in a custom property, where shaders can read it."""

from typing import Any

from ..nodes.surface import IS_WATER, TRAITS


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
    return read(obj, IS_WATER) > 0


def clear(obj: Any) -> None:
    if obj.pop(TRAITS, None) is not None:
        obj.update_tag()
