"""Keeps the add-on's own nodes in a tree as they are described, and writes only what differs."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from bpy.types import Node, NodeSocket, NodeTree

from ...blender import node_updates
from ...blender.animation import floats
from ...blender.compat import NODE_LOCATION
from ...nodes.builder.sockets import value_of

_KEY = "genshin_weather_node"
_COLUMN, _ROW = 200, 90

# What an input is fed: an output, a constant, or nothing.
Source: TypeAlias = NodeSocket | float | Sequence[float] | None


def key_of(node: Node) -> str | None:
    """What one of the add-on's nodes is for. The user's have none."""
    return node.get(_KEY)


def our_nodes(tree: NodeTree) -> list[Node]:
    return [node for node in tree.nodes if _KEY in node]


class Wiring:
    """Ask for every node and link that should be there, and then `finish`."""

    def __init__(self, tree: NodeTree) -> None:
        self.tree = tree
        # Asking a socket for its links searches the whole tree.
        self.links = {link.to_socket: link for link in tree.links}
        self._before = our_nodes(tree)
        self._nodes = {key_of(node): node for node in reversed(self._before)}
        self._wanted: dict[Node, None] = {}

    def source(self, socket: NodeSocket) -> NodeSocket | None:
        link = self.links.get(socket)
        return link.from_socket if link and not link.is_muted else None

    def node(self, key: str, kind: str, **properties: Any) -> Node:
        node = self._nodes.get(key)
        if node is None or node.bl_idname != kind:
            node = self._nodes[key] = self.tree.nodes.new(kind)
            node[_KEY], node.label, node.hide, node.select = key, "Weather", True, False
        for name, value in {"mute": False, **properties}.items():
            if getattr(node, name) != value:
                setattr(node, name, value)
                if name == "node_tree":
                    node_updates.require_updates()
                # Its sockets may have changed, and their links with them.
                if node in self._before:
                    self.links = {link.to_socket: link for link in self.tree.links}
        self._wanted[node] = None
        return node

    def disown(self, node: Node) -> None:
        """Makes one of our nodes the user's."""
        self._before.remove(node)
        self._nodes.pop(node.pop(_KEY), None)
        node.label, node.hide = "", False

    def feed(self, target: NodeSocket, source: Source) -> None:
        if isinstance(source, NodeSocket):
            if self.source(target) != source:
                self.unlink(target)
                self.links[target] = self.tree.links.new(source, target)
            return
        self.unlink(target)
        if target.type == "VALUE" and isinstance(source, float) and np.float32(source) == value_of(target):
            return
        if source is not None and target.type != "SHADER":
            value = np.resize(np.array(source, np.float32), np.shape(value_of(target)))
            if target.type == "RGBA":
                value[3] = 1
            if value.tolist() != value_of(target):
                target.default_value = value.astype(type(np.ravel(value_of(target)).tolist()[0])).tolist()

    def unlink(self, target: NodeSocket) -> None:
        if link := self.links.pop(target, None):
            self.tree.links.remove(link)

    def finish(self) -> None:
        """Removes the nodes that were not asked for, and puts the rest in a column right of the user's."""
        has_new = any(node not in self._before for node in self._wanted)
        for node in self._before:
            if node not in self._wanted:
                self.tree.nodes.remove(node)
        if has_new:
            self._place()

    def _place(self) -> None:
        """All at once, since Blender visits every material when one node is moved."""
        nodes, rows = self.tree.nodes, list(self._wanted)
        places = np.frombuffer(floats(nodes, NODE_LOCATION, 2), np.float32).reshape(-1, 2).copy()
        theirs = (place for node, place in zip(nodes, places.tolist(), strict=True) if _KEY not in node)
        right, top = max(theirs, default=(0, 0))
        for node, place in zip(nodes, places, strict=True):
            if node in self._wanted:
                place[:] = (
                    right + _COLUMN * (1.5 + node.type.startswith("OUTPUT")),
                    top - _ROW * rows.index(node),
                )
        nodes.foreach_set(NODE_LOCATION, places.ravel())
