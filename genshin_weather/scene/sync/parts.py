"""Makes whichever of the weather's parts a scene lacks, and treats what the user has added to it."""

from typing import Any

import bpy

from ...blender import working_space
from ..data import object_settings, store
from ..materials import bare_objects, selection, world
from ..materials.treatment import is_editable
from ..rig import keyframe_holder, objects, suns
from ..shelter import ground_map, moving_shelters, shelters
from . import upgrade
from .state import State


def _take_over(scene: Any, state: State) -> None:
    """Gives a scene that is new, copied or has lost its keys a set of its own."""
    others = [other for other in store.weather_scenes() if other != scene and keyframe_holder.is_own(other)]
    objects.remove(scene, others, keep_collection=scene.genshin_weather.rig is None and not others)
    scene.genshin_weather.map_row = ground_map.free_row(scene)
    ground_map.forget(scene)
    state.census = state.ground_stamp = None


def ensure(scene: Any, state: State, view_layer: Any) -> None:
    counts = len(bpy.data.images), len(bpy.data.node_groups), len(bpy.data.materials), working_space.name()
    state.shading_edited |= counts != state.data_counts
    state.data_counts = counts
    if state.shading_edited:
        upgrade.refresh()
    if not keyframe_holder.is_own(scene):
        _take_over(scene, state)
    if keyframe_holder.ensure(scene):
        state.forecast = None
    rendered = [
        obj for obj in shelters.rendered_objects(view_layer.layer_collection) if not objects.is_ours(obj)
    ]
    own_suns = suns.suns_among(rendered)
    state.sun_name = next(((sun.name, sun.library and sun.library.filepath) for sun in own_suns), None)
    for sun in own_suns:
        if is_editable(sun.data):
            suns.dim(sun.data, for_cycles=scene.render.engine == "CYCLES")
    state.has_linked_sun = not all(is_editable(sun.data) for sun in own_suns)
    objects.ensure(scene, with_sun=not own_suns or scene.genshin_weather.sun_follows_time)
    world.ensure(scene)

    census: list[Any] = [
        (obj.session_uid, shelters.NO_SHELTER in obj, object_settings.is_water(obj)) for obj in rendered
    ]
    settings = scene.genshin_weather
    census += [each.collection and each.collection.session_uid for each in settings.shelter_collections]
    state.shading_edited |= settings.treat_all != state.treats_all
    state.treats_all = settings.treat_all
    state.geometry_edited |= census != state.census
    state.census, state.object_count = census, len(scene.objects)
    if state.geometry_edited or state.shading_edited:
        bare_objects.lend(rendered)
        object_settings.mark_characters(rendered)
        view_layer.update()
        selection.refresh(scene, state, view_layer, is_alone=len(store.weather_scenes()) == 1)
    moving_shelters.ensure(scene)
