"""The panels and operators for the sky, its colours and its clouds."""

import bpy
from bpy import props
from bpy.types import Context, Event
from bpy_extras.io_utils import ImportHelper
from mathutils import Vector

from .. import api
from ..core.sky.palette import TINTS
from ..scene.data import library
from . import viewport
from .layout import SubPanel, button, properties, settings
from .operator_bases import SaveOperator, WeatherOperator, save_properties

# In metres: how far ahead of the camera a new cloud is, how far above it, and how wide.
_AHEAD, _ABOVE, _WIDTH = 1500.0, 260.0, 600.0


class GENSHIN_WEATHER_OT_add_cloud(WeatherOperator, bpy.types.Operator):
    """Add a cloud ahead of the camera, to move, scale and key. In Edit Mode, each vertex is a puff"""

    bl_idname = "genshin_weather.add_cloud"
    bl_label = "Add Cloud"

    def act(self, context: Context) -> None:
        scene, scale = context.scene, context.scene.genshin_weather.scale
        eye, ahead = scene.cursor.location, Vector((0, 1, 0))
        if scene.camera:
            eye, forward = scene.camera.matrix_world.translation, -scene.camera.matrix_world.col[2].xyz
            ahead = forward.normalized()
        cloud = api.add_cloud(
            scene, eye + (ahead * _AHEAD + Vector((0, 0, _ABOVE * (ahead.z < 0.25)))) * scale, _WIDTH * scale
        )
        cloud.rotation_euler.z = ahead.xy.angle_signed(Vector((0, 1)), 0.0)
        viewport.select_only(context, cloud)


class GENSHIN_WEATHER_OT_save_palette(SaveOperator, bpy.types.Operator):
    """Save the palette with these colours as one of your own, which is also stored in the file"""

    bl_idname = "genshin_weather.save_palette"
    bl_label = "Save as Palette"
    __annotations__ = save_properties("My Palette", "palette")

    def act(self, context: Context) -> None:
        self.report({"INFO"}, f"Saved {api.save_palette(context.scene, self.name, overwrite=self.overwrite)}")


class GENSHIN_WEATHER_OT_load_palette(WeatherOperator, bpy.types.Operator, ImportHelper):
    """Use the palette in a TOML file, and store it in this one"""

    bl_idname = "genshin_weather.load_palette"
    bl_label = "Load Palette"
    __annotations__ = {"filter_glob": props.StringProperty(default="*.toml", options={"HIDDEN"})}

    def invoke(self, context: Context, event: Event) -> set[str]:
        if not self.filepath and library.palette_folder().is_dir():
            self.filepath = f"{library.palette_folder()}/"
        return ImportHelper.invoke(self, context, event)

    def act(self, context: Context) -> None:
        api.load_palette(context.scene, self.filepath)


class GENSHIN_WEATHER_PT_sky(SubPanel, bpy.types.Panel):
    bl_label = "Sky"

    def draw(self, context: Context) -> None:
        layout, own = self.layout, context.scene.genshin_weather
        properties(layout, own, "sky")
        settings(layout, context, "north", "sun_follows_time", "use_place")
        if own.use_place:
            settings(layout, context, "latitude", "longitude", "year", "month", "day", "time_zone")
        settings(layout, context, "moon_size", *["moon_phase"] * (not own.use_place))


class GENSHIN_WEATHER_PT_clouds(SubPanel, bpy.types.Panel):
    bl_label = "Clouds"
    bl_parent_id = "GENSHIN_WEATHER_PT_sky"

    def draw(self, context: Context) -> None:
        layout = self.layout
        button(layout, "add_cloud", icon="OUTLINER_OB_VOLUME")
        settings(
            layout, context, "cloud_density", "cloud_base", "cloud_thickness", "cloud_scale", "cloud_seed"
        )
        settings(layout, context, "vortex", "dust_wall")
        properties(layout, context.scene.genshin_weather, "viewport_clouds", "render_clouds", "cloud_shading")


class GENSHIN_WEATHER_PT_haze(SubPanel, bpy.types.Panel):
    bl_label = "Haze"
    bl_parent_id = "GENSHIN_WEATHER_PT_sky"

    def draw(self, context: Context) -> None:
        settings(self.layout, context, "fog_height", "fog_base", "haze_banks")
        properties(self.layout, context.scene.genshin_weather.now, "haze_tint", "haze_color")
        settings(self.layout, context, "sun_shafts", "rainbow", "force_rainbow")


class GENSHIN_WEATHER_PT_colors(SubPanel, bpy.types.Panel):
    bl_label = "Colors"
    bl_parent_id = "GENSHIN_WEATHER_PT_sky"

    def draw(self, context: Context) -> None:
        layout, own = self.layout, context.scene.genshin_weather
        properties(layout, own, "palette")
        properties(layout, own, *(f"tint_{name}" for name in TINTS))
        row = layout.row(align=True)
        button(row, "save_palette", "Save", icon="FILE_TICK")
        button(row, "load_palette", "Load", icon="FILEBROWSER")
