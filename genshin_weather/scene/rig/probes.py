"""Lays light probes on still water and wet streets. Ray tracing alone mirrors only what the camera sees."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import bpy
import numpy as np
from bpy.types import Object

from ...blender import ownership
from ...core import uniforms as u
from ...core.arrays import Array
from ...core.forecast.shot import Shot
from ...core.heightmap.ground import Ground
from ...core.heightmap.still_water import mirrored_extent
from ...core.heightmap.street import street_spot
from ..data import object_settings
from ..materials.bare_objects import lenders
from ..shelter.guesses import Guesses
from ..sync.contents import Contents
from .followers import Follower

ON_WATER, ON_STREET = "Weather Water Probe", "Weather Street Probe"
# In metres. Any lower, the probe would see the water from below and mirror nothing else.
_LIFT, _INFLUENCE = 0.015, 0.06
# In metres: half the size of the slab that a street's probe serves, and how high in it the probe stands.
_SLAB, _STANDS = (16.0, 16.0, 0.45), 0.12


def _probe(role: str, kind: Any) -> Any:
    return bpy.data.objects.new(role, ownership.tag(bpy.data.lightprobes.new(role, kind), role))


def _street_probe(spot: Array, scale: float) -> Object:
    data = (probe := _probe(ON_STREET, "SPHERE")).data
    probe.location, probe.scale = spot + (0, 0, _STANDS * scale), np.multiply(_SLAB, scale)
    data.influence_type, data.influence_distance = "BOX", 1.0
    data.clip_start, data.clip_end = 0.05 * scale, 300 * scale
    # What it sees is taken to be far off, and not on the slab's own faces.
    data.use_custom_parallax, data.parallax_type, data.parallax_distance = True, "BOX", 1000.0
    return probe


def _water_probe(corners: Array, scale: float) -> Object:
    (probe := _probe(ON_WATER, "PLANE")).data.influence_distance = _INFLUENCE * scale
    probe.location = corners.mean(axis=0) + (0, 0, _LIFT * scale)
    probe.scale = (*(corners[1] - corners[0])[:2] / 2, 1.0)
    return probe


def _is_still(water: Object, guesses: Guesses) -> bool:
    """The ground map has water as its plain mesh, with no waves."""
    materials = (slot.material for slot in water.material_slots if slot.material)
    is_displaced = any(material.displacement_method != "BUMP" for material in materials)
    return not (len(water.modifiers) > len(lenders(water)) or is_displaced or guesses.moves(water))


def _may_lay(contents: Contents, kind: str) -> bool:
    has_own = any(obj.type == "LIGHT_PROBE" and obj.data.type == kind for obj in contents.objects)
    return contents.scene.render.engine != "CYCLES" and not has_own


def on_street(contents: Contents, ground: Ground, path: Shot) -> Iterator[Follower]:
    """Without it, the ground round a figure mirrors the sky in place of the houses that the figure hides."""
    scale = contents.scene.genshin_weather.scale
    if _may_lay(contents, "SPHERE") and (spot := street_spot(ground, path, scale)) is not None:
        yield Follower(ON_STREET, u.WETNESS, (spot.tolist(), scale), partial(_street_probe, spot, scale))


def on_water(contents: Contents, guesses: Guesses, ground: Ground, path: Shot) -> Iterator[Follower]:
    scale = contents.scene.genshin_weather.scale
    if not _may_lay(contents, "PLANE") or (corners := mirrored_extent(ground, path, scale)) is None:
        return
    waters = filter(object_settings.is_water, contents.objects)
    if all(_is_still(water, guesses) for water in waters):
        yield Follower(
            ON_WATER, u.REFLECTIONS, (corners.tolist(), scale), partial(_water_probe, corners, scale)
        )
