"""Makes the generated parts of a file again when another release made them, or the user broke them.

The user's settings are the stored truth, and everything else follows from them. Groups are rewritten
in place, so the user's own links to them hold.
"""

from typing import Any

import bpy

from ..nodes import owned
from ..nodes.builder import BUILDERS
from . import materials, objects, rig, store, world
from .state import states

_KINDS = ("images", "node_groups", "materials")


def _ours() -> list[Any]:
    return [
        each
        for kind in _KINDS
        for each in getattr(bpy.data, kind)
        if owned.role_of(each) and not each.library
    ]


def _is_broken(tree: Any) -> bool:
    """Whether the user has deleted something that it uses."""
    needs = {"TEX_IMAGE": "image", "GROUP": "node_tree"}
    return any(
        getattr(node, needs[node.type]) is None
        if node.type in needs
        else node.inputs[-1].default_value is None
        for node in tree.nodes
        if node.type in {*needs, "SET_MATERIAL"}
    )


def _merge_images() -> None:
    """Appending from the toolkit or another file brings copies, which would miss this file's ground map."""
    for image in [each for each in bpy.data.images if owned.role_of(each) and not each.library]:
        if (first := owned.find(bpy.data.images, owned.role_of(image) or "")) != image:
            image.user_remap(first)
            bpy.data.images.remove(image)


def refresh() -> None:
    scenes = store.weather_scenes()
    if any(store.refusal(scene) for scene in scenes if not scene.library):
        return
    _merge_images()
    trees = {each: getattr(each, "node_tree", each) for each in _ours() if each.id_type != "IMAGE"}
    if all(map(owned.is_current, _ours())) and not any(map(_is_broken, trees.values())):
        return
    materials.restore_all_but(set())
    world.unsplice_all()
    for scene in scenes:
        if not scene.library:
            objects.remove(scene, [], keep_collection=True)
            rig.remove(scene)
    owned.purge()
    for data in _ours():
        owned.expire(data)
    for role in [owned.role_of(each) for each in _ours()]:
        if role in BUILDERS:
            BUILDERS[role].get()
    for data in _ours():
        owned.tag(data, owned.role_of(data) or "")
    for state in states.values():
        state.materials, state.ground_stamp, state.forecast = {}, None, None
        state.shading_edited = state.geometry_edited = True
