"""Adds the weather to a scene, and gives the scene back as it was."""

from typing import Any

import bpy

from ...blender import borrowed, ownership
from ...core.model.options import OPTION_SETTINGS
from ...core.model.settings import FORMAT_VERSION
from ...core.model.weather import Weather
from ..areas import area_edits, areas
from ..data import frames, library, object_settings, store
from ..materials import bare_objects, selection, world
from ..materials.treatment import is_editable
from ..output import sound_strip
from ..rig import keyframe_holder, objects, suns
from ..shelter import ground_job, moving_shelters
from . import updates
from .state import states, working


def _start(scene: Any) -> None:
    """Takes the starting values that depend on the scene, unless the user has set them already."""
    settings = scene.genshin_weather
    starting = {
        "start_frame": frames.scene_range(scene)[0],
        "scale": store.scale_of(scene),
        "sky": "SCENE" if world.has_own_sky(scene.world) else "PAINTED",
    }
    # Every option is written, so that a later release's defaults cannot change a saved scene.
    for name, setting in OPTION_SETTINGS.items():
        if not settings.is_property_set(name):
            setattr(settings, name, starting.get(name, setting.default))
    frames.fit_range(scene)
    settings.format_version = FORMAT_VERSION


def add(scene: Any, weather: Weather, seed: int | None) -> None:
    store.check_editable(scene)
    is_new, settings = not store.has_weather(scene), scene.genshin_weather
    if is_new:
        _start(scene)
    store.write_weather(settings.weather, weather)
    if seed is not None:
        settings.seed = seed
    try:
        updates.update_scene(scene)
    except Exception:
        if is_new:
            remove(scene)
        raise


def remove(scene: Any) -> None:
    if not store.has_weather(scene):
        return
    store.check_editable(scene)
    others = [other for other in store.weather_scenes() if other != scene]
    with working.raised():
        moving_shelters.remove(scene, others)
        objects.remove(scene, [other for other in others if keyframe_holder.is_own(other)])
        keyframe_holder.remove(scene)
        sound_strip.remove(scene)
        area_edits.remove_made(scene, others)
        world.restore(scene, others)
        borrowed.set_to(scene, {})
        shared = {obj for other in others for obj in other.objects}
        for obj in set(scene.objects) - shared:
            if obj.is_editable:
                object_settings.clear(obj)
        kept_lights = {obj.data for obj in shared if obj.type == "LIGHT"}
        for light in bpy.data.lights:
            if light not in kept_lights and is_editable(light):
                suns.restore(light)
        kept: set[Any] = set()
        for layer in map(updates.view_layer_of, others):
            layer.update()
            kept |= selection.used_by(layer)
        selection.restore_all_but(kept)
        selection.forget_settings(kept)
        bare_objects.take_back(kept)
        areas_weathers = library.stored(scene) if areas.area_objects(scene) else {}
        # Pointers are let go of by hand, so that what they point at is counted as unused.
        scene.genshin_weather.own_world = scene.genshin_weather.rig = None
        scene.property_unset("genshin_weather")
        # Areas that were there before the weather keep the weathers that they name.
        for weather in areas_weathers.values():
            library.keep(scene, weather)
        ownership.purge()
    ground_job.forget()
    states.pop(scene.session_uid, None)
