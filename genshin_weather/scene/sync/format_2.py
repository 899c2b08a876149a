"""Format 2 recorded each kind of borrowed value in a way of its own, and had fewer options."""

import bpy
from bpy.types import ID

from ...blender import borrowed
from ...blender.ownership import is_editable
from ..data import store


def _move_records(data: ID) -> None:
    for path, value in dict(data.get("genshin_weather_sampling", {})).items():
        borrowed.record(data, path, was=borrowed.DEFAULTS[path.rpartition(".")[2]], given=value)
    for path, value in dict(data.get("genshin_weather_undimmed", {})).items():
        borrowed.record(data, path, was=value)
    for name in ("genshin_weather_sampling", "genshin_weather_undimmed"):
        data.pop(name, None)
    if data.id_type == "LIGHT" and data.pop("genshin_weather_nodes_were_off", False):
        borrowed.record(data, "use_nodes", was=False, given=True)
    for node in getattr(data, "nodes", ()):
        if target := node.pop("genshin_weather_target", None):
            borrowed.record(node, "target", was=target, given="ALL")
        if node.pop("genshin_weather_muted", None):
            borrowed.record(node, "mute", was=False, given=True)


def migrate() -> None:
    """Covers the whole file, since appended data comes with no scene to say what format it is of."""
    data = bpy.data
    for owner in filter(
        is_editable, (*data.materials, *data.worlds, *data.lights, *data.node_groups, *data.scenes)
    ):
        _move_records(owner)
        if owner.id_type != "SCENE" and (tree := getattr(owner, "node_tree", None)):
            _move_records(tree)
    for scene in store.weather_scenes():
        if not scene.library and scene.genshin_weather.format_version == 2:
            scene.genshin_weather.format_version = 3
