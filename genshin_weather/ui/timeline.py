"""Shows changes and strikes on the Timeline, where they can be dragged.

They are drawn over it, so the user's own markers and keys are never touched.
"""

from typing import Any, NamedTuple

import blf
import bpy
import gpu
from bpy import props
from bpy.app.translations import pgettext_iface
from bpy.types import Context, Event
from gpu_extras.batch import batch_for_shader

from ..scene.data import frames, store
from ..scene.properties import CONTEXT
from ..scene.sync import edits
from . import status
from .layout import SubPanel
from .operator_bases import WeatherOperator

CHANGE, STRIKE, AUTOMATIC = "CHANGE", "STRIKE", "AUTOMATIC"
_COLORS = {CHANGE: (0.35, 0.7, 1.0, 1.0), STRIKE: (0.8, 0.62, 1.0, 1.0), AUTOMATIC: (0.8, 0.62, 1.0, 0.45)}
# In pixels: a flag's half width, and how far down it is. Among the frame numbers, it covers no keyframe.
_HALF, _UNDER = 6, 17
_FLAG = ((-1, 0.8), (1, 0.8), (0, -0.9))
_BOLT = ((0.5, 1.2), (-0.7, -0.2), (0.15, -0.2), (-0.15, 0.2), (0.7, 0.2), (-0.5, -1.2))
_handles: list[Any] = []
_keymaps: list[tuple[Any, Any]] = []
# The mark that is being dragged, and the frame that it is over.
_dragged: dict["Mark", int] = {}


class Mark(NamedTuple):
    kind: str
    frame: int
    label: str = ""
    # How many frames a change takes.
    length: float = 0.0


def _marks(context: Context) -> list[Mark]:
    space = context.space_data
    if not (
        SubPanel.poll(context)
        and space.type == "DOPESHEET_EDITOR"
        and space.mode in {"TIMELINE", "DOPESHEET"}
    ):
        return []
    own, forecast = context.scene.genshin_weather, status.known_forecast(context.scene)
    fps = store.frames_a_second(context.scene)
    return [
        *(
            Mark(AUTOMATIC, each.frame)
            for each in (forecast.strikes if forecast else ())
            if each.tick is not None
        ),
        *(
            Mark(CHANGE, each.frame, status.title(each.weather.name), each.seconds * fps)
            for each in own.changes
        ),
        *(Mark(STRIKE, each.frame) for each in own.strikes),
    ]


def place_of(context: Any, frame: float) -> tuple[float, float]:
    """In the region's pixels."""
    x, _ = context.region.view2d.view_to_region(frame / frames.stretch(context.scene), 0, clip=False)
    return x, context.region.height - _UNDER * context.preferences.system.ui_scale


def _draw() -> None:
    context, shader = bpy.context, gpu.shader.from_builtin("UNIFORM_COLOR")
    half = _HALF * context.preferences.system.ui_scale
    gpu.state.blend_set("ALPHA")
    blf.size(0, 1.7 * half)
    for mark in _marks(context):
        x, y = place_of(context, frame := _dragged.get(mark, mark.frame))
        end = place_of(context, frame + mark.length)[0]
        if end < -half or x > context.region.width + half:
            continue
        corners = [
            (x + across * half, y + up * half) for across, up in (_FLAG if mark.kind == CHANGE else _BOLT)
        ]
        # A change's wedge is as long as it takes.
        corners += [(x, y - half), (end, y - half), (end, y - 0.5 * half)]
        shader.bind()
        shader.uniform_float("color", _COLORS[mark.kind])
        batch_for_shader(shader, "TRIS", {"pos": corners}).draw(shader)
        blf.color(0, *_COLORS[mark.kind])
        blf.position(0, x + 1.4 * half, y - 2.7 * half, 0)
        blf.draw(0, pgettext_iface(mark.label, CONTEXT))
        gpu.state.blend_set("ALPHA")
    gpu.state.blend_set("NONE")


class GENSHIN_WEATHER_OT_move_event(WeatherOperator, bpy.types.Operator):
    """Move a change or a strike to another frame"""

    bl_idname = "genshin_weather.move_event"
    bl_label = "Move Change or Strike"
    bl_options = {"UNDO", "INTERNAL"}
    __annotations__ = {
        "kind": props.StringProperty(options={"HIDDEN"}),
        "frame": props.IntProperty(options={"HIDDEN"}),
        "to": props.IntProperty(options={"HIDDEN"}),
    }

    def invoke(self, context: Context, event: Event) -> set[str]:
        reach = 1.2 * _HALF * context.preferences.system.ui_scale
        for mark in reversed(_marks(context)):
            x, y = place_of(context, mark.frame)
            if max(abs(event.mouse_region_x - x), abs(event.mouse_region_y - y)) <= reach:
                self.kind, self.frame, self.to, _dragged[mark] = mark.kind, mark.frame, mark.frame, mark.frame
                self._grip = event.mouse_region_x - x
                context.window_manager.modal_handler_add(self)
                return {"RUNNING_MODAL"}
        return {"PASS_THROUGH"}

    def modal(self, context: Context, event: Event) -> set[str]:
        context.region.tag_redraw()
        if event.type == "MOUSEMOVE":
            frame, _ = context.region.view2d.region_to_view(event.mouse_region_x - self._grip, 0)
            self.to = _dragged[next(iter(_dragged))] = round(frame * frames.stretch(context.scene))
        is_dropped = event.type == "LEFTMOUSE" and event.value == "RELEASE"
        if not is_dropped and event.type not in {"ESC", "RIGHTMOUSE"}:
            return {"RUNNING_MODAL"}
        _dragged.clear()
        return self.execute(context) if is_dropped and self.to != self.frame else {"CANCELLED"}

    def cancel(self, _context: Context) -> None:
        _dragged.clear()

    def act(self, context: Context) -> None:
        (edits.move_change if self.kind == CHANGE else edits.move_strike)(context.scene, self.frame, self.to)


def register() -> None:
    _handles.append(bpy.types.SpaceDopeSheetEditor.draw_handler_add(_draw, (), "WINDOW", "POST_PIXEL"))
    if keys := bpy.context.window_manager.keyconfigs.addon:
        keymap = keys.keymaps.new("Time Scrub")
        _keymaps.append(
            (keymap, keymap.keymap_items.new(GENSHIN_WEATHER_OT_move_event.bl_idname, "LEFTMOUSE", "PRESS"))
        )


def unregister() -> None:
    while _keymaps:
        keymap, item = _keymaps.pop()
        keymap.keymap_items.remove(item)
    while _handles:
        bpy.types.SpaceDopeSheetEditor.draw_handler_remove(_handles.pop(), "WINDOW")
