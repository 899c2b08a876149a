"""Edits many node trees with one update.

After most edits to a tree Blender visits every material, so editing them all takes the square of their
number. It puts that off for edits made while it is updating a tree, which a tree type of our own can ask for.
"""

from collections.abc import Callable, Iterable
from typing import TypeVar

import bpy

from ..core.flag import Flag

_Item = TypeVar("_Item")
_holding = Flag()


class _NeedsUpdateError(Exception):
    pass


def require_updates() -> None:
    """Call before work that needs a group node's sockets, which only an update makes."""
    if _holding:
        raise _NeedsUpdateError


def edit_together(items: Iterable[_Item], edit: Callable[[_Item], object]) -> list[_Item]:
    """Returns the items whose edit stopped at `require_updates`. The caller tags what was edited."""
    waiting, stopped = list(items)[::-1], []
    failures: list[Exception] = []

    def update(_tree: bpy.types.NodeTree) -> None:
        with _holding.raised():
            while waiting and not failures:
                try:
                    edit(item := waiting.pop())
                except _NeedsUpdateError:
                    stopped.append(item)
                except Exception as error:  # noqa: BLE001  Blender would print it and go on.
                    failures.append(error)

    members = {"bl_label": "Update", "bl_icon": "NONE", "update": update}
    kind = type("GenshinWeatherUpdate", (bpy.types.NodeTree,), members)
    bpy.utils.register_class(kind)
    try:
        tree = bpy.data.node_groups.new("Update", kind.__name__)  # type: ignore[arg-type]
        tree.nodes.new("NodeFrame")
        bpy.data.batch_remove([tree])
    finally:
        bpy.utils.unregister_class(kind)
    _update_all_trees()
    if failures:
        raise failures[0]
    return stopped + waiting


def _update_all_trees() -> None:
    """Blender does so when a group that is in use is replaced."""
    trees = old, new, user = [bpy.data.node_groups.new("Update", "ShaderNodeTree") for _ in range(3)]
    user.nodes.new("ShaderNodeGroup").node_tree = old
    old.user_remap(new)
    bpy.data.batch_remove(trees)
