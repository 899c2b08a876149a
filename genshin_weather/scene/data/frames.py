"""Which frames the forecast spans. They are frames of the animation, which time stretching shifts."""

import math

import numpy as np
from bpy.types import Scene

from ...core.arrays import Array
from ...core.channels.keyframes import KEY_GRID
from ...core.errors import WeatherError
from ...core.forecast.areas import BORDER_SECONDS
from ...core.forecast.forecast import MAX_FRAMES
from ...core.forecast.motion import frozen_frame
from .store import frames_a_second

# Frames keyed beyond a playhead that has left the range.
_LOOK_AHEAD = 240


def stretch(scene: Scene) -> float:
    return scene.render.frame_map_old / scene.render.frame_map_new


def playhead(scene: Scene) -> int:
    return round(scene.frame_current * stretch(scene))


def scene_range(scene: Scene) -> tuple[int, int]:
    return math.floor(scene.frame_start * stretch(scene)), math.ceil(scene.frame_end * stretch(scene))


def fitted_range(scene: Scene) -> tuple[int, int]:
    """The frames that the keys and the sound strip cover.

    A farm renders a few frames at a time, so a narrower range than the stored one is taken up only
    when the user narrows it in a window.
    """
    (first, last), stored = scene_range(scene), scene.genshin_weather.fitted_range
    return min(first, stored[0]), max(last, stored[1])


def fit_range(scene: Scene) -> None:
    if scene.genshin_weather.fitted_range[:] != scene_range(scene):
        scene.genshin_weather.fitted_range = scene_range(scene)


def needed(scene: Scene) -> tuple[int, ...]:
    """The frames that a forecast must reach whatever the range."""
    settings = scene.genshin_weather
    frozen = frozen_frame(
        settings.start_frame, settings.freeze_seconds * settings.freeze, frames_a_second(scene)
    )
    return playhead(scene), settings.start_frame, frozen, settings.start_frame + settings.loop_frames


def span(scene: Scene, *wanted: int) -> range:
    first, last = fitted_range(scene)
    for frame in (*wanted, *needed(scene)):
        first = frame - _LOOK_AHEAD if frame < first else first
        last = frame + _LOOK_AHEAD if frame > last else last
    if last - first > MAX_FRAMES:
        raise WeatherError(
            f"The weather spans at most {MAX_FRAMES:,} frames, not frames {first:,} to {last:,}"
        )
    return range(first, last + 1)


def sampled(scene: Scene, covered: range) -> Array:
    """A frame's weather depends on the strike just before it, and on where the camera goes next."""
    fps = frames_a_second(scene)
    first, last = covered.start - math.ceil(fps) - 2, covered.stop + math.ceil(BORDER_SECONDS * fps) + 1
    return np.arange(first - first % KEY_GRID, last + -last % KEY_GRID + 1)
