"""Makes whichever of the weather's parts a scene lacks, and treats what the user has added to it."""

from typing import Any

from . import bare_objects, ground_map, materials, objects, rig, shelters, store, suns, traits, world
from .state import State


def _take_over(scene: Any, state: State) -> None:
    """Gives a scene that is new, copied or has lost its keys a set of its own."""
    objects.remove(scene, [other for other in store.weather_scenes() if other != scene and rig.is_own(other)])
    scene.genshin_weather.map_row = ground_map.free_row(scene)
    state.census = state.ground_stamp = None


def ensure(scene: Any, state: State, view_layer: Any) -> None:
    if not rig.is_own(scene):
        _take_over(scene, state)
    if rig.ensure(scene):
        state.forecast = None
    rendered = [
        obj for obj in shelters.rendered_objects(view_layer.layer_collection) if not objects.is_ours(obj)
    ]
    own_suns = suns.suns_among(rendered)
    state.sun_name = next(((sun.name, sun.library and sun.library.filepath) for sun in own_suns), None)
    for sun in own_suns:
        suns.dim(sun.data, for_cycles=scene.render.engine == "CYCLES")
    objects.ensure(scene, with_sun=not own_suns or scene.genshin_weather.sun_follows_time)
    world.ensure(scene)

    census = [(obj.session_uid, shelters.NO_SHELTER in obj, traits.is_water(obj)) for obj in rendered]
    state.geometry_edited |= census != state.census
    state.census, state.object_count = census, len(scene.objects)
    if state.geometry_edited or state.shading_edited:
        bare_objects.lend(rendered)
        view_layer.update()
        for material in materials.used_by(view_layer):
            materials.treat(material)
