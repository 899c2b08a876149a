"""The one packed sound strip that carries a scene's weather, among whatever strips the user has."""

from pathlib import Path
from typing import Any

import bpy
from bpy.types import FCurve, Scene

from ...blender import compat, ownership
from ...blender.animation import curves_of, floats
from ...blender.compat import all_strips, strips_in
from ...core.errors import WeatherError

NAME = "Weather Sound"
_STAMP, _FIRST = "genshin_weather_stamp", "genshin_weather_first_frame"
_LENGTH = "genshin_weather_length"
_SILENCED = "genshin_weather_silenced"
_MADE_EDITOR = "genshin_weather_made_editor"


def _is_ours(strip: Any) -> bool:
    return strip.type == "SOUND" and ownership.role_of(strip.sound) == NAME


def ours(scene: Scene) -> list[Any]:
    """There are several if the user has cut or copied it."""
    return list(filter(_is_ours, all_strips(scene)))


def holds(scene: Scene, stamp: str, frame: int) -> bool:
    """Whether the strips have this sound, which starts on this frame."""
    return any(
        strip.sound.get(_STAMP) == stamp
        and _LENGTH in strip.sound
        and strip.sound.packed_file
        and strip.sound.get(_FIRST) == frame
        for strip in ours(scene)
    )


def contents_of(sound: Any) -> tuple[str, range]:
    """Its stamp and its frames, as `put` was given them."""
    return sound[_STAMP], range(sound[_FIRST], sound[_FIRST] + sound[_LENGTH])


def _keys_of(scene: Scene, strip: Any) -> list[FCurve]:
    return [curve for curve in curves_of(scene) if curve.data_path.startswith(f"{strip.path_from_id()}.")]


def is_edited(scene: Scene) -> bool:
    """Whether the user has cut, trimmed or keyed the strip."""
    return any(any(_trims(strip)) or _keys_of(scene, strip) for strip in ours(scene))


def _trims(strip: Any) -> tuple[bool, bool]:
    """Blender may round a sound's length up by a frame."""
    shown, content = compat.strip_range(strip), compat.content_range(strip)
    return shown.start != content.start, shown.stop < content.start + strip.sound.get(
        _LENGTH, len(content) - 1
    )


def set_silenced(scene: Scene, is_silenced: bool) -> None:
    """Mutes the strips, or unmutes those that this muted."""
    if is_silenced:
        names = [strip.name for strip in ours(scene) if not strip.mute]
        scene[_SILENCED] = [*scene.get(_SILENCED, ()), *names]
    else:
        names = list(scene.get(_SILENCED, ()))
        scene.pop(_SILENCED, None)
    for strip in ours(scene):
        strip.mute = is_silenced if strip.name in names else strip.mute


def _free_channel(scene: Scene) -> int:
    """The first above the user's strips that is heard and holds nothing."""
    editor = scene.sequence_editor
    taken = {strip.channel for strip in strips_in(editor)}
    free = [number for number in range(1, len(editor.channels)) if number not in taken]
    heard = [number for number in free if not editor.channels[number].mute]
    if not heard:
        raise WeatherError("The sequencer has no free channel for the weather's sound")
    return next((number for number in heard if number > max(taken, default=0)), heard[0])


def _remove_unused() -> None:
    """A copy of the scene may still play the same sound."""
    for unused in [sound for sound in bpy.data.sounds if ownership.role_of(sound) and not sound.users]:
        bpy.data.sounds.remove(unused)


def _swap(scene: Scene, strip: Any, sound: Any, frames: range) -> None:
    """Cuts and keys stay on their frames, and an end that was not trimmed follows the new sound."""
    shown, (is_cut_left, is_cut_right), channel = compat.strip_range(strip), _trims(strip), strip.channel
    start = compat.content_range(strip).start
    shift = frames.start - strip.sound.get(_FIRST, start)
    keys = [curve.keyframe_points for curve in _keys_of(scene, strip)]
    places = [
        (key, field, floats(key, field, 2)) for key in keys for field in ("co", "handle_left", "handle_right")
    ]
    strip.sound = sound
    compat.reload_strip(strip, start + shift)
    content = compat.content_range(strip)
    compat.set_strip_range(
        strip,
        shown.start if is_cut_left else content.start,
        shown.stop if is_cut_right else content.start + len(frames),
    )
    strip.channel = channel
    for points, field, values in places:
        points.foreach_set(field, memoryview(values).cast("f"))


def put(scene: Scene, file: Path, stamp: str, frames: range) -> None:
    """Packs a file in place of the sound that was there."""
    if scene.sequence_editor is None:
        scene.sequence_editor_create()
        scene[_MADE_EDITOR] = True
    if strips := ours(scene):
        sound = bpy.data.sounds.load(str(file))
        for strip in strips:
            _swap(scene, strip, sound, frames)
    else:
        strip = strips_in(scene.sequence_editor).new_sound(
            NAME, str(file), _free_channel(scene), frames.start
        )
        sound, strip.select = strip.sound, False
    ownership.tag(sound, NAME).pack()
    _remove_unused()
    sound.name, sound.filepath = NAME, f"//weather-{stamp}{file.suffix}"
    sound[_STAMP], sound[_FIRST], sound[_LENGTH] = stamp, frames.start, len(frames)


def remove(scene: Scene) -> None:
    """The sequence editor goes too, if it was made for the strip and the user has put nothing in it."""
    for strip in ours(scene):
        strips_in(strip.parent_meta() or scene.sequence_editor).remove(strip)
    _remove_unused()
    scene.pop(_SILENCED, None)
    if scene.pop(_MADE_EDITOR, False) and not all_strips(scene):
        scene.sequence_editor_clear()
