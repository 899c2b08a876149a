"""Decides which of a scene's materials take the weather, and keeps the report of what was done."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import bpy

from ...blender import ownership, progress
from ..rig import suns
from ..sync.state import State
from . import controls, splice, treatment
from .shader_kinds import hull_materials
from .treatment import is_editable
from .walker import Walker

USES = {
    "DEFAULT": "Treated if the scene treats all its materials",
    "CHOSEN": "Treated even if the scene treats only chosen materials",
    "SURFACE": "Wetted and dimmed even where it looks like a light or an outline",
    "FOG": "Takes fog, and nothing else",
    "EXCLUDED": "Left exactly as it is",
}


@dataclass(frozen=True)
class Outcome:
    """One line of the report."""

    material: str
    treated: bool
    reason: str


def used_by(view_layer: Any) -> set[Any]:
    """The user's materials in a view layer, those of instances and of geometry nodes included."""
    evaluated = {data.original for data in view_layer.depsgraph.ids if data.id_type == "MATERIAL"}
    slotted = {slot.material for obj in view_layer.objects for slot in obj.material_slots}
    return {
        each
        for each in evaluated | slotted
        if each and not ownership.role_of(each) and not each.is_grease_pencil
    }


def _wish(material: Any) -> tuple[float, float, str]:
    if not material.is_property_set("genshin_weather"):
        return 1.0, 1.0, "DEFAULT"
    return material.genshin_weather.water, material.genshin_weather.snow, material.genshin_weather.use


def refresh(scene: Any, state: State, view_layer: Any, is_alone: bool) -> None:
    """Treats the materials that are new or edited. Unless the scene `is_alone`, another may need the rest."""
    hulls, everything = hull_materials(view_layer.objects), scene.genshin_weather.treat_all
    wishes = {each: (each.name_full, *_wish(each), each in hulls, everything) for each in used_by(view_layer)}
    known = {each.session_uid: state.materials.get(each.session_uid, (None,)) for each in wishes}
    walker = Walker()
    for material in progress.over(
        [each for each, wish in wishes.items() if known[each.session_uid][0] != wish]
    ):
        name, water, snow, use, is_hull, _ = wishes[material]
        if use == "EXCLUDED" or (use == "DEFAULT" and not everything):
            if is_editable(material) and (is_alone or use == "EXCLUDED"):
                treatment.restore(material)
            outcome = False, "Excluded" if use == "EXCLUDED" else "Not among the chosen materials"
        else:
            outcome = treatment.treat(material, water, snow, use, is_hull, walker)
        known[material.session_uid] = wishes[material], Outcome(name, *outcome)
    state.materials = known


def report(state: State) -> list[Outcome]:
    """The skipped materials first."""
    return sorted(
        (each[1] for each in state.materials.values()), key=lambda each: (each.treated, each.material)
    )


def _groups_in(trees: Iterable[Any]) -> set[Any]:
    found: set[Any] = set()
    waiting = [tree for tree in trees if tree]
    while waiting:
        inside = {node.node_tree for node in waiting.pop().nodes if node.type == "GROUP"} - found - {None}
        found |= inside
        waiting += inside
    return found


def make_local(view_layer: Any) -> None:
    """Makes linked materials and suns local, with their groups and the linked data that leads to them."""
    used, users = used_by(view_layer), bpy.data.user_map()
    in_scene = {data.original for data in view_layer.depsgraph.ids}
    waiting = list(used | _groups_in(each.node_tree for each in used))
    waiting += [sun.data for sun in suns.suns_among(view_layer.objects)]
    linked: dict[Any, set[Any]] = {}
    for data in waiting:
        if not is_editable(data) and data not in linked:
            linked[data] = {
                user for user in users[data] if user.library and user in in_scene and user != data
            }
            waiting += linked[data]
    # Data can become local only once what uses it has. Where data refers to itself in a ring, any will do.
    while linked:
        ready = [data for data, outer in linked.items() if outer.isdisjoint(linked)] or [next(iter(linked))]
        for data in ready:
            del linked[data]
            if (local := data.make_local(clear_liboverride=True)) != data:
                data.user_remap(local)


def restore_all_but(kept: set[Any]) -> None:
    """Restores every material and node group in the file that the `kept` materials do not need."""
    needed = kept | _groups_in(each.node_tree for each in kept)
    for material in progress.over(
        [each for each in bpy.data.materials if each not in needed and is_editable(each)]
    ):
        treatment.restore(material)
    for group in bpy.data.node_groups:
        if group.type == "SHADER" and group not in needed and is_editable(group):
            splice.remove_all(group)
            controls.remove(group)


def forget_settings(kept: set[Any]) -> None:
    for material in bpy.data.materials:
        if material not in kept and is_editable(material):
            material.property_unset("genshin_weather")
