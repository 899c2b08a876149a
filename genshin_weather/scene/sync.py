"""Brings a scene's keys, ground map and parts up to date with whatever the user has changed.

There are three levels, by cost. `is_current` compares fingerprints, `rekey` makes the forecast again
from the known shot and ground, and `settle` looks at the whole scene.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import bpy
import numpy as np

from ..core.arrays import Array
from ..core.channels import Stage, ambient_light, make_channels
from ..core.errors import WeatherError
from ..core.forecast import MAX_FRAMES, Forecast, make_forecast
from ..core.ground import Ground
from ..core.shot import Shot
from . import (
    bare_objects,
    camera,
    fingerprint,
    ground_map,
    materials,
    objects,
    rig,
    shelters,
    store,
    suns,
    world,
)

# Frames keyed beyond the range for motion blur, and beyond a playhead that has left it.
_MARGIN = 2
_LOOK_AHEAD = 240


@dataclass
class State:
    """What is known of one scene. It holds no Blender data, which undo would free."""

    shot_print: Any = None
    plan_print: Any = None
    census: Any = None
    object_count: int = 0
    sun_name: tuple[str, str | None] | None = None
    shot: Shot | None = None
    keyed: dict[str, Array] = field(default_factory=dict)
    ground: Ground | None = None
    ground_stamp: str | None = None
    forecast: Forecast | None = None
    ambient: Array | None = None
    shown_ambient: Array | None = None
    # Objects whose updates do not concern the ground map.
    left_out: set[int] = field(default_factory=set)
    geometry_edited: bool = True
    shading_edited: bool = True
    problem: str = ""


states: dict[int, State] = {}
_working: list[Any] = []


def state_of(scene: Any) -> State:
    return states.setdefault(scene.session_uid, State())


def is_working() -> bool:
    """True while the add-on itself is editing, so that its handlers stay out of it."""
    return bool(_working)


@contextmanager
def working() -> Iterator[None]:
    _working.append(None)
    try:
        yield
    finally:
        _working.pop()


def view_layer_of(scene: Any) -> Any:
    return next((layer for layer in scene.view_layers if layer.use), scene.view_layers[0])


def animation_frame(scene: Any, frame: float) -> float:
    """Where a scene frame falls in the animation, which time stretching shifts."""
    return frame * scene.render.frame_map_old / scene.render.frame_map_new


def playhead(scene: Any) -> int:
    return round(animation_frame(scene, scene.frame_current))


def _range(scene: Any) -> tuple[int, int]:
    """The frames that the ground map is fitted to.

    A farm renders a few frames at a time, so a narrower range than the stored one is taken up only
    when the user narrows it in a window.
    """
    settings = scene.genshin_weather
    first = min(math.floor(animation_frame(scene, scene.frame_start)), settings.fitted_range[0])
    return first, max(math.ceil(animation_frame(scene, scene.frame_end)), settings.fitted_range[1])


def fit_range(scene: Any) -> None:
    fitted = tuple(round(animation_frame(scene, frame)) for frame in (scene.frame_start, scene.frame_end))
    if scene.genshin_weather.fitted_range[:] != fitted:
        scene.genshin_weather.fitted_range = fitted


def _sun(state: State) -> Any:
    return state.sun_name and bpy.data.objects.get(state.sun_name)


def _covers(state: State, *frames: float) -> bool:
    return state.shot is not None and all(
        state.shot.first_frame < frame < state.shot.first_frame + len(state.shot.matrices) - 1
        for frame in frames
    )


def covers_playhead(scene: Any) -> bool:
    return _covers(state_of(scene), playhead(scene))


def _shot_print(scene: Any, state: State) -> list[Any]:
    settings = scene.genshin_weather
    return [
        fingerprint.of_shot(scene, _sun(state)),
        _range(scene),
        settings.start_frame,
        settings.scale,
    ]


def _plan_print(scene: Any) -> list[Any]:
    return [fingerprint.of_plan(scene), ground_map.layout()]


def shot_is_current(scene: Any) -> bool:
    state = state_of(scene)
    return covers_playhead(scene) and rig.is_own(scene) and state.shot_print == _shot_print(scene, state)


def is_current(scene: Any) -> bool:
    state = state_of(scene)
    same_objects = state.object_count == len(scene.objects)
    return same_objects and shot_is_current(scene) and state.plan_print == _plan_print(scene)


def note_updates(scene: Any, graph: Any, played: bool) -> None:
    """Marks what an evaluation shows to have been edited. After a frame change, animation shows too."""
    state = state_of(scene)
    for update in graph.updates:
        kind = update.id.id_type
        if kind == "OBJECT" and (update.is_updated_geometry or update.is_updated_transform):
            if not played or update.id.original.session_uid not in state.left_out:
                state.geometry_edited |= update.id.type not in {"CAMERA", "LIGHT"} and not objects.is_ours(
                    update.id
                )
        elif kind in {"MATERIAL", "NODETREE", "COLLECTION"} and not played:
            state.shading_edited = True


def rekey(scene: Any) -> Forecast:
    """Makes the forecast and its keys, if the settings have changed. The shot must be current."""
    state, plan_print = state_of(scene), _plan_print(scene)
    assert state.shot is not None
    assert state.ground is not None
    if state.forecast is None or plan_print != state.plan_print:
        forecast = make_forecast(store.read_plan(scene, state.keyed), state.shot, state.ground)
        pixels = scene.render.resolution_x * scene.render.resolution_percentage / 100
        filmic = scene.view_settings.view_transform.startswith(("AgX", "Filmic", "ACES"))
        channels = make_channels(
            forecast, Stage(pixels, scene.genshin_weather.map_row, *ground_map.layout(), filmic)
        )
        with working():
            objects.set_counts(scene)
            rig.write(scene, state.shot.frames, channels)
        state.forecast, state.plan_print, state.ambient = forecast, plan_print, ambient_light(channels)
    return state.forecast


def _take_over(scene: Any, state: State) -> None:
    """Gives a scene that is new, copied or has lost its keys a set of its own."""
    others = [other for other in store.weather_scenes() if other != scene and rig.is_own(other)]
    objects.remove(scene, others)
    scene.genshin_weather.map_row = ground_map.free_row(scene)
    state.census = state.ground_stamp = None


def _ensure_parts(scene: Any, state: State, view_layer: Any) -> None:
    if not rig.is_own(scene):
        _take_over(scene, state)
    if rig.ensure(scene):
        state.forecast = None
    rendered = [
        obj for obj in shelters.rendered_objects(view_layer.layer_collection) if not objects.is_ours(obj)
    ]
    own_suns = suns.suns_among(rendered)
    state.sun_name = (
        (own_suns[0].name, own_suns[0].library and own_suns[0].library.filepath) if own_suns else None
    )
    for sun in own_suns:
        suns.dim(sun.data, for_cycles=scene.render.engine == "CYCLES")
    objects.ensure(scene, with_sun=not own_suns or scene.genshin_weather.sun_follows_time)
    world.ensure(scene)

    census = [(obj.session_uid, shelters.NO_SHELTER in obj) for obj in rendered]
    state.geometry_edited |= census != state.census
    state.census, state.object_count = census, len(scene.objects)
    if state.geometry_edited or state.shading_edited:
        bare_objects.lend(rendered)
        view_layer.update()
        for material in materials.used_by(view_layer):
            materials.treat(material)


def _frames(scene: Any, wanted: tuple[float, ...]) -> Array:
    first, last = _range(scene)
    first, last = min(first, scene.genshin_weather.start_frame), max(last, scene.genshin_weather.start_frame)
    for frame in wanted:
        first = math.floor(frame) - _LOOK_AHEAD if frame < first else first
        last = math.ceil(frame) + _LOOK_AHEAD if frame > last else last
    if last - first > MAX_FRAMES:
        raise WeatherError(
            f"The weather spans at most {MAX_FRAMES:,} frames, not frames {first:,} to {last:,}"
        )
    return np.arange(first - _MARGIN, last + _MARGIN + 1)


def check_span(scene: Any, frame: int) -> None:
    """Refuses a frame that one forecast could not reach."""
    _frames(scene, (frame,))


def settle(scene: Any, *frames: float) -> Forecast:
    """Sees every edit so far. The forecast covers the range, the playhead and any further `frames`."""
    settings, state, view_layer = store.settings_of(scene), state_of(scene), view_layer_of(scene)
    wanted = (*frames, playhead(scene))
    span = _frames(scene, wanted)
    # This reports the edits that have not been evaluated yet to `note_updates`.
    view_layer.update()
    with working():
        _ensure_parts(scene, state, view_layer)
        shot_print = _shot_print(scene, state)
        moved = shot_print != state.shot_print
        if moved or not _covers(state, *wanted):
            state.shot, state.keyed = camera.sample(scene, _sun(state), span)
            state.forecast = None
        assert state.shot is not None
        if moved or state.geometry_edited or not ground_map.holds(scene, state.ground_stamp):
            first, last = settings.fitted_range = _range(scene)
            view_layer.update()
            survey, rows = (
                shelters.Survey(),
                slice(first - state.shot.first_frame, last + 1 - state.shot.first_frame),
            )
            solids = shelters.gather(view_layer, survey)
            known = state.ground_stamp
            state.ground, state.ground_stamp = ground_map.refresh(scene, solids, state.shot, rows, known)
            state.left_out = survey.left_out
            state.forecast = state.forecast if state.ground_stamp == known else None
        state.shot_print = shot_print
        forecast = rekey(scene)
        view_layer.update()
        state.geometry_edited = state.shading_edited = False
    state.problem = ""
    return forecast


def rebuild(scene: Any) -> None:
    """Forgets all that is known, for the edits that no fingerprint shows."""
    store.settings_of(scene)
    states.pop(scene.session_uid, None)
    ground_map.forget(scene)
    fit_range(scene)
    settle(scene)
