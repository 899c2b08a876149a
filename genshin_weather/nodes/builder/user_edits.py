"""Notices the user's edits to a generated tree, or to a duplicate of one, so that no upgrade loses them."""

import json
import zlib
from collections.abc import Sequence
from typing import Any

from bpy.types import ID, NodeTree

from ...blender import ownership, working_space
from . import switches
from .sockets import value_of

_SEAL = "genshin_weather_seal"
_SPACE = "working space"
_OPTIONS = ("bl_idname", "name", "operation", "interpolation_type", "attribute_name")
_VALUED = {"VALUE", "VECTOR", "RGBA", "INT", "BOOLEAN"}


def _tree_of(data: Any) -> Any:
    return getattr(data, "node_tree", data)


def _reading(tree: NodeTree) -> dict[str, Any]:
    """A checksum of the wiring, and each typed-in value. What switches turn and mute is left out."""
    muted = {node.name for node in tree.nodes if node.mute} - switches.muted_in(tree)
    nodes = sorted([str(getattr(node, name, "")) for name in _OPTIONS] for node in tree.nodes)
    links = sorted((link.from_node.name, link.to_node.name) for link in tree.links)
    values = {
        f"{node.name}/{socket.identifier}": value_of(socket)
        for node in tree.nodes
        for socket in node.inputs[node.type in {"MIX", "MIX_SHADER"} :]
        if socket.enabled and not socket.is_linked and socket.type in _VALUED
    }
    return {"": zlib.crc32(repr((nodes, links, sorted(muted))).encode()), **values}


def store_checksum(data: Any) -> None:
    data[_SEAL] = json.dumps(
        {**_reading(_tree_of(data)), _SPACE: working_space.name()}, separators=(",", ":")
    )


def is_broken(data: Any) -> bool:
    """Whether the user has deleted something that it uses."""
    needs = {"TEX_IMAGE": "image", "GROUP": "node_tree"}
    return any(
        (getattr(node, needs[node.type]) if node.type in needs else node.inputs[-1].default_value) is None
        for node in _tree_of(data).nodes
        if node.type in {*needs, "SET_MATERIAL"}
    )


def is_edited(data: Any) -> bool:
    if _SEAL not in data or any(node.type == "GROUP" and not node.node_tree for node in _tree_of(data).nodes):
        # There is no telling, and only the name shows which is the original.
        return data.name != ownership.role_of(data)
    sealed, now = json.loads(data[_SEAL]), _reading(_tree_of(data))
    if sealed.pop(_SPACE, working_space.name()) != working_space.name():
        # Blender converts every colour when the working space changes.
        now = {
            place: value for place, value in now.items() if not (isinstance(value, list) and len(value) == 4)
        }
    # Another Blender may have added a socket, or dropped one.
    return any(now.get(place, value) != value for place, value in sealed.items())


def _make_theirs(data: Any, copies: dict[Any, Any]) -> Any:
    """The groups inside are about to change, so it takes copies of them as they are."""
    ownership.untag(data)
    data.pop(_SEAL, None)
    for node in _tree_of(data).nodes:
        if node.type == "GROUP" and ownership.role_of(inner := node.node_tree):
            if inner not in copies:
                copies[inner] = _make_theirs(inner.copy(), copies)
            node.node_tree = copies[inner]
    return data


def detach_edited(built: Sequence[ID]) -> None:
    """Gives the user whichever of these they have edited. The add-on builds others in their place."""
    edited = [tree for tree in built if is_edited(tree)]
    for data in edited:
        data.name += " (Edited)" * (data.name == ownership.role_of(data))
        data.use_fake_user |= _SEAL in data
        ownership.untag(data)
    copies: dict[Any, Any] = {}
    for data in edited:
        _make_theirs(data, copies)


def use_group(owner: Any, node: Any, group: NodeTree) -> None:
    """Has a node of a generated tree use another group with the same sockets, which is no edit of the user's.

    Blender keeps links by identifier, and a group that was rewritten in place has other ones.
    """
    was, will_be = (
        {(item.in_out, item.identifier): item.name for item in each.interface.items_tree}
        for each in (node.node_tree, group)
    )
    if was == will_be:
        node.node_tree = group
        return
    tree, is_sealed = node.id_data, _SEAL in owner and not is_edited(owner)
    fed = {socket.name: value_of(socket) for socket in node.inputs if socket.type in _VALUED}
    links = [link for link in tree.links if node in {link.from_node, link.to_node}]
    sources = [(link.from_socket, link.to_socket.name) for link in links if link.to_node == node]
    targets = [(link.from_socket.name, link.to_socket) for link in links if link.from_node == node]
    for link in links:
        tree.links.remove(link)
    node.node_tree = group
    for name in fed.keys() & set(node.inputs.keys()):
        node.inputs[name].default_value = fed[name]
    for source, name in sources:
        if name in node.inputs:
            tree.links.new(source, node.inputs[name])
    for name, target in targets:
        if name in node.outputs:
            tree.links.new(node.outputs[name], target)
    if is_sealed:
        store_checksum(owner)
