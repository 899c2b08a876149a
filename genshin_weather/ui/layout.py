"""What the panels share."""

import textwrap
from typing import Any

from bpy.types import Context, Scene, UILayout

from ..scene.data import frames, library, store
from ..scene.properties import CONTEXT
from . import status, thumbnails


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
            "text_ctxt": CONTEXT,
        }
        button(layout, operator, status.title(weather.name), **look).weather = weather.name


def demo_buttons(layout: UILayout) -> None:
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


def list_of(layout: UILayout, settings: Any, name: str, active: str) -> Any:
    """Returns the column for the buttons beside it."""
    row = layout.row()
    row.template_list(f"GENSHIN_WEATHER_UL_{name}", "", settings, name, settings, active, rows=2)
    return row.column(align=True)


class RowList:
    """A list whose rows need only their item."""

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
        self.draw_row(layout, item)

    def draw_row(self, layout: UILayout, item: Any) -> None:
        raise NotImplementedError


class SidebarPanel:
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Weather"
    bl_translation_context = CONTEXT
    layout: UILayout


def ruling_weather(context: Context) -> Any:
    return store.ruling_weather(context.scene.genshin_weather, frames.playhead(context.scene))


def settings(layout: UILayout, context: Context, *names: str) -> None:
    """The scene's settings and the ruling weather's, each with its label inside its field."""
    column, own = layout.column(align=True), context.scene.genshin_weather
    for name in names:
        column.prop(own if hasattr(own, name) else own.now, name)


class SubPanel(SidebarPanel):
    bl_parent_id = "GENSHIN_WEATHER_PT_main"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return store.has_weather(context.scene) and not store.refusal(context.scene)
