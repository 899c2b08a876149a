"""Makes the generated parts of a file again when another release made them, or the user broke them.

The user's settings are the stored truth, and everything else follows from them. Groups and objects are
rewritten in place, so the user's links to them and settings on them hold.
"""

import bpy

from ...blender import ownership
from ...nodes.builder import groups, user_edits
from ...nodes.toolkit import TOOLKIT
from ..data import store
from ..rig import keyframe_holder
from . import format_1, format_2, format_3
from .state import states


def _merge_copies() -> None:
    """Appending brings copies. A toolkit group that the user has duplicated is left for them to edit."""
    offered = {group.name for group in TOOLKIT}
    for kind in (bpy.data.images, bpy.data.node_groups, bpy.data.materials, bpy.data.meshes):
        for data in ownership.among(kind):
            role = ownership.role_of(data) or ""
            if kind == bpy.data.meshes and role != "Weather Bolt":
                continue
            if (first := ownership.find(kind, role)) == data:
                continue
            is_tree = data.id_type in {"NODETREE", "MATERIAL"}
            is_theirs = role in offered and data.users and not data.library_weak_reference
            if not (is_theirs or (is_tree and user_edits.is_edited(data))):
                data.user_remap(first)
                kind.remove(data)


def migrate() -> None:
    format_1.migrate()
    format_2.migrate()
    format_3.migrate()


def refresh() -> bool:
    """Whether anything was made again."""
    scenes = [scene for scene in store.weather_scenes() if not scene.library]
    if any(map(store.refusal, scenes)):
        return False
    generated = groups.built() + ownership.among(bpy.data.images)
    is_current = all(map(ownership.is_current, generated)) and not any(
        map(user_edits.is_broken, groups.built())
    )
    if is_current and all(scene.genshin_weather.format_version == store.SCENE_FORMAT for scene in scenes):
        _merge_copies()
        return False
    migrate()
    user_edits.detach_edited(groups.built())
    for scene in scenes:
        keyframe_holder.clear_keys(scene)
    for data in groups.built() + ownership.among(bpy.data.images):
        ownership.expire(data)
    groups.renew()
    _merge_copies()
    # What is left has no recipe in this release, or is an image that is drawn again on demand.
    while old := [data for data in groups.built() if not (ownership.is_current(data) or data.users)]:
        bpy.data.batch_remove(old)
    for data in groups.built() + ownership.among(bpy.data.images):
        ownership.tag(data, ownership.role_of(data) or "")
    for state in states.values():
        state.distrust()
        state.ground_map = None
    return True
