"""Puts the weather's groups into the user's node trees, and takes them out again.

A spliced node lists its paths: sockets whose input and output have one name. Taking it out joins
whatever is on either side of each path then, so the user's rewiring survives.
"""

from typing import Any

import bpy

from ...blender import ownership
from ...blender.animation import animated_paths, curves_of, drive, our_drivers, undrive
from ...nodes.builder.groups import Group
from ...nodes.builder.sockets import find_socket, value_of

_PATHS = "genshin_weather_paths"
# The links that a node replaced. They are all there is to go by if the user deletes its group.
_REPLACED = "genshin_weather_replaced"
_NODE_GAP = 200


def is_spliced(node: Any) -> bool:
    return _PATHS in node


def role_of(node: Any) -> str | None:
    return ownership.role_of(node.node_tree) if is_spliced(node) else None


def add(group: Group, beside: Any, columns: float) -> Any:
    """A node of `group`, placed that many columns right of another node."""
    node = beside.id_data.nodes.new("ShaderNodeGroup")
    # Each of these edits makes Blender walk every material in the file, so there are as few as can be.
    node.node_tree, node.hide = group.get(), True
    if beside.parent:
        node.parent = beside.parent
    node.location = (beside.location.x + columns * _NODE_GAP, beside.location.y + 40)
    node[_PATHS] = {}
    return node


def share(source: Any, target: Any) -> None:
    """Gives the input `target` whatever the input `source` has: its link, its value or its animation."""
    tree = source.id_data
    if source.is_linked:
        tree.links.new(source.links[0].from_socket, target)
    elif source.type != "SHADER":
        if value_of(target) != value_of(source):
            target.default_value = source.default_value
        path = source.path_from_id("default_value")
        if tree.animation_data and path in animated_paths(tree):
            owner, prefix = _owner_of(tree)
            is_array = isinstance(value_of(source), list)
            for index in range(len(source.default_value)) if is_array else (-1,):
                drive(
                    target, "default_value", index, owner, prefix + path + (f"[{index}]" if is_array else "")
                )


def _owner_of(tree: Any) -> tuple[Any, str]:
    """A driver cannot point at a material's tree, only at the material."""
    if not tree.is_embedded_data:
        return tree, ""
    return next(each for each in bpy.data.materials if each.node_tree == tree), "node_tree."


def _note_replaced(node: Any, source: Any, targets: list[Any]) -> None:
    ends = [f"{socket.identifier}\n{socket.node.name}" for socket in (source, *targets)]
    node[_REPLACED] = [*node.get(_REPLACED, ()), *(end for target in ends[1:] for end in (ends[0], target))]


def _put_back_replaced(node: Any) -> None:
    tree, ends = node.id_data, list(node.get(_REPLACED, ()))
    outputs, inputs = (
        {f"{socket.identifier}\n{each.name}": socket for each in tree.nodes for socket in getattr(each, side)}
        for side in ("outputs", "inputs")
    )
    for source, target in zip(ends[::2], ends[1::2], strict=True):
        if source in outputs and target in inputs and not inputs[target].is_linked:
            tree.links.new(outputs[source], inputs[target])


def before(node: Any, path: str, socket: Any) -> None:
    """Routes what feeds the input `socket` through a path of `node`."""
    if socket.is_linked:
        _note_replaced(node, socket.links[0].from_socket, [socket])
    share(socket, find_socket(node.inputs, path))
    node[_PATHS][path] = value_of(socket)
    node.id_data.links.new(find_socket(node.outputs, path), socket)


def after(node: Any, path: str, socket: Any, targets: list[Any]) -> None:
    """Routes the output `socket` to `targets` through a path of `node`."""
    links = node.id_data.links
    _note_replaced(node, socket, targets)
    links.new(socket, find_socket(node.inputs, path))
    node[_PATHS][path] = 0.0
    for target in targets:
        links.new(find_socket(node.outputs, path), target)


def _hand_back(entry: Any, target: Any, original: Any) -> None:
    """The user's edits and keys on our input go to the input that it stood in for."""
    tree, path = entry.id_data, entry.path_from_id("default_value")
    ours = our_drivers(tree)
    curves = [curve for curve in curves_of(tree) if curve.data_path == path]
    if entry.type != target.type or any(curve in ours for curve in curves):
        return
    if value_of(entry) != (original if isinstance(original, float | int) else list(original)):
        target.default_value = entry.default_value
    for curve in curves:
        curve.data_path = target.path_from_id("default_value")


def remove(node: Any) -> None:
    tree = node.id_data
    if node.node_tree is None:
        _put_back_replaced(node)
    for path, original in node[_PATHS].items() if node.node_tree else ():
        entry = find_socket(node.inputs, path)
        for target in [link.to_socket for link in find_socket(node.outputs, path).links]:
            if entry.is_linked:
                tree.links.new(entry.links[0].from_socket, target)
            else:
                _hand_back(entry, target, original)
    prefix = node.path_from_id() + "."
    undrive(tree, [curve for curve in our_drivers(tree) if curve.data_path.startswith(prefix)])
    tree.nodes.remove(node)


def remove_all(tree: Any) -> None:
    for node in [node for node in tree.nodes if is_spliced(node)]:
        remove(node)


def remove_bypassed(tree: Any) -> None:
    """Removes the nodes that the user has wired round, so that treating again makes no second copy."""
    for node in [node for node in tree.nodes if is_spliced(node)]:
        if node.node_tree is None or not any(
            find_socket(node.outputs, path).is_linked for path in node[_PATHS]
        ):
            remove(node)
