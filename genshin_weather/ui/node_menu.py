"""The toolkit in the Add menu of the node editors."""

from typing import Any

import bpy
from bpy import props
from bpy.types import Context, Event

from ..nodes.toolkit import TOOLKIT, add_following

_GROUPS = {group.name: group for group in TOOLKIT}


def _offered(context: Context) -> list[str]:
    tree = getattr(context.space_data, "edit_tree", None)
    return [
        name for name, group in _GROUPS.items() if tree and tree.is_editable and tree.bl_idname == group.kind
    ]


class GENSHIN_WEATHER_OT_add_node(bpy.types.Operator):
    """Add a node group that follows the scene's weather"""

    bl_idname = "genshin_weather.add_node"
    bl_label = "Add Weather Node"
    bl_options = {"REGISTER", "UNDO"}
    __annotations__ = {
        "group": props.EnumProperty(
            name="Group",
            description="The group to add",
            items=[(name, name, group.description) for name, group in _GROUPS.items()],
        )
    }

    @classmethod
    def poll(cls, context: Context) -> bool:
        return bool(_offered(context))

    def execute(self, context: Context) -> set[str]:
        if self.group not in _offered(context):
            self.report({"ERROR"}, f"{self.group} belongs in another kind of node tree")
            return {"CANCELLED"}
        tree = context.space_data.edit_tree
        for node in tree.nodes:
            node.select = False
        for node in reversed(add_following(tree, _GROUPS[self.group])):
            node.location += context.space_data.cursor_location
            tree.nodes.active = node
        return {"FINISHED"}

    def invoke(self, context: Context, event: Event) -> set[str]:
        context.space_data.cursor_location_from_region(event.mouse_region_x, event.mouse_region_y)
        result = self.execute(context)
        if "FINISHED" in result:
            bpy.ops.node.translate_attach_remove_on_cancel("INVOKE_DEFAULT")
        return result


class GENSHIN_WEATHER_MT_nodes(bpy.types.Menu):
    bl_label = "Weather"

    def draw(self, context: Context) -> None:
        for name in _offered(context):
            self.layout.operator("genshin_weather.add_node", text=name.removeprefix("Weather ")).group = name


def _draw(menu: Any, context: Context) -> None:
    if _offered(context):
        menu.layout.menu("GENSHIN_WEATHER_MT_nodes")


def register() -> None:
    bpy.types.NODE_MT_add.append(_draw)  # type: ignore[arg-type]


def unregister() -> None:
    bpy.types.NODE_MT_add.remove(_draw)  # type: ignore[arg-type]
