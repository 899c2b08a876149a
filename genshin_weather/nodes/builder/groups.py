"""Node groups and materials that are built the first time a file needs them, and found by their tag after."""

from collections.abc import Callable, Container, Sequence
from functools import partial, wraps
from itertools import combinations
from typing import Any

import bpy

from ...blender import node_updates, ownership
from ...blender.compat import node_tree_of, set_emission_sampling
from ...blender.node_trees import groups_in
from ...core.flag import Flag
from . import ready_made, switches, user_edits
from .layout import arrange
from .trees import InnerTree, Node, ShaderTree, Tree

# By type of data and name, everything that this release builds.
_RECIPES: dict[tuple[str, str | None], "Recipe"] = {}
_VARIANTS: dict[str, "Variants"] = {}
# On a group: by the name of its node that uses one of several variants, the name that they share.
_VARIED = "genshin_weather_variants"
_renewing = Flag()


class Recipe:
    id_type = "NODETREE"

    def __init__(self, name: str, write: Callable[[Any], None], writer: type[Tree]) -> None:
        self.name, self.write, self.writer = name, write, writer
        _RECIPES[self.id_type, name] = self

    def find(self) -> Any:
        raise NotImplementedError

    def new(self) -> Any:
        raise NotImplementedError

    def fill(self, raw: Any) -> None:
        raise NotImplementedError

    def get(self) -> Any:
        if not ownership.is_current(raw := self.find()):
            node_updates.require_updates()
        if raw and not (ownership.is_current(raw) or _renewing):
            renew()
            raw = self.find()
        if raw is None:
            fetch(self)
            raw = self.find()
        return raw if ownership.is_current(raw) else self.build(raw or self.new())

    def build(self, raw: Any) -> Any:
        self.fill(ownership.tag(raw, self.name))
        user_edits.store_checksum(raw)
        return raw


class Group(Recipe):
    @property
    def kind(self) -> str:
        return "ShaderNodeTree" if issubclass(self.writer, ShaderTree) else "GeometryNodeTree"

    @property
    def is_inner(self) -> bool:
        return self.writer is InnerTree

    @property
    def description(self) -> str:
        return " ".join((self.write.__doc__ or "").split("\n\n")[0].split())

    def find(self) -> Any:
        return ownership.find(bpy.data.node_groups, self.name)

    def new(self) -> Any:
        return bpy.data.node_groups.new(self.name, self.kind)  # type: ignore[arg-type]

    def fill(self, raw: Any) -> None:
        """Sockets that the group has already are kept, and with them the links to it."""
        raw.description = self.description
        raw.animation_data_clear()
        raw.nodes.clear()
        switches.forget(raw)
        self.write(tree := self.writer(raw))
        tree.remove_unused()
        for item in list(raw.interface.items_tree):
            if getattr(item, "identifier", None) not in tree.declared:
                raw.interface.remove(item)
        arrange(raw)


def _let_go(trees: set[Any]) -> None:
    """Deletes those that nothing uses any more. One that the user has edited is kept in the file."""
    trees = {tree for tree in trees if ownership.role_of(tree) and not tree.library}
    while unused := {tree for tree in trees if not tree.users}:
        for tree in unused:
            tree.use_fake_user = user_edits.is_edited(tree)
        trees -= unused
        bpy.data.batch_remove([tree for tree in unused if not tree.use_fake_user])


class Variants:
    """A group that is written once for each choice of some switches, without the parts that are off.

    EEVEE copies every node of a group for each material, even those that a Mix node leaves idle.
    """

    def __init__(self, name: str, write: Callable[..., None], parts: Sequence[str]) -> None:
        self.name, self.parts, self.groups = name, parts, {}
        for chosen in (each for count in range(len(parts) + 1) for each in combinations(parts, count)):
            title = name if len(chosen) == len(parts) else f"{name}, {' '.join(chosen).title() or 'Plain'}"
            writer = wraps(write)(partial(write, parts=frozenset(chosen)))
            self.groups[frozenset(chosen)] = Group(title, writer, ShaderTree)
        _VARIANTS[name] = self

    def call(self, tree: ShaderTree, **inputs: Any) -> Node:
        """Uses the one with the first part, until the switches are turned."""
        node = tree.call(self.groups[frozenset(self.parts[:1])], **inputs)
        tree.raw[_VARIED] = {node.raw.name: self.name}
        return node

    def follow(self, node: Any, on: Container[str]) -> None:
        wanted, old = self.groups[frozenset(part for part in self.parts if part in on)], node.node_tree
        if ownership.role_of(old) not in {None, wanted.name}:
            user_edits.use_group(node.id_data, node, wanted.get())
            _let_go({old, *groups_in([old])})


class RareGroup(Group):
    """A group that keeps only its sockets while its switch is off, since every treated prop carries it."""

    def __init__(self, name: str, write: Callable[[Any], None], switch: str) -> None:
        super().__init__(name, write, InnerTree)
        self.switch = switch

    def follow(self, on: Container[str]) -> None:
        raw = self.find()
        if (
            ownership.is_current(raw)
            and bool(raw.nodes) != (self.switch in on)
            and not user_edits.is_edited(raw)
        ):
            if self.switch in on:
                self.build(raw)
            else:
                inside = groups_in([raw])
                raw.nodes.clear()
                _let_go(inside)
                switches.forget(raw)
                user_edits.store_checksum(raw)


class Material(Recipe):
    """A see-through material that places its own vertices."""

    id_type = "MATERIAL"

    def __init__(
        self,
        name: str,
        write: Callable[[Any], None],
        writer: type[Tree],
        depth_switch: str = "",
        **settings: Any,
    ) -> None:
        super().__init__(name, write, writer)
        self.depth_switch, self.settings = depth_switch, settings

    def find(self) -> Any:
        return ownership.find(bpy.data.materials, self.name)

    def new(self) -> Any:
        return bpy.data.materials.new(self.name)

    def fill(self, raw: Any) -> None:
        # Blended surfaces write no depth, mist or motion vectors.
        raw.surface_render_method = "BLENDED"
        let_place(raw)
        for name, value in self.settings.items():
            setattr(raw, name, value)
        if self.depth_switch:
            raw[switches.WRITES_DEPTH] = self.depth_switch
        write_material(raw, self.write, self.writer)


def let_place(material: Any) -> None:
    """Sets a material up to put its vertices anywhere."""
    material.displacement_method = "DISPLACEMENT"
    # Past 1e12 EEVEE neither culls an object nor marks shadow pages all through its bounds.
    material.max_vertex_displacement = 1e13
    set_emission_sampling(material, "NONE")


def shader_group(name: str) -> Callable[[Callable[[ShaderTree], None]], Group]:
    return lambda write: Group(name, write, ShaderTree)


def inner_group(name: str) -> Callable[[Callable[[ShaderTree], None]], Group]:
    return lambda write: Group(name, write, InnerTree)


def rare_group(name: str, switch: str) -> Callable[[Callable[[ShaderTree], None]], Group]:
    return lambda write: RareGroup(name, write, switch)


def geometry_group(name: str) -> Callable[[Callable[[Tree], None]], Group]:
    return lambda write: Group(name, write, Tree)


def placed_material(
    name: str, depth_switch: str = "", **settings: Any
) -> Callable[[Callable[[ShaderTree], None]], Material]:
    return lambda write: Material(name, write, ShaderTree, depth_switch, **settings)


def write_material(material: Any, write: Callable[[Any], None], writer: type[Tree] = ShaderTree) -> Any:
    """Replaces a material's nodes with those that `write` makes."""
    tree = node_tree_of(material)
    tree.nodes.clear()
    switches.forget(tree)
    write(written := writer(tree))
    written.remove_unused()
    arrange(tree)
    return material


def built() -> list[Any]:
    return ownership.among(bpy.data.node_groups, bpy.data.materials)


def fetch(*recipes: Recipe) -> None:
    """Takes those that are missing ready-made, in one go. That is left until the file's own are current."""
    if (missing := [recipe for recipe in recipes if not recipe.find()]) and all(
        map(ownership.is_current, built())
    ):
        ready_made.take([(recipe.id_type, recipe.name) for recipe in missing])


def follow(on: Container[str]) -> None:
    """Fills the rare groups of these switches, and empties the others."""
    for recipe in _RECIPES.values():
        if isinstance(recipe, RareGroup):
            recipe.follow(on)


def turn(on: Container[str]) -> None:
    """Compiles these switches' parts in all that the file has, and no others."""
    for group in [group for group in bpy.data.node_groups if _VARIED in group and not group.library]:
        for name, shared in group[_VARIED].items():
            if name in group.nodes:
                _VARIANTS[shared].follow(group.nodes[name], on)
    follow(on)
    switches.turn(on, ownership.among(bpy.data.materials))


def renew() -> None:
    """Builds again, in place, whatever another release built. What the user has edited becomes theirs."""
    user_edits.detach_edited([data for data in built() if not ownership.is_current(data)])
    with _renewing.raised():
        for raw in built():
            # Building one tree builds those that it uses, so some are current by their turn.
            if not ownership.is_current(raw) and (
                recipe := _RECIPES.get((raw.id_type, ownership.role_of(raw)))
            ):
                recipe.build(raw)
