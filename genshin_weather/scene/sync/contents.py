"""What a render of a scene sees: its view layers, its background set, and what only viewports hide."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext

from bpy.types import Collection, LayerCollection, Material, Object, Scene, ViewLayer

from ...blender import compat, ownership
from ...blender.animation import animated_paths
from ...blender.node_trees import all_nodes
from ...core.restoring import restoring
from ..rig.clouds import is_cloud
from . import preview

_SIMPLIFIED = "simplify_subdivision", "simplify_child_particles"


def view_layers_of(scene: Scene) -> list[ViewLayer]:
    return [layer for layer in scene.view_layers if layer.use] or [scene.view_layers[0]]


def evaluate(scene: Scene) -> None:
    """This also reports any edits that have not been evaluated yet."""
    for layer in view_layers_of(scene):
        layer.update()


def _is_rendered(obj: Object) -> bool:
    return not (ownership.role_of(obj) or is_cloud(obj)) and (
        not obj.hide_render or "hide_render" in animated_paths(obj)
    )


def _rendered_collections(layer_collection: LayerCollection) -> Iterator[LayerCollection]:
    if not layer_collection.collection.hide_render:
        if not layer_collection.exclude:
            yield layer_collection
        for child in layer_collection.children:
            yield from _rendered_collections(child)


def instanced_collection(obj: Object) -> Collection | None:
    return obj.instance_collection if obj.instance_type == "COLLECTION" else None


def members(collection: Collection) -> Iterator[Object]:
    """The user's objects that render in an instance of a collection."""
    yield from filter(_is_rendered, collection.objects)
    for child in collection.children:
        yield from () if child.hide_render else members(child)


def scenes_rendered_with(scene: Scene) -> list[Scene]:
    """The scene, and those that its strips and its compositor show."""
    found = [scene]
    for shown in found:
        users = [strip for strip in compat.all_strips(shown) if strip.type == "SCENE"]
        users += [node for node in all_nodes(compat.compositor_of(shown)) if node.type == "R_LAYERS"]
        found += {user.scene for user in users} - {None, *found}
    return found


class Contents:
    """It holds Blender's data, so it lasts for one update."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.view_layers = scene, view_layers_of(scene)
        self._layer_collections: list[LayerCollection] = []
        # The objects that stand in the scene, each with the names of the view layers that show it.
        self.placed: dict[Object, set[str]] = {}
        for layer in self.view_layers:
            self._place(layer, {layer.name})
        background = scene
        while background := background.background_set:
            self._place(background.view_layers[0], {layer.name for layer in scene.view_layers})
        # Those, and the objects in instanced collections, each with the instancers that lead to it.
        self.objects: dict[Object, tuple[Object, ...]] = dict.fromkeys(self.placed, ())
        self._instanced: set[Collection] = set()
        waiting = list(self.placed)
        for holder in waiting:
            if (collection := instanced_collection(holder)) and collection not in self._instanced:
                self._instanced.add(collection)
                waiting += (new := [obj for obj in members(collection) if obj not in self.objects])
                self.objects |= dict.fromkeys(new, (*self.objects[holder], holder))

    def _place(self, layer: ViewLayer, names: set[str]) -> None:
        # In Blender 5, the view layer of a scene that a script has just made has no collections yet.
        if layer.layer_collection is None:
            layer.update()
        for found in _rendered_collections(layer.layer_collection):
            self._layer_collections.append(found)
            for obj in filter(_is_rendered, found.collection.objects):
                self.placed.setdefault(obj, set()).update(names)

    def instanced_objects(self) -> set[Object]:
        return {obj for collection in self._instanced for obj in collection.all_objects}

    def clouds(self) -> set[Object]:
        """The user's cloud objects, hidden ones too."""
        holders = [self.scene.collection, *self._instanced]
        background = self.scene
        while background := background.background_set:
            holders.append(background.collection)
        return {obj for holder in holders for obj in holder.all_objects if is_cloud(obj)}

    def evaluated_materials(self) -> set[Material]:
        graphs = (layer.depsgraph for layer in self.view_layers if layer.depsgraph)
        return {data for graph in graphs for used in graph.ids if isinstance(data := used.original, Material)}

    def materials(self) -> set[Material]:
        """The user's, those of instances and of geometry nodes included."""
        found = {
            slot.material for obj in self.objects for slot in obj.material_slots
        } | self.evaluated_materials()
        # Only a render evaluates a hidden object's geometry nodes.
        modifiers = (
            modifier for obj in self.objects for modifier in obj.modifiers if modifier.type == "NODES"
        )
        nodes = all_nodes(*{modifier.node_group for modifier in modifiers})
        found |= {
            socket.default_value for node in nodes for socket in node.inputs if socket.type == "MATERIAL"
        }
        return {
            material
            for material in found
            if material and not (ownership.is_generated(material) or material.is_grease_pencil)
        }

    def viewport_differences(self) -> list[tuple[object, str, object]]:
        """Each setting by which a viewport has other geometry than a render, with its value for a render."""
        render, objects = (
            self.scene.render,
            [obj for obj in self.objects if obj.type not in {"LIGHT", "CAMERA"}],
        )
        instanced = {collection for top in self._instanced for collection in (top, *top.children_recursive)}
        holders = [
            found.collection for found in self._layer_collections if not found.collection.is_embedded_data
        ]
        hidden = (
            data
            for data in (*objects, *instanced, *holders, *self._layer_collections)
            if data.hide_viewport  # type: ignore[attr-defined]
        )
        found: list[tuple[object, str, object]] = [(data, "hide_viewport", False) for data in hidden]
        modifiers = [modifier for obj in objects for modifier in obj.modifiers]
        found += [
            (modifier, "show_viewport", modifier.show_render)
            for modifier in modifiers
            if modifier.show_viewport != modifier.show_render
        ]
        if render.use_simplify and any(
            modifier.type in {"SUBSURF", "MULTIRES", "PARTICLE_SYSTEM"} for modifier in modifiers
        ):
            limits = ((name, getattr(render, f"{name}_render")) for name in _SIMPLIFIED)
            found += [(render, name, limit) for name, limit in limits if getattr(render, name) != limit]
        return found

    def hidden_by_eye(self) -> list[tuple[Object, ViewLayer]]:
        """The instancers among them. A mesh is evaluated all the same."""
        return [
            (obj, layer)
            for layer in self.view_layers
            for obj, names in self.placed.items()
            if (obj.is_instancer or obj.modifiers) and layer.name in names and obj.hide_get(view_layer=layer)
        ]

    def differs_in_viewport(self) -> bool:
        return bool(self.viewport_differences() or self.hidden_by_eye())

    def as_drawn(self) -> AbstractContextManager[None]:
        """A render's geometry, unless a viewport is being drawn."""
        return self.as_rendered() if not preview.is_on() and self.differs_in_viewport() else nullcontext()

    @contextmanager
    def as_rendered(self) -> Iterator[None]:
        """Evaluates the view layers with the geometry that a render has."""
        with ExitStack() as stack:
            stack.callback(evaluate, self.scene)
            for owner, name, value in self.viewport_differences():
                stack.enter_context(restoring(owner, name))
                setattr(owner, name, value)
            for obj, layer in self.hidden_by_eye():
                stack.callback(obj.hide_set, True, view_layer=layer)
                obj.hide_set(False, view_layer=layer)
            evaluate(self.scene)
            yield
