"""The functions that scripts call. They import bpy only when called."""

import os
from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .core.errors import WeatherError
from .core.forecast.forecast import Conditions
from .core.formats import outputs
from .core.formats.files import error_context
from .core.formats.presets import resolve
from .core.formats.projection import COORDINATES
from .core.lightning.flashes import STRIKE_SETTINGS, Strike
from .core.model import atmosphere
from .core.model.area_spec import AreaSpec, checked_outline
from .core.model.layers import Layer
from .core.model.options import OPTION_SETTINGS
from .core.model.settings import (
    AZIMUTH,
    BANK_SIZE,
    BEND,
    CLOUD_SIZE,
    FRAME,
    LOCATION,
    RADIUS,
    SECONDS,
    Setting,
    check_names,
    checked_location,
)
from .core.model.weather import OVERRIDABLE, WEATHER_SETTINGS, Weather
from .core.sky.sun import sun_position

if TYPE_CHECKING:
    from bpy.types import Object, Scene


def _check_scene(scene: "Scene") -> None:
    import bpy

    if not isinstance(scene, bpy.types.Scene):
        raise WeatherError(f"scene must be a Blender scene, not {scene!r:.60}")


def add_weather(scene: "Scene", weather: str | Weather = "areas", *, seed: int | None = None) -> None:
    """Gives a scene its first weather, set at once. Called again, it changes that weather.

    The seed starts at 1 and is kept unless another is given.
    """
    from .scene.data import library
    from .scene.sync import lifecycle

    _check_scene(scene)
    seed = None if seed is None else OPTION_SETTINGS["seed"].check("seed", seed)
    lifecycle.add(scene, library.resolve(scene, weather), seed)


def remove_weather(scene: "Scene") -> None:
    """Gives the scene back as it was, with the user's own edits kept."""
    from .scene.sync import lifecycle

    _check_scene(scene)
    lifecycle.remove(scene)


def key_weather(
    scene: "Scene",
    weather: str | Weather,
    frame: int,
    *,
    seconds: float | None = None,
    from_azimuth: float | None = None,
) -> None:
    """Puts in a change that begins on `frame`. It takes the scene's `transition_seconds` by default.

    With `from_azimuth`, in degrees east of north, it is a front that comes from there.
    """
    from .scene.data import library
    from .scene.sync import edits

    _check_scene(scene)
    seconds = None if seconds is None else SECONDS.check("seconds", seconds)
    azimuth = None if from_azimuth is None else AZIMUTH.check("from_azimuth", from_azimuth)
    edits.key_change(scene, library.resolve(scene, weather), FRAME.check("frame", frame), seconds, azimuth)


def strike(
    scene: "Scene",
    frame: int,
    location: "Sequence[float] | Object | None" = None,
    *,
    color: Sequence[float] | str | None = None,
    **looks: Any,
) -> None:
    """Places a strike, in any weather: at a location, on the top of an object, or else in the camera's view.

    `looks` are `thickness`, `forks`, `is_sheet` and `crackles`.
    """
    import bpy

    from .scene.sync import edits

    _check_scene(scene)
    check_names(looks, STRIKE_SETTINGS)
    looks = {
        name: STRIKE_SETTINGS[name].check(name, value)
        for name, value in {"color": color, **looks}.items()
        if value is not None
    }
    place = (
        location
        if location is None or isinstance(location, bpy.types.Object)
        else LOCATION.check("location", location)
    )
    edits.place_strike(scene, FRAME.check("frame", frame), place, **looks)


def key_setting(scene: "Scene", name: str, value: Any, first: int, last: int) -> None:
    """Holds one of a weather's settings at a value from one frame to another, whichever weather rules."""
    from .scene.sync import edits

    _check_scene(scene)
    check_names([str(name)], OVERRIDABLE)
    first, last = sorted((FRAME.check("first", first), FRAME.check("last", last)))
    edits.key_between(scene, name, WEATHER_SETTINGS[name].check(name, value), first, last)


def add_layer(
    scene: "Scene", kind: str, *, amount: float = 1.0, source: Any = None, within: "Object | None" = None
) -> Any:
    """Adds petals, leaves or the like beside any weather. Returns the object that holds their settings.

    `source` is an object or collection to use as their shape, and `within` an area or object to keep to.
    """
    from .scene.data import store
    from .scene.rig import layers

    _check_scene(scene)
    store.settings_of(scene)
    if within is not None:
        _check_object(within)
    obj = layers.add(scene, Layer(kind, amount), source)
    obj.genshin_weather_layer.within = within
    return obj


def bend_plants(objects: Sequence["Object"], amount: float = 1.0) -> None:
    """Has the weather's wind bend these objects and their children from their roots. Zero stops it."""
    from .scene.rig import bounds

    amount = BEND.check("amount", amount)
    for obj in objects:
        _check_object(obj)
    for part in {
        member for family in bounds.families(objects).values() for member in family if member.is_editable
    }:
        part.genshin_weather_bend = amount


def weather_at(scene: "Scene", frame: int, location: Sequence[float] | None = None) -> Conditions:
    """The weather as it stands on a frame, at the camera or for someone who stands at `location`."""
    from .scene.sync import updates

    _check_scene(scene)
    frame, place = FRAME.check("frame", frame), None if location is None else checked_location(location)
    forecast = updates.get_forecast(scene, frame)
    return (forecast.for_place(place) if place else forecast).at(frame)


def strikes(scene: "Scene") -> list[Strike]:
    """The placed and automatic strikes in the scene's frame range, in order."""
    from .scene.data import frames
    from .scene.sync import updates

    _check_scene(scene)
    first, last = frames.scene_range(scene)
    return [strike for strike in updates.get_forecast(scene).strikes if first <= strike.frame <= last]


def write_sound(scene: "Scene", path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
    """Writes the weather's sound over the scene's frame range as a WAV."""
    from .scene.output import sound
    from .scene.sync import updates

    _check_scene(scene)
    sound.write(scene, updates.get_forecast(scene), outputs.checked(path, ".wav", overwrite))


def render_clip(
    scene: "Scene", path: str | os.PathLike[str], *, draft: bool = False, overwrite: bool = False
) -> None:
    """Renders the scene's frame range to an MP4 with sound, and leaves its output settings as they were."""
    from .scene.output import clip

    _check_scene(scene)
    clip.render(scene, outputs.checked(path, ".mp4", overwrite), draft)


def add_area(
    scene: "Scene",
    name: str,
    outline: Sequence[Sequence[float]],
    weathers: Sequence[str | Weather] | None = None,
) -> Any:
    """Adds an area and returns its object. Its weathers default to the catalogue's for that name."""
    from .scene.areas import area_edits

    _check_scene(scene)
    listed = [weathers] if isinstance(weathers, str | Weather) else weathers
    if listed is not None and not (isinstance(listed, Sequence) and listed):
        raise WeatherError("weathers must be a list of at least one weather")
    return area_edits.add(scene, [AreaSpec(name, [checked_outline(outline)], listed or ())])[0]


class ImportedAreas(list[Any]):
    """The new objects. `summary` says what was skipped, and what was done to the coordinates."""

    summary = ""


def import_areas(scene: "Scene", path: str | os.PathLike[str], *, coordinates: str = "AUTO") -> ImportedAreas:
    """Adds an area for each GeoJSON feature that has an outline."""
    from .core.formats import geojson
    from .scene.areas import area_edits
    from .scene.data import store

    _check_scene(scene)
    kind = Setting("Coordinates", "AUTO", "", choices=COORDINATES).check("coordinates", coordinates)
    reading = geojson.read_areas(path, kind, store.scale_of(scene))
    with error_context(path):
        made = ImportedAreas(area_edits.add(scene, reading.areas))
    made.summary = reading.summary
    return made


def export_areas(scene: "Scene", path: str | os.PathLike[str]) -> None:
    """Writes the scene's areas as GeoJSON that imports back exactly where they were."""
    from .core.formats import geojson
    from .scene.areas import areas

    _check_scene(scene)
    if not (found := areas.area_objects(scene)):
        raise WeatherError(f"Scene {scene.name!r} has no areas")
    geojson.write_areas(path, [areas.spec_of(scene, obj) for obj in found])


def mark_water(obj: "Object", is_water: bool = True) -> None:
    """Rain rings a water surface, and under it the water's haze replaces the weather."""
    _check_object(obj)
    obj.genshin_weather_is_water = bool(is_water)


def save_weather(weather: Weather, *, overwrite: bool = False) -> Path:
    """Saves a preset of the user's own, which any scene can then use by name."""
    from .scene.data import library

    return library.save(None, resolve(weather), overwrite)


def add_cloud(scene: "Scene", location: Sequence[float], size: float) -> Any:
    """Adds a cloud that is `size` wide, with the middle of its base at `location`. Returns its object."""
    from .scene.data import store
    from .scene.rig import clouds

    _check_scene(scene)
    store.settings_of(scene)
    return clouds.add(scene, LOCATION.check("location", location), CLOUD_SIZE.check("size", size))


def add_storm(scene: "Scene", weather: str | Weather, location: Sequence[float], radius: float) -> Any:
    """Adds a storm with a weather of its own. Returns its object, to move, scale and key."""
    from .scene.data import library, store
    from .scene.rig import places

    _check_scene(scene)
    store.settings_of(scene)
    return places.add_storm(
        scene, library.resolve(scene, weather), checked_location(location), RADIUS.check("radius", radius)
    )


def add_fog_bank(scene: "Scene", location: Sequence[float], size: Sequence[float] | float) -> Any:
    """Adds a body of fog with that width, depth and height. Returns its object, to move, scale and key."""
    from .scene.data import store
    from .scene.rig import places

    _check_scene(scene)
    store.settings_of(scene)
    sides = BANK_SIZE.check("size", (size,) * 3 if isinstance(size, float | int) else size)
    return places.add_fog_bank(scene, checked_location(location), sides)


def save_palette(scene: "Scene", name: str, *, overwrite: bool = False) -> Path:
    """Saves the scene's palette and tints as a palette of the user's own, which the scene then uses."""
    from .scene.data import library, palettes, store

    _check_scene(scene)
    store.settings_of(scene)
    return palettes.save(scene, name, library.palette_folder(), overwrite)


def load_palette(scene: "Scene", path: str | os.PathLike[str]) -> None:
    """Stores the palette in a file in the scene, and uses it."""
    from .scene.data import palettes, store

    _check_scene(scene)
    store.settings_of(scene)
    palettes.load(scene, path)


def sample_atmosphere(
    weather: str | Weather,
    altitude: float,
    gravity: float = atmosphere.STANDARD_GRAVITY,
    *,
    gas_constant: float | None = None,
) -> atmosphere.Air:
    """The air of a weather or a shipped preset, at an altitude in metres."""
    return atmosphere.sample(resolve(weather), altitude, gravity, gas_constant)


def set_sun(scene: "Scene", when: datetime, latitude: float, longitude: float) -> None:
    """Puts the sun where it is at a real place and moment, and hands the light over to it."""
    from .scene.data import store

    _check_scene(scene)
    settings = store.settings_of(scene)
    sun_position(when, latitude, longitude)
    settings.latitude, settings.longitude = latitude, longitude
    settings.year, settings.month, settings.day = when.year, when.month, when.day
    settings.time_of_day = when.hour + when.minute / 60 + when.second / 3600
    settings.time_zone = (when.utcoffset() or timedelta()).total_seconds() / 3600
    settings.use_place = settings.sun_follows_time = True


def _check_object(obj: "Object") -> None:
    if not hasattr(obj, "genshin_weather_is_water"):
        raise WeatherError(f"obj must be a Blender object, not {obj!r:.60}")


def mark_shelter(scene: "Scene", obj: "Object", shape: str = "AUTO") -> Any:
    """Fits a disc or box that travels with an umbrella, a hat or a cart. Returns its empty."""
    from .scene.shelter import moving_shelters
    from .scene.sync import contents, updates

    _check_scene(scene)
    _check_object(obj)
    shape = Setting("Shape", "AUTO", "", choices=moving_shelters.SHAPES).check("shape", shape)
    updates.get_forecast(scene)
    return moving_shelters.mark(scene, contents.view_layers_of(scene)[0], obj, shape)


def treat_materials(scene: "Scene", objects: Sequence["Object"]) -> None:
    """Gives the weather to these objects' materials, and to no others that are not chosen already."""
    from .scene.data import store

    _check_scene(scene)
    settings = store.settings_of(scene)
    for obj in objects:
        _check_object(obj)
    for material in {slot.material for obj in objects for slot in obj.material_slots} - {None}:
        if material.is_editable and material.genshin_weather.use in {"DEFAULT", "EXCLUDED"}:
            material.genshin_weather.use = "CHOSEN"
    settings.treat_all = False


def material_report(scene: "Scene") -> list[Any]:
    """For each material: `.material`, its name; `.treated`; and `.reason`. Skipped ones come first."""
    from .scene.materials import selection
    from .scene.sync import state, updates

    _check_scene(scene)
    updates.update_scene(scene)
    return selection.report(state.state_of(scene).materials)


def object_report(scene: "Scene") -> list[Any]:
    """For each object that is not plain scenery: `.object`, its name; `.kind`; and `.reason`."""
    from .scene.sync import state, updates

    _check_scene(scene)
    updates.update_scene(scene)
    return state.state_of(scene).object_report()
