"""Makes the generated parts of a file again when another release made them, or the user broke them.

The user's settings are the stored truth, and everything else follows from them. Groups are rewritten
in place, so the user's own links to them hold.
"""

import bpy

from ...blender import ownership
from ...nodes.builder import groups, user_edits
from ..data import store
from ..materials import selection, world
from ..rig import keyframe_holder, objects
from .state import states


def _merge_images() -> None:
    """Appending from the toolkit or another file brings copies, which would miss this file's ground map."""
    for image in ownership.among(bpy.data.images):
        if (first := ownership.find(bpy.data.images, ownership.role_of(image) or "")) != image:
            image.user_remap(first)
            bpy.data.images.remove(image)


def refresh() -> None:
    scenes = store.weather_scenes()
    if any(store.refusal(scene) for scene in scenes if not scene.library):
        return
    _merge_images()
    is_current = all(map(ownership.is_current, groups.built() + ownership.among(bpy.data.images)))
    if is_current and not any(map(user_edits.is_broken, groups.built())):
        return
    selection.restore_all_but(set())
    world.unsplice_all()
    user_edits.detach_edited(groups.built())
    for scene in scenes:
        if not scene.library:
            objects.remove(scene, [], keep_collection=True)
            keyframe_holder.remove(scene)
    ownership.purge()
    for data in groups.built() + ownership.among(bpy.data.images):
        ownership.expire(data)
    groups.renew()
    # What is left has no recipe in this release, or is an image that is drawn again on demand.
    for data in groups.built() + ownership.among(bpy.data.images):
        ownership.tag(data, ownership.role_of(data) or "")
    for state in states.values():
        state.materials, state.ground_stamp, state.forecast = {}, None, None
        state.shading_edited = state.geometry_edited = True
