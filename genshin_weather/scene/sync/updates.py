"""Brings a scene's keys, ground map and parts up to date with whatever the user has changed.

There are three levels, by cost. `is_current` compares fingerprints, `rekey` makes the forecast again
from the known shot and ground, and `settle` looks at the whole scene.
"""

from contextlib import nullcontext
from typing import Any

import bpy

from ...blender import borrowed, working_space
from ...core import uniforms as u
from ...core.channels import RenderSettings, ambient_light, changes_the_picture, make_channels
from ...core.forecast.forecast import Forecast, make_forecast
from ...nodes.common.images import physical_sky
from ..areas import areas
from ..data import frames, store
from ..materials import world
from ..rig import camera, camera_range, keyframe_holder, objects
from ..shelter import ground_map, shelters
from . import fingerprint, parts, preview, shader_pruning
from .state import State, state_of, states, working


def view_layer_of(scene: Any) -> Any:
    return next((layer for layer in scene.view_layers if layer.use), scene.view_layers[0])


def _sun(state: State) -> Any:
    return state.sun_name and bpy.data.objects.get(state.sun_name)


def covers(scene: Any, *wanted: int) -> bool:
    covered = state_of(scene).covered
    return all(frame in covered for frame in (*wanted, *frames.needed(scene)))


def _shot_print(scene: Any, state: State) -> list[Any]:
    timing = frames.fitted_range(scene), store.frames_a_second(scene), scene.genshin_weather.start_frame
    return [
        fingerprint.of_shot(scene, _sun(state)),
        timing,
        scene.genshin_weather.scale,
        working_space.name(),
    ]


def _plan_print(scene: Any) -> list[Any]:
    return [fingerprint.of_plan(scene), ground_map.layout(scene), state_of(scene).has_linked_sun]


def shot_is_current(scene: Any) -> bool:
    state = state_of(scene)
    return covers(scene) and keyframe_holder.is_own(scene) and state.shot_print == _shot_print(scene, state)


def is_current(scene: Any) -> bool:
    state = state_of(scene)
    same_objects = state.object_count == len(scene.objects) and not state.areas_edited
    return same_objects and shot_is_current(scene) and state.plan_print == _plan_print(scene)


def note_updates(scene: Any, graph: Any, played: bool) -> None:
    """Marks what an evaluation shows to have been edited. After a frame change, animation shows too."""
    state = state_of(scene)
    state.edited |= not played
    state.evaluations += not played
    for update in graph.updates:
        data = update.id
        if data.id_type != "OBJECT":
            if not played and data.id_type in {"MATERIAL", "NODETREE", "COLLECTION", "WORLD"}:
                state.shading_edited = True
                state.materials.pop(data.original.session_uid, None)
        elif data.original.session_uid in state.area_ids:
            state.areas_edited = True
        elif (update.is_updated_geometry or update.is_updated_transform) and not objects.is_ours(data):
            is_solid = data.type not in {"CAMERA", "LIGHT"}
            state.geometry_edited |= is_solid and not (played and data.original.session_uid in state.left_out)


def rekey(scene: Any) -> Forecast:
    """Makes the forecast and its keys, if the settings have changed. The shot must be current."""
    state, plan_print = state_of(scene), _plan_print(scene)
    assert state.shot is not None
    assert state.ground is not None
    if state.forecast is None or plan_print != state.plan_print:
        forecast = make_forecast(store.read_plan(scene, state.keyed, state.atlas), state.shot, state.ground)
        pixels = scene.render.resolution_x * scene.render.resolution_percentage / 100
        filmic = scene.view_settings.view_transform.startswith(("AgX", "Filmic", "ACES"))
        stage = RenderSettings(
            pixels,
            *ground_map.layout(scene),
            filmic,
            physical_sky() if scene.genshin_weather.sky == "PHYSICAL" else None,
            state.has_linked_sun,
            working_space.matrix(),
        )
        channels = make_channels(forecast, stage)
        with working.raised():
            objects.set_counts(scene)
            ground_map.show_snow(scene, state.atlas.snow_map)
            keyframe_holder.write(scene, state.shot.frames, channels)
            # While a viewport moves or plays, reprojection takes thin drops for noise and wipes them out.
            is_falling = channels[u.SHARE][0].any()
            borrowed.set_to(scene, {"eevee.use_taa_reprojection": False} if is_falling else {})
        state.forecast, state.plan_print, state.ambient = forecast, plan_print, ambient_light(channels)
        state.shows = changes_the_picture(channels)
    with working.raised():
        world.show_sky(scene)
        shader_pruning.refresh(scene, state)
    return state.forecast


def _read_areas(scene: Any, state: State) -> None:
    found = areas.area_objects(scene)
    atlas, atlas_print = areas.read_atlas(scene, found)
    state.area_ids = {obj.session_uid for obj in found if not shelters.moves(obj)}
    if atlas_print != state.atlas_print:
        state.atlas, state.atlas_print, state.forecast = atlas, atlas_print, None
        state.evaluations += 1


def _read_ground(scene: Any, state: State, view_layer: Any) -> None:
    assert state.shot is not None
    assert state.path is not None
    view_layer.update()
    survey, known = shelters.Survey(scene), state.ground_stamp
    first_eye = state.shot.view(scene.genshin_weather.start_frame).eye
    is_simplified = shelters.is_simplified(scene, view_layer, survey)
    state.ground_is_draft = is_simplified and preview.is_on()
    with shelters.as_rendered(scene, view_layer) if is_simplified and not preview.is_on() else nullcontext():
        solids = shelters.gather(view_layer, survey)
        state.ground, state.ground_stamp = ground_map.refresh(scene, solids, state.path, first_eye, known)
    state.left_out = survey.left_out
    if state.ground_stamp != known:
        state.forecast = None


def update_scene(scene: Any, *wanted: int) -> Forecast:
    """Sees every edit so far. The forecast covers the range, the playhead and any `wanted` frames."""
    store.settings_of(scene)
    state, view_layer, span = state_of(scene), view_layer_of(scene), frames.span(scene, *wanted)
    # This reports the edits that have not been evaluated yet to `note_updates`.
    view_layer.update()
    with working.raised():
        parts.ensure(scene, state, view_layer)
        _read_areas(scene, state)
        shot_print = _shot_print(scene, state)
        moved = shot_print != state.shot_print
        if moved:
            scene.genshin_weather.fitted_range = frames.fitted_range(scene)
            state.path, _ = camera.sample(scene, None, camera_range.frames(scene))
        if moved or not covers(scene, *wanted):
            state.shot, state.keyed = camera.sample(scene, _sun(state), frames.sampled(scene, span))
            state.covered, state.forecast = span, None
        state.geometry_edited |= state.ground_is_draft and not preview.is_on()
        if moved or state.geometry_edited or not ground_map.holds(scene, state.ground_stamp):
            _read_ground(scene, state, view_layer)
        state.shot_print = shot_print
        forecast = rekey(scene)
        view_layer.update()
    state.edited = state.geometry_edited = state.shading_edited = state.areas_edited = False
    state.problem = ""
    return forecast


def get_forecast(scene: Any, *wanted: int) -> Forecast:
    """`settle`, but next to free when nothing has been edited, so a script can ask about every frame."""
    store.settings_of(scene)
    state = state_of(scene)
    view_layer_of(scene).update()
    if (
        state.forecast
        and not (state.edited or state.geometry_edited)
        and covers(scene, *wanted)
        and is_current(scene)
    ):
        return state.forecast
    return update_scene(scene, *wanted)


def rebuild(scene: Any) -> None:
    """Forgets all that is known, for the edits that no fingerprint shows."""
    store.settings_of(scene)
    states.pop(scene.session_uid, None)
    ground_map.forget(scene)
    frames.fit_range(scene)
    update_scene(scene)


def show_preview_or_final(last: Any = None) -> None:
    """Follows a change of `preview.is_on`. Of scenes that share a world, the `last` decides its clouds."""
    known = [scene for scene in store.weather_scenes() if state_of(scene).shot and not store.refusal(scene)]
    with working.raised():
        for scene in sorted(known, key=lambda scene: scene == last):
            world.show_sky(scene)
        if known:
            shader_pruning.turn_switches()
