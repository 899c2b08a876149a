"""The functions that scripts call. They import bpy only when called, and register the add-on if needed."""

from collections.abc import Sequence
from typing import Any

from .core.errors import WeatherError
from .core.forecast import Conditions
from .core.lightning import Strike
from .core.options import OPTION_SETTINGS
from .core.presets import resolve
from .core.settings import FRAME, LOCATION, SECONDS
from .core.weather import Weather


def register() -> None:
    from . import ui

    ui.register()


def unregister() -> None:
    from . import ui

    ui.unregister()


def _check_scene(scene: Any) -> None:
    import bpy

    if not isinstance(scene, bpy.types.Scene):
        raise WeatherError(f"scene must be a Blender scene, not {scene!r:.60}")
    register()


def add_weather(scene: Any, weather: str | Weather = "clear", *, seed: int | None = None) -> None:
    """Gives a scene its first weather, set at once. Called again, it changes that weather.

    The seed starts at 1 and is kept unless another is given.
    """
    from .scene import lifecycle

    chosen, seed = resolve(weather), None if seed is None else OPTION_SETTINGS["seed"].check("seed", seed)
    _check_scene(scene)
    lifecycle.add(scene, chosen, seed)


def remove_weather(scene: Any) -> None:
    """Gives the scene back as it was, with the user's own edits kept."""
    from .scene import lifecycle

    _check_scene(scene)
    lifecycle.remove(scene)


def key_weather(scene: Any, weather: str | Weather, frame: int, *, seconds: float | None = None) -> None:
    """Puts in a change that begins on `frame`. It takes the scene's `transition_seconds` by default."""
    from .scene import edits

    _check_scene(scene)
    seconds = None if seconds is None else SECONDS.check("seconds", seconds)
    edits.key_change(scene, resolve(weather), FRAME.check("frame", frame), seconds)


def strike(scene: Any, frame: int, location: Sequence[float] | None = None) -> None:
    """Places a strike, in any weather. With no location it lands in the camera's view."""
    from .scene import edits

    _check_scene(scene)
    place = None if location is None else LOCATION.check("location", location)
    edits.place_strike(scene, FRAME.check("frame", frame), place)


def weather_at(scene: Any, frame: int) -> Conditions:
    """The weather as it stands on a frame."""
    from .scene import sync

    _check_scene(scene)
    frame = FRAME.check("frame", frame)
    return sync.settle(scene, frame).at(frame)


def strikes(scene: Any) -> list[Strike]:
    """The placed and automatic strikes in the scene's frame range, in order."""
    from .scene import sync

    _check_scene(scene)
    first, last = (sync.animation_frame(scene, frame) for frame in (scene.frame_start, scene.frame_end))
    return [each for each in sync.settle(scene).strikes if first <= each.frame <= last]
