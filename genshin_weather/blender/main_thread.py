"""Holds a render job while the main thread works for it. The job's own thread must not write."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import SimpleQueue

import bpy

_POLL_SECONDS = 0.05
# The main thread may itself be waiting for the job to end, as when Blender quits.
_PATIENCE_SECONDS = 60

_requests: SimpleQueue[tuple[Callable[[], None], Future[None]]] = SimpleQueue()


def is_current() -> bool:
    return threading.current_thread() is threading.main_thread()


def call(work: Callable[[], None]) -> None:
    """Returns once the main thread has done the work, and raises what that raised."""
    if is_current():
        work()
        return
    done: Future[None] = Future()
    _requests.put((work, done))
    if wait([done], _PATIENCE_SECONDS).not_done and done.cancel():
        raise TimeoutError("Genshin Weather: Blender was too busy to update the weather for this render")
    done.result()


def _serve() -> float:
    while not _requests.empty():
        work, done = _requests.get()
        if done.set_running_or_notify_cancel():
            try:
                done.set_result(work())
            except BaseException as error:  # noqa: BLE001
                done.set_exception(error)
    return _POLL_SECONDS


def register() -> None:
    if not bpy.app.background:
        bpy.app.timers.register(_serve, persistent=True)


def unregister() -> None:
    if bpy.app.timers.is_registered(_serve):
        bpy.app.timers.unregister(_serve)
