"""Decides which of a scene's materials take the weather, and keeps the report of what was done."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import bpy
from bpy.types import Material, Scene

from ...blender import node_updates, ownership, progress
from ...blender.ownership import is_editable
from ..data import plants
from ..sync.contents import Contents
from . import animated_values, bare_objects, group_copies, outputs, shells, treatment
from .shader_kinds import hull_materials
from .treatment import Result, Wish
from .wiring import our_nodes

USES = {
    "DEFAULT": "Treated if the scene treats all its materials",
    "CHOSEN": "Treated even if the scene treats only chosen materials",
    "SURFACE": "Wetted and dimmed even where it looks like a light or an outline",
    "FOG": "Takes fog, and nothing else",
    "EXCLUDED": "Left exactly as it is",
}
_UNTREATED = {"EXCLUDED", "NOT_CHOSEN"}
# Materials are edited together in a few steps, since each visits them all. A handful are quicker one by one.
_MOST_STEPS, _USUAL_STEP, _LEAST_TOGETHER = 8, 250, 20


@dataclass(frozen=True)
class Outcome:
    """One line of the report."""

    material: str
    treated: bool
    reason: str


# By the session_uid of each material: its name, what was asked of it, and what came of that.
Treated = dict[int, tuple[str, Wish, Result]]


def _wish(material: Material, scene: Scene, is_hull: bool, engines: tuple[str, ...]) -> Wish:
    water, snow, use = 1.0, 1.0, "DEFAULT"
    if material.is_property_set("genshin_weather"):
        water, snow, use = (getattr(material.genshin_weather, name) for name in ("water", "snow", "use"))
    if use == "DEFAULT" and not scene.genshin_weather.treat_all:
        use = "NOT_CHOSEN"
    return Wish(water, snow, use, is_hull, engines)


def _has_our_nodes(material: Material) -> bool:
    return bool(material.node_tree and our_nodes(material.node_tree))


def _edit_many(materials: list[Material], edit: Callable[[Material], object]) -> Iterator[None]:
    """For edits that add or remove nodes, and that go on from where they stopped when called again."""
    size = max(_USUAL_STEP, -(-len(materials) // (1 if bpy.app.background else _MOST_STEPS)))
    for start in progress.over(range(0, len(materials), size), least=2):
        left = step = materials[start : start + size]
        # An edit stops once for each group node that it adds.
        for _ in range(3):
            if len(left) >= _LEAST_TOGETHER:
                left = node_updates.edit_together(left, edit)
        for material in left:
            edit(material)
        for material in step:
            if material.node_tree:
                material.node_tree.update_tag()
        yield


def refresh(scene: Scene, contents: Contents, known: Treated, others: list[Scene]) -> Iterator[None]:
    """Treats the materials that `known` lacks, a step for each, and leaves them all in it."""
    has_cycles = any(other.render.engine == "CYCLES" for other in (scene, *others))
    engines, hulls = outputs.ENGINES[: 1 + has_cycles], hull_materials(contents.objects)
    bent = plants.bent_materials(contents.objects)
    wishes = {
        material: _wish(material, scene, material in hulls, engines)._replace(bends=material in bent)
        for material in contents.materials()
    }
    for uid in known.keys() - {material.session_uid for material in wishes}:
        del known[uid]
    # Nothing reports an edit to a material that no viewport evaluates.
    watched, copies = contents.evaluated_materials(), group_copies.GroupCopies()
    shell_materials: dict[Material | None, Material] = {}
    changed = {
        material
        for material, wish in wishes.items()
        if known.get(material.session_uid, ())[:2] != (material.name_full, wish)
    }
    stale = [
        material
        for material in sorted(wishes, key=lambda material: material.name_full)
        if material in changed or material not in watched or not is_editable(material)
    ]
    new = [
        material
        for material in stale
        if material in changed and is_editable(material) and wishes[material].use not in _UNTREATED
        if not _has_our_nodes(material)
    ]

    def treat(material: Material) -> None:
        result = treatment.treat(material, wishes[material], copies)
        known[material.session_uid] = material.name_full, wishes[material], result

    # The first brings the groups in, which would stop the edits of all the others.
    yield from _edit_many(new[:1], treat)
    yield from _edit_many(new[1:], treat)
    done = set(new)
    for material in progress.over([material for material in stale if material not in done]):
        wish = wishes[material]
        if wish.use in _UNTREATED:
            if is_editable(material) and (wish.use == "EXCLUDED" or not others):
                treatment.restore(material)
            result = Result(False, "Excluded" if wish.use == "EXCLUDED" else "Not among the chosen materials")
        elif is_editable(material):
            result = treatment.treat(material, wish, copies)
        else:
            shell, result = shells.material_for(material, wish, copies)
            shell_materials |= {material: shell} if result.treated else {}
        known[material.session_uid] = material.name_full, wish, result
        yield
    if scene.genshin_weather.treat_all and any(
        not is_editable(obj) and bare_objects.is_bare(obj) for obj in contents.objects
    ):
        plain = bare_objects.plain_material()
        shell_materials[None], _ = shells.material_for(plain, _wish(plain, scene, False, engines), copies)
    shells.refresh(scene, contents, shell_materials)
    animated_values.drive_only(scene, {value for _, _, result in known.values() for value in result.animated})
    group_copies.remove_unused()


def report(known: Treated) -> list[Outcome]:
    """The skipped materials first."""
    outcomes = (Outcome(name, result.treated, result.reason) for name, _, result in known.values())
    return sorted(outcomes, key=lambda outcome: (outcome.treated, outcome.material))


def restore_all_but(kept: set[Material]) -> None:
    """Takes our nodes out of every other material, and out of any group that the user has put them in."""
    theirs = [
        data for data in (*bpy.data.materials, *bpy.data.node_groups) if not ownership.is_generated(data)
    ]
    theirs = [data for data in theirs if data not in kept and is_editable(data)]
    treated = [data for data in theirs if isinstance(data, Material) and _has_our_nodes(data)]
    for _ in _edit_many(treated, treatment.restore):
        pass
    for data in theirs:
        if isinstance(data, Material):
            treatment.restore(data)
        elif data.type == "SHADER":
            outputs.remove_ours(data)


def forget_settings(kept: set[Material]) -> None:
    for material in bpy.data.materials:
        if material not in kept and is_editable(material):
            material.property_unset("genshin_weather")
