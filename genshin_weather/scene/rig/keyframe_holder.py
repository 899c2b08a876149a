"""Stores the forecast as keyframes, which drivers copy to the scene's uniforms.

The keys are on an empty in no collection, so the scene's own action is left alone and a saved file
plays with no add-on.
"""

from collections import defaultdict
from collections.abc import Mapping

import bpy
import numpy as np
from bpy.types import FCurve, Scene

from ...blender import ownership
from ...blender.animation import drive_from_uniform, floats, our_drivers, undrive
from ...blender.compat import action_curves, ensure_curve
from ...core.arrays import Array
from ...core.channels.keyframes import keyframes, straightened
from ...core.uniforms import AIR_TRAVEL, BLOCKS, LAP_SECONDS, PERIODS, RARE_BLOCKS, TRAVEL, Uniform
from ...nodes.common.state import STATE
from ..materials.animated_values import PREFIX

_NAME = "Weather Keys"
_CONSTANT, _LINEAR = 0, 1
_MOST_KEYS = 1000
# In metres: a shift of the rain or the haze that no one can see. A loop or a step must be exact all the same.
_UNSEEN = 0.02
# Scene properties for the user's own drivers to read.
READABLE = {
    "weather_rain": STATE["Rain"],
    "weather_wetness": STATE["Wetness"],
    "weather_snow": STATE["Snow"],
    "weather_flash": STATE["Flash"],
    "weather_wind": STATE["Wind"],
}


def is_own(scene: Scene) -> bool:
    """False in a copy of a scene, which starts out pointing at the original's keys."""
    rig = scene.genshin_weather.rig
    return rig is not None and rig.get("scene") == scene


def ensure(scene: Scene) -> bool:
    """Makes whatever is missing, and says whether the keys must be written again."""
    settings = scene.genshin_weather
    if not is_own(scene):
        settings.rig = ownership.tag(bpy.data.objects.new(_NAME, None), _NAME)
        settings.rig["scene"] = scene
    rig = settings.rig
    animation = rig.animation_data or rig.animation_data_create()
    is_new = animation.action is None
    if is_new:
        animation.action = ownership.tag(bpy.data.actions.new(_NAME), _NAME)

    if not settings.enabled:
        return is_new
    paths = {f'["{name}"]' for name in (*BLOCKS, *READABLE)}
    targets = [
        curve.driver.variables[0].targets[0].id for curve in our_drivers(scene) if curve.data_path in paths
    ]
    expected = 4 * len(BLOCKS) + sum(entry.uniform.size for entry in READABLE.values())
    if targets != [rig] * expected or any(name not in scene for name in (*BLOCKS, *READABLE)):
        for block in BLOCKS:
            rig[block], scene[block] = [0.0] * 4, [0.0] * 4
            drive_from_uniform(scene, f'["{block}"]', rig, Uniform(block, 0, 4))
        for name, (uniform, _, _, description) in READABLE.items():
            scene[name] = [0.0] * uniform.size if uniform.size > 1 else 0.0
            scene.id_properties_ui(name).update(description=description)
            drive_from_uniform(scene, f'["{name}"]', rig, uniform)
        is_new = True
    return is_new


def _clear(curve: FCurve) -> None:
    if curve.sampled_points:
        curve.convert_to_keyframes(start := round(curve.sampled_points[0].co.x), start + 1)
    curve.keyframe_points.clear()


def _write_curve(curve: FCurve, points: Array, held: Array, is_sampled: bool) -> bool:
    """Samples take under a quarter of the room of keys, but there must be one on each frame."""
    stored = curve.sampled_points if is_sampled else curve.keyframe_points
    if floats(stored, "co", 2) == points.tobytes():
        return False
    if not (is_sampled and len(stored) == len(points)):
        _clear(curve)
        curve.keyframe_points.add(1 if is_sampled else len(points))
        if is_sampled:
            curve.convert_to_samples(0, len(points))
    stored.foreach_set("co", points.ravel())
    if not is_sampled:
        stored.foreach_set("interpolation", np.where(held, _CONSTANT, _LINEAR).astype(np.int32))
        curve.update()
    return True


def _connect_rare(scene: Scene, used: set[str], curves: Mapping[tuple[str, int], FCurve]) -> None:
    """Only a scene that uses a rare block has drivers for it. One that is no longer used reads zero."""
    rig, drivers = scene.genshin_weather.rig, defaultdict(list)
    for curve in our_drivers(scene):
        drivers[curve.data_path].append(curve)
    for block in sorted(RARE_BLOCKS):
        ours = drivers[path := f'["{block}"]']
        if block in used and [curve.driver.variables[0].targets[0].id for curve in ours] != [rig] * 4:
            rig[block], scene[block] = [0.0] * 4, [0.0] * 4
            drive_from_uniform(scene, path, rig, Uniform(block, 0, 4))
        elif block not in used and block in scene:
            undrive(scene, ours)
            del scene[block]
            rig[block] = [0.0] * 4
            for curve in filter(None, (curves.get((path, index)) for index in range(4))):
                _clear(curve)
            rig.update_tag()


def write(scene: Scene, frames: Array, channels: Mapping[Uniform, tuple[Array, Array]]) -> None:
    """Touches only the curves that differ."""
    rig = scene.genshin_weather.rig
    animation = rig.animation_data
    curves = {
        (curve.data_path, curve.array_index): curve for curve in action_curves(animation.action, animation)
    }
    _connect_rare(scene, {uniform.block for uniform in channels}, curves)
    changed = False
    for uniform, (values, jumps) in channels.items():
        is_loose = uniform in {TRAVEL, AIR_TRAVEL} and LAP_SECONDS not in channels and not jumps[1:].any()
        for component, column in enumerate((straightened(frames, values, _UNSEEN) if is_loose else values).T):
            place = f'["{uniform.block}"]', uniform.start + component
            curve = curves.get(place) or ensure_curve(rig, *place)
            points, held = keyframes(frames, column, jumps, PERIODS.get(uniform))
            is_dense = uniform not in PERIODS and np.array_equal(points[:, 0], frames)
            if _write_curve(curve, points, held, is_dense and len(frames) > _MOST_KEYS):
                # Past the last key, with no add-on to key more, the rain still falls.
                curve.extrapolation = "LINEAR" if uniform in PERIODS else "CONSTANT"
                changed = True
    if changed:
        animation.action.update_tag()
        rig.update_tag(refresh={"TIME"})


def clear_keys(scene: Scene) -> None:
    animation = is_own(scene) and scene.genshin_weather.rig.animation_data
    if animation and animation.action:
        bpy.data.actions.remove(animation.action)


def disconnect(scene: Scene) -> None:
    """Takes the weather's values and their drivers off the scene."""
    undrive(scene, our_drivers(scene))
    ours = {*BLOCKS, *RARE_BLOCKS, *READABLE}
    for name in [name for name in scene.keys() if name in ours or name.startswith(PREFIX)]:  # noqa: SIM118
        del scene[name]


def remove(scene: Scene) -> None:
    if is_own(scene):
        rig = scene.genshin_weather.rig
        action = rig.animation_data and rig.animation_data.action
        bpy.data.batch_remove([rig, *([action] if action else [])])
