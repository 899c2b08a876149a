"""Makes whichever of the weather's parts a scene lacks, and treats what the user has added to it."""

import numpy as np
from bpy.types import Object, Scene
from mathutils import Vector

from ...blender import ownership
from ...blender.ownership import is_editable
from ...nodes.surface.rest_position import REST_SIZE
from ..data import object_settings, plants, store
from ..materials import bare_objects, shells, world
from ..rig import (
    clouds,
    followers,
    keyframe_holder,
    lamp_glows,
    layers,
    objects,
    places,
    scene_light,
    strike_targets,
    suns,
)
from ..shelter import ground_map, moving_shelters
from ..shelter.guesses import CHARACTER, STILL, Guesses
from . import upgrade
from .contents import Contents, evaluate
from .state import Pane, Survey

# In metres.
_LEAST_PANE = 0.4


def prepare(scene: Scene) -> bool:
    """Gives a scene keys and a part of the ground map of its own. True if they must be written anew."""
    is_new, settings = upgrade.refresh(), scene.genshin_weather
    others = [other for other in store.weather_scenes() if other != scene and keyframe_holder.is_own(other)]
    # A copy of a scene starts out with the original's objects.
    if is_copy := not keyframe_holder.is_own(scene):
        if all(other.genshin_weather.collection != settings.collection for other in others):
            shells.remove(scene)
            followers.remove(scene)
        objects.remove(scene, others, keep_collection=settings.rig is None and not others)
    # An appended scene brings the row that it had in its own file.
    if is_copy or any(other.genshin_weather.map_row == settings.map_row for other in others):
        settings.map_row, is_new = ground_map.free_row(scene), True
        ground_map.forget(scene)
    return keyframe_holder.ensure(scene) or is_new


def _panes(objects: list[Object], scale: float) -> list[Pane]:
    """The refracting objects. A tumbler is too small for the rain behind it to be missed."""
    panes = []
    for obj in objects:
        materials = (slot.material for slot in obj.material_slots)
        glass = {each.session_uid for each in materials if each and each.use_raytrace_refraction}
        if glass and max(obj.dimensions) > _LEAST_PANE * scale:
            corners = np.array([obj.matrix_world @ Vector(corner) for corner in obj.bound_box])
            panes.append(Pane(corners.min(axis=0), corners.max(axis=0), glass))
    return panes


def survey(scene: Scene, contents: Contents, guesses: Guesses) -> Survey:
    """Looks through the scene's objects, and gives them what they need."""
    own_suns = suns.suns_among(contents.objects)
    if scene.genshin_weather.enabled:
        suns.restore_changed()
        for sun in own_suns:
            if is_editable(sun.data):
                suns.dim(sun.data, for_cycles=scene.render.engine == "CYCLES")
        objects.ensure(scene, with_sun=not own_suns or scene.genshin_weather.sun_follows_time)
        world.ensure(scene)
        clouds.set_drawn(contents.clouds(), True)
        bare_objects.lend(contents.objects)
        for obj in contents.objects:
            object_settings.mark_character(obj, guesses[obj].kind == CHARACTER)
            object_settings.mark_moving(obj, obj.type == "MESH" and guesses.moves(obj))
        plants.measure(contents.objects)
        moving_shelters.ensure(scene)
        evaluate(scene)
    path = (*contents.objects[own_suns[0]], own_suns[0]) if own_suns else ()
    solid = [obj for obj in contents.objects if obj.type not in {"LIGHT", "CAMERA"}]
    return Survey(
        sun=tuple(map(ownership.key_of, path)),
        places=tuple(map(ownership.key_of, places.among(contents.placed))),
        layers=tuple(map(ownership.key_of, layers.among(contents.placed))),
        struck=tuple(map(ownership.key_of, strike_targets.with_children(scene))),
        has_linked_sun=not all(is_editable(sun.data) for sun in own_suns),
        light=scene_light.measure(scene, own_suns, any(map(lamp_glows.is_lamp, contents.objects))),
        has_characters=any(guesses[obj].kind == CHARACTER for obj in solid),
        has_moving=any(REST_SIZE in obj for obj in solid),
        has_water=any(map(object_settings.is_water, solid)),
        panes=_panes(solid, scene.genshin_weather.scale),
        guesses={
            obj.name_full: guesses[obj]
            for obj in solid
            if obj.material_slots or obj.type == "MESH"
            if guesses[obj] != STILL
        },
        left_out={obj.session_uid for obj in scene.objects if obj not in contents.objects}
        | {obj.session_uid for obj in solid if not guesses.shelters(obj)},
    )
