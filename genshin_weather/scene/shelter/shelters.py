"""Finds the geometry that belongs in the ground map: what renders, and stands still."""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from ...blender import ownership
from ...blender.animation import animated_paths
from ...core.arrays import Array
from ...core.heightmap.solids import Solid
from ...core.restoring import restoring
from ..data import object_settings
from ..rig.camera import dependencies

NO_SHELTER = "genshin_weather_no_shelter"

_MOVING_PATHS = ("location", "rotation", "scale", "delta_", "modifiers", "constraints", "pose", "eval_time")
_MOVING_MODIFIERS = {
    *("ARMATURE", "BUILD", "CLOTH", "EXPLODE", "MESH_CACHE", "MESH_SEQUENCE_CACHE"),
    *("OCEAN", "SOFT_BODY", "WAVE"),
}
_SIMPLIFIED = "simplify_subdivision", "simplify_child_particles"
_CLOCK_NODES = {"GeometryNodeInputSceneTime", "GeometryNodeSimulationOutput"}


def rendered_objects(layer_collection: Any) -> Iterator[Any]:
    """The objects of a view layer that are switched on for rendering."""
    if not layer_collection.exclude and not layer_collection.collection.hide_render:
        yield from (each for each in layer_collection.collection.objects if not each.hide_render)
        for child in layer_collection.children:
            yield from rendered_objects(child)


def _reads_clock(tree: Any) -> bool:
    return tree is not None and any(
        node.bl_idname in _CLOCK_NODES or (node.type == "GROUP" and _reads_clock(node.node_tree))
        for node in tree.nodes
    )


def _moves_itself(data: Any) -> bool:
    if any(path.startswith(_MOVING_PATHS) for path in animated_paths(data)):
        return True
    return data.id_type == "OBJECT" and data.rigid_body is not None and data.rigid_body.type == "ACTIVE"


def moves(obj: Any) -> bool:
    """A moving object would leave a dry ghost where it stood when the map was made."""
    may_move = obj.parent or obj.constraints or obj.animation_data or obj.rigid_body
    if may_move and any(map(_moves_itself, dependencies([obj]))):
        return True
    if "hide_render" in animated_paths(obj) or animated_paths(getattr(obj.data, "shape_keys", None)):
        return True
    return any(
        each.type in _MOVING_MODIFIERS or (each.type == "NODES" and _reads_clock(each.node_group))
        for each in obj.modifiers
        if each.show_viewport
    )


def _is_volume(material: Any) -> bool:
    outputs = [node for node in material.node_tree.nodes if node.type == "OUTPUT_MATERIAL"]
    return bool(outputs) and not any(node.inputs[0].is_linked for node in outputs)


class Survey:
    """Decides, once for each object, whether it shelters."""

    def __init__(self, scene: Any) -> None:
        chosen = [each.collection for each in scene.genshin_weather.shelter_collections if each.collection]
        self.chosen = {obj for each in chosen for obj in each.all_objects} if chosen else None
        self._verdicts: dict[Any, bool] = {}
        self._volumes: dict[Any, bool] = {None: False}

    def shelters(self, obj: Any) -> bool:
        if obj not in self._verdicts:
            left_out = (
                ownership.role_of(obj) or obj.get(NO_SHELTER) or obj.hide_render or not obj.visible_camera
            )
            self._verdicts[obj] = not (left_out or moves(obj) or self._only_volume(obj))
        return self._verdicts[obj]

    def _only_volume(self, obj: Any) -> bool:
        materials = [slot.material for slot in obj.material_slots]
        for material in materials:
            if material not in self._volumes:
                self._volumes[material] = bool(material.node_tree) and _is_volume(material)
        return bool(materials) and all(self._volumes[material] for material in materials)

    @property
    def left_out(self) -> set[int]:
        return {obj.session_uid for obj, shelters in self._verdicts.items() if not shelters}


def is_simplified(scene: Any, view_layer: Any, survey: Survey) -> bool:
    """Whether Simplify leaves a viewport with less of what shelters than it leaves a render."""
    render = scene.render
    if not render.use_simplify:
        return False
    has_fewer = render.simplify_child_particles < render.simplify_child_particles_render

    def is_cut(modifier: Any) -> bool:
        if modifier.type in {"SUBSURF", "MULTIRES"}:
            return render.simplify_subdivision < min(modifier.levels, render.simplify_subdivision_render)
        is_particles = modifier.type == "PARTICLE_SYSTEM"
        return has_fewer and is_particles and modifier.particle_system.settings.child_type != "NONE"

    evaluated = (each.original for each in view_layer.depsgraph.ids if each.id_type == "OBJECT")
    return any(any(map(is_cut, obj.modifiers)) and survey.shelters(obj) for obj in evaluated)


@contextmanager
def as_rendered(scene: Any, view_layer: Any) -> Iterator[None]:
    """Evaluates the view layer with the limits that Simplify sets for a render."""
    with restoring(scene.render, *_SIMPLIFIED):
        for name in _SIMPLIFIED:
            setattr(scene.render, name, getattr(scene.render, f"{name}_render"))
        view_layer.update()
        yield


def _solid(mesh: Any, is_water: bool, matrices: list[Any]) -> Solid:
    vertices = np.empty((len(mesh.vertices), 3), np.float32)
    mesh.attributes["position"].data.foreach_get("vector", vertices.reshape(-1))

    corners = np.empty(len(mesh.loops), np.int32)
    mesh.attributes[".corner_vert"].data.foreach_get("value", corners)

    def triangles() -> Array:
        indices = np.empty((len(mesh.loop_triangles), 3), np.int32)
        mesh.loop_triangles.foreach_get("loops", indices.reshape(-1))
        return corners[indices]

    placements = np.array(matrices, np.float32)
    shape = zlib.crc32(corners.data, zlib.crc32(vertices.data, len(mesh.polygons)))
    return Solid(vertices, triangles, placements, zlib.crc32(placements.tobytes(), shape), is_water, shape)


def _still_water(obj: Any) -> Solid:
    """Water that waves is mapped as it lies at rest."""
    ocean = next(
        (each for each in obj.modifiers if each.type == "OCEAN" and each.geometry_mode == "GENERATE"), None
    )
    if ocean is None:
        return _solid(obj.data, True, [world_matrix(obj)])
    tiles = np.array([(0, 0), (ocean.repeat_x, 0), (ocean.repeat_x, ocean.repeat_y), (0, ocean.repeat_y)])
    corners = np.pad((tiles - 0.5) * ocean.size * ocean.spatial_size, ((0, 0), (0, 1))).astype(np.float32)
    placement = np.array([world_matrix(obj)], np.float32)
    checksum = zlib.crc32(corners.tobytes() + placement.tobytes())
    return Solid(corners, lambda: np.array([[0, 1, 2], [0, 2, 3]]), placement, checksum, True)


def _mesh_of(obj: Any) -> Any:
    """An object in Edit Mode has no mesh until it is asked for one."""
    return obj.to_mesh() if obj.original.mode == "EDIT" else obj.data


def gather(view_layer: Any, survey: Survey) -> list[Solid]:
    """Each distinct mesh with its placements. They are valid until the scene is next evaluated."""
    graph, rendered = view_layer.depsgraph, set(rendered_objects(view_layer.layer_collection))
    wanted = {
        obj for obj in rendered if survey.shelters(obj) and (survey.chosen is None or obj in survey.chosen)
    }
    water = {obj for obj in rendered if object_settings.is_water(obj)}
    unseen = set(wanted)
    placed = defaultdict(list)
    for instance in graph.object_instances:
        obj = instance.object
        source = instance.parent.original if instance.is_instance else obj.original
        if source in wanted and (instance.is_instance or source.mode != "EDIT"):
            unseen.discard(source)
            if obj.type == "MESH" and survey.shelters(obj.original):
                placed[obj.data, source in water].append(instance.matrix_world.copy())
    # What is hidden only in the viewport still renders, so it shelters.
    for obj in sorted((each for each in unseen if each.type == "MESH"), key=lambda each: each.name_full):
        placed[_mesh_of(obj.evaluated_get(graph)), obj in water].append(world_matrix(obj))
    waving = [_still_water(obj) for obj in water - wanted if obj.type == "MESH" and obj.data.polygons]
    return [_solid(*key, matrices) for key, matrices in placed.items() if key[0].polygons] + waving


def world_matrix(obj: Any) -> Any:
    """`matrix_world` is stale on an object that is not evaluated."""
    if obj.parent is None:
        return obj.matrix_basis.copy()
    return world_matrix(obj.parent) @ obj.matrix_parent_inverse @ obj.matrix_basis
