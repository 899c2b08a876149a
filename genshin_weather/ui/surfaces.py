"""Operators and panels for materials, objects and shelter."""

from collections import Counter
from typing import Any

import bpy
from bpy import props
from bpy.types import Context, UILayout

from .. import api
from ..core.errors import WeatherError
from ..scene.areas import areas
from ..scene.materials import selection
from ..scene.materials.making_local import make_local
from ..scene.shelter import moving_shelters
from ..scene.sync import updates
from ..scene.sync.contents import Contents
from ..scene.sync.state import State, state_of
from .layout import SubPanel, button, note, properties, settings
from .operator_bases import WeatherOperator, index_property, remove_at
from .status import title

_SKIPPED_LISTED = 6


class GENSHIN_WEATHER_OT_treat_selection(WeatherOperator, bpy.types.Operator):
    """Give the weather to the selected objects' materials, and to no others that are not chosen"""

    bl_idname = "genshin_weather.treat_selection"
    bl_label = "Treat Selection"

    def edited(self, context: Context) -> list[Any]:
        return [slot.material for obj in context.selected_objects for slot in obj.material_slots]

    def act(self, context: Context) -> None:
        api.treat_materials(context.scene, context.selected_objects)


class GENSHIN_WEATHER_OT_make_local(WeatherOperator, bpy.types.Operator):
    """Make linked materials and suns local, with the linked data that uses them. This ends their link"""

    bl_idname = "genshin_weather.make_local"
    bl_label = "Make Local and Treat"

    def act(self, context: Context) -> None:
        make_local(Contents(context.scene))
        updates.rebuild(context.scene)


class GENSHIN_WEATHER_OT_material_report(WeatherOperator, bpy.types.Operator):
    """List each material and each guess about an object in the Info editor, with the reasons"""

    bl_idname = "genshin_weather.material_report"
    bl_label = "Full Report"
    bl_options = {"REGISTER"}

    def act(self, context: Context) -> None:
        materials, objects = api.material_report(context.scene), api.object_report(context.scene)
        lines = [f"{material.material}: {material.reason}" for material in materials]
        lines += [f"{obj.object}: {title(obj.kind)}. {obj.reason}" for obj in objects]
        self.report({"INFO"}, "\n".join(lines))
        self.report(
            {"INFO"}, f"Listed {len(materials)} materials and {len(objects)} objects in the Info editor"
        )


class ObjectOperator(WeatherOperator):
    @classmethod
    def poll(cls, context: Context) -> bool:
        return super().poll(context) and context.object is not None


class GENSHIN_WEATHER_OT_mark_shelter(ObjectOperator, bpy.types.Operator):
    """Fit a disc or box to this object, which travels with it and keeps what is under it dry"""

    bl_idname = "genshin_weather.mark_shelter"
    bl_label = "Make Moving Shelter"
    __annotations__ = {
        "shape": props.EnumProperty(
            name="Shape",
            description="The shelter's shape from above",
            items=[(key, key.title(), text) for key, text in moving_shelters.SHAPES.items()],
        )
    }

    def act(self, context: Context) -> None:
        api.mark_shelter(context.scene, context.object, self.shape)


class GENSHIN_WEATHER_OT_unmark_shelter(ObjectOperator, bpy.types.Operator):
    """Take away the shelter that travels with this object"""

    bl_idname = "genshin_weather.unmark_shelter"
    bl_label = "Remove Moving Shelter"

    def act(self, context: Context) -> None:
        moving_shelters.unmark(context.scene, context.object)


class GENSHIN_WEATHER_OT_add_shelter_collection(WeatherOperator, bpy.types.Operator):
    """Let only the listed collections stop the rain. Splashes land on nothing else, so list the ground too"""

    bl_idname = "genshin_weather.add_shelter_collection"
    bl_label = "Choose What Shelters"

    def act(self, context: Context) -> None:
        context.scene.genshin_weather.shelter_collections.add()


class GENSHIN_WEATHER_OT_remove_shelter_collection(WeatherOperator, bpy.types.Operator):
    """Take this collection off the list. With none listed, everything shelters"""

    bl_idname = "genshin_weather.remove_shelter_collection"
    bl_label = "Remove Collection"
    __annotations__ = {"index": index_property()}

    def act(self, context: Context) -> None:
        remove_at(context.scene.genshin_weather.shelter_collections, self.index)


class GENSHIN_WEATHER_OT_bend_plants(WeatherOperator, bpy.types.Operator):
    """Have the wind bend the selected objects and their children from their roots"""

    bl_idname = "genshin_weather.bend_plants"
    bl_label = "Bend Plants in Wind"

    def act(self, context: Context) -> None:
        if not context.selected_objects:
            raise WeatherError("Select the plants first")
        api.bend_plants(context.selected_objects)


class GENSHIN_WEATHER_PT_ground(SubPanel, bpy.types.Panel):
    bl_label = "Ground"

    def draw(self, context: Context) -> None:
        button(self.layout, "bend_plants", icon="FORCE_WIND")
        settings(self.layout, context, "reflections", "first_drops", "snow_depth")
        settings(self.layout, context, "drying_seconds", "melting_seconds", "dry_start")


class GENSHIN_WEATHER_PT_surfaces(SubPanel, bpy.types.Panel):
    bl_label = "Materials and Shelter"
    bl_parent_id = "GENSHIN_WEATHER_PT_ground"

    def draw(self, context: Context) -> None:
        layout, own = self.layout, context.scene.genshin_weather
        layout.prop(own, "treat_all")
        button(layout, "treat_selection", icon="RESTRICT_SELECT_OFF")
        self.draw_report(layout.box().column(align=True), state_of(context.scene))
        for index, entry in enumerate(own.shelter_collections):
            row = layout.row(align=True)
            row.prop(entry, "collection", text="")
            button(row, "remove_shelter_collection", "", icon="X").index = index
        button(layout, "add_shelter_collection", icon="OUTLINER_COLLECTION")

    def draw_report(self, layout: UILayout, state: State) -> None:
        outcomes = selection.report(state.materials)
        counts = Counter(outcome.treated for outcome in outcomes)
        layout.label(text=f"{counts[True]} treated, {counts[False]} skipped")
        for outcome in outcomes[: min(counts[False], _SKIPPED_LISTED)]:
            layout.label(text=outcome.material, icon="MATERIAL", translate=False)
            row = layout.row()
            row.active = False
            row.label(text=outcome.reason, translate=False)
        if state.survey.has_linked_sun or any(outcome.reason.startswith("Linked") for outcome in outcomes):
            button(layout, "make_local", icon="LINKED")
        button(layout, "material_report", icon="TEXT")


class GENSHIN_WEATHER_PT_object(SubPanel, bpy.types.Panel):
    bl_label = "Active Object"
    bl_parent_id = "GENSHIN_WEATHER_PT_ground"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return super().poll(context) and context.object and not areas.is_area(context.object)

    def draw(self, context: Context) -> None:
        layout, obj = self.layout, context.object
        layout.prop(obj, "genshin_weather_kind")
        guess = next(
            (
                outcome
                for outcome in state_of(context.scene).object_report()
                if outcome.object == obj.name_full
            ),
            None,
        )
        if guess and obj.genshin_weather_kind == "AUTO":
            note(layout, f"{title(guess.kind)}. {guess.reason}")
        layout.prop(obj, "genshin_weather_excluded")
        layout.prop(obj, "genshin_weather_is_water")
        properties(layout, obj, "genshin_weather_water", "genshin_weather_snow", "genshin_weather_bend")
        is_shelter = moving_shelters.marker_of(context.scene, obj)
        button(layout, "unmark_shelter" if is_shelter else "mark_shelter")
        if obj.active_material:
            box = layout.box()
            box.label(text=obj.active_material.name, icon="MATERIAL", translate=False)
            properties(box, obj.active_material.genshin_weather, "use", "water", "snow")
