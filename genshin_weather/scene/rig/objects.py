"""The weather's own objects: particles, splashes, the bolt and the lamps."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import bpy
from bpy.types import Mesh, Object, Scene

from ...blender import ownership
from ...blender.animation import drive_from_uniform, our_drivers, undrive, uniform_path
from ...blender.compat import set_modifier_input
from ...core import uniforms as u
from ...nodes.builder.groups import Group, fetch
from ...nodes.particles.bolt import bolt_material, bolt_mesh
from ...nodes.particles.precipitation import precipitation
from ...nodes.particles.splashes import splashes
from ...nodes.particles.strike_marks import marks_material

COLLECTION = "Weather"
PRECIPITATION, SPLASHES, BOLT = "Weather Precipitation", "Weather Splashes", "Weather Bolt"
FLASH, STRIKE, SUN, WIND = "Weather Flash", "Weather Strike", "Weather Sun", "Weather Wind"
_HOMES = {PRECIPITATION: "Weather Particles", SPLASHES: "Weather Particles", BOLT: "Weather Bolts"}
_HOMES_BEFORE = "genshin_weather_collections"
_DROPS_TO_A_SPLASH = 12


def _follow(scene: Scene, owner: Any, name: str, uniform: u.Uniform, expression: str = "") -> None:
    drive_from_uniform(owner, name, scene.genshin_weather.rig, uniform, expression)


def hide_without(scene: Scene, obj: Object, uniform: u.Uniform) -> None:
    """In renders. `show_in_viewports` does the same for a whole shot."""
    undrive(obj, [curve for curve in our_drivers(obj) if curve.data_path == "hide_viewport"])
    _follow(scene, obj, "hide_render", uniform, "{} <= 0")


def drawn(name: str, mesh: Mesh) -> Object:
    """An object that is seen, through glass and in mirrors too, and lights and shades nothing."""
    obj = bpy.data.objects.new(name, mesh)
    obj.visible_shadow = obj.visible_diffuse = obj.visible_volume_scatter = False
    obj.hide_probe_volume = obj.hide_probe_sphere = True
    # A probe has an eye of its own, round which the drops would gather.
    obj.hide_probe_plane = name != BOLT
    obj.display.show_shadows = False
    return obj


def _drive_drawn(scene: Scene, obj: Object, shown_by: u.Uniform) -> None:
    # See-through objects are drawn from far to near by their origins, and rain is in front of all.
    _follow(scene, obj, "location", u.CAMERA)
    hide_without(scene, obj, shown_by)


def empty(name: str) -> Object:
    return drawn(name, ownership.tag(bpy.data.meshes.new(name), name))


def _set_up_particles(group: Group, shown_by: u.Uniform, scene: Scene, obj: Object) -> None:
    modifier = obj.modifiers.get(group.name) or obj.modifiers.new(group.name, "NODES")
    modifier.node_group = group.get()
    obj.visible_transmission = obj.visible_glossy = True
    _drive_drawn(scene, obj, shown_by)


def _set_up_bolt(scene: Scene, obj: Object) -> None:
    obj.data = bolt_mesh()
    _drive_drawn(scene, obj, u.BOLT_SHOWN)


def _lamp(kind: str, name: str) -> Object:
    return bpy.data.objects.new(name, ownership.tag(bpy.data.lights.new(name, kind), name))  # type: ignore[arg-type]


def _set_up_flash(position: u.Uniform, power: u.Uniform, specular: float, scene: Scene, obj: Object) -> None:
    _follow(scene, obj.data, "color", u.STRIKE_LAMP_COLOR)
    obj.data.specular_factor, obj.data.shadow_filter_radius = specular, 0.0
    # A far lamp's shadow speckles level ground if it is filtered, or if the lamp is a mere point.
    _follow(scene, obj.data, "shadow_soft_size", u.FLASH_RADIUS)
    _follow(scene, obj, "location", position)
    _follow(scene, obj.data, "energy", power)
    hide_without(scene, obj, power)


def _set_up_sun(scene: Scene, obj: Object) -> None:
    _follow(scene, obj, "location", u.CAMERA)
    _follow(scene, obj, "rotation_euler", u.SUN_ROTATION)
    _follow(scene, obj.data, "color", u.SUN_COLOR)
    _follow(scene, obj.data, "energy", u.SUN_STRENGTH)
    # A sun that no one can see must not blaze in wet ground.
    _follow(scene, obj.data, "specular_factor", u.SUN_VEIL, "max(1 - 1.35 * {}, 0.01)")
    _follow(scene, obj.data, "angle", u.SUN_VEIL, "0.02 + 0.5 * {}")
    # In a wide scene EEVEE softens a sun's shadows only by moving it between samples.
    _follow(scene, obj.data, "use_shadow_jitter", u.SUN_VEIL, "{} > 0.15")


def _wind(name: str) -> Object:
    obj = bpy.data.objects.new(name, None)
    with bpy.context.temp_override(object=obj, active_object=obj):
        bpy.ops.object.forcefield_toggle()
    obj.field.type, obj.field.shape, obj.field.flow = "WIND", "PLANE", 0.0
    return obj


def _set_up_wind(scene: Scene, obj: Object) -> None:
    _follow(scene, obj, "rotation_euler", u.FORCE_ROTATION)
    _follow(scene, obj.field, "strength", u.FORCE_STRENGTH)


# By role: what makes the object, and what gives it the parts that an upgrade must renew.
_RECIPES: dict[str, tuple[Callable[[str], Any], Callable[[Any, Any], None]]] = {
    PRECIPITATION: (empty, partial(_set_up_particles, precipitation, u.SHARE)),
    SPLASHES: (empty, partial(_set_up_particles, splashes, u.RAIN)),
    BOLT: (lambda name: drawn(name, bolt_mesh()), _set_up_bolt),
    FLASH: (partial(_lamp, "POINT"), partial(_set_up_flash, u.FLASH_POSITION, u.FLASH_POWER, 0.02)),
    # In water the bolt itself is mirrored, and this lamp would be a blot beside it.
    STRIKE: (partial(_lamp, "POINT"), partial(_set_up_flash, u.STRIKE_POSITION, u.STRIKE_POWER, 0.0)),
    SUN: (partial(_lamp, "SUN"), _set_up_sun),
    WIND: (_wind, _set_up_wind),
}


def is_ours(obj: Object) -> bool:
    return ownership.role_of(obj) is not None


def find(scene: Scene, role: str) -> Any:
    part = scene.genshin_weather.parts.get(role)
    return part and part.object


def _delete(objects: list[Object]) -> None:
    data = {obj.data for obj in objects if obj.data and obj.data.users == 1}
    bpy.data.batch_remove([*objects, *data])


def _is_whole(scene: Scene, obj: Object, role: str) -> bool:
    """The user may have deleted its modifier or its drivers, or the keys that those read."""
    targets = {curve.driver.variables[0].targets[0].id for curve in our_drivers(obj)}
    groups = {ownership.role_of(getattr(modifier, "node_group", None)) for modifier in obj.modifiers}
    has_material = role != BOLT or (any(obj.data.materials) and all(obj.data.materials))
    has_group = role not in {PRECIPITATION, SPLASHES} or role in groups
    return ownership.is_current(obj) and targets == {scene.genshin_weather.rig} and has_group and has_material


def _home(collection: Any, role: str) -> Any:
    """Particles and bolts have collections of their own, so each can go on a view layer of its own."""
    if role not in _HOMES:
        return collection
    home = next((child for child in collection.children if ownership.role_of(child) == _HOMES[role]), None)
    if home is None:
        collection.children.link(home := ownership.tag(bpy.data.collections.new(_HOMES[role]), _HOMES[role]))
    return home


def ensure(scene: Scene, with_sun: bool) -> None:
    settings = scene.genshin_weather
    if settings.collection is None:
        settings.collection = ownership.tag(bpy.data.collections.new(COLLECTION), COLLECTION)
    if settings.collection not in scene.collection.children_recursive:
        scene.collection.children.link(settings.collection)
    if not settings.parts:
        fetch(precipitation, splashes, bolt_material, marks_material)
    for role, (make, set_up) in _RECIPES.items():
        obj = find(scene, role)
        if not {SUN: with_sun, WIND: settings.wind_force}.get(role, True):
            _put_away(obj)
            continue
        if obj is None:
            part = settings.parts.get(role) or settings.parts.add()
            part.name, part.object = role, (obj := make(role))
            obj.hide_select = True
        if not _is_whole(scene, obj, role):
            set_up(scene, ownership.tag(obj, role))
        if not obj.users_collection:
            homes = [home for home in obj.get(_HOMES_BEFORE, {}).values() if home]
            obj.pop(_HOMES_BEFORE, None)
            for home in homes or [_home(settings.collection, role)]:
                home.objects.link(obj)
    set_counts(scene)


def _put_away(obj: Object) -> None:
    """It is kept in no collection, with whatever the user has set on it."""
    if obj and obj.users_collection:
        homes = [home for home in obj.users_collection if not home.is_embedded_data]
        obj[_HOMES_BEFORE] = {str(index): home for index, home in enumerate(homes)}
        for home in obj.users_collection:
            home.objects.unlink(obj)


def put_away(scene: Scene) -> None:
    for part in scene.genshin_weather.parts:
        _put_away(part.object)


def set_counts(scene: Scene) -> None:
    count = scene.genshin_weather.particle_count
    for role, share in ((PRECIPITATION, count), (SPLASHES, count // _DROPS_TO_A_SPLASH)):
        for modifier in getattr(find(scene, role), "modifiers", ()):
            if ownership.role_of(getattr(modifier, "node_group", None)) == role:
                set_modifier_input(modifier, "Count", share)


def show_in_viewports(scene: Scene, shown: Iterable[u.Uniform], with_idle: bool) -> None:
    """Hides what shows on no frame. `with_idle` leaves the particles and the bolt, which then draw nothing.

    A driver could hide each on its idle frames, but then Blender visits every object twice on every frame.
    """
    paths, particles = set(map(uniform_path, shown)), find(scene, PRECIPITATION)
    parts = [part.object for part in scene.genshin_weather.parts if part.object]
    beside = [
        obj for home in getattr(particles, "users_collection", ()) for obj in home.objects if is_ours(obj)
    ]
    for obj in {*parts, *beside}:
        for hiding in (curve.driver for curve in our_drivers(obj) if curve.data_path == "hide_render"):
            is_kept = with_idle and ownership.role_of(obj) in _HOMES
            is_shown = is_kept or hiding.variables[0].targets[0].data_path in paths
            if obj.is_editable and obj.hide_viewport == is_shown:
                obj.hide_viewport = not is_shown


def remove(scene: Scene, others: list[Scene], keep_collection: bool = False) -> None:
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
    ours = [collection, *(child for child in collection.children if ownership.role_of(child))]
    for home in ours:
        for obj in home.objects:
            if len(obj.users_collection) == 1:
                scene.collection.objects.link(obj)
        for child in home.children:
            if child.users == 1 and child not in ours:
                scene.collection.children.link(child)
    bpy.data.batch_remove(ours)
