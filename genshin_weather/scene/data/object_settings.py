"""What the user says of one object. It is kept in a custom property, where shaders can read it."""

from bpy.types import Object

from ...nodes.surface.coat import CHARACTER, KIND, OBJECT_SETTINGS, WATER


def read(obj: Object, index: int) -> float:
    return obj[OBJECT_SETTINGS][index] if OBJECT_SETTINGS in obj else 0.0


def write(obj: Object, index: int, value: float) -> None:
    values = [value if slot == index else read(obj, slot) for slot in range(4)]
    if any(values):
        obj[OBJECT_SETTINGS] = [float(number) for number in values]
    else:
        obj.pop(OBJECT_SETTINGS, None)
    obj.update_tag()


def is_water(obj: Object) -> bool:
    return read(obj, KIND) == WATER


def mark_character(obj: Object, is_character: bool) -> None:
    if obj.type == "MESH" and obj.is_editable and read(obj, KIND) not in {WATER, CHARACTER * is_character}:
        write(obj, KIND, CHARACTER * is_character)


def clear(obj: Object) -> None:
    obj.property_unset("genshin_weather_kind")
    if obj.pop(OBJECT_SETTINGS, None) is not None:
        obj.update_tag()
