"""Objects that the weather adds only where a scene calls for them, and makes again when that changes."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import bpy
from bpy.types import Mesh, Object, Scene

from ...blender import ownership
from ...blender.animation import our_drivers
from ...blender.compat import set_modifier_input
from ...core.uniforms import Uniform
from ...nodes.builder.groups import Group
from ..materials import group_copies
from . import objects

_RECIPE = "genshin_weather_recipe"
_INHERITED = "visible_camera", "is_holdout", "pass_index", "lightgroup"


class Follower(NamedTuple):
    """`recipe` has all that the object is made from, so one with the same recipe will do."""

    role: str
    # It hides while this is zero. A glow has no need to, as it then has no size.
    shown_by: Uniform | None
    recipe: object
    make: Callable[[], Object]
    parent: Object | None = None
    # Writes its mesh, so that an object with another recipe can be used again.
    fill: Callable[[Mesh], None] | None = None


def with_nodes(group: Group, **inputs: object) -> Object:
    obj = objects.empty(group.name)
    modifier = obj.modifiers.new(group.name, "NODES")
    modifier.node_group = group.get()
    for name, value in inputs.items():
        set_modifier_input(modifier, name, value)
    return obj


def _existing(scene: Scene) -> list[Object]:
    return [obj for obj in scene.objects if _RECIPE in obj and obj.is_editable]


def _is_whole(scene: Scene, obj: Object, follower: Follower) -> bool:
    has_look = (
        obj.type != "MESH"
        or any(obj.data.materials)
        or any(getattr(modifier, "node_group", None) for modifier in obj.modifiers)
    )
    sources = {curve.driver.variables[0].targets[0].id for curve in our_drivers(obj)}
    is_driven = None not in sources and (follower.shown_by is None or scene.genshin_weather.rig in sources)
    return ownership.is_current(obj) and obj.parent == follower.parent and has_look and is_driven


def _add(scene: Scene, follower: Follower) -> Object:
    obj = ownership.tag(follower.make(), follower.role)
    obj.parent, obj.hide_select = follower.parent, True
    if follower.shown_by:
        objects.hide_without(scene, obj, follower.shown_by)
    # These come and go, so they take what the user has set on the particles, which stay.
    particles = objects.find(scene, objects.PRECIPITATION)
    for name in _INHERITED:
        setattr(obj, name, getattr(particles, name))
    for collection in particles.users_collection:
        collection.objects.link(obj)
    return obj


def keep_only(scene: Scene, followers: Iterable[Follower]) -> None:
    """Undo crashes if a new object has the address of one that was deleted in the same step.

    So objects are used again where they can be, and the rest are deleted last.
    """
    missing = {repr((follower.role, follower.recipe)): follower for follower in followers}
    stale = []
    for obj in _existing(scene):
        if obj[_RECIPE] in missing and _is_whole(scene, obj, missing[obj[_RECIPE]]):
            del missing[obj[_RECIPE]]
        else:
            stale.append(obj)
    for recipe, follower in missing.items():
        alike = (old for old in stale if follower.fill and ownership.role_of(old) == follower.role)
        if reused := next((old for old in alike if _is_whole(scene, old, follower)), None):
            stale.remove(reused)
        obj = reused or _add(scene, follower)
        obj[_RECIPE] = ""
        if follower.fill:
            follower.fill(obj.data)
        obj[_RECIPE] = recipe
    if stale:
        data = {obj.data for obj in stale}
        bpy.data.batch_remove(stale)
        bpy.data.batch_remove([each for each in data if not each.users])
        group_copies.remove_unused()


def remove(scene: Scene) -> None:
    keep_only(scene, ())
