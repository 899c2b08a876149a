"""Notices frame changes, edits, renders and saves, and hands over to `sync`.

Nothing is written from a render job's thread, nor from the main thread while such a job reads.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import bpy
import numpy as np
from bpy.app.handlers import persistent

from ...blender import main_thread, windows
from ...core.errors import WeatherError
from ..data import frames, store
from ..output import sound, sound_timer, texture_limit
from ..rig import objects
from ..shelter import ground_job
from . import preview, updates
from .state import state_of, states, working

# Seconds with no edit before slow work starts, so that dragging an object stays smooth.
_QUIET_SECONDS = 0.3
# The share by which the sky's light changes before a viewport rebuilds its light probe.
_VISIBLE_CHANGE = 0.06
# Blender 5 does not say when it is compiling, so idle particles stay in view for this long.
_WARM_SECONDS = 8.0


def _is_live(scene: Any) -> bool:
    return store.has_weather(scene) and not store.refusal(scene)


def _may_write() -> bool:
    return main_thread.is_current() and not working and not bpy.app.is_job_running("RENDER")


@contextmanager
def _reporting(scene: Any) -> Iterator[None]:
    """A handler has no one to raise to, so a refusal goes to the panel and the console."""
    try:
        yield
    except WeatherError as error:
        if state_of(scene).problem != str(error):
            print(f"Genshin Weather: {error}")
        state_of(scene).problem = str(error)


def _settle(scene: Any) -> None:
    with _reporting(scene):
        updates.update_scene(scene)


def _update_sound(scenes: list[Any]) -> None:
    for scene in filter(_is_live, scenes):
        with _reporting(scene):
            sound.update(scene)


def _follow_ambient(scene: Any) -> None:
    """A viewport keeps its light probe until the world is tagged, and rebuilding it is slow."""
    state = state_of(scene)
    if bpy.app.background or state.forecast is None or state.ambient is None or scene.world is None:
        return
    row = state.forecast.row(frames.playhead(scene))
    before, now = state.ambient[np.clip([row - 1, row], 0, len(state.ambient) - 1)]
    tolerance = 0.0 if (before == now).all() else _VISIBLE_CHANGE
    if state.shown_ambient is None or not np.allclose(now, state.shown_ambient, tolerance, 1e-6):
        state.shown_ambient = now
        scene.world.update_tag()


def _settle_windows() -> float | None:
    if any(map(windows.is_busy, windows.every())) or not _may_write() or ground_job.is_drawing():
        return _QUIET_SECONDS
    with ground_job.patient.raised():
        try:
            for scene in filter(_is_live, {window.scene for window in windows.every()}):
                _settle(scene)
                _follow_ambient(scene)
        except ground_job.StillDrawingError:
            windows.redraw()
            return _QUIET_SECONDS
    windows.redraw()
    return None


def _settle_soon() -> None:
    """Each call puts the work off again. A background Blender settles when it is asked for something."""
    if not bpy.app.background:
        if bpy.app.timers.is_registered(_settle_windows):
            bpy.app.timers.unregister(_settle_windows)
        bpy.app.timers.register(_settle_windows, first_interval=_QUIET_SECONDS, persistent=True)


def _warm_up() -> float:
    """Shows the idle rain and bolt to a viewport once, or their shaders would compile when they are due."""
    for window in windows.every() if _may_write() else ():
        if _is_live(scene := window.scene) and not windows.is_busy(window):
            state = state_of(scene)
            if state.warm_until is None and state.woke_under and windows.draws_materials(window):
                state.warm_until = time.monotonic() + _WARM_SECONDS
            is_warming = time.monotonic() < (state.warm_until or 0)
            if is_warming or not bpy.app.is_job_running("SHADER_COMPILATION"):
                objects.keep_in_view(scene, is_warming)
    return _QUIET_SECONDS


@persistent
def frame_change_pre(scene: Any, _graph: Any = None) -> None:
    """Blends the weather and keys the lightning if the keys are stale or stop short of this frame."""
    if _may_write() and _is_live(scene):
        with _reporting(scene):
            # Edits made during playback are reported as they happen.
            if not (updates.covers(scene) if windows.is_playing() else updates.is_current(scene)):
                updates.update_scene(scene)
        _follow_ambient(scene)


@persistent
def frame_change_post(scene: Any, graph: Any) -> None:
    """A script's edit that is followed by a frame change is reported nowhere else."""
    if _may_write() and _is_live(scene) and graph.mode == "VIEWPORT" and not windows.is_playing():
        updates.note_updates(scene, graph, played=True)
        if state_of(scene).areas_edited:
            _settle(scene)
        elif state_of(scene).geometry_edited:
            _settle_soon()


@persistent
def depsgraph_update_post(scene: Any, graph: Any) -> None:
    if not main_thread.is_current() or working or not _is_live(scene):
        return
    updates.note_updates(scene, graph, played=False)
    if not bpy.app.background and _may_write():
        with _reporting(scene), working.raised():
            frames.fit_range(scene)
            if updates.shot_is_current(scene):
                updates.rekey(scene)
                _follow_ambient(scene)
    _settle_soon()


def _prepare_render(scene: Any) -> None:
    if not (bpy.app.background or bpy.app.timers.is_registered(_outlast_render)):
        bpy.app.timers.register(_outlast_render, persistent=True)
    if not working:
        updates.show_preview_or_final(last=scene)
        if _is_live(scene):
            _settle(scene)
        _update_sound(sound.heard_in_render(scene))
        texture_limit.raise_if_needed(scene)


def _resume_preview() -> float | None:
    if not _may_write():
        return _QUIET_SECONDS
    if not preview.outputs[preview.RENDER]:
        texture_limit.restore()
    if preview.is_on():
        updates.show_preview_or_final(last=bpy.context.scene)
    return None


def _outlast_render() -> float | None:
    """No timer runs during a render on the main thread, and no handler there when a job ends."""
    if _may_write():
        del preview.outputs[preview.RENDER]
    return _resume_preview()


@persistent
def render_init(scene: Any, *_: Any) -> None:
    """A job has read nothing yet, so it can stand still. Not so when it comes to a Scene strip."""
    is_nested = preview.outputs[preview.RENDER] > 0
    preview.outputs[preview.RENDER] += 1
    if main_thread.is_current() or not is_nested:
        main_thread.call(lambda: _prepare_render(scene))


@persistent
def render_complete(*_: Any) -> None:
    preview.outputs[preview.RENDER] = max(preview.outputs[preview.RENDER] - 1, 0)
    _resume_preview()


@persistent
def save_pre(*_: Any) -> None:
    preview.outputs[preview.SAVE] = 1
    if _may_write():
        # One scene's map can resize the image that they all share, so the keys come after all the maps.
        scenes = [scene for scene in bpy.data.scenes if _is_live(scene)]
        for scene in scenes + scenes[:-1]:
            _settle(scene)
        updates.show_preview_or_final(last=bpy.context.scene)
        _update_sound(scenes)


@persistent
def save_post(*_: Any) -> None:
    del preview.outputs[preview.SAVE]
    _resume_preview()


@persistent
def load_post(*_: Any) -> None:
    ground_job.forget()
    states.clear()
    _settle_soon()


@persistent
def undo_post(*_: Any) -> None:
    """Keys are written after the edit that causes them, so an undo step may hold stale ones."""
    for state in states.values():
        state.forecast, state.plan_print = None, None
        state.edited = state.geometry_edited = state.shading_edited = True
        state.evaluations, state.materials = state.evaluations + 1, {}
    _settle_soon()


def _hooks() -> list[tuple[list[Any], Callable[..., None]]]:
    named = (
        frame_change_pre,
        frame_change_post,
        depsgraph_update_post,
        render_init,
        render_complete,
        save_pre,
        save_post,
        load_post,
        undo_post,
    )
    return [(getattr(bpy.app.handlers, each.__name__), each) for each in named] + [
        (bpy.app.handlers.redo_post, undo_post),
        (bpy.app.handlers.render_cancel, render_complete),
        (bpy.app.handlers.save_post_fail, save_post),
    ]


def register() -> None:
    for handlers, handler in _hooks():
        handlers.append(handler)
    sound_timer.register()
    main_thread.register()
    if not bpy.app.background:
        bpy.app.timers.register(_warm_up, persistent=True)


def unregister() -> None:
    sound_timer.unregister()
    main_thread.unregister()
    if _may_write():
        # With no add-on, whatever the scenes hold is what renders.
        preview.outputs[preview.SAVE] = 1
        updates.show_preview_or_final()
    preview.outputs.clear()
    texture_limit.restore()
    for handlers, handler in _hooks():
        if handler in handlers:
            handlers.remove(handler)
    for timer in filter(bpy.app.timers.is_registered, (_settle_windows, _warm_up, _outlast_render)):
        bpy.app.timers.unregister(timer)
    states.clear()
