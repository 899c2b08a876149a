"""The panels for what falls: drops, layers, and what shows from close by."""

from typing import Any

import bpy
from bpy import props
from bpy.types import Context, Object, UILayout

from .. import api
from ..core.model.layers import LAYER_KINDS, MAX_LAYERS, kind_named
from ..core.model.weather import AREAS
from ..scene.rig import layer_particles, layers
from ..scene.sync.state import state_of
from . import status, viewport
from .layout import SubPanel, button, note, properties, ruling_weather, settings
from .operator_bases import WeatherOperator


class GENSHIN_WEATHER_OT_add_layer(WeatherOperator, bpy.types.Operator):
    """Add a layer that falls or floats beside any weather"""

    bl_idname = "genshin_weather.add_layer"
    bl_label = "Add Layer"
    __annotations__ = {
        "kind": props.StringProperty(name="Kind", description="What it is of", default="petals")
    }

    @classmethod
    def description(cls, _context: Context, properties: Any) -> str:
        return LAYER_KINDS[kind_named(properties.kind)].description

    def act(self, context: Context) -> None:
        viewport.select_only(context, api.add_layer(context.scene, self.kind))


class GENSHIN_WEATHER_MT_add_layer(bpy.types.Menu):
    """Add petals, leaves, fireflies or the like"""

    bl_label = "Add Layer"

    def draw(self, _context: Context) -> None:
        for kind in LAYER_KINDS:
            button(self.layout, "add_layer", status.title(kind)).kind = kind


class GENSHIN_WEATHER_PT_falling(SubPanel, bpy.types.Panel):
    bl_label = "What Falls"

    def draw(self, context: Context) -> None:
        layout, weather = self.layout, ruling_weather(context)
        forecast = status.known_forecast(context.scene)
        if forecast and (extra := forecast.layers[MAX_LAYERS:]):
            names = ", ".join(layer.name or status.title(layer.kind) for layer in extra)
            note(layout, f"A scene draws at most {MAX_LAYERS} layers, and not these: {names}", alert=True)
        for obj in layers.among(bpy.data.objects.get(name) for name in state_of(context.scene).survey.layers):
            self.draw_layer(layout.box(), obj)
        if weather.name != AREAS.name:
            properties(layout, weather, "precipitation")
        settings(layout, context, "intensity", "ground_drift", "particle_count")
        properties(
            layout, context.scene.genshin_weather, "drop_size", "streak_length", "drop_opacity", "drop_color"
        )

    def draw_layer(self, layout: UILayout, obj: Object) -> None:
        layer = obj.genshin_weather_layer
        layout.prop(obj, "name", text="")
        shapes = ["source"] * (not layer.collection or bool(layer.source)) + ["collection"] * (
            not layer.source
        )
        properties(
            layout,
            layer,
            "amount",
            "size",
            *["color"] * (len(shapes) == 2 and not layer.source),
            *shapes,
            "within",
        )
        if problem := layer_particles.problem_of(obj):
            note(layout, problem, alert=True)


class GENSHIN_WEATHER_PT_close_range(SubPanel, bpy.types.Panel):
    bl_label = "Close Range"
    bl_parent_id = "GENSHIN_WEATHER_PT_falling"

    def draw(self, context: Context) -> None:
        for names in (
            ("lamp_light", "lamp_glow", "mist", "night_dimming"),
            ("focus_drops", "drips", "spray", "beads"),
            ("glass_drops", "lens_drops"),
        ):
            properties(self.layout, context.scene.genshin_weather, *names)
