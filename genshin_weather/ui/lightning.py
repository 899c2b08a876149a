"""The operators, the panel and the viewport's handle for strikes."""

from typing import Any

import bpy
from bpy import props
from bpy.types import Context, Scene, UILayout

from ..scene.data import frames, store
from ..scene.sync import edits
from . import status
from .layout import RowList, SubPanel, button, list_of, properties, settings
from .operator_bases import WeatherOperator

# How many automatic strikes are listed, from the playhead on.
_STRIKES_LISTED = 6


def _active(context: Context) -> Any:
    own = context.scene.genshin_weather
    return own.strikes[min(own.active_strike, len(own.strikes) - 1)] if own.strikes else None


class GENSHIN_WEATHER_OT_strike_now(WeatherOperator, bpy.types.Operator):
    """Place a strike on the current frame, in the camera's view"""

    bl_idname = "genshin_weather.strike_now"
    bl_label = "Strike Now"

    def act(self, context: Context) -> None:
        edits.place_strike(context.scene, frames.playhead(context.scene), None)


class StrikeOperator(WeatherOperator):
    __annotations__ = {"frame": props.IntProperty(name="Frame", description="The strike's frame")}


class GENSHIN_WEATHER_OT_pin_strike(StrikeOperator, bpy.types.Operator):
    """Keep this automatic strike where it is, and make it editable"""

    bl_idname = "genshin_weather.pin_strike"
    bl_label = "Pin Strike"

    def act(self, context: Context) -> None:
        edits.pin_strike(context.scene, self.frame)


class GENSHIN_WEATHER_OT_delete_strike(StrikeOperator, bpy.types.Operator):
    """Delete this strike, and leave the others as they are"""

    bl_idname = "genshin_weather.delete_strike"
    bl_label = "Delete Strike"

    def act(self, context: Context) -> None:
        edits.delete_strike(context.scene, self.frame)


class GENSHIN_WEATHER_OT_restore_strikes(WeatherOperator, bpy.types.Operator):
    """Bring back the automatic strikes that were deleted"""

    bl_idname = "genshin_weather.restore_strikes"
    bl_label = "Restore Automatic Strikes"

    def act(self, context: Context) -> None:
        store.settings_of(context.scene).dropped_strikes.clear()


class GENSHIN_WEATHER_UL_strikes(RowList, bpy.types.UIList):
    def draw_row(self, layout: UILayout, item: Any) -> None:
        layout.label(text=f"Frame {item.frame}", icon="PINNED")


class GENSHIN_WEATHER_PT_lightning(SubPanel, bpy.types.Panel):
    bl_label = "Lightning"

    def draw(self, context: Context) -> None:
        layout, own = self.layout, context.scene.genshin_weather
        if strike := _active(context):
            side = list_of(layout, own, "strikes", "active_strike")
            button(side, "delete_strike", "", icon="REMOVE").frame = strike.frame
            button(side, "jump", "", icon="TIME").frame = strike.frame
            properties(layout, strike, "frame", "target", "color", "thickness", "forks", "shape")
            properties(
                layout, strike, "is_sheet", "crackles", *["location"] * (not strike.target), split=False
            )
        settings(layout, context, "flash_strength", "strikes_per_minute")
        settings(layout, context, "auto_strikes")
        self.draw_automatic(context.scene)
        if own.dropped_strikes:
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


def _note_move() -> None:
    bpy.ops.ed.undo_push(message="Move Strike")


class GENSHIN_WEATHER_GGT_strike(bpy.types.GizmoGroup):
    """A ring at the foot of the active strike, to drag it by."""

    bl_label = "Strike"
    bl_space_type = "VIEW_3D"
    bl_region_type = "WINDOW"
    bl_options = {"3D", "PERSISTENT"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return SubPanel.poll(context) and bool(strike := _active(context)) and not strike.target

    def setup(self, _context: Context) -> None:
        ring: Any = self.gizmos.new("GIZMO_GT_move_3d")
        ring.draw_options, ring.scale_basis, self._was_dragged = {"ALIGN_VIEW"}, 0.2, False
        ring.color, ring.color_highlight, ring.line_width = (0.7, 0.55, 1.0), (1.0, 1.0, 1.0), 3.0
        # Undo and the list free the strike, so it is looked up each time.
        ring.target_set_handler(
            "offset",
            get=lambda: _active(bpy.context).location[:] if _active(bpy.context) else (0.0, 0.0, 0.0),
            set=lambda place: setattr(_active(bpy.context), "location", place),
        )

    def draw_prepare(self, _context: Context) -> None:
        """A drag makes no undo step by itself, and none can be made while drawing."""
        if self._was_dragged and not self.gizmos[0].is_modal:
            bpy.app.timers.register(_note_move)
        self._was_dragged = self.gizmos[0].is_modal
