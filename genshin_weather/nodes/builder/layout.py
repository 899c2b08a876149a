"""Lays a generated tree out from left to right."""

from collections import defaultdict
from graphlib import TopologicalSorter
from typing import Any

from bpy.types import NodeTree

COLUMN_WIDTH = 220
SOCKET_HEIGHT = 24
HEADER_HEIGHT = 110


def arrange(tree: NodeTree) -> None:
    """Puts each node one column left of its first reader, at about its readers' height."""
    readers: dict[Any, list[Any]] = {node: [] for node in tree.nodes}
    for link in tree.links:
        readers[link.from_node].append(link.to_node)
    depth: dict[Any, int] = {}
    columns = defaultdict(list)
    for node in TopologicalSorter(readers).static_order():
        depth[node] = max((depth[reader] + 1 for reader in readers[node]), default=0)
        columns[depth[node]].append(node)

    heights: dict[Any, float] = {}
    for _, nodes in sorted(columns.items()):
        wanted = {
            node: sum(heights[reader] for reader in readers[node]) / max(len(readers[node]), 1)
            for node in nodes
        }
        free = float("inf")
        for node in sorted(nodes, key=wanted.__getitem__, reverse=True):
            heights[node] = min(wanted[node], free)
            rows = sum(socket.enabled for socket in (*node.inputs, *node.outputs))
            free = heights[node] - HEADER_HEIGHT - rows * SOCKET_HEIGHT
    # Moved one by one, each node would have Blender update the whole tree.
    tree.nodes.foreach_set(
        "location", [part for node in tree.nodes for part in (-depth[node] * COLUMN_WIDTH, heights[node])]
    )
