"""The stages that bring a scene up to date, in order. Each is run when its inputs change."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import bpy
import numpy as np
from bpy.types import Object, Scene

from ...blender import working_space
from ...core.channels import ambient_light, make_channels
from ...core.channels.render_settings import RenderSettings
from ...core.forecast.forecast import make_forecast
from ...core.model.weather import AREAS as AREAS_WEATHER
from ...core.model.weather import Weather
from ...nodes.common.images import physical_sky
from ..areas import areas
from ..data import frames, keyed_values, store
from ..materials import selection, world
from ..output import sound
from ..rig import (
    camera,
    camera_range,
    close_range,
    followers,
    keyframe_holder,
    layer_particles,
    layers,
    objects,
    places,
    storm_clouds,
    strike_targets,
)
from ..shelter import ground_map, scenery
from ..shelter.census import census
from ..shelter.guesses import Guesses
from . import engine_settings, fingerprint, parts, preview, shader_pruning
from .contents import Contents
from .state import ANY, AREAS, GEOMETRY, Camera, State


@dataclass
class Update:
    """One pass through the stages. The forecast must also cover the `wanted` frames."""

    scene: Scene
    state: State
    wanted: tuple[int, ...] = ()
    atlas_fingerprint: object = None

    @cached_property
    def contents(self) -> Contents:
        return Contents(self.scene)

    @cached_property
    def guesses(self) -> Guesses:
        return Guesses(self.scene)

    @property
    def sun(self) -> list[Object]:
        found: list[Object] = [bpy.data.objects.get(name) for name in self.state.survey.sun]
        return found if all(found) else []

    @property
    def places(self) -> list[Object]:
        return places.among(bpy.data.objects.get(name) for name in self.state.survey.places)

    @property
    def layers(self) -> list[Object]:
        return layers.among(bpy.data.objects.get(name) for name in self.state.survey.layers)

    @cached_property
    def camera_fingerprint(self) -> object:
        scene, settings = self.scene, self.scene.genshin_weather
        timing = frames.fitted_range(scene), store.frames_a_second(scene), settings.start_frame
        return fingerprint.of_shot(scene, self.sun), timing, settings.scale

    @property
    def is_covered(self) -> bool:
        covered = self.state.camera.covered if self.state.camera else range(0)
        return all(frame in covered for frame in (*self.wanted, *frames.needed(self.scene)))

    def versions(self, *stages: "Stage") -> list[object]:
        return [self.state.versions.get(stage.name) for stage in stages]


class Stage(NamedTuple):
    name: str
    inputs: Callable[[Update], object]
    # A long stage is a generator, and may be paused at each step.
    run: Callable[[Update], Iterator[None] | None]
    # Tells outputs apart, so that later stages need not run if it is as before. By default each is new.
    version: Callable[[Update], object] = lambda _update: object()
    # Whether it only serves the picture, and so rests while the weather is switched off.
    is_drawn: bool = False


def _make_parts(update: Update) -> None:
    if parts.prepare(update.scene):
        update.state.inputs.clear()
    update.state.survey = parts.survey(update.scene, update.contents, update.guesses)


PARTS = Stage(
    "parts",
    lambda update: update.state.edits[ANY],
    _make_parts,
    lambda update: census(update.contents, update.guesses),
)


def _read_areas(update: Update) -> None:
    found = areas.area_objects(update.scene)
    atlas, update.atlas_fingerprint = areas.read_atlas(update.scene, found)
    # An atlas keeps what it has worked out.
    if [update.atlas_fingerprint] != update.versions(AREA_OUTLINES):
        update.state.atlas = atlas
    update.state.areas = {obj.session_uid for obj in found if not update.guesses.is_moved(obj)}


AREA_OUTLINES = Stage(
    "areas",
    lambda update: (update.state.edits[AREAS], update.state.edits[ANY]),
    _read_areas,
    lambda update: update.atlas_fingerprint,
)


def _read_path(update: Update) -> None:
    update.scene.genshin_weather.fitted_range = frames.fitted_range(update.scene)
    update.state.path, _ = camera.sample(update.scene, [], camera_range.frames(update.scene))


def _read_camera(update: Update) -> None:
    span = frames.span(update.scene, *update.wanted)
    update.state.camera = Camera(
        *camera.sample(update.scene, update.sun, frames.sampled(update.scene, span)), span
    )


CAMERA_PATH = Stage("camera path", lambda update: update.camera_fingerprint, _read_path)
CAMERA = Stage("camera", lambda update: (update.camera_fingerprint, update.is_covered), _read_camera)


def _read_places(update: Update) -> None:
    assert update.state.camera is not None
    update.state.placed = places.sample(update.scene, update.places, update.state.camera.shot.frames)


PLACES = Stage(
    "places", lambda update: (fingerprint.of_places(update.places), update.versions(CAMERA)), _read_places
)


def _read_layers(update: Update) -> None:
    assert update.state.camera is not None
    update.state.layers = layers.sample(update.scene, update.layers, update.state.camera.shot.frames)


LAYERS = Stage(
    "layers", lambda update: (fingerprint.of_layers(update.layers), update.versions(CAMERA)), _read_layers
)
TARGETS = Stage(
    "targets",
    lambda update: fingerprint.of_targets(
        update.scene, list(filter(None, map(bpy.data.objects.get, update.state.survey.struck)))
    ),
    lambda update: strike_targets.follow(update.scene),
)
# These play the user's animation in a scratch scene.
SAMPLED = CAMERA, PLACES, LAYERS, TARGETS


def _gather(update: Update) -> None:
    state, contents = update.state, update.contents
    differs = contents.differs_in_viewport()
    counted: Any = state.versions[PARTS.name]
    under, found = (update.scene.genshin_weather.scale, differs and preview.is_on()), None
    if state.scenery and under == state.gathered_under and (preview.is_on() or not differs):
        if (changed := counted.come_or_gone(state.gathered_census)) is not None:
            found = scenery.with_objects(state.scenery, changed, contents, update.guesses)
        found = found and scenery.after_edits(found, state.edited, contents, update.guesses)
    if found is None:
        with contents.as_drawn():
            found = scenery.gather(contents, update.guesses, state.scenery)
    state.scenery, state.gathered_under, state.is_draft, state.edited = found, under, under[-1], {}
    state.gathered_census = counted


SCENERY = Stage(
    "scenery",
    lambda update: (
        update.state.edits[GEOMETRY],
        update.versions(PARTS),
        update.scene.genshin_weather.scale,
        update.state.is_draft and not preview.is_on(),
    ),
    _gather,
)


def _ground_inputs(update: Update) -> object:
    known = update.state.ground_map
    return update.versions(SCENERY, CAMERA_PATH), bool(known and ground_map.holds(update.scene, known.stamp))


def _draw_ground(update: Update) -> Iterator[None]:
    state, scene = update.state, update.scene
    assert state.camera is not None
    assert state.path is not None
    assert state.scenery is not None
    first_eye = state.camera.shot.view(scene.genshin_weather.start_frame).eye
    state.ground_map = yield from ground_map.refresh(
        update.contents, state.scenery, state.path, first_eye, state.ground_map
    )


def _ground_version(update: Update) -> object:
    known = update.state.ground_map
    assert known is not None
    return known.stamp, [
        np.round(room, 4).tolist() for room in (*known.ground.rooms, known.ground.cabin) if room is not None
    ]


GROUND_MAP = Stage(
    "ground map",
    _ground_inputs,
    _draw_ground,
    _ground_version,
)


def _treat_materials(update: Update) -> Iterator[None]:
    others = [scene for scene in store.drawn_scenes() if scene != update.scene]
    return selection.refresh(update.scene, update.contents, update.state.materials, others)


MATERIALS = Stage("materials", lambda update: update.state.edits[ANY], _treat_materials, is_drawn=True)


def _forecast(update: Update) -> None:
    state = update.state
    assert state.camera is not None
    assert state.ground_map is not None
    plan = store.read_plan(update.scene, state.camera.keyed, state.atlas, state.placed)
    plan = replace(
        plan, overrides=keyed_values.overrides(update.scene, state.camera.keyed), layers=state.layers
    )
    state.forecast = make_forecast(plan, state.camera.shot, state.ground_map.ground)


FORECAST = Stage(
    "forecast",
    lambda update: (
        fingerprint.of_plan(update.scene),
        update.versions(AREA_OUTLINES, CAMERA, PLACES, LAYERS, GROUND_MAP),
    ),
    _forecast,
)


def _ruling_weather(update: Update) -> Weather | None:
    forecast, frame = update.state.forecast, frames.playhead(update.scene)
    weather = store.read_weather(store.ruling_weather(update.scene.genshin_weather, frame))
    if weather.name != AREAS_WEATHER.name:
        return weather
    return forecast.weather(frame) if forecast and update.is_covered else None


def _show_values(update: Update) -> None:
    if weather := _ruling_weather(update):
        keyed_values.show(update.scene, weather)


FIELDS = Stage(
    "fields",
    lambda update: (_ruling_weather(update), list(keyed_values.curves_by_name(update.scene))),
    _show_values,
)


def _shutter(scene: Scene) -> float:
    return scene.render.use_motion_blur * scene.render.motion_blur_shutter / store.frames_a_second(scene)


def _write_keys(update: Update) -> None:
    scene, state = update.scene, update.state
    assert state.forecast is not None
    settings = RenderSettings(
        scene.render.resolution_x * scene.render.resolution_percentage / 100,
        *ground_map.layout(scene),
        scene.view_settings.view_transform.startswith(("AgX", "Filmic", "ACES")),
        physical_sky() if scene.genshin_weather.sky == "PHYSICAL" else None,
        state.survey.has_linked_sun,
        working_space.matrix(),
        state.survey.light,
        _shutter(scene),
    )
    channels = make_channels(state.forecast, settings)
    objects.set_counts(scene)
    ground_map.show_snow(scene, state.atlas.snow_map)
    keyframe_holder.write(scene, state.forecast.shot.frames, channels)
    state.viewport.ambient = ambient_light(channels)
    state.shown = frozenset(uniform for uniform, (values, _) in channels.items() if values.any())


KEYS = Stage(
    "keys",
    lambda update: (
        update.versions(FORECAST),
        ground_map.layout(update.scene),
        update.state.survey.has_linked_sun,
        working_space.name(),
        update.state.survey.light,
        _shutter(update.scene),
    ),
    _write_keys,
    is_drawn=True,
)


def _follow(update: Update) -> None:
    state = update.state
    assert state.ground_map is not None
    assert state.path is not None
    # A window keeps what it has had, hidden, or each try of a weather would compile it again.
    shown = state.shown if bpy.app.background else state.shown | state.viewport.woken
    wanted = close_range.wanted(update.contents, update.guesses, state.ground_map, state.path, shown)
    assert state.forecast is not None
    followers.keep_only(
        update.scene,
        [
            *storm_clouds.wanted(update.scene, shown),
            *wanted,
            *layer_particles.wanted(update.scene, state.forecast.layers, update.layers),
        ],
    )


FOLLOWERS = Stage(
    "followers",
    lambda update: (
        update.state.shown,
        update.versions(GROUND_MAP, CAMERA_PATH, LAYERS),
        update.state.edits[ANY],
    ),
    _follow,
    is_drawn=True,
)


def _prune_shaders(update: Update) -> None:
    world.show_sky(update.scene)
    objects.show_in_viewports(update.scene, update.state.shown, update.state.viewport.is_warming)
    engine_settings.refresh(update.scene, update.state)
    shader_pruning.refresh(update.scene, update.state)


SHADERS = Stage(
    "shaders",
    lambda update: (update.versions(KEYS, FOLLOWERS), update.state.edits[ANY]),
    _prune_shaders,
    is_drawn=True,
)


def _make_sound(update: Update) -> Iterator[None]:
    assert update.state.forecast is not None
    return sound.updating(update.scene, update.state.forecast)


SOUND = Stage(
    "sound",
    lambda update: (update.versions(FORECAST), update.state.edits[ANY]),
    _make_sound,
    is_drawn=True,
)

PICTURE = (
    PARTS,
    AREA_OUTLINES,
    CAMERA_PATH,
    *SAMPLED,
    SCENERY,
    GROUND_MAP,
    FORECAST,
    FIELDS,
    KEYS,
    MATERIALS,
    FOLLOWERS,
    SHADERS,
)
# Quick enough to follow a slider as it is dragged.
SETTINGS = FORECAST, FIELDS, KEYS, SHADERS
