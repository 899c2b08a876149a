"""The weather's own objects: particles, splashes, the bolt and the lamps."""

from collections.abc import Callable
from typing import Any

import bpy

from ...blender import ownership
from ...blender.animation import drive_from_uniform
from ...blender.compat import set_modifier_input
from ...blender.working_space import converted
from ...core import uniforms as u
from ...core.color import FLASH_COLOR
from ...nodes.builder.groups import Group
from ...nodes.particles.bolt import bolt_mesh
from ...nodes.particles.precipitation import precipitation
from ...nodes.particles.splashes import splashes

COLLECTION = "Weather"
PRECIPITATION, SPLASHES, BOLT = "Weather Precipitation", "Weather Splashes", "Weather Bolt"
FLASH, SUN, WIND = "Weather Flash", "Weather Sun", "Weather Wind"
_HOMES = {PRECIPITATION: "Weather Particles", SPLASHES: "Weather Particles", BOLT: "Weather Bolts"}
_DROPS_TO_A_SPLASH = 20


def _follow(scene: Any, owner: Any, name: str, uniform: u.Uniform, expression: str = "") -> None:
    drive_from_uniform(owner, name, scene.genshin_weather.rig, uniform, expression)


def _hide_without(scene: Any, obj: Any, uniform: u.Uniform) -> None:
    for switch in ("hide_viewport", "hide_render"):
        _follow(scene, obj, switch, uniform, "{} <= 0")


def _drawn(scene: Any, name: str, mesh: Any, shown_by: u.Uniform) -> Any:
    """An object that only the eye sees, and that costs nothing while `shown_by` is zero."""
    obj = bpy.data.objects.new(name, mesh)
    obj.visible_shadow = obj.visible_diffuse = obj.visible_glossy = False
    obj.visible_transmission = obj.visible_volume_scatter = False
    obj.hide_probe_volume = obj.hide_probe_sphere = obj.hide_probe_plane = True
    obj.display.show_shadows = False
    # See-through objects are drawn from far to near by their origins, and rain is in front of all.
    _follow(scene, obj, "location", u.CAMERA)
    _hide_without(scene, obj, shown_by)
    return obj


def _particles(scene: Any, name: str, group: Group, shown_by: u.Uniform) -> Any:
    obj = _drawn(scene, name, ownership.tag(bpy.data.meshes.new(name), name), shown_by)
    obj.modifiers.new(name, "NODES").node_group = group.get()
    return obj


def _bolt(scene: Any) -> Any:
    obj = _drawn(scene, BOLT, bolt_mesh(), u.BOLT_GLOW)
    obj.visible_glossy, obj.hide_probe_plane = True, False
    return obj


def _lamp(name: str, kind: str) -> Any:
    return bpy.data.objects.new(name, ownership.tag(bpy.data.lights.new(name, kind), name))


def _flash(scene: Any) -> Any:
    obj = _lamp(FLASH, "POINT")
    obj.data.color = converted(
        [part * cold for part, cold in zip(FLASH_COLOR, (0.72, 0.7, 1.0), strict=True)]
    )
    obj.data.specular_factor, obj.data.shadow_filter_radius = 0.25, 0.0
    # A far lamp's shadow speckles level ground if it is filtered, or if the lamp is a mere point.
    _follow(scene, obj.data, "shadow_soft_size", u.FLASH_RADIUS)
    _follow(scene, obj, "location", u.FLASH_POSITION)
    _follow(scene, obj.data, "energy", u.FLASH_POWER)
    _hide_without(scene, obj, u.FLASH_POWER)
    return obj


def _sun(scene: Any) -> Any:
    obj = _lamp(SUN, "SUN")
    _follow(scene, obj, "location", u.CAMERA)
    _follow(scene, obj, "rotation_euler", u.SUN_ROTATION)
    _follow(scene, obj.data, "color", u.SUN_COLOR)
    _follow(scene, obj.data, "energy", u.SUN_STRENGTH)
    # A sun that no one can see must not blaze in wet ground.
    _follow(scene, obj.data, "specular_factor", u.SUN_VEIL, "max(1 - 1.35 * {}, 0.01)")
    _follow(scene, obj.data, "angle", u.SUN_VEIL, "0.02 + 0.5 * {}")
    # In a wide scene EEVEE softens a sun's shadows only by moving it between samples.
    _follow(scene, obj.data, "use_shadow_jitter", u.SUN_VEIL, "{} > 0.15")
    return obj


def _wind(scene: Any) -> Any:
    obj = bpy.data.objects.new(WIND, None)
    with bpy.context.temp_override(object=obj, active_object=obj):
        bpy.ops.object.forcefield_toggle()
    obj.field.type, obj.field.shape, obj.field.flow = "WIND", "PLANE", 0.0
    _follow(scene, obj, "rotation_euler", u.FORCE_ROTATION)
    _follow(scene, obj.field, "strength", u.FORCE_STRENGTH)
    return obj


_MAKERS: dict[str, Callable[[Any], Any]] = {
    PRECIPITATION: lambda scene: _particles(scene, PRECIPITATION, precipitation, u.SHARE),
    SPLASHES: lambda scene: _particles(scene, SPLASHES, splashes, u.RAIN),
    BOLT: _bolt,
    FLASH: _flash,
    SUN: _sun,
    WIND: _wind,
}


def is_ours(obj: Any) -> bool:
    return ownership.role_of(obj) is not None


def find(scene: Any, role: str) -> Any:
    part = scene.genshin_weather.parts.get(role)
    return part and part.object


def _delete(objects: list[Any]) -> None:
    data = {obj.data for obj in objects if obj.data and obj.data.users == 1}
    bpy.data.batch_remove([*objects, *data])


def _is_whole(obj: Any, role: str) -> bool:
    """The user may have deleted it, or its modifier or drivers."""
    if obj is None or not (obj.animation_data and obj.animation_data.drivers):
        return False
    return role not in {PRECIPITATION, SPLASHES} or any(
        getattr(each, "node_group", None) for each in obj.modifiers
    )


def _home(collection: Any, role: str) -> Any:
    """Particles and bolts have collections of their own, so each can go on a view layer of its own."""
    if role not in _HOMES:
        return collection
    home = next((each for each in collection.children if ownership.role_of(each) == _HOMES[role]), None)
    if home is None:
        collection.children.link(home := ownership.tag(bpy.data.collections.new(_HOMES[role]), _HOMES[role]))
    return home


def ensure(scene: Any, with_sun: bool) -> None:
    settings = scene.genshin_weather
    if settings.collection is None:
        settings.collection = ownership.tag(bpy.data.collections.new(COLLECTION), COLLECTION)
    if settings.collection not in scene.collection.children_recursive:
        scene.collection.children.link(settings.collection)
    for role, make in _MAKERS.items():
        obj, wanted = find(scene, role), {SUN: with_sun, WIND: settings.wind_force}.get(role, True)
        if obj and not (wanted and _is_whole(obj, role)):
            _delete([obj])
        if wanted and not find(scene, role):
            part = settings.parts.get(role) or settings.parts.add()
            part.name, part.object = role, ownership.tag(make(scene), role)
            part.object.hide_select = True
        if wanted and not find(scene, role).users_collection:
            _home(settings.collection, role).objects.link(find(scene, role))
    set_counts(scene)


def set_counts(scene: Any) -> None:
    count = scene.genshin_weather.particle_count
    for role, share in ((PRECIPITATION, count), (SPLASHES, count // _DROPS_TO_A_SPLASH)):
        for modifier in getattr(find(scene, role), "modifiers", ()):
            if ownership.role_of(getattr(modifier, "node_group", None)) == role:
                set_modifier_input(modifier, "Count", share)


def keep_in_view(scene: Any, is_kept: bool) -> None:
    """Stops what is drawn from hiding while it is idle, or lets it hide again. Idle, it shows nothing."""
    for obj in filter(None, (find(scene, role) for role in _HOMES)):
        hiding = obj.animation_data and obj.animation_data.drivers.find("hide_viewport")
        if hiding and hiding.mute != is_kept:
            hiding.mute, obj.hide_viewport = is_kept, False
            obj.update_tag(refresh={"OBJECT", "TIME"})


def remove(scene: Any, others: list[Any], keep_collection: bool = False) -> None:
    """Deletes the scene's objects, and lets go of those that it shares with one of the `others`."""
    settings, collection = scene.genshin_weather, scene.genshin_weather.collection
    theirs = {part.object for other in others for part in other.genshin_weather.parts}
    _delete([part.object for part in settings.parts if part.object and part.object not in theirs])
    settings.parts.clear()
    if collection is None or keep_collection:
        return
    settings.collection = None
    if any(other.genshin_weather.collection == collection for other in others):
        if collection in scene.collection.children.values():
            scene.collection.children.unlink(collection)
        return
    # Whatever the user put in the weather's collections stays in their scene.
    ours = [collection, *(each for each in collection.children if ownership.role_of(each))]
    for each in ours:
        for obj in each.objects:
            if len(obj.users_collection) == 1:
                scene.collection.objects.link(obj)
        for child in each.children:
            if child.users == 1 and child not in ours:
                scene.collection.children.link(child)
    bpy.data.batch_remove(ours)
