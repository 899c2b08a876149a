"""In a window, makes the sound a little at a time once edits have settled, so that none waits for it."""

import time
import weakref
from collections.abc import Generator
from dataclasses import dataclass
from typing import Any

import bpy

from ...core.errors import WeatherError
from ...core.forecast.forecast import Forecast
from ..data import store
from ..sync.state import State, states
from . import sound

_STEP_SECONDS, _IDLE_SECONDS = 0.002, 0.2
# A slow viewport leaves few ticks, so each takes as many steps as go unnoticed.
_WORK_SECONDS = 0.04


@dataclass
class _Task:
    """The steps hold a scene. An undo or a load that frees it lets go of the forecast too."""

    forecast: weakref.ref[Forecast]
    evaluations: int
    steps: Generator[None, None, None]

    def is_for(self, state: State) -> bool:
        return self.forecast() is state.forecast and self.evaluations == state.evaluations


# By the session_uid of each scene. A finished task stays, to show that the sound is current.
_tasks: dict[int, _Task] = {}


def _advance(scene: Any, state: State) -> bool:
    """Takes a step, if one is left."""
    if state.forecast is None or state.edited or not store.has_weather(scene) or store.refusal(scene):
        return False
    task = _tasks.get(scene.session_uid)
    if task is None or not task.is_for(state):
        task = _Task(weakref.ref(state.forecast), state.evaluations, sound.updating(scene, state.forecast))
        _tasks[scene.session_uid] = task
    try:
        return next(task.steps, False) is None
    except WeatherError as error:
        state.problem = str(error)
        return False


def _advance_any() -> bool:
    known = {scene.session_uid: scene for scene in bpy.data.scenes if scene.session_uid in states}
    for uid in _tasks.keys() - known.keys():
        del _tasks[uid]
    return any(_advance(scene, states[uid]) for uid, scene in known.items())


def _tick() -> float:
    deadline = time.monotonic() + _WORK_SECONDS
    while not bpy.app.is_job_running("RENDER") and _advance_any():
        if time.monotonic() > deadline:
            return _STEP_SECONDS
    return _IDLE_SECONDS


def register() -> None:
    if not bpy.app.background:
        bpy.app.timers.register(_tick, persistent=True)


def unregister() -> None:
    if bpy.app.timers.is_registered(_tick):
        bpy.app.timers.unregister(_tick)
    _tasks.clear()
