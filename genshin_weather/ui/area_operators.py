"""Operators for areas."""

from dataclasses import replace
from typing import Any

import bpy
import numpy as np
from bpy import props
from bpy.types import Context, Event, Scene
from bpy_extras import view3d_utils
from bpy_extras.io_utils import ExportHelper, ImportHelper
from mathutils import Vector, geometry

from .. import api
from ..core.errors import WeatherError
from ..core.formats.projection import COORDINATES
from ..core.model import catalogue
from ..core.model.area_spec import AreaSpec, checked_outline
from ..scene.areas import area_edits, areas
from ..scene.data import library
from ..scene.sync import edits
from . import overlay, viewport
from .operator_bases import NamesWeather, WeatherOperator, index_property, remove_at


def _spec_for_now(scene: Scene, name: str, rings: list[Any]) -> AreaSpec:
    """A new area starts with the weather that is on screen, so that making it changes nothing there."""
    now = edits.weather_now(scene)
    usual = [weather for weather in catalogue.USUAL_WEATHERS if weather != now.name]
    return AreaSpec(name, rings, [now, *usual])


def _ground_under(context: Context, event: Event) -> Any:
    """The surface under the mouse, or else the point on the floor."""
    view = context.region, context.region_data, (event.mouse_region_x, event.mouse_region_y)
    origin, ray = view3d_utils.region_2d_to_origin_3d(*view), view3d_utils.region_2d_to_vector_3d(*view)
    hit, place, *_ = context.scene.ray_cast(context.evaluated_depsgraph_get(), origin, ray)
    floor = geometry.intersect_line_plane(origin, origin + ray, Vector(), Vector((0, 0, 1)))
    in_front = floor and (not context.region_data.is_perspective or (floor - origin).dot(ray) > 0)
    return place if hit else floor if in_front else None


class GENSHIN_WEATHER_OT_draw_area(WeatherOperator, bpy.types.Operator):
    """Click the corners of an area that has weather of its own"""

    bl_idname = "genshin_weather.draw_area"
    bl_label = "Draw Area"
    bl_options = {"UNDO"}
    corners: list[Any]

    def invoke(self, context: Context, _event: Event) -> set[str]:
        self.corners = []
        context.workspace.status_text_set(
            "Click: add a corner    Enter: finish    Backspace: take one back    Esc: cancel"
        )
        context.window.cursor_modal_set("CROSSHAIR")
        # Started from the sidebar, the operator must still work in the view's own coordinates.
        region = next(region for region in context.area.regions if region.type == "WINDOW")
        with context.temp_override(region=region):
            context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> set[str]:
        pressed = event.type if event.value == "PRESS" else None
        if event.type in {"MIDDLEMOUSE", "WHEELUPMOUSE", "WHEELDOWNMOUSE"} or event.type.startswith(
            "TRACKPAD"
        ):
            return {"PASS_THROUGH"}
        if pressed in {"ESC", "RIGHTMOUSE", "RET", "NUMPAD_ENTER"}:
            self.cancel(context)
            return self.execute(context) if pressed in {"RET", "NUMPAD_ENTER"} else {"CANCELLED"}
        under = _ground_under(context, event)
        if pressed == "LEFTMOUSE" and under:
            self.corners.append(under)
        elif pressed == "BACK_SPACE":
            self.corners = self.corners[:-1]
        overlay.sketch[:] = [*self.corners, under] if under else self.corners
        context.area.tag_redraw()
        return {"RUNNING_MODAL"}

    def cancel(self, context: Context) -> None:
        overlay.sketch.clear()
        context.workspace.status_text_set(None)
        context.window.cursor_modal_restore()

    def act(self, context: Context) -> None:
        corners = np.array(getattr(self, "corners", ())).reshape(-1, 3)
        spec = _spec_for_now(context.scene, "Area", [checked_outline(corners)])
        [obj] = area_edits.add(context.scene, [spec], float(corners[:, 2].mean()))
        areas.rename(obj, obj.name)
        viewport.select_only(context, obj)


class GENSHIN_WEATHER_OT_curve_to_area(WeatherOperator, bpy.types.Operator):
    """Make an area with the outline of the active curve"""

    bl_idname = "genshin_weather.curve_to_area"
    bl_label = "Area from Curve"

    @classmethod
    def poll(cls, context: Context) -> bool:
        obj = context.object
        return super().poll(context) and obj and obj.type == "CURVE" and not areas.is_area(obj)

    def act(self, context: Context) -> None:
        obj = context.object
        rings = [checked_outline(ring) for ring in areas.outline_of(obj)]
        spec = _spec_for_now(context.scene, obj.name, rings)
        spec = replace(spec, weathers=()) if catalogue.find(obj.name) else spec
        viewport.select_only(
            context, area_edits.add(context.scene, [spec], obj.matrix_world.translation.z)[0]
        )


class ActiveAreaOperator(WeatherOperator):
    @classmethod
    def poll(cls, context: Context) -> bool:
        return super().poll(context) and areas.is_area(context.object)


# Blender keeps no copy of the texts of a list that is made on demand.
_ENTRIES: list[tuple[str, str, str]] = []


def _entries(_operator: Any, _context: Context) -> list[tuple[str, str, str]]:
    if not _ENTRIES:
        _ENTRIES.extend(
            (entry.name, f"{entry.name} ({entry.region})", "") for entry in catalogue.entries().values()
        )
    return _ENTRIES


class GENSHIN_WEATHER_OT_pick_area(ActiveAreaOperator, bpy.types.Operator):
    """Give the area the name and weathers of one from the catalogue"""

    bl_idname = "genshin_weather.pick_area"
    bl_label = "Pick from Catalogue"
    bl_property = "entry"
    __annotations__ = {
        "entry": props.EnumProperty(name="Area", description="A catalogue entry", items=_entries)
    }

    def invoke(self, context: Context, _event: Event) -> set[str]:
        context.window_manager.invoke_search_popup(self)
        return {"RUNNING_MODAL"}

    def act(self, context: Context) -> None:
        areas.rename(context.object, self.entry)


class GENSHIN_WEATHER_OT_add_area_weather(NamesWeather, ActiveAreaOperator, bpy.types.Operator):
    """Add this weather to the area's list"""

    bl_idname = "genshin_weather.add_area_weather"
    bl_label = "Add Weather to Area"

    def act(self, context: Context) -> None:
        name = library.resolve(context.scene, self.weather).name
        context.object.genshin_weather.weathers.add().name = name


class GENSHIN_WEATHER_OT_remove_area_weather(ActiveAreaOperator, bpy.types.Operator):
    """Take this weather off the area's list"""

    bl_idname = "genshin_weather.remove_area_weather"
    bl_label = "Remove Weather from Area"
    __annotations__ = {"index": index_property()}

    def act(self, context: Context) -> None:
        area = context.object.genshin_weather
        if len(area.weathers) == 1:
            raise WeatherError("An area needs at least one weather")
        names = area.weathers.keys()
        remove_at(area.weathers, self.index)
        if area.start_with == names[self.index] and area.start_with not in area.weathers:
            area.start_with = area.weathers[0].name


_FILTER = props.StringProperty(default="*.geojson;*.json", options={"HIDDEN"})


class GENSHIN_WEATHER_OT_import_areas(WeatherOperator, bpy.types.Operator, ImportHelper):
    """Add an area for each outline in a GeoJSON file"""

    bl_idname = "genshin_weather.import_areas"
    bl_label = "Import Areas"
    __annotations__ = {
        "filter_glob": _FILTER,
        "coordinates": props.EnumProperty(
            name="Coordinates",
            description="What the file's coordinates are",
            items=[(key, key.title(), text) for key, text in COORDINATES.items()],
        ),
    }

    def act(self, context: Context) -> None:
        self.report(
            {"INFO"}, api.import_areas(context.scene, self.filepath, coordinates=self.coordinates).summary
        )


class GENSHIN_WEATHER_OT_export_areas(WeatherOperator, bpy.types.Operator, ExportHelper):
    """Write the scene's areas, with their weathers, to a GeoJSON file"""

    bl_idname = "genshin_weather.export_areas"
    bl_label = "Export Areas"
    filename_ext = ".geojson"
    __annotations__ = {"filter_glob": _FILTER}

    def act(self, context: Context) -> None:
        api.export_areas(context.scene, self.filepath)
