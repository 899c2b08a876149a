"""The Weather tab of the 3D view's sidebar."""

import textwrap
from typing import Any

import bpy

from ..core.presets import presets
from ..core.weather import WEATHER_SETTINGS
from ..scene import store, sync
from . import status, viewport

# How many automatic strikes are listed, from the playhead on.
_STRIKES_LISTED = 6


def _button(layout: Any, operator: str, text: str | None = None, **more: Any) -> Any:
    return layout.operator(f"genshin_weather.{operator}", **({} if text is None else {"text": text}), **more)


def _properties(layout: Any, data: Any, *names: str) -> None:
    column = layout.column(align=True)
    column.use_property_split = True
    for name in names:
        column.prop(data, name)


class SidebarPanel:
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Weather"
    layout: Any


class GENSHIN_WEATHER_PT_main(SidebarPanel, bpy.types.Panel):
    bl_label = "Genshin Weather"

    def draw(self, context: Any) -> None:
        layout, scene = self.layout, context.scene
        ruling = None
        if store.has_weather(scene):
            self.draw_status(context)
            ruling = store.ruling_weather(scene.genshin_weather, sync.playhead(scene)).name
        grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
        grid.scale_y = 1.3
        for weather in presets().values():
            text = status.title(weather.name)
            _button(grid, "add_weather", text, depress=weather.name == ruling).weather = weather.name
        if ruling is None:
            _button(layout, "open_demo", icon="SCENE_DATA")
            return
        _properties(layout, scene.genshin_weather, "intensity_scale", "wind_scale", "wind_turn")
        _properties(layout, scene.genshin_weather, "seed")
        _button(layout, "remove_weather", icon="X")

    def draw_status(self, context: Any) -> None:
        scene, box = context.scene, self.layout.box().column(align=True)
        if problem := store.refusal(scene) or sync.state_of(scene).problem:
            box.alert, lines = True, textwrap.wrap(problem, 32)
        elif forecast := status.known_forecast(scene):
            lines = status.lines(forecast, sync.playhead(scene))
        else:
            lines = ["Reading the scene…"]
        for index, line in enumerate(lines):
            row = box.row()
            row.active = box.alert or index == 0
            row.label(text=line, translate=False)
        if not viewport.shows_weather(context.space_data, scene):
            _button(self.layout, "show", icon="SHADING_RENDERED")


class SubPanel(SidebarPanel):
    bl_parent_id = "GENSHIN_WEATHER_PT_main"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return store.has_weather(context.scene) and not store.refusal(context.scene)


class GENSHIN_WEATHER_MT_key_change(bpy.types.Menu):
    """Begin a change of weather on the current frame"""

    bl_label = "Key Change"

    def draw(self, _context: Any) -> None:
        for weather in presets().values():
            _button(self.layout, "key_change", status.title(weather.name)).weather = weather.name


class GENSHIN_WEATHER_UL_changes(bpy.types.UIList):
    def draw_item(
        self, _context: Any, layout: Any, _data: Any, item: Any, _icon: int, _owner: Any, _active: str
    ) -> None:
        split = layout.split(factor=0.65)
        split.label(text=status.title(item.weather.name), icon="KEYFRAME_HLT", translate=False)
        split.prop(item, "frame", text="", emboss=False)


class GENSHIN_WEATHER_PT_changes(SubPanel, bpy.types.Panel):
    bl_label = "Changes"
    bl_options: set[str] = set()

    def draw(self, context: Any) -> None:
        layout, settings = self.layout, context.scene.genshin_weather
        layout.menu("GENSHIN_WEATHER_MT_key_change", icon="KEY_HLT")
        if settings.changes:
            index, row = min(settings.active_change, len(settings.changes) - 1), layout.row()
            row.template_list(
                "GENSHIN_WEATHER_UL_changes", "", settings, "changes", settings, "active_change", rows=2
            )
            side = row.column(align=True)
            _button(side, "remove_change", "", icon="REMOVE").index = index
            _button(side, "jump", "", icon="TIME").frame = settings.changes[index].frame
            _properties(layout, settings.changes[index], "frame", "seconds")


class GENSHIN_WEATHER_UL_strikes(bpy.types.UIList):
    def draw_item(
        self, _context: Any, layout: Any, _data: Any, item: Any, _icon: int, _owner: Any, _active: str
    ) -> None:
        layout.label(text=f"Frame {item.frame}", icon="PINNED")


class GENSHIN_WEATHER_PT_lightning(SubPanel, bpy.types.Panel):
    bl_label = "Lightning"

    def draw(self, context: Any) -> None:
        layout, settings = self.layout, context.scene.genshin_weather
        _button(layout, "strike_now", icon="LIGHT_SUN")
        _properties(layout, settings, "flash_strength")
        if settings.strikes:
            strike, row = (
                settings.strikes[min(settings.active_strike, len(settings.strikes) - 1)],
                layout.row(),
            )
            row.template_list(
                "GENSHIN_WEATHER_UL_strikes", "", settings, "strikes", settings, "active_strike", rows=2
            )
            side = row.column(align=True)
            _button(side, "delete_strike", "", icon="REMOVE").frame = strike.frame
            _button(side, "jump", "", icon="TIME").frame = strike.frame
            _properties(layout, strike, "frame", "shape", "location")
        layout.prop(settings, "auto_strikes")
        self.draw_automatic(context.scene)
        if settings.dropped_strikes:
            _button(layout, "restore_strikes", "Restore Deleted", icon="LOOP_BACK")

    def draw_automatic(self, scene: Any) -> None:
        forecast = status.known_forecast(scene)
        automatic = [each for each in forecast.strikes if each.tick is not None] if forecast else []
        past = sum(each.frame < sync.playhead(scene) for each in automatic)
        start = max(min(past - 1, len(automatic) - _STRIKES_LISTED), 0)
        column = self.layout.column(align=True)
        for strike in automatic[start : start + _STRIKES_LISTED]:
            row = column.row(align=True)
            _button(row, "jump", f"Frame {strike.frame}").frame = strike.frame
            _button(row, "pin_strike", "", icon="UNPINNED").frame = strike.frame
            _button(row, "delete_strike", "", icon="X").frame = strike.frame


class GENSHIN_WEATHER_PT_drops(SubPanel, bpy.types.Panel):
    bl_label = "Drops"

    def draw(self, context: Any) -> None:
        settings = context.scene.genshin_weather
        _properties(self.layout, settings, "particle_count")
        _properties(self.layout, settings, "drop_size", "streak_length", "drop_opacity", "drop_color")


class GENSHIN_WEATHER_PT_sky(SubPanel, bpy.types.Panel):
    bl_label = "Sky"

    def draw(self, context: Any) -> None:
        settings = context.scene.genshin_weather
        _properties(self.layout, settings, "sky")
        _properties(self.layout, settings, "time_of_day")
        self.layout.prop(settings, "sun_follows_time")


class GENSHIN_WEATHER_PT_details(SubPanel, bpy.types.Panel):
    bl_label = "This Weather"

    def draw(self, context: Any) -> None:
        weather = store.ruling_weather(context.scene.genshin_weather, sync.playhead(context.scene))
        column = self.layout.column()
        for name, setting in WEATHER_SETTINGS.items():
            column.prop(weather, name, **({"text": ""} if setting.choices else {}))


class GENSHIN_WEATHER_PT_scene(SubPanel, bpy.types.Panel):
    bl_label = "Scene"

    def draw(self, context: Any) -> None:
        settings = context.scene.genshin_weather
        _properties(self.layout, settings, "transition_seconds", "drying_seconds")
        _properties(self.layout, settings, "start_frame", "scale")
        _button(self.layout, "rebuild", icon="FILE_REFRESH")
        _button(self.layout, "open_demo", icon="SCENE_DATA")


CLASSES = tuple(value for name, value in list(globals().items()) if name.startswith("GENSHIN_WEATHER_"))
