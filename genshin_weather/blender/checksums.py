"""A checksum of what a node tree does, to tell whether a copy of it is still true."""

import zlib
from collections.abc import Callable
from typing import Any

from bpy.types import ID, Node, NodeTree, bpy_struct

from .animation import curves_of, floats

_LOOKS_ONLY = {
    *("rna_type", "location", "location_absolute", "width", "height", "dimensions", "select", "hide"),
    *("label", "parent", "inputs", "outputs", "internal_links", "show_options", "show_preview", "node_tree"),
    *("frame_current", "panel_states"),
}


def _plain(value: Any, depth: int = 0) -> Any:
    if isinstance(value, ID):
        return value.name_full
    if isinstance(value, bpy_struct):
        names = (name for name in value.bl_rna.properties.keys() if name not in _LOOKS_ONLY)  # noqa: SIM118
        return [_plain(getattr(value, name), depth + 1) for name in names] if depth < 4 else None
    if value is None or isinstance(value, str | int | float):
        return value
    return sorted(value) if isinstance(value, set) else [_plain(item, depth) for item in value]


class Checksums(dict[NodeTree, int]):
    """By tree, with the groups inside it. Each is worked out once, so drop this after any edit."""

    def __init__(self, ignored: Callable[[Node], object] = lambda _node: False) -> None:
        super().__init__()
        self._ignored = ignored

    def __missing__(self, tree: NodeTree) -> int:
        nodes = [
            (
                _plain(node),
                [_plain(getattr(socket, "default_value", None)) for socket in node.inputs],
                _plain(node.outputs[0].default_value) if node.type in {"VALUE", "RGB", "NORMAL"} else None,
                self[node.node_tree] if getattr(node, "node_tree", None) else None,
            )
            for node in tree.nodes
            if not self._ignored(node)
        ]
        links = [
            (link.from_node.name, link.from_socket.identifier, link.to_node.name, link.to_socket.identifier)
            for link in tree.links
            if not (link.is_muted or self._ignored(link.to_node))
        ]
        curves = [
            (
                curve.data_path,
                floats(curve.keyframe_points, "co", 2),
                curve.driver and curve.driver.expression,
            )
            for curve in curves_of(tree)
        ]
        self[tree] = zlib.crc32(repr((nodes, links, curves)).encode())
        return self[tree]
