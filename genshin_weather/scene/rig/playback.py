"""Plays some of a scene's objects through their frames, without playing the scene."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import bpy
import numpy as np
from bpy.types import Camera, Constraint, Object, Scene

from ...blender.animation import curves_of, keeping_unkeyed, our_drivers, undrive
from ...blender.scratch import scratch_scene
from ...core.arrays import Array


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
def _scene_of(scene: Scene, objects: list[Object], with_options: bool) -> Iterator[Any]:
    """A scene of `objects` alone. A copy of the user's plays their options, through the NLA too."""
    with scratch_scene(scene if with_options else None) as scratch:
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
    stepped = _real_scene(scene) if is_real else _scene_of(scene, objects, with_options)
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
