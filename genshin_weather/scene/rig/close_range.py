"""Chooses the objects for what shows from close by: drips, spray, snow's edges, and drops near the lens."""

from collections.abc import Container, Iterator
from functools import partial

import numpy as np
from bpy.types import Mesh, Object

from ...core import uniforms as u
from ...core.arrays import Array
from ...core.forecast.shot import Shot
from ...core.heightmap import eaves
from ...core.heightmap.ground import VOID, subjects
from ...core.heightmap.raster import raise_heights
from ...core.heightmap.snow_banks import snow_banks
from ...core.heightmap.snow_edges import snow_edges
from ...core.heightmap.snow_pillows import PILLOW_REACH, snow_pillows
from ...core.heightmap.solids import EDGES, PILLOWS, triangles_near
from ...nodes.builder.meshes import fill_mesh
from ...nodes.particles.drips import POURS, SITE, TO_GROUND, drips
from ...nodes.particles.focus_drops import focus_drops, soft_drops
from ...nodes.particles.ground_drift import ground_drift
from ...nodes.particles.lens_drops import lens_drops
from ...nodes.particles.sparks import sparks
from ...nodes.particles.spray import spray
from ...nodes.surface.coat import DRYNESS, EXCLUDED
from ...nodes.surface.snow_edges import LIFT, NORMAL, snow_edge_material
from ..data import object_settings
from ..shelter import moving_shelters, shelters
from ..shelter.guesses import CHARACTER, Guesses
from ..sync.contents import Contents
from ..sync.state import GroundMap
from . import lamp_glows, objects, probes
from .followers import Follower, with_nodes

# Spray is placed anew whenever its object moves, so only this many of the nearest meshes get it.
_MOST_SPRAYED = 16
# Splashes to a square metre, and their radius in metres: on a character, and on a moving shelter.
_ON_CHARACTER, _ON_SHELTER = (2300.0, 0.028), (620.0, 0.055)
_MOST_SPLASHES = 2500
# How far from the camera snow has edges, in metres, and how many triangles are searched for them.
_SNOW_REACH, _SNOW_TRIANGLES = 60.0, 400_000
_SHELTER_SAMPLES, _RIM_POURS = 96, 0.3
_ROUND_THE_EYE = (
    (u.FOCUS_SHARE, focus_drops),
    (u.FOCUS_SHARE, soft_drops),
    (u.LENS_DROPS, lens_drops),
    (u.GROUND_DRIFT, ground_drift),
    (u.VORTEX, sparks),
)


def _fill_drips(sites: Array, mesh: Mesh) -> None:
    fill_mesh(mesh, {SITE: sites[:, :3], TO_GROUND: sites[:, 3:6], POURS: sites[:, 6:] * (1, 0, 0)})


def _fill_shelter_drips(contents: Contents, marker: Object, scale: float, mesh: Mesh) -> None:
    """From the rim that the shelter has in its marker's space, which is level as it was when marked."""
    to_marker = np.array(marker.matrix_world.inverted_safe())
    size = np.array(marker.matrix_basis.to_scale())
    corners = shelters.corners_of([marker["bearer"]], contents, to_marker) * size
    xs, ys = (np.linspace(-1.15, 1.15, _SHELTER_SAMPLES) * half for half in size[:2])
    heights = np.full((_SHELTER_SAMPLES,) * 2, VOID, np.float32)
    raise_heights(heights, xs, ys, corners.reshape(-1, 3), np.arange(3 * len(corners)).reshape(-1, 3))
    # A handle or a pole sticks out far below the rim.
    heights[heights < -0.5 * size[:2].max()] = VOID
    # Water gathers at a few places on a rim, and falls from each in a string.
    sites = eaves.drip_sites(heights, xs, ys, scale, spacing=0.14).repeat(2, axis=0)
    _fill_drips(
        np.column_stack([sites[:, :3] / size, 0 * sites[:, 3:6], np.full(len(sites), _RIM_POURS)]), mesh
    )


def _spray(obj: Object, density: float, radius: float, scale: float) -> Follower:
    width, depth, _ = sorted(obj.bound_box[6][axis] - obj.bound_box[0][axis] for axis in range(3))[::-1]
    area = max(width * depth * np.prod(sorted(np.abs(obj.matrix_world.to_scale()[:]))[1:]), 1e-9)
    # A large object gets them more thinly.
    density = min(density / scale**2, _MOST_SPLASHES / 4.0 ** np.floor(np.log(area) / np.log(4)))
    make = partial(with_nodes, spray, Object=obj, Density=float(density), Size=radius * scale)
    return Follower(spray.name, u.SPRAY, (obj.name_full, radius * scale), make)


def _snow_edges() -> Object:
    (obj := objects.empty(snow_edge_material.name)).data.materials.append(snow_edge_material.get())
    obj.hide_probe_plane = False
    return obj


def _fill_snow_edges(ground_map: GroundMap, places: Array, scale: float, mesh: Mesh) -> None:
    def near(way: int, reach: float) -> Array:
        solids = [solid for solid in ground_map.solids if solid.piles == way]
        return triangles_near(solids, places, reach * scale, _SNOW_TRIANGLES)

    corners = near(EDGES, _SNOW_REACH)
    edges, banks = (heap(corners, ground_map.ground, places, scale) for heap in (snow_edges, snow_banks))
    snow = edges.joined(banks).joined(snow_pillows(near(PILLOWS, PILLOW_REACH), places, scale))
    fill_mesh(mesh, {"position": snow.points, LIFT: snow.lifts, NORMAL: snow.normals}, snow.quads)


def _takes_water(obj: Object) -> bool:
    return (
        obj.type == "MESH"
        and not object_settings.read(obj, EXCLUDED)
        and object_settings.read(obj, DRYNESS) < 1
    )


def wanted(
    contents: Contents, guesses: Guesses, ground_map: GroundMap, path: Shot, shown: Container[u.Uniform]
) -> Iterator[Follower]:
    """`shown` has the uniforms that are not zero throughout."""
    scene, ground = contents.scene, ground_map.ground
    scale, markers = scene.genshin_weather.scale, moving_shelters.markers(scene)
    # Rounded, so that a small move of the camera makes nothing anew.
    between = (path.eyes + subjects(path, ground.bounds, scale)) / 2
    places = np.unique(np.round(between[:: len(between) // 12 + 1] / (2 * scale)), axis=0) * 2 * scale
    seen = ground_map.stamp, places.tolist()
    characters = [obj for obj in contents.placed if guesses[obj].kind == CHARACTER]
    if u.LAMP_GLOW in shown:
        yield from lamp_glows.wanted(contents)
    if u.REFLECTIONS in shown:
        yield from probes.on_water(contents, guesses, ground, path)
        if u.WETNESS in shown and characters:
            yield from probes.on_street(contents, ground, path)
    for uniform, group in _ROUND_THE_EYE:
        if uniform in shown:
            yield Follower(group.name, uniform, (), partial(with_nodes, group))
    if u.DRIPS in shown:
        dripping = partial(with_nodes, drips)
        if len(sites := ground_map.drips(places, scale)):
            yield Follower(drips.name, u.DRIPS, seen, dripping, fill=partial(_fill_drips, sites))
        for marker in markers:
            recipe = marker.name_full, marker.matrix_basis[:]
            yield Follower(
                drips.name,
                u.DRIPS,
                recipe,
                dripping,
                marker,
                partial(_fill_shelter_drips, contents, marker, scale),
            )
    if u.SPRAY in shown:
        bearers = [marker["bearer"] for marker in markers]
        yield from (_spray(obj, *_ON_SHELTER, scale) for obj in filter(_takes_water, bearers))
        people = [obj for obj in characters if obj not in bearers]
        people = sorted(filter(_takes_water, people), key=lambda obj: obj.name_full)
        origins = np.array([shelters.world_matrix(obj).translation for obj in people]).reshape(-1, 3)
        for index in eaves.nearest_first(origins, places)[:_MOST_SPRAYED]:
            yield _spray(people[index], *_ON_CHARACTER, scale)
    if u.SNOW_DEPTH in shown:
        fill = partial(_fill_snow_edges, ground_map, places, scale)
        yield Follower(snow_edge_material.name, u.SNOW_DEPTH, seen, _snow_edges, fill=fill)
