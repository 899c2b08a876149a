"""The panels for the weather as a whole: its changes, its wind, its timing and its forecast."""

from typing import Any

import bpy
from bpy.types import Context, UILayout

from ..core.model.weather import AREAS
from ..scene.data import frames, library
from ..scene.properties import CONTEXT
from ..scene.rig import keyframe_holder
from . import status
from .layout import (
    RowList,
    SubPanel,
    button,
    demo_buttons,
    list_of,
    note,
    properties,
    ruling_weather,
    settings,
)

# How many events are listed, round the playhead.
_EVENTS_LISTED = 10


class GENSHIN_WEATHER_UL_changes(RowList, bpy.types.UIList):
    def draw_row(self, layout: UILayout, item: Any) -> None:
        split = layout.split(factor=0.65)
        split.label(text=status.title(item.weather.name), icon="KEYFRAME_HLT", text_ctxt=CONTEXT)
        split.prop(item, "frame", text="", emboss=False)


class GENSHIN_WEATHER_PT_weather(SubPanel, bpy.types.Panel):
    bl_label = "Weather"

    def draw(self, context: Context) -> None:
        layout, own = self.layout, context.scene.genshin_weather
        settings(layout, context, "step_frames", "loop_frames")
        if own.changes:
            change = own.changes[index := min(own.active_change, len(own.changes) - 1)]
            side = list_of(layout, own, "changes", "active_change")
            button(side, "remove_change", "", icon="REMOVE").index = index
            button(side, "jump", "", icon="TIME").frame = change.frame
            properties(layout, change, "frame", "seconds", "is_front", *["from_azimuth"] * change.is_front)
        if ruling_weather(context).name == AREAS.name:
            button(layout, "customize", icon="PINNED")
        settings(layout, context, "wind", "gusts", "wind_turn")
        settings(layout, context, "seed")
        row = layout.row(align=True)
        button(row, "save_preset", "Save", icon="FILE_TICK")
        button(row, "load_weather", "Load", icon="FILEBROWSER")
        for problem in library.user_presets()[1]:
            note(layout.box(), problem.removeprefix(str(library.folder())).lstrip("/\\"), alert=True)
        button(layout, "remove_weather", icon="X")


class GENSHIN_WEATHER_PT_timing(SubPanel, bpy.types.Panel):
    bl_label = "Timing"
    bl_parent_id = "GENSHIN_WEATHER_PT_weather"

    def draw(self, context: Context) -> None:
        settings(self.layout, context, "speed")
        settings(self.layout, context, "freeze", *["freeze_seconds"] * context.scene.genshin_weather.freeze)
        settings(self.layout, context, "transition_seconds", "start_frame")


class GENSHIN_WEATHER_PT_forecast(SubPanel, bpy.types.Panel):
    bl_label = "Forecast"
    bl_parent_id = "GENSHIN_WEATHER_PT_weather"

    def draw(self, context: Context) -> None:
        forecast, own = status.known_forecast(context.scene), context.scene.genshin_weather
        self.layout.row().prop(own, "forecast_at", expand=True)
        if forecast and own.forecast_at == "CURSOR":
            forecast = forecast.for_place(context.scene.cursor.location[:])
            note(self.layout.box(), ". ".join(status.lines(forecast, frames.playhead(context.scene))))
        events = status.events(forecast, *frames.scene_range(context.scene)) if forecast else []
        column = self.layout.column(align=True)
        for frame, what, why in status.around(events, frames.playhead(context.scene), _EVENTS_LISTED):
            split = column.split(factor=0.27)
            button(split, "jump", str(frame)).frame = frame
            text = split.column(align=True)
            text.label(text=what, translate=False)
            if why:
                row = text.row()
                row.active, row.scale_y = False, 0.7
                row.label(text=why, translate=False)
            column.separator(factor=0.5)


class GENSHIN_WEATHER_PT_advanced(SubPanel, bpy.types.Panel):
    bl_label = "Advanced"
    bl_parent_id = "GENSHIN_WEATHER_PT_weather"

    def draw(self, context: Context) -> None:
        layout, weather = self.layout, ruling_weather(context)
        if weather.name != AREAS.name:
            properties(
                layout,
                weather,
                "celsius",
                "hectopascals",
                "humidity",
                "reference_altitude",
                "gas_constant",
                split=False,
            )
        settings(layout, context, "scale", "wind_force")
        column = layout.column(align=True)
        column.label(text="Right-click to copy as a driver")
        for name in keyframe_holder.READABLE:
            if name in context.scene:
                column.prop(context.scene, f'["{name}"]', text=status.title(name.removeprefix("weather_")))
        button(layout, "rebuild", icon="FILE_REFRESH")
        demo_buttons(layout)
