"""Notices frame changes, edits, renders and saves, and has the scene brought up to date for them.

Nothing is written from a render job's thread, nor from the main thread while such a job reads.
"""

from collections.abc import Callable
from typing import Any

import bpy
from bpy.app.handlers import persistent
from bpy.types import Depsgraph, Scene

from ...blender import main_thread, windows
from ..data import frames, store
from ..output import sound, texture_limit
from ..shelter import ground_map
from . import preview, stages, timer, updates
from .contents import scenes_rendered_with
from .state import AREAS, state_of, working
from .timer import is_live, may_write, reporting


def _update(scenes: list[Scene], heard: list[Scene]) -> None:
    live = list(filter(is_live, scenes))
    for scene in scenes:
        if scene not in live and not store.refusal(scene):
            updates.release_stale(scene)
    # One scene's map can resize the image that they all share, so the keys come after all the maps.
    for scene in live + live[:-1]:
        with reporting(scene):
            updates.update_scene(scene)
    for scene in filter(is_live, heard):
        with reporting(scene):
            updates.update_sound(scene)


@persistent
def frame_change_pre(scene: Scene, _graph: Depsgraph | None = None) -> None:
    """Writes the keys again if they are stale, or stop short of this frame."""
    if may_write() and is_live(scene):
        with reporting(scene):
            # Edits made during playback are reported as they happen.
            watched = (
                *stages.SAMPLED,
                stages.FORECAST,
                stages.KEYS,
                *[stages.FIELDS] * (not bpy.app.background),
            )
            if not updates.covers(scene) or (not windows.is_playing() and updates.is_stale(scene, *watched)):
                updates.get_forecast(scene)
        timer.follow_ambient(scene)


@persistent
def frame_change_post(scene: Scene, graph: Depsgraph) -> None:
    """A script's edit that is followed by a frame change is reported nowhere else."""
    if may_write() and is_live(scene) and graph.mode == "VIEWPORT" and not windows.is_playing():
        before = (edits := state_of(scene).edits).copy()
        updates.note_updates(scene, graph, played=True)
        if edits[AREAS] != before[AREAS]:
            _update([scene], [])
        elif edits != before:
            timer.restart()


@persistent
def depsgraph_update_post(scene: Scene, graph: Depsgraph) -> None:
    if not main_thread.is_current() or working or store.refusal(scene):
        return
    if store.has_weather(scene):
        updates.note_updates(scene, graph, played=False)
    timer.restart()
    if not is_live(scene) and graph.id_type_updated("NODETREE"):
        timer.with_edited_nodes.add(scene.session_uid)
    if not bpy.app.background and may_write() and is_live(scene):
        with reporting(scene), working.raised():
            frames.fit_range(scene)
            if state_of(scene).forecast and not updates.is_stale(scene, *stages.SAMPLED):
                updates.run_now(scene, stages.SETTINGS)
                timer.follow_ambient(scene)


def _prepare_render(scene: Scene) -> None:
    if not (bpy.app.background or bpy.app.timers.is_registered(_outlast_render)):
        bpy.app.timers.register(_outlast_render, persistent=True)
    if not working:
        updates.show_preview_or_final(last=scene)
        _update(scenes_rendered_with(scene)[::-1], sound.heard_in_render(scene))
        texture_limit.raise_if_needed(scene)
        if is_live(scene) and state_of(scene).problem:
            windows.alert(state_of(scene).problem)


def _resume_preview() -> float | None:
    if not may_write():
        return timer.QUIET_SECONDS
    if not preview.outputs[preview.RENDER]:
        texture_limit.restore()
    if preview.is_on():
        updates.show_preview_or_final(last=bpy.context.scene)
    return None


def _outlast_render() -> float | None:
    """No timer runs during a render on the main thread, and no handler there when a job ends."""
    if may_write():
        del preview.outputs[preview.RENDER]
    return _resume_preview()


@persistent
def render_init(scene: Scene, *_: Any) -> None:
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
    if may_write():
        _update(list(bpy.data.scenes), list(bpy.data.scenes))
        for scene in [scene for scene in bpy.data.scenes if is_live(scene) and not state_of(scene).problem]:
            with reporting(scene):
                updates.compress(scene)
        updates.show_preview_or_final(last=bpy.context.scene)
        if not store.weather_scenes():
            ground_map.drop_pixels()


@persistent
def save_post(*_: Any) -> None:
    del preview.outputs[preview.SAVE]
    _resume_preview()


@persistent
def load_post(*_: Any) -> None:
    timer.forget()


@persistent
def undo_post(*_: Any) -> None:
    """Undo may have changed anything, and it leaves an image's pixels out of step with its stamp."""
    timer.restart()
    updates.distrust_all()


def _hooks() -> list[tuple[list[Any], Callable[..., None]]]:
    named: tuple[Callable[..., None], ...] = (
        *(frame_change_pre, frame_change_post, depsgraph_update_post, render_init, render_complete),
        *(save_pre, save_post, load_post, undo_post),
    )
    return [(getattr(bpy.app.handlers, handler.__name__), handler) for handler in named] + [
        (bpy.app.handlers.redo_post, undo_post),
        (bpy.app.handlers.render_cancel, render_complete),
        (bpy.app.handlers.save_post_fail, save_post),
    ]


def register() -> None:
    for handlers, handler in _hooks():
        handlers.append(handler)
    timer.register()
    main_thread.register()


def unregister() -> None:
    main_thread.unregister()
    if may_write():
        # With no add-on, whatever the scenes hold is what renders.
        preview.outputs[preview.SAVE] = 1
        updates.show_preview_or_final()
    preview.outputs.clear()
    texture_limit.restore()
    for handlers, handler in _hooks():
        if handler in handlers:
            handlers.remove(handler)
    if bpy.app.timers.is_registered(_outlast_render):
        bpy.app.timers.unregister(_outlast_render)
    timer.unregister()
