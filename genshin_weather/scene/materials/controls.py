"""Carries a material's own settings to the nodes spliced into it, through groups that others share.

Each group on the way gets one hidden input. It is zero in a material that has not set it, and zero
changes nothing, so treating one material leaves the others that use its groups as they were.
"""

from typing import Any

from ...nodes.builder.sockets import find_socket
from ...nodes.surface.surface import CONTROL
from .walker import Groups

_SOCKET = "genshin_weather_socket"
_ENTRY = "genshin_weather_entry"


def _socket_of(sockets: Any, group: Any) -> Any:
    return next((each for each in sockets if each.identifier == group.get(_SOCKET)), None)


def _entry(group: Any) -> Any:
    """The group's control, seen from inside."""
    node = next((each for each in group.nodes if _ENTRY in each), None)
    if node is None:
        node = group.nodes.new("NodeGroupInput")
        node[_ENTRY], node.hide, node.select = True, True, False
    if _socket_of(node.outputs, group) is None:
        item = group.interface.new_socket(
            CONTROL, description="Set by Genshin Weather", socket_type="NodeSocketVector"
        )
        item.hide_value, group[_SOCKET] = True, item.identifier
    return _socket_of(node.outputs, group)


def connect(node: Any, groups: Groups, value: tuple[float, float, float]) -> None:
    """Gives `value` to a spliced node, for the one material that reaches it through `groups`."""
    target = find_socket(node.inputs, CONTROL)
    for outer in reversed(groups):
        if not target.is_linked or _socket_of(outer.inputs, outer.node_tree) is None:
            outer.node_tree.links.new(_entry(outer.node_tree), target)
        target = _socket_of(outer.inputs, outer.node_tree)
    if any(abs(a - b) > 1e-6 for a, b in zip(target.default_value, value, strict=True)):
        target.default_value = value


def switch_off(tree: Any) -> None:
    for node in tree.nodes:
        if node.type == "GROUP" and node.node_tree and (socket := _socket_of(node.inputs, node.node_tree)):
            socket.default_value = (0, 0, 0)


def remove(group: Any) -> None:
    for node in [each for each in group.nodes if _ENTRY in each]:
        group.nodes.remove(node)
    identifier = group.pop(_SOCKET, None)
    for item in [
        each
        for each in group.interface.items_tree
        if identifier and getattr(each, "identifier", None) == identifier
    ]:
        group.interface.remove(item)
