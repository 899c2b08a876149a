"""Values of the user's that the weather changes for a while, and gives back.

The record is on the data block or node itself, so it follows copies, renames and appends.
"""

from contextlib import suppress
from functools import reduce
from typing import Any, TypeAlias

import numpy as np
from bpy.types import ID, Node

Holder: TypeAlias = ID | Node
# Blender's own settings, which are borrowed only while they are at these defaults.
DEFAULTS = {
    "probe_resolution": "1024",
    "sampling_method": "AUTOMATIC",
    "sample_map_resolution": 1024,
    "emission_sampling": "AUTO",
    "displacement_method": "BUMP",
    "use_taa_reprojection": True,
    "use_raytracing": False,
    "resolution_scale": "2",
    "screen_trace_thickness": float(np.float32(0.2)),
    "fast_gi_distance": 0.0,
    "fast_gi_ray_count": 2,
    "fast_gi_step_count": 8,
    "transparent_max_bounces": 8,
}
# By path: the user's value, and the one that it was given unless a driver gives it.
_RECORD = "genshin_weather_borrowed"


def _place(holder: Holder, path: str) -> tuple[Any, str]:
    outer, _, name = path.rpartition(".")
    if "[" in outer:
        # The user may have deleted the node.
        with suppress(ValueError):
            return holder.path_resolve(outer), name
    # Cycles's settings are missing while its add-on is off.
    return reduce(
        lambda owner, part: getattr(owner, part, None), outer.split(".") if outer else (), holder
    ), name


def _value(holder: Holder, path: str) -> Any:
    return getattr(*_place(holder, path), None)


def paths(holder: Holder) -> list[str]:
    return list(holder.get(_RECORD, ()))


def record(holder: Holder, path: str, **values: Any) -> None:
    if _RECORD not in holder:
        holder[_RECORD] = {}
    holder[_RECORD][path] = values


def forget(holder: Holder, path: str) -> None:
    if path in paths(holder):
        del holder[_RECORD][path]
        if not paths(holder):
            del holder[_RECORD]


def original(holder: Holder, path: str) -> Any:
    """The user's value. One that they have changed since it was borrowed is theirs again."""
    now, entry = _value(holder, path), holder.get(_RECORD, {}).get(path)
    return entry["was"] if entry and entry.get("given", now) == now else now


def borrow(holder: Holder, path: str, value: Any) -> None:
    if _value(holder, path) != value:
        record(holder, path, was=original(holder, path), given=value)
        setattr(*_place(holder, path), value)


def borrow_for_driver(holder: Holder, path: str) -> None:
    record(holder, path, was=_value(holder, path))


def give_back(holder: Holder, path: str) -> None:
    if _value(holder, path) not in {None, was := original(holder, path)}:
        setattr(*_place(holder, path), was)
    forget(holder, path)


def set_to(data: ID, wanted: dict[str, Any]) -> None:
    """Borrows those of these settings that the user has left at their defaults, and gives back all others."""
    for path in {*paths(data), *wanted}:
        if path in wanted and original(data, path) == DEFAULTS[path.rpartition(".")[2]]:
            borrow(data, path, wanted[path])
        else:
            give_back(data, path)
