"""The Weather tab of the 3D view's sidebar."""

import textwrap
from typing import Any

import bpy
from bpy.types import Context, Scene, UILayout

from ..core.model.weather import AREAS
from ..scene.data import frames, library, store
from ..scene.rig import keyframe_holder
from ..scene.sync import lifecycle, timer
from ..scene.sync.state import state_of
from . import status, thumbnails, viewport

# How many automatic strikes are listed, from the playhead on.
_STRIKES_LISTED = 6
_WEATHER_GROUPS = (
    ("cloud_coverage", "cloud_density", "cloud_base", "cloud_thickness", "cloud_scale"),
    ("precipitation", "intensity"),
    ("strikes_per_minute",),
    ("visibility", "fog_height"),
    ("haze_tint", "haze_color"),
    ("wind", "gusts"),
    ("dust_wall", "ground_drift", "vortex"),
    ("celsius", "hectopascals", "humidity", "reference_altitude", "gas_constant"),
)
_CLOSE_RANGE_GROUPS = (
    ("lamp_light", "lamp_glow", "night_dimming"),
    ("focus_drops", "drips", "spray", "beads"),
    ("glass_drops", "lens_drops"),
    ("reflections", "first_drops", "snow_depth"),
)


def button(layout: UILayout, operator: str, text: str | None = None, **more: Any) -> Any:
    return layout.operator(f"genshin_weather.{operator}", **({} if text is None else {"text": text}), **more)  # type: ignore[arg-type]


def properties(layout: UILayout, data: Any, *names: str, split: bool = True) -> None:
    """A label that is too long for a split row goes inside its field."""
    column = layout.column(align=True)
    column.use_property_split = split
    for name in names:
        column.prop(data, name)


def weather_buttons(layout: UILayout, scene: Scene, operator: str, pressed: str | None = None) -> None:
    for weather in library.known(scene).values():
        look = {
            "depress": weather.name == pressed,
            "icon_value": thumbnails.icon_of(weather),
            "translate": False,
        }
        button(layout, operator, status.title(weather.name), **look).weather = weather.name


def _demo_buttons(layout: UILayout) -> None:
    column = layout.column(align=True)
    button(column, "open_demo", icon="SCENE_DATA")
    button(column, "open_demo", "Open Demo Flight", icon="CON_FOLLOWPATH").flight = True
    button(column, "open_demo", "Open Demo Street", icon="LIGHT_SPOT").street = True


def note(layout: UILayout, text: str, alert: bool = False) -> None:
    """A label does not wrap, and the default sidebar holds about this many letters."""
    column = layout.column(align=True)
    column.alert = alert
    for line in textwrap.wrap(text, 34):
        column.label(text=line, translate=False)


def _list(layout: UILayout, settings: Any, name: str, active: str) -> Any:
    """Returns the column for the buttons beside it."""
    row = layout.row()
    row.template_list(f"GENSHIN_WEATHER_UL_{name}", "", settings, name, settings, active, rows=2)
    return row.column(align=True)


class SidebarPanel:
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Weather"
    layout: UILayout


class GENSHIN_WEATHER_PT_main(SidebarPanel, bpy.types.Panel):
    bl_label = "Genshin Weather"

    def draw_header(self, context: Context) -> None:
        if store.has_weather(context.scene) and not store.refusal(context.scene):
            self.layout.enabled = not bpy.app.is_job_running("RENDER")
            self.layout.prop(context.scene.genshin_weather, "enabled", text="")

    def draw(self, context: Context) -> None:
        layout, scene = self.layout, context.scene
        ruling = status.ruling_name(scene) if store.has_weather(scene) else None
        # The buttons come first, so that they never move under the mouse.
        grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
        grid.scale_y = 1.25
        weather_buttons(grid, scene, "add_weather", ruling)
        row = layout.row(align=True)
        button(row, "add_weather", "Follow Areas", depress=ruling == AREAS.name).weather = AREAS.name
        button(row, "cycle_weather", "", icon="FRAME_NEXT")
        if ruling is None:
            _demo_buttons(layout)
            if lifecycle.has_leftovers():
                button(layout, "clean_up", icon="BRUSH_DATA")
            return
        row = layout.row()
        row.menu("GENSHIN_WEATHER_MT_key_change", icon="KEY_HLT")
        button(row, "strike_now", icon="LIGHT_SUN")
        properties(layout, scene.genshin_weather, "intensity_scale", "wind_scale", "wind_turn", "seed")
        self.draw_status(context)
        button(layout, "remove_weather", icon="X")

    def draw_status(self, context: Context) -> None:
        scene, box = context.scene, self.layout.box().column(align=True)
        if problem := store.refusal(scene) or state_of(scene).problem:
            note(box, problem, alert=True)
            lines = []
        elif not scene.genshin_weather.enabled:
            lines = ["Switched off"]
        elif forecast := status.known_forecast(scene):
            lines = status.lines(forecast, frames.playhead(scene))
        else:
            lines = ["Reading the scene…"]
        lines += ["Mapping the ground…"] * timer.is_mapping(scene)
        for index, line in enumerate(lines):
            row = box.row()
            row.active = index == 0
            note(row, line)
        if not viewport.shows_weather(context.space_data, scene):
            button(self.layout, "show", icon="SHADING_RENDERED")


class SubPanel(SidebarPanel):
    bl_parent_id = "GENSHIN_WEATHER_PT_main"
    bl_options = {"DEFAULT_CLOSED"}
    bl_order = 2

    @classmethod
    def poll(cls, context: Context) -> bool:
        return store.has_weather(context.scene) and not store.refusal(context.scene)


class GENSHIN_WEATHER_MT_key_change(bpy.types.Menu):
    """Begin a change of weather on the current frame"""

    bl_label = "Key Change"

    def draw(self, context: Context) -> None:
        button(self.layout, "key_change", "Follow Areas").weather = AREAS.name
        self.layout.separator()
        weather_buttons(self.layout, context.scene, "key_change")


class GENSHIN_WEATHER_UL_changes(bpy.types.UIList):
    def draw_item(
        self,
        _context: Context,
        layout: UILayout,
        _data: Any,
        item: Any,
        _icon: int,
        _owner: Any,
        _active: str,
    ) -> None:
        split = layout.split(factor=0.65)
        split.label(text=status.title(item.weather.name), icon="KEYFRAME_HLT", translate=False)
        split.prop(item, "frame", text="", emboss=False)


class GENSHIN_WEATHER_PT_changes(SubPanel, bpy.types.Panel):
    bl_label = "Changes"
    bl_options: set[str] = set()
    bl_order = 1

    @classmethod
    def poll(cls, context: Context) -> bool:
        return super().poll(context) and bool(context.scene.genshin_weather.changes)

    def draw(self, context: Context) -> None:
        layout, settings = self.layout, context.scene.genshin_weather
        change = settings.changes[index := min(settings.active_change, len(settings.changes) - 1)]
        side = _list(layout, settings, "changes", "active_change")
        button(side, "remove_change", "", icon="REMOVE").index = index
        button(side, "jump", "", icon="TIME").frame = change.frame
        properties(layout, change, "frame", "seconds", "is_front", *["from_azimuth"] * change.is_front)


class GENSHIN_WEATHER_UL_strikes(bpy.types.UIList):
    def draw_item(
        self,
        _context: Context,
        layout: UILayout,
        _data: Any,
        item: Any,
        _icon: int,
        _owner: Any,
        _active: str,
    ) -> None:
        layout.label(text=f"Frame {item.frame}", icon="PINNED")


class GENSHIN_WEATHER_PT_lightning(SubPanel, bpy.types.Panel):
    bl_label = "Lightning"

    def draw(self, context: Context) -> None:
        layout, settings = self.layout, context.scene.genshin_weather
        properties(layout, settings, "flash_strength")
        if settings.strikes:
            strike = settings.strikes[min(settings.active_strike, len(settings.strikes) - 1)]
            side = _list(layout, settings, "strikes", "active_strike")
            button(side, "delete_strike", "", icon="REMOVE").frame = strike.frame
            button(side, "jump", "", icon="TIME").frame = strike.frame
            properties(layout, strike, "frame", "shape", "location")
        layout.prop(settings, "auto_strikes")
        self.draw_automatic(context.scene)
        if settings.dropped_strikes:
            button(layout, "restore_strikes", "Restore Deleted", icon="LOOP_BACK")

    def draw_automatic(self, scene: Scene) -> None:
        forecast = status.known_forecast(scene)
        first, last = frames.scene_range(scene)
        strikes = [strike for strike in forecast.strikes if first <= strike.frame <= last] if forecast else []
        automatic = [(strike.frame,) for strike in strikes if strike.tick is not None]
        column = self.layout.column(align=True)
        for (frame,) in status.around(automatic, frames.playhead(scene), _STRIKES_LISTED):
            row = column.row(align=True)
            button(row, "jump", f"Frame {frame}").frame = frame
            button(row, "pin_strike", "", icon="UNPINNED").frame = frame
            button(row, "delete_strike", "", icon="X").frame = frame


class GENSHIN_WEATHER_PT_drops(SubPanel, bpy.types.Panel):
    bl_label = "Drops"

    def draw(self, context: Context) -> None:
        settings = context.scene.genshin_weather
        properties(self.layout, settings, "particle_count")
        properties(self.layout, settings, "drop_size", "streak_length", "drop_opacity", "drop_color")


class GENSHIN_WEATHER_PT_close_range(SubPanel, bpy.types.Panel):
    bl_label = "Close Range"

    def draw(self, context: Context) -> None:
        for names in _CLOSE_RANGE_GROUPS:
            properties(self.layout, context.scene.genshin_weather, *names)


class GENSHIN_WEATHER_PT_details(SubPanel, bpy.types.Panel):
    bl_label = "This Weather"
    bl_order = 3

    def draw(self, context: Context) -> None:
        weather = store.ruling_weather(context.scene.genshin_weather, frames.playhead(context.scene))
        layout = self.layout
        if weather.name == AREAS.name:
            button(layout, "customize", icon="PINNED")
        for names in _WEATHER_GROUPS if weather.name != AREAS.name else ():
            properties(layout, weather, *names, split=names[0] in {"precipitation", "haze_tint"})
        row = layout.row(align=True)
        button(row, "save_preset", "Save", icon="FILE_TICK")
        button(row, "load_weather", "Load", icon="FILEBROWSER")
        for problem in library.user_presets()[1]:
            note(layout.box(), problem.removeprefix(str(library.folder())).lstrip("/\\"), alert=True)


class GENSHIN_WEATHER_PT_motion(SubPanel, bpy.types.Panel):
    bl_label = "Motion"
    bl_order = 3

    def draw(self, context: Context) -> None:
        layout, settings = self.layout, context.scene.genshin_weather
        properties(layout, settings, "speed")
        layout.prop(settings, "freeze")
        if settings.freeze:
            properties(layout, settings, "freeze_seconds")
        layout.prop(settings, "wind_force")
        column = layout.column(align=True)
        column.label(text="Right-click to copy as a driver")
        for name in keyframe_holder.READABLE:
            if name in context.scene:
                column.prop(context.scene, f'["{name}"]', text=status.title(name.removeprefix("weather_")))


class GENSHIN_WEATHER_PT_scene(SubPanel, bpy.types.Panel):
    bl_label = "Scene"
    bl_order = 3

    def draw(self, context: Context) -> None:
        settings = context.scene.genshin_weather
        properties(self.layout, settings, "transition_seconds", "drying_seconds", "melting_seconds")
        self.layout.prop(settings, "dry_start")
        properties(self.layout, settings, "start_frame", "scale")
        button(self.layout, "rebuild", icon="FILE_REFRESH")
        _demo_buttons(self.layout)
