"""Adds the weather to a scene, switches it off and on, and gives the scene back as it was."""

import bpy
from bpy.types import Scene

from ...blender import borrowed, ownership
from ...blender.ownership import is_editable
from ...core.model.weather import Weather
from ...nodes.common.fog import fog
from ..areas import area_edits, areas
from ..data import frames, library, object_settings, palettes, plants, store
from ..data.transaction import transaction
from ..materials import bare_objects, group_copies, selection, shells, world
from ..output import sound_strip
from ..rig import clouds, followers, keyframe_holder, objects, suns
from ..shelter import moving_shelters
from . import updates, upgrade
from .contents import Contents, evaluate
from .state import state_of, states, working


def _start(scene: Scene) -> None:
    """Takes the starting values that depend on the scene, unless the user has set them already."""
    settings = scene.genshin_weather
    starting = {"start_frame": frames.scene_range(scene)[0], "scale": store.scale_of(scene)}
    is_guessed = not settings.is_property_set("sky")
    store.write_defaults(settings, starting)
    frames.fit_range(scene)
    settings.sky_is_guessed, settings.format_version = is_guessed, store.SCENE_FORMAT


def add(scene: Scene, weather: Weather, seed: int | None) -> None:
    store.check_editable(scene)
    is_new = not store.has_weather(scene)
    with transaction(scene):
        if is_new:
            _start(scene)
        store.write_weather(scene.genshin_weather.weather, weather)
        if seed is not None:
            scene.genshin_weather.seed = seed
        try:
            updates.update_scene(scene)
        except Exception:
            if is_new:
                remove(scene)
            raise


def _restore_all_but(scenes: list[Scene]) -> None:
    """Takes the weather out of all the data that these scenes do not draw."""
    for scene in scenes:
        evaluate(scene)
    contents = [Contents(scene) for scene in scenes]
    shared = {obj for seen in contents for obj in seen.objects}
    bare_objects.take_back(obj for obj in bpy.data.objects if obj not in shared)
    for obj in bpy.data.objects:
        if obj not in shared:
            object_settings.mark_character(obj, False)
            object_settings.mark_moving(obj, False)
            plants.forget(obj)
    clouds.set_drawn(set(bpy.data.objects).difference(*(seen.clouds() for seen in contents)), False)
    world.restore_all_but({scene.world for scene in scenes})
    for light in set(bpy.data.lights) - {obj.data for obj in shared}:
        if is_editable(light):
            suns.restore(light)
    selection.restore_all_but({material for seen in contents for material in seen.materials()})


def _stop_drawing(scene: Scene) -> None:
    world.give_back(scene)
    shells.remove(scene)
    followers.remove(scene)
    moving_shelters.clear(scene)
    keyframe_holder.disconnect(scene)
    borrowed.set_to(scene, {})
    _restore_all_but([other for other in store.drawn_scenes() if other != scene])


def follow_switch(scene: Scene) -> None:
    """Switched off, the scene is the user's own again, and the whole plan is kept."""
    if not store.has_weather(scene) or store.refusal(scene) or bpy.app.is_job_running("RENDER"):
        return
    state_of(scene).distrust()
    sound_strip.set_silenced(scene, not scene.genshin_weather.enabled)
    # An old file's parts are made anew first.
    updates.update_parts(scene)
    if scene.genshin_weather.enabled:
        updates.update_scene(scene)
    else:
        with updates.own_edits(scene):
            objects.put_away(scene)
            _stop_drawing(scene)


def _forget_settings(own: Scene, scenes: list[Scene]) -> None:
    """Those on objects and materials, unless one of the other `scenes` has them too."""
    contents = [Contents(scene) for scene in scenes]
    shared = {
        obj for scene, seen in zip(scenes, contents, strict=True) for obj in (*scene.objects, *seen.objects)
    }
    for obj in {*own.objects, *Contents(own).objects} - shared:
        if obj.is_editable:
            object_settings.clear(obj)
    selection.forget_settings({material for seen in contents for material in seen.materials()})


def _purge() -> None:
    count = None
    while count != (count := len(bpy.data.node_groups) + len(bpy.data.materials)):
        group_copies.remove_unused()
        bare_objects.remove_unused()
        ownership.purge()


def remove(scene: Scene) -> None:
    if not store.has_weather(scene):
        return
    store.check_editable(scene)
    others = [other for other in store.weather_scenes() if other != scene]
    with working.raised():
        upgrade.migrate()
        _stop_drawing(scene)
        moving_shelters.remove(scene, others)
        objects.remove(scene, [other for other in others if keyframe_holder.is_own(other)])
        keyframe_holder.remove(scene)
        sound_strip.remove(scene)
        area_edits.remove_empty_collection(scene)
        _forget_settings(scene, others)
        areas_weathers = library.stored(scene) if areas.area_objects(scene) else {}
        named = {palettes.identifier(obj.genshin_weather.palette) for obj in areas.area_objects(scene)}
        stored = scene.genshin_weather.palettes
        areas_palettes = {kept.name: kept.text for kept in stored if palettes.identifier(kept.name) in named}
        # The pointer is let go of by hand, so that what it points at is counted as unused.
        scene.genshin_weather.rig = None
        scene.property_unset("genshin_weather")
        # Blender 5 gives a file from Blender 4 a second copy of the settings, as a custom property.
        scene.pop("genshin_weather", None)
        # The areas stay, and keep the weathers and palettes that they name.
        for weather in areas_weathers.values():
            library.keep(scene, weather)
        for name, text in areas_palettes.items():
            palettes.keep(scene.genshin_weather, name, text)
        _purge()
    states.pop(scene.session_uid, None)


def has_leftovers() -> bool:
    """Whether a file with no weather holds data that came with something appended from one."""
    return not store.weather_scenes() and bool(ownership.find(bpy.data.node_groups, fog.name))


def remove_leftovers() -> None:
    with working.raised():
        upgrade.migrate()
        _restore_all_but(store.drawn_scenes())
        _purge()
