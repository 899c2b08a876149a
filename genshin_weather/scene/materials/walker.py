"""Walks back from a material's real output, through groups, to the shaders that colour it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from bpy.types import Node, NodeSocket, NodeTree

from ...blender import compat, ownership
from ...nodes.surface.toon import toon_surface
from . import outputs
from .wiring import key_of

_CLEAR_SHADERS = {"BSDF_TRANSPARENT", "HOLDOUT"}

Groups = tuple[Any, ...]


@dataclass(frozen=True)
class Leaf:
    """An output that starts a shader, or a bare colour that is used as one."""

    socket: NodeSocket
    # The shader input that it is linked to, and the group nodes that it is inside, outermost first.
    feeds: Any
    groups: Groups
    # Whether it is added to a shader that comes before it, and whether to one that lamps light.
    is_added: bool = False
    is_beside_lit: bool = False
    # The identifiers of the outputs that switch it on and off, such as Backfacing.
    switches: frozenset[str] = frozenset()


def is_whole(node: Node) -> bool:
    """The toon surface weathers itself, so it is not walked into."""
    return ownership.role_of(node.node_tree) == toon_surface.name


class Walker:
    """Reads each tree's links once, since asking a socket for its links searches the whole tree."""

    def __init__(self) -> None:
        self._links: dict[Any, dict[Any, Any]] = {}
        self._inner_outputs: dict[Any, list[tuple[Any, Groups]]] = {}

    def link(self, socket: NodeSocket) -> Any:
        tree = socket.id_data
        if tree not in self._links:
            self._links[tree] = {link.to_socket: link.from_socket for link in tree.links if not link.is_muted}
        return self._links[tree].get(socket)

    def source(
        self, socket: NodeSocket, groups: Groups, shaders_only: bool = False
    ) -> tuple[Any, Any, Groups]:
        """The output that really feeds an input, or None; the input it is linked to; and their groups."""
        while (output := self.link(socket)) is not None and not (shaders_only and output.type != "SHADER"):
            node = output.node
            if node.type == "REROUTE":
                following = node.inputs[0]
            elif outputs.is_muted_by_user(node):
                following = next(
                    (link.from_socket for link in node.internal_links if link.to_socket == output), None
                )
            elif node.type == "GROUP" and node.node_tree and not is_whole(node):
                ends = [
                    inner
                    for inner in node.node_tree.nodes
                    if inner.type == "GROUP_OUTPUT" and inner.is_active_output
                ]
                following, groups = twin(ends[0].inputs, output) if ends else None, (*groups, node)
            elif node.type == "GROUP_INPUT" and groups:
                following, groups = twin(groups[-1].inputs, output), groups[:-1]
            else:
                break
            if following is None:
                return None, socket, groups
            socket = following
        return output, socket, groups

    def leaves(self, socket: NodeSocket, groups: Groups = ()) -> list[Leaf]:
        """The opaque shaders behind a shader input, in order."""
        output, feeds, groups = self.source(socket, groups, shaders_only=True)
        if output is None or output.node.type in _CLEAR_SHADERS:
            return []
        if output.node.type not in {"MIX_SHADER", "ADD_SHADER"}:
            return [Leaf(output, feeds, groups)]
        first, second = (self.leaves(branch, groups) for branch in output.node.inputs[-2:])
        if output.node.type == "MIX_SHADER":
            switch = None if first and second else self.source(output.node.inputs[0], groups)[0]
            names = {switch.identifier} if switch else set()
            return [replace(leaf, switches=leaf.switches | names) for leaf in first + second]
        is_lit = any(leaf.socket.node.type.startswith("BSDF") for leaf in first + second)
        second = [replace(leaf, is_added=leaf.is_added or bool(first)) for leaf in second]
        return [replace(leaf, is_beside_lit=leaf.is_beside_lit or is_lit) for leaf in first + second]

    def upstream(self, socket: NodeSocket, groups: Groups) -> Iterator[Any]:
        """Every node that an input depends on."""
        seen, waiting = set(), [(socket, groups)]
        while waiting:
            output, _, inside = self.source(*waiting.pop())
            if output is not None and (output.node, inside) not in seen:
                seen.add((output.node, inside))
                yield output.node
                waiting += [(given, inside) for given in output.node.inputs if given.is_linked]

    def shaders(self, socket: NodeSocket, groups: Groups = ()) -> Iterator[tuple[Any, Groups]]:
        """Every output that starts a shader behind an input, the clear ones included."""
        output, _, groups = self.source(socket, groups, shaders_only=True)
        if output is not None and output.node.type in {"MIX_SHADER", "ADD_SHADER"}:
            for branch in output.node.inputs[-2:]:
                yield from self.shaders(branch, groups)
        elif output is not None:
            yield output, groups

    def inner_outputs(self, tree: NodeTree) -> list[tuple[Any, Groups]]:
        """The user's Material Outputs that are inside groups, each with the group nodes round it."""
        if tree not in self._inner_outputs:
            found = self._inner_outputs[tree] = []
            for node in tree.nodes:
                is_live = not (key_of(node) or outputs.is_muted_by_user(node))
                if (
                    node.type == "GROUP"
                    and node.node_tree
                    and is_live
                    and not ownership.role_of(node.node_tree)
                ):
                    found += [(output, (node,)) for output in outputs.users_outputs(node.node_tree)]
                    found += [
                        (inner, (node, *groups)) for inner, groups in self.inner_outputs(node.node_tree)
                    ]
        return self._inner_outputs[tree]

    def output(self, tree: NodeTree, engine: str) -> tuple[Any, Groups]:
        """The user's output that an engine draws, or None, and the group nodes that it is inside."""
        outer, inner = [(node, ()) for node in outputs.users_outputs(tree)], self.inner_outputs(tree)
        ranked = [inner, outer] if compat.prefers_inner_outputs(engine) else [outer + inner]
        found = (
            pair
            for pairs in ranked
            for target in (engine, "ALL")
            for pair in pairs
            if outputs.target_of(pair[0]) == target
        )
        return next(found, (None, ()))


def twin(sockets: Any, socket: NodeSocket) -> Any:
    """The same socket of a group, seen from its other side."""
    return next((other for other in sockets if other.identifier == socket.identifier), None)
