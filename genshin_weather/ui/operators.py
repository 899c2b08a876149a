"""`bpy.ops.genshin_weather.*`"""

from dataclasses import replace

import bpy
from bpy import props
from bpy.types import Context, Event
from bpy_extras.io_utils import ImportHelper

from ..core.formats.presets import load_weather
from ..core.model.weather import Weather
from ..scene.data import frames, library, store
from ..scene.rig import layers
from ..scene.sync import edits, lifecycle, updates
from . import viewport
from .operator_bases import (
    AnySceneOperator,
    NamesWeather,
    SaveOperator,
    WeatherOperator,
    index_property,
    remove_at,
    save_properties,
)


def _use(context: Context, weather: Weather) -> None:
    if store.has_weather(context.scene):
        edits.set_ruling(context.scene, weather)
        if not context.scene.genshin_weather.enabled:
            context.scene.genshin_weather.enabled = True
    else:
        lifecycle.add(context.scene, weather, None)
    viewport.show_weather(context, context.scene)


class GENSHIN_WEATHER_OT_add_weather(NamesWeather, AnySceneOperator, bpy.types.Operator):
    """Use this weather, in place of the one that rules on the current frame"""

    bl_idname = "genshin_weather.add_weather"
    bl_label = "Add Weather"

    def act(self, context: Context) -> None:
        _use(context, library.resolve(context.scene, self.weather))


class GENSHIN_WEATHER_OT_cycle_weather(AnySceneOperator, bpy.types.Operator):
    """Use the next weather"""

    bl_idname = "genshin_weather.cycle_weather"
    bl_label = "Next Weather"

    def act(self, context: Context) -> None:
        weathers = list(library.known(context.scene).values())
        names = [weather.name for weather in weathers]
        now = edits.weather_now(context.scene).name if store.has_weather(context.scene) else None
        _use(context, weathers[(names.index(now) + 1) % len(names) if now in names else 0])


class GENSHIN_WEATHER_OT_customize(WeatherOperator, bpy.types.Operator):
    """Stop following areas, and hold the weather that is on screen so that it can be edited"""

    bl_idname = "genshin_weather.customize"
    bl_label = "Hold and Edit"

    def act(self, context: Context) -> None:
        _use(context, edits.weather_now(context.scene))


class GENSHIN_WEATHER_OT_save_preset(SaveOperator, bpy.types.Operator):
    """Save this weather and its layers as a preset of your own, which is also stored in the file"""

    bl_idname = "genshin_weather.save_preset"
    bl_label = "Save as Preset"
    __annotations__ = save_properties("My Weather", "preset")

    def act(self, context: Context) -> None:
        weather = edits.weather_now(context.scene)
        own = [store.read_layer(obj.genshin_weather_layer) for obj in layers.among(context.scene.objects)]
        kept = [layer for layer in weather.layers if all(layer.kind != other.kind for other in own)]
        weather = replace(weather, name=self.name.strip(), layers=(*own, *kept))
        self.report({"INFO"}, f"Saved {library.save(context.scene, weather, self.overwrite)}")
        _use(context, weather)


class GENSHIN_WEATHER_OT_load_weather(AnySceneOperator, bpy.types.Operator, ImportHelper):
    """Use the weather in a TOML preset or a molen JSON file"""

    bl_idname = "genshin_weather.load_weather"
    bl_label = "Load Weather"
    __annotations__ = {"filter_glob": props.StringProperty(default="*.toml;*.json", options={"HIDDEN"})}

    def act(self, context: Context) -> None:
        _use(context, load_weather(self.filepath))


class GENSHIN_WEATHER_OT_remove_weather(WeatherOperator, bpy.types.Operator):
    """Take out the weather and give the scene back as it was. Your areas, clouds, storms and layers stay"""

    bl_idname = "genshin_weather.remove_weather"
    bl_label = "Remove Weather"

    def invoke(self, context: Context, event: Event) -> set[str]:
        """It asks first if it would take the user's own work with it."""
        settings = context.scene.genshin_weather
        work = {
            "change": settings.changes,
            "strike": settings.strikes,
        }
        counts = [
            f"{len(value)} {name}{'s' * (len(value) > 1)}" for name, value in work.items() if len(value)
        ]
        if not counts:
            return self.execute(context)
        message = f"This also deletes: {', '.join(counts)}"
        return context.window_manager.invoke_confirm(self, event, message=message, confirm_text="Remove")

    def act(self, context: Context) -> None:
        lifecycle.remove(context.scene)


class GENSHIN_WEATHER_OT_clean_up(AnySceneOperator, bpy.types.Operator):
    """Take out the weather's nodes and images that came with something appended from another file"""

    bl_idname = "genshin_weather.clean_up"
    bl_label = "Clean Up Leftovers"

    def act(self, context: Context) -> None:
        lifecycle.remove_leftovers()


class GENSHIN_WEATHER_OT_key_change(NamesWeather, WeatherOperator, bpy.types.Operator):
    """Begin a change to this weather on the current frame"""

    bl_idname = "genshin_weather.key_change"
    bl_label = "Key Change"

    def act(self, context: Context) -> None:
        edits.key_change(
            context.scene, library.resolve(context.scene, self.weather), frames.playhead(context.scene), None
        )


class GENSHIN_WEATHER_OT_remove_change(WeatherOperator, bpy.types.Operator):
    """Take this change off the timeline"""

    bl_idname = "genshin_weather.remove_change"
    bl_label = "Remove Change"
    __annotations__ = {"index": index_property()}

    def act(self, context: Context) -> None:
        remove_at(store.settings_of(context.scene).changes, self.index)


class GENSHIN_WEATHER_OT_jump(WeatherOperator, bpy.types.Operator):
    """Go to this frame"""

    bl_idname = "genshin_weather.jump"
    bl_label = "Jump to Frame"
    __annotations__ = {"frame": props.IntProperty(name="Frame", description="The frame to go to")}

    def act(self, context: Context) -> None:
        context.scene.frame_set(round(self.frame / frames.stretch(context.scene)))


class GENSHIN_WEATHER_OT_rebuild(WeatherOperator, bpy.types.Operator):
    """Read the whole scene again, after an edit that the weather has not noticed"""

    bl_idname = "genshin_weather.rebuild"
    bl_label = "Rebuild"

    def act(self, context: Context) -> None:
        updates.rebuild(context.scene)


class GENSHIN_WEATHER_OT_show(WeatherOperator, bpy.types.Operator):
    """Switch this view to a shading that draws the weather"""

    bl_idname = "genshin_weather.show"
    bl_label = "Show Weather"

    def act(self, context: Context) -> None:
        viewport.show_weather(context, context.scene)


class GENSHIN_WEATHER_OT_open_demo(AnySceneOperator, bpy.types.Operator):
    """Open a demo that has weather, as a new scene beside your own"""

    bl_idname = "genshin_weather.open_demo"
    bl_label = "Open Demo Valley"
    __annotations__ = {
        "flight": props.BoolProperty(
            name="Flight", description="Fly through every area's weather instead", options={"SKIP_SAVE"}
        ),
        "street": props.BoolProperty(
            name="Street", description="Open a lamp-lit street in the rain instead", options={"SKIP_SAVE"}
        ),
    }

    def act(self, context: Context) -> None:
        from ..demo.clip import rainy_street, stormy_valley, valley_flight

        scene = rainy_street() if self.street else valley_flight() if self.flight else stormy_valley()
        updates.update_scene(scene)
        if context.window:
            context.window.scene = scene
        viewport.show_weather(context, scene)
        for view in viewport.views_of(context):
            view.region_3d.view_perspective = "CAMERA"
