"""Objects that the weather adds only where a scene calls for them, and makes again when that changes."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import bpy
from bpy.types import Mesh, Object, Scene

from ...blender import ownership
from ...blender.compat import set_modifier_input
from ...nodes.builder.groups import Group
from . import objects

_RECIPE = "genshin_weather_recipe"


class Follower(NamedTuple):
    """`recipe` has all that the object is made from, so one with the same recipe will do."""

    role: str
    recipe: object
    make: Callable[[], Object]
    parent: Object | None = None


def with_nodes(group: Group, mesh: Mesh | None = None, **inputs: object) -> Object:
    obj = objects.drawn(group.name, mesh or ownership.tag(bpy.data.meshes.new(group.name), group.name))
    modifier = obj.modifiers.new(group.name, "NODES")
    modifier.node_group = group.get()
    for name, value in inputs.items():
        set_modifier_input(modifier, name, value)
    return obj


def _existing(scene: Scene) -> list[Object]:
    return [obj for obj in scene.objects if _RECIPE in obj and obj.is_editable]


def _is_whole(obj: Object, follower: Follower) -> bool:
    has_look = any(obj.data.materials) or any(
        getattr(modifier, "node_group", None) for modifier in obj.modifiers
    )
    return ownership.is_current(obj) and obj.parent == follower.parent and has_look


def keep_only(scene: Scene, followers: Iterable[Follower]) -> None:
    missing = {repr((follower.role, follower.recipe)): follower for follower in followers}
    stale = []
    for obj in _existing(scene):
        if obj[_RECIPE] in missing and _is_whole(obj, missing[obj[_RECIPE]]):
            del missing[obj[_RECIPE]]
        else:
            stale.append(obj)
    if stale:
        data = {obj.data for obj in stale}
        bpy.data.batch_remove(stale)
        bpy.data.batch_remove([mesh for mesh in data if not mesh.users])
    for recipe, follower in missing.items():
        obj = ownership.tag(follower.make(), follower.role)
        obj[_RECIPE], obj.parent, obj.hide_select = recipe, follower.parent, True
        objects.home_of(scene.genshin_weather.collection, objects.PRECIPITATION).objects.link(obj)


def remove(scene: Scene) -> None:
    keep_only(scene, ())
