"""The panel and operators for storms and fog banks."""

import bpy
from bpy.types import Context, Object, UILayout

from .. import api
from ..core.arrays import normalized
from ..core.channels.haze import set_level
from ..core.errors import WeatherError
from ..core.model.settings import BANK_SIZE, RADIUS
from ..scene.data import frames, library
from ..scene.rig import places
from ..scene.sync import updates
from . import status, viewport
from .layout import SubPanel, button, properties, weather_buttons
from .operator_bases import NamesWeather, WeatherOperator

# In metres: how far ahead of the camera each begins.
_STORM_AHEAD, _BANK_AHEAD = 5500.0, 220.0


def _ahead(context: Context, metres: float) -> list[float]:
    """On the set's ground, in the camera's view."""
    forecast, frame = updates.get_forecast(context.scene), frames.playhead(context.scene)
    view = forecast.shot.view(frame)
    heading = normalized(view.forward[:2] + 1e-3 * view.up[:2])
    return [
        *(view.eye[:2] + heading * metres * forecast.plan.options.scale),
        set_level(forecast)[forecast.row(frame)],
    ]


class GENSHIN_WEATHER_OT_add_storm(NamesWeather, WeatherOperator, bpy.types.Operator):
    """Add a storm with this weather far ahead of the camera, to move, scale and key"""

    bl_idname = "genshin_weather.add_storm"
    bl_label = "Add Storm"

    def act(self, context: Context) -> None:
        radius = RADIUS.default * context.scene.genshin_weather.scale
        viewport.select_only(
            context, api.add_storm(context.scene, self.weather, _ahead(context, _STORM_AHEAD), radius)
        )


class GENSHIN_WEATHER_OT_storm_weather(NamesWeather, WeatherOperator, bpy.types.Operator):
    """Give the active storm this weather"""

    bl_idname = "genshin_weather.storm_weather"
    bl_label = "Set Storm's Weather"

    def act(self, context: Context) -> None:
        if places.kind_of(context.object) != places.STORM or not context.object.is_editable:
            raise WeatherError("The active object must be a storm of this file")
        places.set_weather(context.object, library.resolve(context.scene, self.weather))


class GENSHIN_WEATHER_OT_add_fog_bank(WeatherOperator, bpy.types.Operator):
    """Add a body of fog ahead of the camera, to move, scale and key"""

    bl_idname = "genshin_weather.add_fog_bank"
    bl_label = "Add Fog Bank"

    def act(self, context: Context) -> None:
        size = [side * context.scene.genshin_weather.scale for side in BANK_SIZE.default]
        viewport.select_only(context, api.add_fog_bank(context.scene, _ahead(context, _BANK_AHEAD), size))


class GENSHIN_WEATHER_MT_add_storm(bpy.types.Menu):
    """Add a storm far ahead of the camera, to move, scale and key"""

    bl_label = "Add Storm"

    def draw(self, context: Context) -> None:
        weather_buttons(self.layout, context.scene, "add_storm")


class GENSHIN_WEATHER_MT_storm_weather(bpy.types.Menu):
    """The weather under the storm"""

    bl_label = "Weather"

    def draw(self, context: Context) -> None:
        weather_buttons(self.layout, context.scene, "storm_weather")


class GENSHIN_WEATHER_PT_places(SubPanel, bpy.types.Panel):
    bl_label = "Places"

    def draw(self, context: Context) -> None:
        column = self.layout.column(align=True)
        column.menu("GENSHIN_WEATHER_MT_add_storm", icon="OUTLINER_OB_FORCE_FIELD")
        button(column, "add_fog_bank", icon="OUTLINER_OB_VOLUME")
        if places.kind_of(context.object):
            self.draw_active(self.layout.box(), context.object)

    def draw_active(self, layout: UILayout, obj: Object) -> None:
        settings = obj.genshin_weather_place
        layout.prop(obj, "name", text="")
        if settings.kind == places.STORM:
            layout.menu(
                "GENSHIN_WEATHER_MT_storm_weather", text=status.title(settings.weather.name), translate=False
            )
        properties(layout, settings, "strength")
        row = layout.row()
        row.active = not places.is_led(obj)
        properties(row, settings, "drift")
        if settings.kind == places.STORM:
            properties(layout, settings, "seed")
