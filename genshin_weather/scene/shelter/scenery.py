"""Keeps a copy of the geometry that belongs in the ground map, so that an edit reads only what it changed."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np
from bpy.types import Object

from ...core.arrays import Array
from ...core.heightmap.solids import Solid
from ..data import object_settings
from ..sync.contents import Contents
from .guesses import CROWN, Guesses
from .shelters import solid_of, still_water, world_matrix

_WITHOUT_FACES = {"EMPTY", "LIGHT", "CAMERA", "ARMATURE", "LATTICE"}
_MAY_INSTANCE = {"NODES", "PARTICLE_SYSTEM"}


@dataclass(frozen=True)
class Scenery:
    """It holds no Blender data. Objects go by their session_uid."""

    solids: list[Solid]
    # For each object that is just one copy of a solid: which solid, and which copy.
    plain: dict[int, tuple[int, int]]
    # Every object that the solids come from.
    involved: set[int]

    def triangles(self) -> dict[int, Array]:
        return {solid.shape: solid.triangles for solid in self.solids}


def _mesh_of(obj: Object) -> Any:
    """An object in Edit Mode has no mesh until it is asked for one."""
    return obj.to_mesh() if obj.original.mode == "EDIT" else obj.data


def _name_if_alone(solid: Solid, owner: Object, guesses: Guesses, scale: float) -> Solid:
    """For the test for sky domes."""
    if len(solid.matrices) == 1 and solid.is_as_wide_as_a_dome(scale) and guesses.may_be_dome(owner):
        solid.name, solid.is_self_lit = owner.name_full, guesses.is_self_lit(owner)
    return solid


def gather(contents: Contents, guesses: Guesses, before: Scenery | None) -> Scenery:
    """Each distinct mesh with its placements. Reading triangles is slow, so those read `before` are used."""
    wanted = {
        obj
        for obj in contents.placed
        if guesses.shelters(obj) and (guesses.listed is None or obj in guesses.listed)
    }
    water = set(filter(object_settings.is_water, contents.placed))
    unseen, owners = set(wanted), {}
    placed: dict[Any, list[Any]] = defaultdict(list)
    alone: dict[Object, tuple[Any, int]] = {}
    instanced: set[Object] = set()

    @cache
    def sort_of(source: Object, obj: Object) -> tuple[bool, bool, bool] | None:
        """Whether it is water, is a tree's crown and holds snow, if it shelters at all."""
        is_water = source in water or object_settings.is_water(obj)
        return (
            (is_water, guesses[obj].kind == CROWN, guesses.holds_snow(obj)) if guesses.shelters(obj) else None
        )

    for layer in contents.view_layers:
        # An object that several view layers show is taken from the first.
        left = set(unseen)
        for instance in layer.depsgraph.object_instances:
            obj, is_instance = instance.object, instance.is_instance
            original = obj.original
            source = instance.parent.original if is_instance else original
            if source in left and (is_instance or source.mode != "EDIT"):
                unseen.discard(source)
                if is_instance:
                    instanced.update((source, original))
                if obj.type == "MESH" and not obj.hide_render and (sort := sort_of(source, original)):
                    matrices = placed[key := (obj.data, sort)]
                    if not is_instance:
                        alone[source] = key, len(matrices)
                    matrices.append(instance.matrix_world.copy())
                    owners[key] = original
    # What is hidden only in the viewport still renders, so it shelters.
    for obj in sorted((obj for obj in unseen if obj.type == "MESH"), key=lambda obj: obj.name_full):
        key = _mesh_of(obj.evaluated_get(contents.view_layers[0].depsgraph)), sort_of(obj, obj)
        placed[key].append(world_matrix(obj))
        owners[key] = obj
    known, scale = before.triangles() if before else {}, contents.scene.genshin_weather.scale
    solids = [still_water(obj) for obj in water - wanted if obj.type == "MESH" and obj.data.polygons]
    indices = {}
    for (mesh, sort), matrices in placed.items():
        if mesh.polygons:
            indices[mesh, sort], solid = len(solids), solid_of(mesh, matrices, known)
            solid.is_water, solid.is_crown, solid.holds_snow = sort
            solids.append(_name_if_alone(solid, owners[mesh, sort], guesses, scale))
    plain = {
        obj.session_uid: (indices[key], copy)
        for obj, (key, copy) in alone.items()
        if key in indices and obj not in instanced
    }
    involved = {obj for obj in wanted if obj.type not in _WITHOUT_FACES} | water | instanced
    return Scenery(solids, plain, {obj.session_uid for obj in involved})


def after_edits(
    scenery: Scenery, edited: Mapping[int, bool], contents: Contents, guesses: Guesses
) -> Scenery | None:
    """`edited` says of each object whether its shape has changed too. None if all must be gathered again."""
    solids, graph = list(scenery.solids), contents.view_layers[0].depsgraph
    copies: dict[int, dict[int, Object]] = defaultdict(dict)
    for obj in (obj for obj in contents.objects if obj.session_uid in edited):
        uid, seen = obj.session_uid, obj.evaluated_get(graph)
        if obj.instance_type != "NONE" and guesses.shelters(obj):
            return None
        if uid not in scenery.involved:
            continue
        if uid not in scenery.plain or not seen.is_evaluated or obj.mode == "EDIT":
            return None
        index, copy = scenery.plain[uid]
        copies[index][copy] = seen
    for index, moved in copies.items():
        solid = solids[index].with_copies({copy: np.array(seen.matrix_world) for copy, seen in moved.items()})
        obj = (seen := next(iter(moved.values()))).original
        if any(edited[each.original.session_uid] for each in moved.values()):
            may_instance = any(modifier.type in _MAY_INSTANCE for modifier in obj.modifiers)
            if len(solid.matrices) > 1 or may_instance or not seen.data.polygons:
                return None
            new = solid_of(seen.data, [seen.matrix_world], {solid.shape: solid.triangles})
            solid = replace(solid, vertices=new.vertices, triangles=new.triangles, shape=new.shape)
        solids[index] = _name_if_alone(solid, obj, guesses, contents.scene.genshin_weather.scale)
    return replace(scenery, solids=solids)
