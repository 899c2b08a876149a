"""`scene.genshin_weather`: the stored format, made from the declarations in `core`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import bpy
from bpy import props
from bpy.types import Context, PropertyGroup

from ..core.lightning.flashes import MAX_SHAPE, STRIKE_SETTINGS
from ..core.model.area_spec import AREA_SETTINGS, COLOR, WEIGHT
from ..core.model.layers import LAYER_SETTINGS
from ..core.model.options import OPTION_SETTINGS
from ..core.model.settings import AZIMUTH, BEND, FRAME, LOCATION, SECONDS, Setting, enum_number
from ..core.model.weather import CUSTOM, OVERRIDABLE, WEATHER_SETTINGS
from ..nodes.surface.coat import BARENESS, DRYNESS, EXCLUDED, KIND
from .data import keyed_values, library, object_settings, palettes
from .materials import selection
from .shelter.guesses import KINDS
from .sync import lifecycle, timer
from .sync.state import working

# Of translations. Blender has some of our words in another sense, such as Clear, Front and Volume.
CONTEXT = "Genshin Weather"
_UNITS = {
    "s": {"unit": "TIME_ABSOLUTE"},
    "m/s": {"subtype": "XYZ"},
    "rad": {"subtype": "ANGLE"},
    "color": {"subtype": "COLOR"},
}
# Blender has no such unit, or would show metres in the scene's units, which the weather's do not follow.
_IN_LABEL = {"m": "m", "m/s": "m/s", "degrees": "°", "h": "h", "J/(kg K)": "J/kg K"}


def _edited(group: Any, _context: Context) -> None:
    """Blender reports a script's edit only if the property asks it to."""
    group.id_data.update_tag()


def _switched(settings: Any, _context: Context) -> None:
    with timer.reporting(settings.id_data):
        lifecycle.follow_switch(settings.id_data)


def _chose_sky(settings: Any, context: Context) -> None:
    settings.sky_is_guessed = False
    _edited(settings, context)


def make_property(setting: Setting, **extra: Any) -> Any:
    label = f"{setting.label} ({_IN_LABEL[setting.unit]})" if setting.unit in _IN_LABEL else setting.label
    common = {
        "name": label,
        "description": setting.help,
        "default": setting.default,
        "translation_context": CONTEXT,
    }
    common |= {"options": {"ANIMATABLE"} if setting.keyable else set(), "update": _edited, **extra}
    if setting.choices:
        items = [
            (key, key.replace("_", " ").title(), text, enum_number(key))
            for key, text in setting.choices.items()
        ]
        return props.EnumProperty(items=items, **common)
    if isinstance(setting.default, bool):
        return props.BoolProperty(**common)
    soft_min, soft_max = setting.usual or (setting.low, setting.high)
    common |= {"min": setting.low, "max": setting.high, "soft_min": soft_min, "soft_max": soft_max}
    if isinstance(setting.default, int):
        return props.IntProperty(**common)
    common |= {"precision": 0, "step": 1000} if setting.unit == "m" else {}
    common = _UNITS.get(setting.unit, {"subtype": "FACTOR" if soft_max <= 4 else "NONE"}) | common
    return (props.FloatVectorProperty if isinstance(setting.default, tuple) else props.FloatProperty)(
        **common
    )


def _group(name: str, members: Mapping[str, Any]) -> Any:
    return type(name, (PropertyGroup,), {"__annotations__": dict(members), "__module__": __name__})


def _mark_custom(weather: Any, _context: Context) -> None:
    weather.name = CUSTOM


def _shown_as(name: str, unit: str, offset: float, factor: float) -> Any:
    """A stored value in the unit that the panel shows."""
    setting = WEATHER_SETTINGS[name]
    low, high, *usual = (
        (number - offset) / factor for number in (setting.low, setting.high, *(setting.usual or ()))
    )
    shown = replace(
        setting, label=f"{setting.label} ({unit})", low=low, high=high, usual=(usual[0], usual[1])
    )
    return make_property(
        replace(shown, default=(setting.default - offset) / factor),
        get=lambda weather: (getattr(weather, name) - offset) / factor,
        set=lambda weather, value: setattr(weather, name, value * factor + offset),
    )


def _object_setting(setting: Setting, index: int) -> Any:
    """A missing setting reads 0, so a strength is stored as how far it falls short of 1."""
    is_flag = isinstance(setting.default, bool)
    return make_property(
        setting,
        get=lambda obj: (
            object_settings.read(obj, index) == 1 if is_flag else 1 - object_settings.read(obj, index)
        ),
        set=lambda obj, value: object_settings.write(obj, index, value if is_flag else 1 - value),
    )


def _weather_names(_area: Any, context: Context, _typed: str) -> list[str]:
    return [weather.name for weather in library.known(context.scene).values()]


def _seconds(change: Any) -> float:
    """A change follows the scene's transition time until it is given its own."""
    return (
        change.own_seconds if change.own_seconds >= 0 else change.id_data.genshin_weather.transition_seconds
    )


def _set_seconds(change: Any, value: float) -> None:
    change.own_seconds = value


def _passed_on(name: str) -> Any:
    def update(now: Any, _context: Context) -> None:
        if not working:
            keyed_values.pass_on(now, name)
            now.id_data.update_tag()

    return update


def _aimed(strike: Any, context: Context) -> None:
    strike.target_name = strike.target.name if strike.target else ""
    _edited(strike, context)


def _pointer(kind: type, name: str, description: str, update: Any = _edited) -> Any:
    return props.PointerProperty(type=kind, name=name, description=description, update=update)


_LAYER_KIND = {"kind": props.StringProperty(options={"HIDDEN"})}
StoredLayer = _group(
    "GenshinWeatherStoredLayer",
    _LAYER_KIND
    | {name: make_property(replace(setting, keyable=False)) for name, setting in LAYER_SETTINGS.items()},
)
LayerObject = _group(
    "GenshinWeatherLayer",
    {
        **_LAYER_KIND,
        **{name: make_property(setting) for name, setting in LAYER_SETTINGS.items()},
        "source": _pointer(bpy.types.Object, "Shape", "A mesh of your own, in place of the usual shape"),
        "collection": _pointer(
            bpy.types.Collection, "Shapes", "Meshes of your own, in place of the usual shape"
        ),
        "within": _pointer(
            bpy.types.Object, "Within", "The area that it falls in, or the object that it falls round"
        ),
    },
)
KeyedValues = _group(
    "GenshinWeatherNow",
    {
        name: make_property(replace(WEATHER_SETTINGS[name], keyable=True), update=_passed_on(name))
        for name in OVERRIDABLE
    },
)
StoredWeather = _group(
    "GenshinWeatherValues",
    {
        **{name: make_property(setting, update=_mark_custom) for name, setting in WEATHER_SETTINGS.items()},
        "layers": props.CollectionProperty(type=StoredLayer),
        "celsius": _shown_as("temperature", "°C", 273.15, 1.0),
        "hectopascals": _shown_as("pressure", "hPa", 0.0, 100.0),
    },
)
StoredChange = _group(
    "GenshinWeatherChange",
    {
        "frame": make_property(FRAME),
        "own_seconds": props.FloatProperty(default=-1.0, options={"HIDDEN"}),
        "seconds": make_property(SECONDS, get=_seconds, set=_set_seconds),
        "is_front": make_property(
            Setting("Front", False, "The change crosses the sky and the land from one side")
        ),
        "from_azimuth": make_property(AZIMUTH),
        "weather": props.PointerProperty(type=StoredWeather),
    },
)
StoredStrike = _group(
    "GenshinWeatherStrike",
    {
        "frame": make_property(replace(FRAME, help="The frame on which the flash peaks")),
        "location": make_property(LOCATION, subtype="TRANSLATION"),
        "shape": make_property(Setting("Shape", 0, "Picks the bolt's shape and its pulses", 0, MAX_SHAPE)),
        **{name: make_property(setting) for name, setting in STRIKE_SETTINGS.items()},
        "target": _pointer(bpy.types.Object, "Target", "The object whose top it strikes", _aimed),
        "target_name": props.StringProperty(options={"HIDDEN"}),
    },
)
StoredPalette = _group("GenshinWeatherPalette", {"text": props.StringProperty(options={"HIDDEN"})})
DroppedStrike = _group("GenshinWeatherDroppedStrike", {"tick": props.IntProperty(options={"HIDDEN"})})
Part = _group("GenshinWeatherPart", {"object": props.PointerProperty(type=bpy.types.Object)})
Source = _group(
    "GenshinWeatherSource",
    {
        "collection": props.PointerProperty(
            type=bpy.types.Collection, name="Collection", description="Its objects shelter", update=_edited
        )
    },
)
MaterialWeather = _group(
    "GenshinWeatherMaterial",
    {
        "use": make_property(
            Setting("Use", "DEFAULT", "What the weather may do to this material", choices=selection.USES)
        ),
        "water": make_property(Setting("Water", 1.0, "How strongly this material gets wet")),
        "snow": make_property(Setting("Snow", 1.0, "How strongly snow settles on this material", 0, 2)),
    },
)
SceneWeather = _group(
    "GenshinWeatherSettings",
    {
        **{name: make_property(setting) for name, setting in OPTION_SETTINGS.items()},
        "enabled": make_property(OPTION_SETTINGS["enabled"], update=_switched),
        "sky": make_property(OPTION_SETTINGS["sky"], update=_chose_sky),
        "palette": props.EnumProperty(
            name="Palette",
            description=OPTION_SETTINGS["palette"].help,
            items=palettes.enum_items,
            default=enum_number(OPTION_SETTINGS["palette"].default),
            options=set(),
            update=_edited,
        ),
        "palettes": props.CollectionProperty(type=StoredPalette),
        "sky_is_guessed": props.BoolProperty(options={"HIDDEN"}),
        "format_version": props.IntProperty(options={"HIDDEN"}),
        "weather": props.PointerProperty(type=StoredWeather),
        "now": props.PointerProperty(type=KeyedValues),
        "library": props.CollectionProperty(type=StoredWeather),
        "shelters": props.CollectionProperty(type=Part),
        "shelter_collections": props.CollectionProperty(type=Source),
        "changes": props.CollectionProperty(type=StoredChange),
        "active_change": props.IntProperty(name="Change", description="The selected change", options=set()),
        "strikes": props.CollectionProperty(type=StoredStrike),
        "active_strike": props.IntProperty(name="Strike", description="The selected strike", options=set()),
        "forecast_at": make_property(
            Setting(
                "Forecast At",
                "CAMERA",
                "Where the forecast is for",
                choices={"CAMERA": "At the camera", "CURSOR": "At the 3D cursor"},
            )
        ),
        "dropped_strikes": props.CollectionProperty(type=DroppedStrike),
        # The rest is the add-on's own bookkeeping.
        "fitted_range": props.IntVectorProperty(size=2, options={"HIDDEN"}),
        "disabled_features": props.StringProperty(options={"HIDDEN"}),
        "map_row": props.IntProperty(options={"HIDDEN"}),
        "rig": props.PointerProperty(type=bpy.types.Object),
        "parts": props.CollectionProperty(type=Part),
        "collection": props.PointerProperty(type=bpy.types.Collection),
        "own_world": props.PointerProperty(type=bpy.types.World),
    },
)

AreaWeather = _group("GenshinWeatherAreaWeather", {"weight": make_property(WEIGHT)})
Area = _group(
    "GenshinWeatherArea",
    {
        **{name: make_property(setting) for name, setting in AREA_SETTINGS.items()},
        "is_area": props.BoolProperty(options={"HIDDEN"}),
        "full_name": props.StringProperty(options={"HIDDEN"}),
        "object_name": props.StringProperty(options={"HIDDEN"}),
        "weathers": props.CollectionProperty(type=AreaWeather),
        "start_with": props.StringProperty(
            name="Start With",
            description="The weather that the camera finds on entering",
            search=_weather_names,
            search_options=set(),
            update=_edited,
        ),
        "palette": props.StringProperty(
            name="Palette",
            description="The sky's colours here; empty for the scene's",
            search=lambda _area, context, _typed: palettes.names(context.scene.genshin_weather),
            search_options=set(),
            update=_edited,
        ),
        "color": make_property(COLOR),
    },
)
Place = _group(
    "GenshinWeatherPlace",
    {
        "kind": props.StringProperty(options={"HIDDEN"}),
        "weather": props.PointerProperty(type=StoredWeather),
        "strength": make_property(Setting("Strength", 1.0, "Key it to gather or dissolve", keyable=True)),
        "drift": make_property(
            Setting(
                "Drift", 1.0, "How fast it rides the wind, unless you key or parent it", 0, 100, usual=(0, 10)
            )
        ),
        "seed": make_property(Setting("Seed", 0, "Picks another shape for its cloud", 0, 2**31 - 1)),
    },
)

CLASSES = (
    StoredLayer,
    LayerObject,
    KeyedValues,
    StoredWeather,
    StoredChange,
    StoredStrike,
    StoredPalette,
    DroppedStrike,
    Part,
    Source,
    MaterialWeather,
    SceneWeather,
    AreaWeather,
    Area,
    Place,
)
# By type, the properties that the add-on gives to Blender's own data.
ATTACHED = {
    bpy.types.Scene: {"genshin_weather": props.PointerProperty(type=SceneWeather)},
    bpy.types.Object: {
        "genshin_weather": props.PointerProperty(type=Area),
        "genshin_weather_place": props.PointerProperty(type=Place),
        "genshin_weather_layer": props.PointerProperty(type=LayerObject),
        "genshin_weather_bend": make_property(BEND),
        "genshin_weather_kind": make_property(
            Setting("Kind", "AUTO", "What this object is to the weather", choices=KINDS)
        ),
        "genshin_weather_is_water": _object_setting(
            Setting(
                "Water Surface", False, "Rain rings it, and under it the water's haze replaces the weather"
            ),
            KIND,
        ),
        "genshin_weather_excluded": _object_setting(
            Setting("Exclude", False, "Keep all weather off this object"), EXCLUDED
        ),
        "genshin_weather_water": _object_setting(
            Setting("Water", 1.0, "How strongly this object gets wet"), DRYNESS
        ),
        "genshin_weather_snow": _object_setting(
            Setting("Snow", 1.0, "How strongly snow settles on this object"), BARENESS
        ),
    },
    bpy.types.Material: {"genshin_weather": props.PointerProperty(type=MaterialWeather)},
}
