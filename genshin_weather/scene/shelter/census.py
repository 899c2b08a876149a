"""Tells whether a scene's objects are still the same to the ground map."""

import zlib
from typing import NamedTuple

from ...blender.animation import floats
from ..data import object_settings
from ..sync.contents import Contents
from . import shelters
from .guesses import Guesses


class Census(NamedTuple):
    """What decides the map but is no edit to geometry, or is one that Blender does not report."""

    # By session_uid, what each object is taken for.
    objects: dict[int, object]
    rest: object

    def come_or_gone(self, before: "Census") -> set[int] | None:
        """None if anything else has changed."""
        stayed = self.objects.keys() & before.objects.keys()
        if self.rest != before.rest or any(self.objects[uid] != before.objects[uid] for uid in stayed):
            return None
        return self.objects.keys() ^ before.objects.keys()


def census(contents: Contents, guesses: Guesses) -> Census:
    listed = guesses.listed and {obj.session_uid for obj in guesses.listed}
    found: dict[int, object] = {
        obj.session_uid: (
            guesses[obj],
            object_settings.is_water(obj),
            guesses.shelters(obj) and guesses.piles(obj),
            [slot.material and slot.material.session_uid for slot in obj.material_slots[:1]],
        )
        for obj in contents.objects
    }
    differences = contents.viewport_differences()
    # Nothing says when an object that is not evaluated is edited.
    hidden = [
        (shelters.world_matrix(obj), obj.type == "MESH" and zlib.crc32(floats(obj.data.vertices, "co", 3)))
        for obj in (contents.objects if differences else ())
        if not any(obj.evaluated_get(layer.depsgraph).is_evaluated for layer in contents.view_layers)
    ]
    return Census(found, (listed, hidden, [difference[1:] for difference in differences]))
