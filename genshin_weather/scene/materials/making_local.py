"""Ends the link of linked materials and suns, so that they can be treated."""

import bpy
from bpy.types import ID

from ...blender.node_trees import groups_in
from ...blender.ownership import is_editable
from ..rig import suns
from ..sync.contents import Contents


def make_local(contents: Contents) -> None:
    """Makes linked materials and suns local, with their groups and the linked data that leads to them."""
    used, users = contents.materials(), bpy.data.user_map()
    in_scene = {data.original for layer in contents.view_layers for data in layer.depsgraph.ids}
    waiting: list[ID] = [*used, *groups_in(material.node_tree for material in used)]
    waiting += [sun.data for sun in suns.suns_among(contents.objects)]
    linked: dict[ID, set[ID]] = {}
    for data in waiting:
        if not is_editable(data) and data not in linked:
            linked[data] = {
                user for user in users[data] if user.library and user in in_scene and user != data
            }
            waiting += linked[data]
    # Data can become local only once what uses it has. Where data refers to itself in a ring, any will do.
    while linked:
        ready = [data for data, outer in linked.items() if outer.isdisjoint(linked)] or [next(iter(linked))]
        for data in ready:
            del linked[data]
            if (local := data.make_local(clear_liboverride=True)) != data:
                data.user_remap(local)
