"""Blender's own settings that the weather changes. Only those at their defaults, and they are given back."""

from functools import reduce
from typing import Any

import numpy as np
from bpy.types import ID

_DEFAULTS = {
    "probe_resolution": "1024",
    "sampling_method": "AUTOMATIC",
    "sample_map_resolution": 1024,
    "emission_sampling": "AUTO",
    "use_taa_reprojection": True,
    "use_raytracing": False,
    "resolution_scale": "2",
    "screen_trace_thickness": float(np.float32(0.2)),
    "fast_gi_distance": 0.0,
    "fast_gi_ray_count": 2,
    "fast_gi_step_count": 8,
    "transparent_max_bounces": 8,
}
# On the data block: by its path, the value that each borrowed setting was given.
_BORROWED = "genshin_weather_sampling"


def has(data: ID, path: str) -> bool:
    return path in data.get(_BORROWED, ())


def set_to(data: ID, wanted: dict[str, Any]) -> None:
    """Gives back whatever is no longer wanted. A setting that the user has changed since is theirs again."""
    changed = data[_BORROWED].to_dict() if _BORROWED in data else {}
    if changed == wanted:
        return
    for path in {*changed, *wanted}:
        *groups, name = path.split(".")
        owner = reduce(lambda outer, group: getattr(outer, group, None), groups, data)
        was_ours = changed.pop(path, None) == getattr(owner, name, "")
        if was_ours or (path in wanted and getattr(owner, name, None) == _DEFAULTS[name]):
            setattr(owner, name, wanted.get(path, _DEFAULTS[name]))
            changed |= {path: wanted[path]} if path in wanted else {}
    if changed:
        data[_BORROWED] = changed
    else:
        data.pop(_BORROWED, None)
