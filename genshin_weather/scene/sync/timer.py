"""In a window, runs the stages a little at a time once edits have paused."""

import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

import bpy
import numpy as np
from bpy.types import Scene

from ...blender import main_thread, windows
from ...core.errors import WeatherError
from ..data import frames, store
from ..rig import objects
from . import stages, updates
from .state import state_of, states, working

# With no edit for this long, slow work starts. So dragging an object stays smooth.
QUIET_SECONDS = 0.3
# A slow viewport leaves few ticks, so each takes as many steps as go unnoticed.
_WORK_SECONDS, _REST_SECONDS = 0.05, 0.002
# The share by which the sky's light changes before a viewport rebuilds its light probe.
_VISIBLE_CHANGE = 0.06
# Blender 5 does not say when it is compiling, so idle particles stay in view for this long.
_WARM_SECONDS = 8.0

# By the session_uid of each scene, the steps that are left. They hold Blender's data.
_tasks: dict[int, Iterator[None]] = {}
_last_edit = [0.0]
# The session_uid of each scene that draws no weather, and in which nodes have been edited.
with_edited_nodes: set[int] = set()


def is_live(scene: Scene) -> bool:
    return store.has_weather(scene) and not store.refusal(scene) and scene.genshin_weather.enabled


def may_write() -> bool:
    return main_thread.is_current() and not working and not bpy.app.is_job_running("RENDER")


@contextmanager
def reporting(scene: Scene) -> Iterator[None]:
    """A handler has no one to raise to, so what goes wrong is shown in the panel and the console."""
    state = state_of(scene)
    before = state.problem
    try:
        yield
    except WeatherError as error:
        state.problem = str(error)
    except Exception as error:  # noqa: BLE001
        state.problem = f"The weather is out of date, as its update failed: {type(error).__name__}: {error}"
        if state.problem != before:
            traceback.print_exception(error)
    if state.problem and state.problem != before:
        print(f"Genshin Weather: {state.problem}")


def follow_ambient(scene: Scene) -> None:
    """A viewport keeps its light probe until the world is tagged, and rebuilding it is slow."""
    forecast, view = state_of(scene).forecast, state_of(scene).viewport
    if bpy.app.background or forecast is None or view.ambient is None or scene.world is None:
        return
    row = forecast.row(frames.playhead(scene))
    before, now = view.ambient[np.clip([row - 1, row], 0, len(view.ambient) - 1)]
    tolerance = 0.0 if (before == now).all() else _VISIBLE_CHANGE
    if view.shown_ambient is None or not np.allclose(now, view.shown_ambient, tolerance, 1e-6):
        view.shown_ambient = now
        scene.world.update_tag()


def restart() -> None:
    """Drops the work that is under way, and puts off the next try."""
    _tasks.clear()
    _last_edit[0] = time.monotonic()


def is_mapping(scene: Scene) -> bool:
    return scene.session_uid in _tasks and stages.GROUND_MAP.name not in state_of(scene).inputs


def _warm_up(window: bpy.types.Window) -> None:
    """Shows the idle rain and bolt to a viewport once, or their shaders would compile when they are due."""
    view = (state := state_of(window.scene)).viewport
    if view.warm_until is None and view.woke_under and windows.draws_materials(window):
        view.warm_until = time.monotonic() + _WARM_SECONDS
    is_warming = time.monotonic() < (view.warm_until or 0)
    if is_warming != view.is_warming and (is_warming or not bpy.app.is_job_running("SHADER_COMPILATION")):
        view.is_warming = is_warming
        objects.show_in_viewports(window.scene, state.shown, is_warming)


def work_on(scene: Scene) -> bool:
    """Whether steps are left."""
    state, uid = state_of(scene), scene.session_uid
    updates.notice_edits(scene)
    # Any other update may have removed data that the steps hold.
    if state.started_at != (state.edits, state.updates) or (uid not in _tasks and state.is_unfinished):
        state.started_at, state.is_unfinished = (state.edits.copy(), state.updates), True
        _tasks[uid] = updates.steps(scene, (*stages.PICTURE, stages.SOUND))
    if (task := _tasks.pop(uid, None)) is None:
        return False
    deadline, state.is_unfinished = time.monotonic() + _WORK_SECONDS, False
    with reporting(scene), updates.own_edits(scene):
        for _ in task:
            if time.monotonic() > deadline:
                _tasks[uid], state.is_unfinished = task, True
                break
    follow_ambient(scene)
    if not state.is_unfinished or stages.GROUND_MAP.name not in state.inputs:
        windows.redraw()
    return state.is_unfinished


def _tick() -> float:
    is_quiet = time.monotonic() > _last_edit[0] + QUIET_SECONDS and not any(
        map(windows.is_busy, windows.every())
    )
    if not (is_quiet and may_write()):
        return QUIET_SECONDS / 2
    for scene in [scene for scene in bpy.data.scenes if scene.session_uid in with_edited_nodes]:
        updates.release_stale(scene)
    with_edited_nodes.clear()
    shown = [window for window in windows.every() if is_live(window.scene)]
    for window in shown:
        _warm_up(window)
    unfinished = list(filter(work_on, {window.scene for window in shown}))
    return _REST_SECONDS if unfinished else QUIET_SECONDS / 2


def forget() -> None:
    _tasks.clear()
    states.clear()


def register() -> None:
    if not bpy.app.background:
        bpy.app.timers.register(_tick, persistent=True)


def unregister() -> None:
    if bpy.app.timers.is_registered(_tick):
        bpy.app.timers.unregister(_tick)
    forget()
