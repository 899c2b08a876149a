"""Gives each lamp a glow, which is its child and reads its light through drivers."""

from collections.abc import Iterable, Iterator
from functools import partial

import bpy
from bpy.types import Mesh, Object
from mathutils import Matrix

from ...blender import ownership
from ...blender.animation import drive
from ...nodes.builder.meshes import mesh_with
from ...nodes.particles.lamp_glow import COLOR, LAMP, glow_material, slices
from ...nodes.particles.lamp_streak import streak_material
from ..shelter.shelters import world_matrix
from ..sync.contents import Contents, instanced_collection, members
from . import objects
from .followers import Follower

ROLE = glow_material.name


def is_lamp(obj: Object) -> bool:
    return obj.type == "LIGHT" and obj.data.type != "SUN"


def _mesh() -> Mesh:
    if not ownership.is_current(mesh := ownership.find(bpy.data.meshes, ROLE)) or not (
        mesh.materials and all(mesh.materials)
    ):
        if mesh:
            mesh.name, mesh[ownership.TAG] = f"Old {ROLE}", f"Old {ROLE}"
        (mesh := mesh_with(ROLE, *slices())).materials.append(glow_material.get())
        mesh.materials.append(streak_material.get())
        mesh.polygons[-1].material_index = 1
    return mesh


def _glow(lamp: Object, placement: Matrix) -> Object:
    glow, light = objects.drawn(f"{lamp.name} Glow", _mesh()), lamp.data
    glow.matrix_parent_inverse, glow.visible_glossy, glow.visible_transmission = placement, False, True
    glow[COLOR], glow[LAMP] = [0.0] * 4, [0.0, 0.0, 1.0, 0.0]
    cone = {"SPOT": {1: "spot_size", 2: "spot_blend"}, "AREA": {1: "spread"}}.get(light.type, {})
    for index, path in {0: "energy", 3: "volume_factor", **cone}.items():
        drive(glow, f'["{LAMP}"]', index, light, path)
    for index in range(3):
        drive(glow, f'["{COLOR}"]', index, light, f"color[{index}]")
    drive(glow, f'["{COLOR}"]', 3, lamp, "hide_render")
    return glow


def _lamps_in(holder: Object, leading: set[Object]) -> Iterator[tuple[Object, Matrix]]:
    """An object itself if it is a lamp, and those that it instances, each with its place in its space."""
    if is_lamp(holder):
        yield holder, Matrix()
    elif collection := instanced_collection(holder):
        for member in filter(leading.__contains__, members(collection)):
            placed = Matrix.Translation((-collection.instance_offset)[:]) @ world_matrix(member)
            yield from ((lamp, placed @ inner) for lamp, inner in _lamps_in(member, leading))


def wanted(contents: Contents) -> Iterable[Follower]:
    leading = {obj for obj in contents.objects if is_lamp(obj) or instanced_collection(obj)}
    for holder in filter(leading.__contains__, contents.placed):
        for lamp, placement in _lamps_in(holder, leading):
            recipe = holder.name_full, lamp.name_full, lamp.data.name_full, lamp.data.type, placement[:]
            yield Follower(ROLE, None, recipe, partial(_glow, lamp, placement), holder)
