"""The objects that draw the layers: one for each shape, with a mesh and materials made for it."""

import math
import zlib
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Material, Mesh, Object, Scene
from mathutils import Matrix

from ...blender import compat, ownership
from ...blender.animation import floats
from ...blender.checksums import Checksums
from ...core import uniforms as u
from ...core.errors import WeatherError
from ...core.model.layers import LAYER_KINDS, LAYER_SETTINGS, KeyedLayer, LayerKind
from ...nodes.builder.groups import let_place, write_material
from ...nodes.builder.meshes import fill_mesh
from ...nodes.builder.trees import ShaderTree
from ...nodes.particles import layer_looks
from ...nodes.particles.layer_motion import Confines, layer_geometry
from ..areas import areas
from ..materials import bare_objects, group_copies
from ..materials.wiring import key_of
from ..shelter.shelters import world_matrix
from . import bounds, layers
from .followers import Follower, with_nodes

# A layer of the user's shapes has no more vertices than this, and an outline no more corners.
_MOST_VERTICES, _MOST_CORNERS = 400_000, 24
# How much further than a tree's crown its leaves fall.
_SPREAD = 1.35


class Drawn(NamedTuple):
    kind: LayerKind
    slot: u.LayerSlot
    confines: Confines | None
    scale: float


def _confines(obj: Object) -> Confines:
    if areas.is_area(obj):
        from ...core.forecast import outlines

        points, height = (
            outlines.simple_outline([ring[:, :2] for ring in areas.outline_of(obj)], _MOST_CORNERS),
            0.0,
        )
        middle = np.append((points.min(axis=0) + points.max(axis=0)) / 2, 0.0)
        outline = points - middle[:2]
    else:
        corners, turns = bounds.corners(bounds.families([obj])[obj]), np.arange(12) * math.tau / 12
        middle, sides = (corners.min(axis=0) + corners.max(axis=0)) / 2, np.ptp(corners, axis=0).clip(1e-3)
        outline, height = (
            np.column_stack([np.cos(turns), np.sin(turns)]) * sides[:2].max() / 2 * _SPREAD,
            sides[2],
        )
    local = np.array(world_matrix(obj).inverted_safe()) @ np.append(middle, 1.0)
    return Confines(tuple(local[:3].round(3).tolist()), outline.round(2), round(float(height), 2))


def _marked(material: Material) -> Material:
    group_copies.mark(material, layer_geometry.name)
    material.name = ".Weather Layer"
    let_place(material)
    return material


def _fill_own(drawn: Drawn, mesh: Mesh) -> None:
    points, faces = layer_looks.shape_of(drawn.kind)
    fill_mesh(mesh, {"position": points}, faces)
    material = _marked(bpy.data.materials.new(""))
    material.surface_render_method = "DITHERED" if layer_looks.is_solid(drawn.kind) else "BLENDED"
    mesh.materials.append(write_material(material, partial(layer_looks.write_look, *drawn)))


def _moving_copy(material: Material | None, drawn: Drawn) -> Material:
    copy = _marked((material or bare_objects.plain_material()).copy())
    ownership.untag(copy)
    tree = ShaderTree(compat.node_tree_of(copy))
    outputs = [node for node in tree.raw.nodes if node.type == "OUTPUT_MATERIAL"]
    moved = layer_looks.displacement(*drawn, tree)
    for output in outputs:
        tree.feed(output.inputs["Displacement"], moved)
    return copy


def _make(drawn: Drawn, shape: Object | None, inputs: dict[str, int]) -> Object:
    obj = with_nodes(layer_geometry, **inputs)
    if shape is None:
        _fill_own(drawn, obj.data)
        return obj
    empty, obj.data = obj.data, ownership.tag(shape.data.copy(), layer_geometry.name)
    bpy.data.meshes.remove(empty)
    obj.data.use_fake_user, box = False, np.array([vertex.co for vertex in shape.data.vertices])
    obj.data.name = layer_geometry.name
    obj.data.asset_clear()
    obj.shape_key_clear()
    obj.data.transform(
        Matrix.Diagonal((*shape.scale, 1.0)) @ Matrix.Translation(-(box.min(axis=0) + box.max(axis=0)) / 2)
    )
    materials = [slot.material for slot in shape.material_slots] or [None]
    if not obj.data.materials:
        obj.data.materials.append(None)
    for index, material in enumerate(materials):
        obj.data.materials[index] = _moving_copy(material, drawn)
    return obj


def _looks(shape: Object, checksums: Checksums) -> object:
    """Differs whenever the shape does."""
    mesh, materials = shape.data, [slot.material for slot in shape.material_slots if slot.material]
    uvs = floats(mesh.uv_layers.active.uv, "vector", 2) if mesh.uv_layers else b""
    painted = [
        (each.name_full, each.diffuse_color[:], each.node_tree and checksums[each.node_tree])
        for each in materials
    ]
    return (
        shape.name_full,
        shape.scale[:],
        len(mesh.polygons),
        zlib.crc32(floats(mesh.vertices, "co", 3) + uvs),
        painted,
    )


def problem_of(obj: Object) -> str:
    """Why a layer does not have the shape that it asks for."""
    settings = obj.genshin_weather_layer
    try:
        if source := settings.source or settings.collection:
            layers.shapes_in(source)
    except WeatherError as error:
        return f"{error}. Its usual shape is drawn"
    return ""


def wanted(scene: Scene, shown: Sequence[KeyedLayer], objects: Sequence[Object]) -> Iterator[Follower]:
    checksums, by_name = Checksums(ignored=key_of), {obj.name_full: obj for obj in objects}
    for index, (slot, layer) in enumerate(zip(u.LAYER_SLOTS, shown, strict=False)):
        kind, parent = LAYER_KINDS[layer.kind], None
        shapes: Sequence[Object | None] = [None]
        if obj := by_name.get(layer.name):
            settings = obj.genshin_weather_layer
            parent, source = settings.within, settings.source or settings.collection
            shapes = layers.shapes_in(source) if source and not problem_of(obj) else shapes
        drawn = Drawn(kind, slot, parent and _confines(parent), scene.genshin_weather.scale)
        highest = LAYER_SETTINGS["amount"].high
        # In steps, so that a small change of the amount makes nothing anew.
        share = max(math.ceil(4 * float(np.max(layer.amount))), 1) / (4 * highest)
        for number, shape in enumerate(shapes):
            limit = _MOST_VERTICES // len(shape.data.vertices) if shape else math.inf
            most = math.ceil(min(kind.count * highest, limit) / len(shapes))
            seed = zlib.crc32(f"{layer.name or layer.kind} {number}".encode()) >> 12
            inputs = {"Count": math.ceil(most * share), "Most": most, "Seed": seed}
            recipe = index, layer.kind, drawn[2:], inputs, shape and _looks(shape, checksums)
            yield Follower(
                layer_geometry.name, slot.share, recipe, partial(_make, drawn, shape, inputs), parent
            )
