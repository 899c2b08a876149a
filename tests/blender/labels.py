"""Every label that the interface shows."""

import ast
from pathlib import Path

import bpy

from genshin_weather import ui
from genshin_weather.core.formats.presets import presets
from genshin_weather.core.model.layers import LAYER_KINDS
from genshin_weather.nodes.toolkit import TOOLKIT
from genshin_weather.scene import properties
from genshin_weather.ui import status


def _written_in_panels():
    for path in Path(ui.__file__).parent.glob("*.py"):
        for call in (
            node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)
        ):
            texts = [each.value for each in call.keywords if each.arg == "text"]
            texts += call.args[2:3] if getattr(call.func, "id", "") == "button" else []
            yield from (text.value for text in texts if isinstance(text, ast.Constant))


def labels():
    buttons = [getattr(bpy.ops.genshin_weather, name).get_rna_type() for name in dir(bpy.ops.genshin_weather)]
    structs = [*buttons, *(kind.bl_rna for kind in (*properties.CLASSES, bpy.types.Object))]
    fields = [
        each
        for struct in structs
        for each in struct.properties
        if each.is_runtime and each.description and not each.is_hidden
    ]
    found = {each.name for each in fields} | {
        item.name for each in fields for item in getattr(each, "enum_items", ())
    }
    found |= {kind.bl_label for kind in ui._CLASSES if hasattr(kind, "bl_label")}
    found |= {status.title(name) for name in (*LAYER_KINDS, *(each.name for each in presets().values()))}
    # The names of the add-on and of its node groups stay as they are, and the rest are other add-ons'.
    left = {"", "Genshin Weather", "Active Selection Set", "Selection Sets", "Cycles Object Settings"}
    return (found | set(_written_in_panels())) - left - {group.name for group in TOOLKIT}
