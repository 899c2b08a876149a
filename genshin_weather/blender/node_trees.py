"""Follows groups and links through node trees."""

from collections import defaultdict
from collections.abc import Iterable

from bpy.types import Node, NodeLink, NodeTree


def groups_in(trees: Iterable[NodeTree | None]) -> set[NodeTree]:
    """The groups that the trees use, at any depth."""
    found: set[NodeTree] = set()
    waiting = [tree for tree in trees if tree]
    while waiting:
        inside = {node.node_tree for node in waiting.pop().nodes if node.type == "GROUP"} - found - {None}
        found |= inside
        waiting += inside
    return found


def all_nodes(*trees: NodeTree | None) -> list[Node]:
    """The nodes of the trees, and of the groups that they use."""
    return [node for tree in {*trees, *groups_in(trees)} if tree for node in tree.nodes]


def reaching_output(group: NodeTree, links: Iterable[NodeLink], kind: str = "GROUP_OUTPUT") -> set[Node]:
    """A group's output nodes, and the nodes from which `links` lead to them."""
    sources = defaultdict(list)
    for link in links:
        sources[link.to_node].append(link.from_node)
    found, waiting = set(), [node for node in group.nodes if node.type == kind]
    while waiting:
        found.add(node := waiting.pop())
        waiting += sources.pop(node, ())
    return found
