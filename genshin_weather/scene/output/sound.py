"""Brings a scene's sound up to date with its forecast. Only a save, a video or idle time pays for it."""

import math
import tempfile
from collections.abc import Generator
from pathlib import Path

from bpy.types import Scene

from ...blender import compat, compressing
from ...core.errors import WeatherError
from ...core.forecast.forecast import Forecast
from ...core.formats import outputs
from ...core.formats.files import error_context
from ...core.sound import mixer
from ...core.sound.score import Score, make_score
from ...core.sound.spectra import RATE
from ..data import frames, store
from . import sound_strip

# Until it is saved an hour takes 460 MB, and Blender keeps more than one copy.
MAX_STRIP_SECONDS = 3600
# About half a minute.
_MOST_UNCOMPRESSED = 4_000_000


def _score(scene: Scene, forecast: Forecast, first: int, last: int) -> Score:
    since = min(scene.genshin_weather.start_frame, frames.fitted_range(scene)[0])
    return make_score(forecast, first, last, frames.stretch(scene), since)


def _strip_range(scene: Scene) -> tuple[int, int]:
    """The fitted range, so that a farm's chunk finds the sound that was saved."""
    first, last = (frame / frames.stretch(scene) for frame in frames.fitted_range(scene))
    return math.floor(first), math.ceil(last)


def is_wanted(scene: Scene) -> bool:
    return compat.HAS_AUDIO and scene.genshin_weather.sound


def is_too_long(scene: Scene) -> bool:
    first, last = _strip_range(scene)
    return last - first > MAX_STRIP_SECONDS * store.frames_a_second(scene)


def updating(scene: Scene, forecast: Forecast) -> Generator[None, None, None]:
    """Each step makes a second of sound, and the last swaps the strip. There are none if it is current."""
    if not compat.HAS_AUDIO:
        # A strip that another Blender packed is left for it.
        return
    first, last = _strip_range(scene)
    score = _score(scene, forecast, first, last) if is_wanted(scene) and not is_too_long(scene) else None
    if score is None or (score.is_silent and not sound_strip.is_edited(scene)):
        sound_strip.remove(scene)
    elif not sound_strip.holds(scene, stamp := score.stamp(), first):
        with error_context("The weather's sound"), tempfile.TemporaryDirectory() as folder:
            yield from mixer.writing(score, wav := Path(folder, "weather.wav"))
            sound_strip.put(scene, wav, stamp, range(first, last + 1))


def compress(scene: Scene) -> None:
    """For a save, once the sound is up to date. Encoding cannot be paused, so no edit waits for it."""
    sound = next((strip.sound for strip in sound_strip.ours(scene)), None) if compat.HAS_AUDIO else None
    if sound and sound.filepath.endswith(".wav") and sound.packed_file.size > _MOST_UNCOMPRESSED:
        with error_context("The weather's sound"), tempfile.TemporaryDirectory() as folder:
            (wav := Path(folder, "weather.wav")).write_bytes(sound.packed_file.data)
            compressing.write_vorbis(wav, ogg := wav.with_suffix(".ogg"), RATE)
            sound_strip.put(scene, ogg, *sound_strip.contents_of(sound))


def write(scene: Scene, forecast: Forecast, path: Path) -> None:
    """The weather's sound over the scene's frame range, as a WAV. Blender's own audio plays no part."""
    if not store.settings_of(scene).sound:
        raise WeatherError(f"The weather's sound is switched off in scene {scene.name!r}")
    score = _score(scene, forecast, scene.frame_start, scene.frame_end)
    with outputs.staged(path) as draft, error_context(path):
        mixer.write_wav(score, draft)


def heard_in_render(scene: Scene) -> list[Scene]:
    """The scenes whose sound a render of this one mixes in: itself, and those whose strips it plays."""
    if not scene.render.is_movie_format or scene.render.ffmpeg.audio_codec == "NONE":
        return []
    found = [scene]
    for candidate in found:
        strips = [strip for strip in compat.all_strips(candidate) if strip.type == "SCENE"]
        played = {strip.scene for strip in strips if strip.scene_input == "SEQUENCER"}
        found += [other for other in played if other and other not in found]
    return found
