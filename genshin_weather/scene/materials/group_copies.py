"""Copies of the user's node groups, which give out what the weather must know."""

from collections.abc import Callable

import bpy
from bpy.types import NodeSocket, NodeTree

from ...blender import node_updates
from ...blender.checksums import Checksums
from ...blender.node_trees import reaching_output
from ...blender.ownership import COPY_OF, untag
from ...nodes.builder.sockets import find_socket
from .wiring import Wiring


def is_copy(data: bpy.types.ID) -> bool:
    return COPY_OF in data


def mark(copy: bpy.types.ID, recipe: str) -> None:
    copy[COPY_OF], copy.use_fake_user = recipe, False
    copy.asset_clear()


def recipe_of(data: bpy.types.ID) -> str | None:
    return data.get(COPY_OF)


def add_socket(copy: NodeTree, name: str, side: str, kind: str = "Vector") -> None:
    copy.interface.new_socket(name, in_out=side, socket_type=f"NodeSocket{kind}")  # type: ignore[arg-type]


def give_out(wiring: Wiring, name: str, kind: str = "Vector") -> NodeSocket:
    """Adds an output to a copy, and returns the input that feeds it."""
    add_socket(wiring.tree, name, "OUTPUT", kind)
    ends = (node for node in wiring.tree.nodes if node.type == "GROUP_OUTPUT" and node.is_active_output)
    return find_socket((next(ends, None) or wiring.tree.nodes.new("NodeGroupOutput")).inputs, name)


def _trim(copy: NodeTree, old_outputs: set[str]) -> None:
    for item in list(copy.interface.items_tree):
        if getattr(item, "identifier", None) in old_outputs:
            copy.interface.remove(item)
    used = reaching_output(copy, copy.links)
    for node in [node for node in copy.nodes if node not in used]:
        # Removing a node removes its keys, from an action that the user's group may share.
        if not copy.animation_data or node.type == "OUTPUT_MATERIAL":
            copy.nodes.remove(node)
        elif node.type == "GROUP":
            node.mute = True


class GroupCopies:
    """For one pass over the materials, during which the user edits nothing."""

    def __init__(self) -> None:
        self.checksums = Checksums()
        self._made = {recipe_of(group): group for group in bpy.data.node_groups if not group.library}

    def get(self, group: NodeTree, purpose: object, write: Callable[[Wiring], None]) -> NodeTree:
        """`write` gives a new copy its outputs. Its old ones, and the nodes that only they need, then go."""
        recipe = repr((group.name_full, self.checksums[group], purpose))
        if recipe not in self._made:
            node_updates.require_updates()
            copy = self._made[recipe] = group.copy()
            copy.name = f".Weather Copy of {group.name}"
            mark(copy, recipe)
            untag(copy)
            if (action := copy.animation_data and copy.animation_data.action) and action.users == 1:
                mark(action, recipe)
            old = {
                item.identifier
                for item in copy.interface.items_tree
                if getattr(item, "in_out", "") == "OUTPUT"
            }
            write(wiring := Wiring(copy))
            wiring.finish()
            _trim(copy, old)
        return self._made[recipe]


def remove_unused() -> None:
    kinds = bpy.data.materials, bpy.data.node_groups, bpy.data.actions
    while unused := [data for kind in kinds for data in kind if not data.users and is_copy(data)]:
        bpy.data.batch_remove(unused)
