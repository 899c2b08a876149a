"""Walks back from a material's real output, through groups, to the shaders that colour it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from ...blender import ownership
from ...nodes.surface.toon import toon_surface
from . import splice

_CLEAR_SHADERS = {"BSDF_TRANSPARENT", "HOLDOUT"}

Groups = tuple[Any, ...]


@dataclass(frozen=True)
class Leaf:
    """An output that starts a shader, or a bare colour that is used as one."""

    socket: Any
    # The shader input that it is linked to, and the group nodes that it is inside, outermost first.
    feeds: Any
    groups: Groups
    # Whether it is added to a shader that comes before it, and whether to one that lamps light.
    is_added: bool = False
    is_beside_lit: bool = False
    # The identifiers of the outputs that switch it on and off, such as Backfacing.
    switches: frozenset[str] = frozenset()


def is_whole(node: Any) -> bool:
    """Groups that are not walked into: those spliced in, and the toon surface, which weathers itself."""
    return splice.is_spliced(node) or ownership.role_of(node.node_tree) == toon_surface.name


class Walker:
    """Reads each tree's links once, since asking a socket for its links searches the whole tree."""

    def __init__(self) -> None:
        self._links: dict[Any, dict[Any, Any]] = {}
        self._outputs: dict[Any, list[tuple[Any, Groups]]] = {}

    def forget(self, tree: Any) -> None:
        self._links.pop(tree, None)

    def link(self, socket: Any) -> Any:
        tree = socket.id_data
        if tree not in self._links:
            self._links[tree] = {link.to_socket: link.from_socket for link in tree.links if not link.is_muted}
        return self._links[tree].get(socket)

    def source(self, socket: Any, groups: Groups, shaders_only: bool = False) -> tuple[Any, Any, Groups]:
        """The output that really feeds an input, or None; the input it is linked to; and their groups."""
        while (output := self.link(socket)) is not None and not (shaders_only and output.type != "SHADER"):
            node = output.node
            if node.type == "REROUTE":
                following = node.inputs[0]
            elif node.mute:
                following = next(
                    (each.from_socket for each in node.internal_links if each.to_socket == output), None
                )
            elif node.type == "GROUP" and node.node_tree and not is_whole(node):
                ends = [
                    each
                    for each in node.node_tree.nodes
                    if each.type == "GROUP_OUTPUT" and each.is_active_output
                ]
                following, groups = _twin(ends[0].inputs, output) if ends else None, (*groups, node)
            elif node.type == "GROUP_INPUT" and groups:
                following, groups = _twin(groups[-1].inputs, output), groups[:-1]
            else:
                break
            if following is None:
                return None, socket, groups
            socket = following
        return output, socket, groups

    def leaves(self, socket: Any, groups: Groups = ()) -> list[Leaf]:
        """The opaque shaders behind a shader input, in order. A spliced node ends its branch."""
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

    def upstream(self, socket: Any, groups: Groups) -> Iterator[Any]:
        """Every node that an input depends on."""
        seen, waiting = set(), [(socket, groups)]
        while waiting:
            output, _, inside = self.source(*waiting.pop())
            if output is not None and (output.node, inside) not in seen:
                seen.add((output.node, inside))
                yield output.node
                waiting += [(each, inside) for each in output.node.inputs if each.is_linked]

    def surfaces(self, tree: Any) -> list[tuple[Any, Groups]]:
        """Each Surface input that may be drawn, with its groups. One inside a group overrules the rest."""
        if tree not in self._outputs:
            groups = [
                node for node in tree.nodes if node.type == "GROUP" and node.node_tree and not is_whole(node)
            ]
            inner = [
                (socket, (node, *inside))
                for node in groups
                for socket, inside in self.surfaces(node.node_tree)
            ]
            self._outputs[tree] = inner + [(socket, ()) for socket in surface_inputs(tree)]
        return self._outputs[tree]


def _twin(sockets: Any, socket: Any) -> Any:
    """The same socket of a group, seen from its other side."""
    return next((each for each in sockets if each.identifier == socket.identifier), None)


def surface_inputs(tree: Any) -> list[Any]:
    """The Surface inputs that EEVEE and Cycles use in one tree."""
    outputs = dict.fromkeys(tree.get_output_node(engine) for engine in ("EEVEE", "CYCLES"))
    return [output.inputs[0] for output in outputs if output]
