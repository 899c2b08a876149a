"""Lays a light probe on still water, since ray tracing alone mirrors only what is in the frame."""

from collections.abc import Iterator
from functools import partial

import bpy
from bpy.types import Object

from ...blender import ownership
from ...core import uniforms as u
from ...core.arrays import Array
from ...core.forecast.shot import Shot
from ...core.heightmap.ground import Ground
from ...core.heightmap.still_water import mirrored_extent
from ..data import object_settings
from ..materials.bare_objects import lenders
from ..shelter.guesses import Guesses
from ..sync.contents import Contents
from .followers import Follower

ROLE = "Weather Water Probe"
# In metres. Any lower, the probe would see the water from below and mirror nothing else.
_LIFT, _INFLUENCE = 0.015, 0.06


def _probe(corners: Array, scale: float) -> Object:
    data = ownership.tag(bpy.data.lightprobes.new(ROLE, "PLANE"), ROLE)
    data.influence_distance = _INFLUENCE * scale
    probe = bpy.data.objects.new(ROLE, data)
    probe.location = corners.mean(axis=0) + (0, 0, _LIFT * scale)
    probe.scale = (*(corners[1] - corners[0])[:2] / 2, 1.0)
    return probe


def _is_still(water: Object, guesses: Guesses) -> bool:
    """The ground map has water as its plain mesh, with no waves."""
    materials = (slot.material for slot in water.material_slots if slot.material)
    is_displaced = any(material.displacement_method != "BUMP" for material in materials)
    return not (len(water.modifiers) > len(lenders(water)) or is_displaced or guesses.moves(water))


def wanted(contents: Contents, guesses: Guesses, ground: Ground, path: Shot) -> Iterator[Follower]:
    scale = contents.scene.genshin_weather.scale
    if contents.scene.render.engine == "CYCLES" or (corners := mirrored_extent(ground, path, scale)) is None:
        return
    has_own = any(obj.type == "LIGHT_PROBE" and obj.data.type == "PLANE" for obj in contents.objects)
    waters = filter(object_settings.is_water, contents.objects)
    if not has_own and all(_is_still(water, guesses) for water in waters):
        yield Follower(ROLE, u.REFLECTIONS, (corners.tolist(), scale), partial(_probe, corners, scale))
