"""Reads the camera, the user's sun and their keyed options on every frame, without playing their scene."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import reduce
from operator import matmul
from typing import Any

import bpy
import numpy as np
from bpy.types import Camera, Constraint, FCurve, Object, Scene

from ...blender.animation import curves_of, keeping_unkeyed, our_drivers, undrive
from ...core.arrays import Array, normalized
from ...core.forecast.shot import DEFAULT_LENS, PANORAMA, Shot
from ...core.model.options import KEYABLE
from ...core.model.weather import OVERRIDABLE
from ..data import keyed_values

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


def constraints_of(obj: Object) -> list[Constraint]:
    """Its own, and those of its bones."""
    return [
        constraint
        for owner in (obj, *(obj.pose.bones if obj.pose else ()))
        for constraint in owner.constraints
    ]


def dependencies(objects: Iterable[Object]) -> list[Any]:
    """The objects with everything that places them: parents, targets, paths and what drivers read."""
    found: dict[Any, None] = {}
    waiting: list[Any] = list(objects)
    while waiting:
        data = waiting.pop()
        if data is None or data in found:
            continue
        found[data] = None
        if data.id_type == "OBJECT":
            waiting += [data.parent, data.data if data.type in {"CAMERA", "CURVE"} else None]
            for constraint in constraints_of(data):
                waiting += [getattr(constraint, name, None) for name in ("target", "pole_target")]
                waiting += [target.target for target in getattr(constraint, "targets", ())]
        if isinstance(data, Camera) and data.dof.use_dof:
            waiting.append(data.dof.focus_object)
        if data.id_type != "SCENE":
            drivers = [curve.driver for curve in curves_of(data) if curve.driver]
            waiting += [target.id for driver in drivers for var in driver.variables for target in var.targets]
    return list(found)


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


@contextmanager
def no_frame_handlers() -> Iterator[None]:
    """Other add-ons must not be told of frames that the user never went to."""
    lists = bpy.app.handlers.frame_change_pre, bpy.app.handlers.frame_change_post
    saved = [list(handler_list) for handler_list in lists]
    for handler_list in lists:
        handler_list.clear()
    try:
        yield
    finally:
        for handler_list, handlers in zip(lists, saved, strict=True):
            handler_list[:] = handlers  # type: ignore[assignment]


@contextmanager
def _scratch_scene(scene: Scene, objects: list[Object], with_options: bool) -> Iterator[Any]:
    """A scene of `objects` alone. A copy of the user's plays their options, through the NLA too."""
    scratch = scene.copy() if with_options else bpy.data.scenes.new("Weather Scratch")
    try:
        if with_options:
            # These lead back to the user's scene and to the particles, which would be evaluated too.
            undrive(scratch, our_drivers(scratch))
            settings = scratch.genshin_weather
            settings.rig = settings.collection = None
            settings.parts.clear()
            settings.shelters.clear()
        for child in list(scratch.collection.children):
            scratch.collection.children.unlink(child)
        for obj in list(scratch.collection.objects):
            scratch.collection.objects.unlink(obj)
        for obj in objects:
            scratch.collection.objects.link(obj)
        scratch.timeline_markers.clear()
        scratch.sequence_editor_clear()
        scratch.render.fps, scratch.render.fps_base = scene.render.fps, scene.render.fps_base
        scratch.render.frame_map_old = scratch.render.frame_map_new = 100
        # An object that is switched off in viewports is evaluated only if something else needs it.
        with ExitStack() as stack:
            for obj in objects:
                if obj.hide_viewport:
                    follower = bpy.data.objects.new("Weather Scratch", None)
                    stack.callback(bpy.data.objects.remove, follower)
                    follower.parent = obj
                    scratch.collection.objects.link(follower)
            yield scratch
    finally:
        # `scenes.remove` crashes Blender 4.3 when the context has no window, as in a render from a shell.
        bpy.data.batch_remove([scratch])


@contextmanager
def _real_scene(scene: Scene) -> Iterator[Any]:
    frame, subframe = scene.frame_current, scene.frame_subframe
    try:
        yield scene
    finally:
        scene.frame_set(frame, subframe=subframe)


def _needs_real_scene(data: Any) -> bool:
    """Rigid bodies move, and drivers that read the scene change, only in the scene itself."""
    return data.id_type == "SCENE" or bool(getattr(data, "rigid_body", None))


@contextmanager
def stepping(
    scene: Scene, objects: list[Object], needed: list[Any], with_options: bool = False
) -> Iterator[Any]:
    """A scene in which `objects` can be played. `needed` is all that places them."""
    is_real = any(map(_needs_real_scene, needed))
    stepped = _real_scene(scene) if is_real else _scratch_scene(scene, objects, with_options)
    posed = [data.original for data in scene.view_layers[0].depsgraph.ids] if is_real else [*needed, scene]
    with no_frame_handlers(), keeping_unkeyed(posed), stepped as found:
        yield found


def is_animated(needed: list[Any]) -> bool:
    return any(_needs_real_scene(data) or curves_of(data) for data in needed)


def played(
    scene: Scene, objects: list[Object], frames: Array, read: Callable[[Object], Sequence[Any]]
) -> list[list[Array]]:
    """For each object, each value that `read` gives of it, on all of `frames`."""
    if not objects:
        return []
    needed, rows = dependencies(objects), []
    with stepping(scene, objects, needed) as stepped:
        for frame in (frames if is_animated(needed) else frames[:1]).tolist():
            stepped.frame_set(frame)
            rows.append([read(obj.evaluated_get(stepped.view_layers[0].depsgraph)) for obj in objects])
    found = [
        [np.array(values, float) for values in zip(*own, strict=True)] for own in zip(*rows, strict=True)
    ]
    return [[np.broadcast_to(values, (len(frames), *values.shape[1:])) for values in own] for own in found]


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
