"""Objects that the wind bends. Each has its root and its height in a property, where shaders read them."""

from collections.abc import Iterable, Mapping

import numpy as np
from bpy.types import Material, Object
from mathutils.kdtree import KDTree

from ...nodes.surface.wind_sway import BEND
from ..rig import bounds


def flexibility(obj: Object) -> float:
    return obj.genshin_weather_bend if obj.is_property_set("genshin_weather_bend") else 0.0


def forget(obj: Object) -> None:
    if obj.is_editable and obj.pop(BEND, None) is not None:
        obj.update_tag()


def measure(objects: Iterable[Object]) -> None:
    """Parts that stand over one another, as a trunk and its crown do, bend as one plant."""
    plants = []
    for obj in objects:
        if flexibility(obj) and obj.is_editable:
            plants.append(obj)
        elif BEND in obj:
            forget(obj)
    if not plants:
        return
    low, high = np.array(
        [
            (found.min(axis=0), found.max(axis=0))
            for found in map(bounds.corners, bounds.families(plants).values())
        ]
    ).swapaxes(0, 1)
    middles, halves = (low + high)[:, :2] / 2, (high - low)[:, :2].max(axis=1) / 2
    places, parts = KDTree(len(plants)), [{index} for index in range(len(plants))]
    for index, middle in enumerate(middles.tolist()):
        places.insert((*middle, 0.0), index)
    places.balance()
    for index, middle in enumerate(middles.tolist()):
        for _, other, _ in places.find_range((*middle, 0.0), 0.5 * halves[index]):
            parts[index].add(other)
            parts[other].add(index)
    for obj, own in zip(plants, map(list, parts), strict=True):
        root, top = low[own, 2].min(), high[own, 2].max()
        wanted = [float(root), float(max(top - root, 1e-6)), flexibility(obj), 0.0]
        if not np.allclose(obj.get(BEND, 0.0), wanted):
            obj[BEND] = wanted
            obj.update_tag()


def bent_materials(objects: Mapping[Object, tuple[Object, ...]]) -> set[Material]:
    """`objects` has the instancers that lead to each."""
    bent = (
        obj for obj, holders in objects.items() if BEND in obj or any(BEND in holder for holder in holders)
    )
    return {slot.material for obj in bent for slot in obj.material_slots}
