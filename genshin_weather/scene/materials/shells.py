"""Gives linked materials the weather, which cannot be put into them.

Each object that has one gets a local shell: the same geometry, drawn just in front of it in a see-through
material that holds the weather alone. A shell reads its object in geometry nodes, so the link stays live.
"""

from collections import defaultdict
from typing import Any

import bpy
from bpy.types import Collection, Material, Object, Scene

from ...blender import ownership
from ...blender.animation import animated_paths, drive
from ...blender.compat import set_modifier_input, uses_nodes
from ...nodes.builder.sockets import Value
from ...nodes.builder.trees import Tree
from ...nodes.surface.coat import OBJECT_SETTINGS
from ..sync.contents import Contents, instanced_collection, members
from . import bare_objects, group_copies, treatment
from .group_copies import GroupCopies
from .treatment import Result, Wish

ROLE = "Weather Shell"
# On a shell or a collection of them: the name of what it follows.
_FOLLOWS = "genshin_weather_follows"
# In metres. Cycles cannot move a shell toward the eye, so it gets one on each side of the surface.
_GAP = 0.002


def material_for(linked: Material, wish: Wish, copies: GroupCopies) -> tuple[Material, Result]:
    """It is made from a copy of the linked one, which says where that is clear."""
    contents = copies.checksums[linked.node_tree] if uses_nodes(linked) else linked.diffuse_color[:]
    recipe = repr((linked.name_full, contents, linked.use_backface_culling, linked.displacement_method))
    shell = next(
        (material for material in bpy.data.materials if group_copies.recipe_of(material) == recipe), None
    )
    if shell is None:
        shell = linked.copy().make_local(clear_liboverride=True)
        group_copies.mark(shell, recipe)
        shell.name, shell.surface_render_method = f".Weather Shell of {linked.name}", "BLENDED"
        shell.displacement_method = "DISPLACEMENT"
    is_displaced = linked.displacement_method != "BUMP"
    result = treatment.treat(shell, wish._replace(is_shell=True, is_displaced=is_displaced), copies)
    return shell, result._replace(reason=f"Linked. {result.reason}") if result.treated else result


def _write_group(tree: Tree, materials: dict[Material | None, Material], gap: float) -> None:
    source = tree.input("Object", "Object", "The object whose shell this is")
    geometry = tree.node("GeometryNodeObjectInfo", source)["Geometry"]
    has_shell: Value = 0.0
    for linked, shell in materials.items():
        if linked is None:
            geometry = bare_objects.with_a_slot(tree, geometry)
        geometry = tree.node("GeometryNodeReplaceMaterial", geometry, linked, shell)[0]
        has_shell = tree.node("GeometryNodeMaterialSelection", shell)[0] + has_shell
    geometry = tree.node("GeometryNodeSeparateGeometry", geometry, has_shell, domain="FACE")[0]
    joined, normal = tree.node("GeometryNodeJoinGeometry"), tree.node("GeometryNodeInputNormal")[0]
    for offset in {gap, -gap}:
        moved = tree.node("GeometryNodeSetPosition", geometry, inputs={"Offset": normal * offset})[0]
        tree.feed(joined.raw.inputs[0], moved if gap else geometry)
    tree.output("Geometry", joined[0], "The faces that have a linked material")


class _Shells:
    """Makes the shells that are missing, and notes all that are wanted."""

    def __init__(self, scene: Scene, materials: dict[Material | None, Material]) -> None:
        self.root, self.materials = scene.genshin_weather.collection, materials
        self.before: dict[str, Any] = {data.get(_FOLLOWS): data for data in _existing(scene)}
        self.wanted: dict[str, Any] = {}
        gap = _GAP * scene.genshin_weather.scale * (scene.render.engine == "CYCLES")
        recipe = repr((sorted((getattr(a, "name_full", ""), b.name) for a, b in materials.items()), gap))
        self.group = next(
            (group for group in bpy.data.node_groups if group_copies.recipe_of(group) == recipe), None
        )
        if self.group is None:
            self.group = bpy.data.node_groups.new(f".{ROLE}", "GeometryNodeTree")
            group_copies.mark(self.group, recipe)
            _write_group(Tree(self.group), materials, gap)

    def _needs_shell(self, obj: Object) -> bool:
        has_nodes = any(modifier.type == "NODES" for modifier in obj.modifiers)
        is_out_of_reach = not ownership.is_editable(obj) and (has_nodes or bare_objects.is_bare(obj))
        return is_out_of_reach or any(
            slot.material in self.materials for slot in obj.material_slots if slot.material
        )

    def _new_shell(self, obj: Object, instanced: Collection | None) -> Object:
        shell = bpy.data.objects.new(f"{obj.name} Shell", None if instanced else bpy.data.meshes.new(ROLE))
        if shell.data:
            ownership.tag(shell.data, ROLE)
            shell.modifiers.new(ROLE, "NODES")
        shell.visible_shadow = shell.visible_diffuse = shell.visible_glossy = shell.visible_transmission = (
            False
        )
        shell.hide_probe_volume = shell.hide_probe_sphere = shell.hide_select = True
        shell.empty_display_size = 0.01
        return ownership.tag(shell, ROLE)

    def of_object(self, obj: Object) -> Object | None:
        instanced = (collection := instanced_collection(obj)) and self.of_objects(
            f"Instance of {collection.name_full}", list(members(collection)), collection
        )
        if not (instanced or self._needs_shell(obj)) or not obj.visible_camera:
            return None
        name = f"{'Instancer' if instanced else 'Object'} {obj.name_full}"
        shell = self.wanted[name] = (
            self.wanted.get(name) or self.before.get(name) or self._new_shell(obj, instanced)
        )
        settings = {"parent": obj, "hide_viewport": obj.hide_viewport, "is_holdout": obj.is_holdout}
        settings |= {"instance_type": "COLLECTION", "instance_collection": instanced} if instanced else {}
        for setting, value in settings.items():
            if getattr(shell, setting) != value:
                setattr(shell, setting, value)
        if "hide_render" in animated_paths(obj) - animated_paths(shell):
            drive(shell, "hide_render", -1, obj, "hide_render")
        if not instanced:
            if shell.modifiers[0].node_group != self.group:
                shell.modifiers[0].node_group = self.group
            set_modifier_input(shell.modifiers[0], "Object", obj)
            shell[OBJECT_SETTINGS] = list(obj.get(OBJECT_SETTINGS, (0.0,) * 4))
        shell[_FOLLOWS] = name
        return shell

    def of_objects(self, name: str, objects: list[Object], source: Collection) -> Collection | None:
        if name not in self.wanted:
            if not (shells := set(filter(None, map(self.of_object, objects)))):
                return None
            made = self.before.get(name) or ownership.tag(
                bpy.data.collections.new(f"{source.name} Shells"), ROLE
            )
            made[_FOLLOWS], self.wanted[name] = name, made
            if made.instance_offset != source.instance_offset:
                made.instance_offset = source.instance_offset
            for shell in set(made.objects) - shells:
                made.objects.unlink(shell)
            for shell in shells - set(made.objects):
                made.objects.link(shell)
        return self.wanted[name]


def _existing(scene: Scene) -> list[Object | Collection]:
    root = scene.genshin_weather.collection
    found = [child for child in root.children if ownership.role_of(child) == ROLE] if root else []
    seen = set(found)
    for data in found:
        inside = data.objects if isinstance(data, Collection) else [data.instance_collection]
        found += (new := [data for data in inside if ownership.role_of(data) == ROLE and data not in seen])
        seen.update(new)
    return found


def _delete(shells: list[Object | Collection]) -> None:
    bpy.data.batch_remove({*shells, *(getattr(shell, "data", None) for shell in shells)} - {None})


def refresh(scene: Scene, contents: Contents, materials: dict[Material | None, Material]) -> None:
    """`materials` has the shell's material for each linked one, and under None for faces that have none."""
    if not materials:
        remove(scene)
        return
    shells, by_layers = _Shells(scene, materials), defaultdict(list)
    for obj, names in contents.placed.items():
        by_layers[frozenset(names)].append(obj)
    for layers, objects in by_layers.items():
        name = f"In {sorted(layers)}"
        if made := shells.of_objects(name, objects, scene.collection):
            if made not in shells.root.children.values():
                shells.root.children.link(made)
            # A shell shows in just the view layers that its object does.
            for layer in scene.view_layers:
                _show_in(layer.layer_collection, made, layer.name in layers)
    _delete([data for name, data in shells.before.items() if name not in shells.wanted])


def _show_in(layer_collection: bpy.types.LayerCollection, collection: Collection, is_shown: bool) -> None:
    for child in layer_collection.children:
        if child.collection == collection and child.exclude == is_shown:
            child.exclude = not is_shown
        _show_in(child, collection, is_shown)


def remove(scene: Scene) -> None:
    if shells := _existing(scene):
        _delete(shells)
