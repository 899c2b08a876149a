"""The frames over which the cameras move. The ground map is fitted to these, whatever the frame range."""

import numpy as np
from bpy.types import FCurve, Scene

from ...blender.animation import curves_of, reads_frame, strips_of
from ...core.arrays import Array
from ..data.store import frames_a_second
from .camera import cameras_of, dependencies

# Enough to find where a camera goes, however long it is keyed for.
_SAMPLES = 400
# How long a camera that never stops is followed.
_ENDLESS_SECONDS = 300


def _is_endless(curve: FCurve) -> bool:
    if curve.driver:
        return reads_frame(curve.driver)
    # Noise only shakes a camera where it stands.
    return curve.extrapolation != "CONSTANT" or any(modifier.type != "NOISE" for modifier in curve.modifiers)


def frames(scene: Scene) -> Array:
    """A spread of them, in order. It has the weather's start frame and both sides of every cut."""
    cameras, start = cameras_of(scene), scene.genshin_weather.start_frame
    movers = dependencies(camera for _, camera in cameras)
    curves = [curve for data in movers for curve in curves_of(data) if not curve.mute]
    ends = [
        frame for curve in curves if curve.keyframe_points and not curve.driver for frame in curve.range()
    ]
    ends += [
        frame
        for data in movers
        for strip in strips_of(data)
        for frame in (strip.frame_start, strip.frame_end)
    ]
    found = [[start], [frame - before for frame, _ in cameras[1:] for before in (0, 1)]]
    if ends:
        found.append(np.linspace(min(ends), max(ends), _SAMPLES).tolist())
    if any(map(_is_endless, curves)):
        found.append((start + np.geomspace(1, _ENDLESS_SECONDS * frames_a_second(scene), _SAMPLES)).tolist())
    if scene.rigidbody_world and any(getattr(data, "rigid_body", None) for data in movers):
        # A simulation moves only when it is given every frame.
        cache = scene.rigidbody_world.point_cache
        found.append(list(range(cache.frame_start, cache.frame_end + 1)))
    return np.unique(np.rint(np.concatenate(found))).astype(int)
