"""The Output panel."""

import bpy
from bpy.types import Context

from ..blender import compat
from ..scene.output import sound
from .layout import SubPanel, button, note, properties


class GENSHIN_WEATHER_PT_output(SubPanel, bpy.types.Panel):
    bl_label = "Output"

    def draw(self, context: Context) -> None:
        scene = context.scene
        self.layout.prop(scene.genshin_weather, "sound")
        layout = self.layout.column()
        layout.enabled = scene.genshin_weather.sound
        properties(layout, scene.genshin_weather, "sound_volume")
        properties(layout, scene, "sync_mode")
        if not compat.HAS_AUDIO:
            note(layout, "This Blender has no audio, but can write a WAV")
        elif sound.is_too_long(scene):
            note(layout, "A range of over an hour is not played, but can be written as a WAV")
        elif scene.render.is_movie_format and scene.render.ffmpeg.audio_codec == "NONE":
            note(layout, "Render Animation needs an audio codec")
            properties(layout, scene.render.ffmpeg, "audio_codec")
        button(layout, "write_sound", icon="FILE_SOUND")
