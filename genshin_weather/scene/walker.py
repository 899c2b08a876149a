"""Walks back from a material's real output, through groups, to the shaders that colour it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from . import splice

_CLEAR_SHADERS = {"BSDF_TRANSPARENT", "HOLDOUT"}


@dataclass(frozen=True)
class Leaf:
    """An output that starts a shader, or a bare colour used as one.

    `feeds` is the shader input that it is linked to, `groups` the group nodes that it is inside, and
    `added` whether it is added to another shader that comes before it.
    """

    socket: Any
    feeds: Any
    groups: tuple[Any, ...]
    added: bool


class Walker:
    """Reads each tree's links once. Asking a socket for its links searches the whole tree."""

    def __init__(self) -> None:
        self._links: dict[Any, dict[Any, Any]] = {}

    def _link(self, socket: Any) -> Any:
        tree = socket.id_data
        if tree not in self._links:
            self._links[tree] = {link.to_socket: link.from_socket for link in tree.links if not link.is_muted}
        return self._links[tree].get(socket)

    def source(self, socket: Any, groups: tuple[Any, ...]) -> tuple[Any, Any, tuple[Any, ...]]:
        """The output that really feeds an input, the input it is linked to, and the groups it is in."""
        while (output := self._link(socket)) is not None:
            node = output.node
            if node.mute or node.type == "REROUTE":
                passed = [link.from_socket for link in node.internal_links if link.to_socket == output]
                following = node.inputs[0] if node.type == "REROUTE" else next(iter(passed), None)
            elif node.type == "GROUP" and node.node_tree and not splice.is_spliced(node):
                ends = [
                    each
                    for each in node.node_tree.nodes
                    if each.type == "GROUP_OUTPUT" and each.is_active_output
                ]
                following, groups = _twin(ends[0].inputs, output) if ends else None, (*groups, node)
            elif node.type == "GROUP_INPUT" and groups:
                following, groups = _twin(groups[-1].inputs, output), groups[:-1]
            else:
                return output, socket, groups
            if following is None:
                break
            socket = following
        return None, socket, groups

    def leaves(self, socket: Any, groups: tuple[Any, ...] = (), added: bool = False) -> Iterator[Leaf]:
        """The opaque shaders behind a shader input, in order, and the spliced nodes that end a branch."""
        output, feeds, groups = self.source(socket, groups)
        if output is None or output.node.type in _CLEAR_SHADERS:
            return
        if output.node.type not in {"MIX_SHADER", "ADD_SHADER"}:
            yield Leaf(output, feeds, groups, added)
            return
        adds = output.node.type == "ADD_SHADER"
        for branch in output.node.inputs[-2:]:
            found = list(self.leaves(branch, groups, added))
            yield from found
            added = added or (adds and (bool(found) or branch.is_linked))

    def upstream(self, socket: Any, groups: tuple[Any, ...]) -> Iterator[Any]:
        """Every node that an input depends on."""
        seen, waiting = set(), [(socket, groups)]
        while waiting:
            output, _, inside = self.source(*waiting.pop())
            if output is not None and (output.node, inside) not in seen:
                seen.add((output.node, inside))
                yield output.node
                waiting += [(each, inside) for each in output.node.inputs if each.is_linked]


def _twin(sockets: Any, socket: Any) -> Any:
    """The same socket of a group, seen from its other side."""
    return next((each for each in sockets if each.identifier == socket.identifier), None)


def surface_inputs(tree: Any) -> list[Any]:
    """The Surface inputs that EEVEE and Cycles use in a material's or a world's own tree."""
    outputs = dict.fromkeys(tree.get_output_node(engine) for engine in ("EEVEE", "CYCLES"))
    return [output.inputs[0] for output in outputs if output]
