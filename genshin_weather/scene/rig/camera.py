"""Reads the camera, the user's sun and their keyed options on every frame, without playing their scene."""

from functools import reduce
from operator import matmul
from typing import Any

import numpy as np
from bpy.types import FCurve, Object, Scene

from ...blender.animation import curves_of
from ...core.arrays import Array, normalized
from ...core.forecast.shot import DEFAULT_LENS, PANORAMA, Shot
from ...core.model.options import KEYABLE
from ...core.model.weather import OVERRIDABLE
from ..data import keyed_values
from .playback import dependencies, is_animated, stepping

_OPTION_PATH = "genshin_weather."
# With no camera, an eye at head height looks along +Y from the world's origin.
_NO_CAMERA = np.array([[1.0, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 1.7], [0, 0, 0, 1]])


def cameras_of(scene: Scene) -> list[tuple[int, Any]]:
    """Each camera with the frame on which it takes over, in order. The first also holds before that."""
    markers = [marker for marker in scene.timeline_markers if marker.camera and not marker.camera.hide_render]
    bound = sorted(((marker.frame, marker.camera) for marker in markers), key=lambda pair: pair[0])
    return bound or ([(0, scene.camera)] if scene.camera else [])


def option_curves(scene: Scene) -> list[FCurve]:
    return [curve for curve in curves_of(scene) if curve.data_path.startswith(_OPTION_PATH)]


def _carrier_of(camera: Object | None) -> Object | None:
    """The outermost of a camera's parents that moves."""
    parent = camera and camera.parent
    return parent and (_carrier_of(parent) or (parent if curves_of(parent) or parent.constraints else None))


def carrier_in(scene: Scene) -> Object | None:
    """The vehicle that the first camera rides in."""
    return next((_carrier_of(camera) for _, camera in cameras_of(scene)), None)


def _focus(camera: Object) -> tuple[float, float]:
    """How far off the lens is focused, and how wide it is open."""
    dof, forward = camera.data.dof, -camera.matrix_world.col[2].xyz.normalized()
    if not dof.use_dof or camera.data.type != "PERSP":
        return 0.0, 0.0
    distance = dof.focus_distance
    if target := dof.focus_object:
        bone = target.pose and target.pose.bones.get(dof.focus_subtarget)
        point = target.matrix_world @ bone.head if bone else target.matrix_world.translation
        distance = abs(forward.dot(point - camera.matrix_world.translation))
    return distance, camera.data.lens / 1000 / max(dof.aperture_fstop, 1e-3)


def _lens(camera: Object, render: Any) -> tuple[float, ...]:
    data = camera.data
    if camera.type != "CAMERA":
        return DEFAULT_LENS
    if data.type not in {"PERSP", "ORTHO"}:
        return *DEFAULT_LENS[:PANORAMA], float(render.engine == "CYCLES")
    aspect = render.resolution_y * render.pixel_aspect_y / (render.resolution_x * render.pixel_aspect_x)
    upright = data.sensor_fit == "VERTICAL" or (data.sensor_fit == "AUTO" and aspect > 1)
    # The sensor, the orthographic scale and the shifts are all measured along the fitted side.
    fitted = aspect if upright else 1.0
    sensor = data.sensor_height if data.sensor_fit == "VERTICAL" else data.sensor_width
    slope, width = (0.0, data.ortho_scale / 2) if data.type == "ORTHO" else (sensor / 2 / data.lens, 0.0)
    shifts = 2 * fitted * data.shift_x, 2 * fitted * data.shift_y
    return (
        slope / fitted,
        width / fitted,
        aspect,
        *shifts,
        data.clip_end,
        data.clip_start,
        *_focus(camera),
        0.0,
    )


def sample(scene: Scene, sun: list[Object], frames: Array) -> tuple[Shot, dict[str, Array]]:
    """The shot over `frames`, and the value on each of them of every option that the user animates.

    `sun` is the user's sun, after the instancers that lead to it, or is empty.
    """
    cameras = cameras_of(scene)
    objects = list(dict.fromkeys(obj for obj in (*(pair[1] for pair in cameras), *sun) if obj))
    needed = dependencies(objects)
    keyed_paths = {curve.data_path for curve in option_curves(scene)}
    keyed: dict[str, list[Any]] = {
        name: []
        for name in (*KEYABLE, *(keyed_values.PREFIX + name for name in OVERRIDABLE))
        if _OPTION_PATH + name in keyed_paths
    }
    turns = np.maximum(np.searchsorted([frame for frame, _ in cameras], frames, side="right") - 1, 0)
    moves = keyed or is_animated(needed)
    # While nothing moves, one frame of each camera stands for all of its frames.
    _, rows, spread = np.unique(frames if moves else turns, return_index=True, return_inverse=True)

    matrices, lenses, suns = [], [], []
    zooms = any(curves_of(data) or data.dof.focus_object for data in needed if data.id_type == "CAMERA")
    carrier, carried = carrier_in(scene), []
    lens_of = {camera: _lens(camera, scene.render) for _, camera in cameras}
    with stepping(scene, objects, needed, bool(keyed)) as stepped:
        for frame, turn in zip(frames[rows].tolist(), turns[rows].tolist(), strict=True):
            stepped.frame_set(frame)
            graph = stepped.view_layers[0].depsgraph
            if cameras:
                seen = cameras[turn][1].evaluated_get(graph)
                matrices.append(seen.matrix_world.copy())
                lenses.append(_lens(seen, scene.render) if zooms else lens_of[cameras[turn][1]])
            if carrier:
                carried.append(carrier.evaluated_get(graph).matrix_world.copy())
            if sun:
                placements = (obj.evaluated_get(graph).matrix_world for obj in sun)
                suns.append(reduce(matmul, placements).col[2][:3])
            for name, values in keyed.items():
                values.append(np.array(graph.scene_eval.genshin_weather.path_resolve(name)))

    def over_frames(values: list[Any], default: Any) -> Array:
        return np.array(values or [default] * len(rows), float)[spread]

    cuts = np.diff(turns, prepend=turns[0]) != 0
    toward_sun = normalized(over_frames(suns, None)) if sun else None
    shot = Shot(
        int(frames[0]),
        over_frames(matrices, _NO_CAMERA),
        over_frames(lenses, DEFAULT_LENS),
        cuts,
        toward_sun,
        over_frames(carried, None) if carrier else None,
    )
    return shot, {name: over_frames(values, None) for name, values in keyed.items()}
