"""The Sound and Clip panels."""

import bpy
from bpy.types import Context

from ..blender import compat
from ..scene.output import sound
from .clip_operators import outcomes
from .panels import SubPanel, button, note, properties


class GENSHIN_WEATHER_PT_sound(SubPanel, bpy.types.Panel):
    bl_label = "Sound"

    def draw_header(self, context: Context) -> None:
        self.layout.prop(context.scene.genshin_weather, "sound", text="")

    def draw(self, context: Context) -> None:
        layout, scene = self.layout, context.scene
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


class GENSHIN_WEATHER_PT_clip(SubPanel, bpy.types.Panel):
    bl_label = "Clip"
    bl_options: set[str] = set()
    bl_order = 0

    def draw(self, context: Context) -> None:
        row = self.layout.split(factor=0.68, align=True)
        button(row, "render_clip", icon="RENDER_ANIMATION").quality = "FINAL"
        button(row, "render_clip", "Draft").quality = "DRAFT"
        if outcome := outcomes.get(context.scene.session_uid):
            note(self.layout, outcome)
