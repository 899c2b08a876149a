"""The one packed sound strip that carries a scene's weather, among whatever strips the user has."""

from pathlib import Path
from typing import Any

import bpy

from ...blender import ownership
from ...blender.compat import all_strips, content_start, strips_in
from ...core.errors import WeatherError

NAME = "Weather Sound"
_STAMP = "genshin_weather_stamp"
_MADE_EDITOR = "genshin_weather_made_editor"


def _is_ours(strip: Any) -> bool:
    return strip.type == "SOUND" and ownership.role_of(strip.sound) == NAME


def ours(scene: Any) -> list[Any]:
    """There are several if the user has cut or copied it."""
    return list(filter(_is_ours, all_strips(scene)))


def holds(scene: Any, stamp: str, frame: int) -> bool:
    """Whether the strip has this sound, and starts it on this frame."""
    return any(
        each.sound.get(_STAMP) == stamp and each.sound.packed_file and content_start(each) == frame
        for each in ours(scene)
    )


def _free_channel(scene: Any, wanted: int | None) -> int:
    """One that is heard and holds nothing: the one it had, or else the first above the user's strips."""
    editor = scene.sequence_editor
    taken = {each.channel for each in strips_in(editor) if not _is_ours(each)}
    free = [number for number in range(1, len(editor.channels)) if number not in taken]
    if wanted in free:
        return wanted
    heard = [number for number in free if not editor.channels[number].mute]
    if not heard:
        raise WeatherError("The sequencer has no free channel for the weather's sound")
    return next((number for number in heard if number > max(taken, default=0)), heard[0])


def _take_out(scene: Any) -> None:
    for strip in ours(scene):
        strips_in(strip.parent_meta() or scene.sequence_editor).remove(strip)
    # A copy of the scene may still play the same sound.
    for unused in [each for each in bpy.data.sounds if ownership.role_of(each) and not each.users]:
        bpy.data.sounds.remove(unused)


def put(scene: Any, wav: Path, stamp: str, frame: int) -> None:
    """Packs a file in place of the sound that was there. The user's volume, mute and channel carry over."""
    if scene.sequence_editor is None:
        scene.sequence_editor_create()
        scene[_MADE_EDITOR] = True
    old = next(iter(ours(scene)), None)
    volume, mute, channel = (old.volume, old.mute, old.channel) if old else (1.0, False, None)
    channel = _free_channel(scene, channel)
    _take_out(scene)
    strip = strips_in(scene.sequence_editor).new_sound(NAME, str(wav), channel, frame)
    strip.volume, strip.mute, strip.select = volume, mute, False
    sound = ownership.tag(strip.sound, NAME)
    sound.pack()
    sound.name, sound.filepath, sound[_STAMP] = NAME, f"//weather-{stamp}.wav", stamp


def remove(scene: Any) -> None:
    """The sequence editor goes too, if it was made for the strip and the user has put nothing in it."""
    _take_out(scene)
    if scene.pop(_MADE_EDITOR, False) and not all_strips(scene):
        scene.sequence_editor_clear()
