"""Keeps the weather's own objects out of a glTF export. The exporter looks for this class in each add-on."""

from typing import Any

from ..blender import ownership


class Exporter:
    def gather_tree_filter_tag_hook(self, tree: Any, _settings: Any) -> None:
        for node in tree.nodes.values():
            if ownership.role_of(node.blender_object):
                node.keep_tag = False
