"""The top of the sidebar's Weather tab, which has what is used most."""

import bpy
from bpy.types import Context

from ..core.model.weather import AREAS
from ..scene.data import frames, store
from ..scene.rig import strike_targets
from ..scene.sync import lifecycle, timer
from ..scene.sync.state import state_of
from . import status, viewport
from .clip_operators import outcomes
from .layout import SidebarPanel, button, demo_buttons, note, settings, weather_buttons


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
            demo_buttons(layout)
            if lifecycle.has_leftovers():
                button(layout, "clean_up", icon="BRUSH_DATA")
            return
        grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
        grid.menu("GENSHIN_WEATHER_MT_key_change")
        button(grid, "strike_now")
        grid.menu("GENSHIN_WEATHER_MT_add_layer")
        grid.menu("GENSHIN_WEATHER_MT_add_storm")
        if not store.refusal(scene):
            settings(
                layout,
                context,
                "cloud_coverage",
                "visibility",
                "intensity_scale",
                "wind_scale",
                "time_of_day",
            )
        row = layout.split(factor=0.68, align=True)
        button(row, "render_clip", icon="RENDER_ANIMATION").quality = "FINAL"
        button(row, "render_clip", "Draft").quality = "DRAFT"
        self.draw_status(context)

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
        lines += filter(None, [outcomes.get(scene.session_uid)])
        for problem in filter(None, map(strike_targets.problem_of, scene.genshin_weather.strikes)):
            note(box, problem, alert=True)
        for index, line in enumerate(lines):
            row = box.row()
            row.active = index == 0
            note(row, line)
        if not viewport.shows_weather(context.space_data, scene):
            button(self.layout, "show", icon="SHADING_RENDERED")


class GENSHIN_WEATHER_MT_key_change(bpy.types.Menu):
    """Begin a change of weather on the current frame"""

    bl_label = "Key Change"

    def draw(self, context: Context) -> None:
        button(self.layout, "key_change", "Follow Areas").weather = AREAS.name
        self.layout.separator()
        weather_buttons(self.layout, context.scene, "key_change")
