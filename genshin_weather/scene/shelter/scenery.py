"""Keeps a copy of the geometry that belongs in the ground map, so that an edit reads only what it changed."""

from bisect import bisect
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
from ..materials import bare_objects
from ..sync.contents import Contents
from .guesses import CROWN, Guesses
from .shelters import solid_of, still_water, world_matrix

_WITHOUT_FACES = {"EMPTY", "LIGHT", "CAMERA", "ARMATURE", "LATTICE"}
_MAY_INSTANCE = {"NODES", "PARTICLE_SYSTEM"}
# Each added object is read on its own, and more than this many may well share their meshes.
_MOST_ADDED = 50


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


def _is_wanted(obj: Object, guesses: Guesses) -> bool:
    return guesses.shelters(obj) and (guesses.listed is None or obj in guesses.listed)


def _sort(obj: Object, guesses: Guesses, is_water: bool) -> tuple[bool, bool, int]:
    """Whether it is water and a tree's crown, and how snow piles up on it."""
    return is_water, guesses[obj].kind == CROWN, guesses.piles(obj)


def _may_instance(obj: Object) -> bool:
    theirs = set(obj.modifiers) - set(bare_objects.lenders(obj))
    return obj.instance_type != "NONE" or any(modifier.type in _MAY_INSTANCE for modifier in theirs)


def gather(contents: Contents, guesses: Guesses, before: Scenery | None) -> Scenery:
    """Each distinct mesh with its placements. Reading triangles is slow, so those read `before` are used."""
    wanted = {obj for obj in contents.placed if _is_wanted(obj, guesses)}
    water = set(filter(object_settings.is_water, contents.placed))
    unseen, owners = set(wanted), {}
    placed: dict[Any, list[Any]] = defaultdict(list)
    alone: dict[Object, tuple[Any, int]] = {}
    instanced: set[Object] = set()

    @cache
    def sort_of(source: Object, obj: Object) -> tuple[bool, bool, int] | None:
        is_water = source in water or object_settings.is_water(obj)
        return _sort(obj, guesses, is_water) if guesses.shelters(obj) else None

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
            solid.is_water, solid.is_crown, solid.piles = sort
            solids.append(_name_if_alone(solid, owners[mesh, sort], guesses, scale))
    plain = {
        obj.session_uid: (indices[key], copy)
        for obj, (key, copy) in alone.items()
        if key in indices and obj not in instanced
    }
    involved = {obj for obj in wanted if obj.type not in _WITHOUT_FACES} | water | instanced
    return Scenery(solids, plain, {obj.session_uid for obj in involved})


def _without(scenery: Scenery, gone: set[int]) -> Scenery:
    """`gone` has plain objects."""
    dropped: dict[int, list[int]] = defaultdict(list)
    for index, copy in sorted(scenery.plain[uid] for uid in gone):
        dropped[index].append(copy)
    solids: list[Solid] = []
    indices = {}
    for index, solid in enumerate(scenery.solids):
        if len(copies := dropped[index]) < len(solid.matrices):
            indices[index] = len(solids)
            solids.append(replace(solid, matrices=np.delete(solid.matrices, copies, 0)) if copies else solid)
    plain = {
        uid: (indices[index], copy - bisect(dropped[index], copy))
        for uid, (index, copy) in scenery.plain.items()
        if uid not in gone
    }
    return Scenery(solids, plain, scenery.involved - gone)


def with_objects(scenery: Scenery, changed: set[int], contents: Contents, guesses: Guesses) -> Scenery | None:
    """After the `changed` objects have come or gone. None if all must be gathered again."""
    if not changed:
        return scenery
    come, gone = [obj for obj in contents.objects if obj.session_uid in changed], changed & scenery.involved
    is_instanced = not contents.instanced_objects().isdisjoint(come)
    if gone - scenery.plain.keys() or is_instanced or len(come) > _MOST_ADDED:
        return None
    found, scale = _without(scenery, gone), contents.scene.genshin_weather.scale
    known = scenery.triangles()
    for obj in come:
        if _may_instance(obj) or (obj.parent and _may_instance(obj.parent)) or object_settings.is_water(obj):
            return None
        if obj.type in _WITHOUT_FACES or not _is_wanted(obj, guesses):
            continue
        seen = obj.evaluated_get(contents.view_layers[0].depsgraph)
        if obj.type != "MESH" or obj.mode == "EDIT" or not (seen.is_evaluated and seen.data.polygons):
            return None
        solid = solid_of(seen.data, [seen.matrix_world], known)
        solid.is_water, solid.is_crown, solid.piles = _sort(obj, guesses, is_water=False)
        found.plain[obj.session_uid] = len(found.solids), 0
        found.involved.add(obj.session_uid)
        found.solids.append(_name_if_alone(solid, obj, guesses, scale))
    return found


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
        reshaped = [seen for seen in moved.values() if edited[seen.original.session_uid]]
        if any(_may_instance(seen.original) or not seen.data.polygons for seen in reshaped):
            return None
        for mesh in {seen.data for seen in reshaped}:
            new = solid_of(mesh, list(solid.matrices[:1]), {solid.shape: solid.triangles})
            # Blender also reports a mesh as edited when it gains a user.
            if new.shape != solid.shape and len(solid.matrices) > 1:
                return None
            solid = replace(solid, vertices=new.vertices, triangles=new.triangles, shape=new.shape)
        obj = next(iter(moved.values())).original
        solids[index] = _name_if_alone(solid, obj, guesses, contents.scene.genshin_weather.scale)
    return replace(scenery, solids=solids)
