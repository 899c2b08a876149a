"""The panel for areas."""

import bpy
from bpy.types import Context, Object, UILayout

from ..core.model.weather import AREAS
from ..scene.areas import areas
from . import status
from .layout import SubPanel, button, note, properties, weather_buttons


class GENSHIN_WEATHER_MT_area_weather(bpy.types.Menu):
    """Add a weather to the area's list"""

    bl_label = "Add Weather"

    def draw(self, context: Context) -> None:
        weather_buttons(self.layout, context.scene, "add_area_weather")


class GENSHIN_WEATHER_PT_areas(SubPanel, bpy.types.Panel):
    bl_label = "Areas"
    bl_parent_id = "GENSHIN_WEATHER_PT_places"

    def draw(self, context: Context) -> None:
        layout = self.layout
        column = layout.column(align=True)
        button(column, "draw_area", icon="GREASEPENCIL")
        button(column, "curve_to_area", icon="CURVE_DATA")
        row = column.row(align=True)
        button(row, "import_areas", "Import", icon="IMPORT")
        button(row, "export_areas", "Export", icon="EXPORT")
        properties(layout, settings := context.scene.genshin_weather, "change_seconds")
        properties(layout, settings, "show_areas", *["border_width"] * settings.show_areas, split=False)
        if areas.is_area(context.object):
            if (ruling := status.ruling_name(context.scene)) != AREAS.name:
                note(box := layout.box(), f"{status.title(ruling)} overrides the areas on this frame")
                button(box, "add_weather", "Follow Areas").weather = AREAS.name
            self.draw_area(layout.box(), context.object)

    def draw_area(self, layout: UILayout, obj: Object) -> None:
        area, row = obj.genshin_weather, layout.row(align=True)
        row.prop(obj, "name", text="")
        button(row, "pick_area", "", icon="VIEWZOOM")
        column = layout.column(align=True)
        for index, weather in enumerate(area.weathers):
            row = column.row(align=True)
            row.label(text=status.title(weather.name), translate=False)
            if area.order == "WEIGHTS":
                row.prop(weather, "weight", text="")
            button(row, "remove_area_weather", "", icon="X", emboss=False).index = index
        layout.menu("GENSHIN_WEATHER_MT_area_weather", icon="ADD")
        column = layout.column(align=True)
        column.label(text="Start With")
        column.prop(area, "start_with", text="")
        properties(layout, area, "order", "priority", "color", "palette")
        properties(layout, area, "least_cloud", "most_visibility", split=False)
