"""Decides which parts of the weather's shaders a scene can do without."""

import bpy
import numpy as np
from bpy.types import Scene

from ...core import uniforms as u
from ...nodes.builder import groups, switches
from ...nodes.surface.effects import EFFECTS, PARTS
from ..data import store
from ..shelter import moving_shelters
from . import preview
from .state import State


def _changes_the_picture(shown: frozenset[u.Uniform]) -> bool:
    """False for a shot that is clear and dry throughout, under the user's own sky."""
    in_the_air = (
        u.PAINTED,
        u.OVERLAY,
        u.DIMMING,
        u.SHAFTS,
        u.RAINBOW,
        u.FOG_DENSITY,
        u.DRIFTING,
        u.FLASH,
        u.NIGHT,
        u.LINKED_SUN_CUT,
        u.PLACE_SLOTS[0].shape,
        u.BANK_SLOTS[0].shape,
    )
    on_surfaces = (uniform for effect in EFFECTS for uniform in effect.shown_by)
    return not shown.isdisjoint((*in_the_air, *on_surfaces))


def _on_surfaces(state: State) -> dict[str, object]:
    """A storm that passes over the land may leave either, and a lake is wet in any weather."""
    woken = state.viewport.woken
    parts = {effect.part for effect in EFFECTS if not woken.isdisjoint(effect.shown_by)}
    parts |= {switches.WET} if state.survey.has_water else set()
    return {part: part in parts or u.NEAR_LAND in woken for part in PARTS}


def _close_range(scene: Scene, state: State) -> dict[str, object]:
    """Each is compiled only if it has a strength, and the scene has something for it to act on."""
    assert state.forecast is not None
    survey, options, ground = state.survey, state.forecast.plan.options, state.forecast.ground
    woken = state.viewport.woken
    is_traced = scene.render.engine != "CYCLES" and scene.eevee.use_raytracing
    glass = state.glass_in_sight(options.scale) if is_traced else set()
    plain = {uid for uid in glass & state.materials.keys() if state.materials[uid][-1].is_plain_pane}
    is_refracted = bool(glass - plain)
    return {
        switches.LAMPS: survey.light.has_lamps and np.any(options.lamp_light),
        switches.CYCLES: scene.render.engine == "CYCLES",
        switches.ROOM: len(ground.rooms) or ground.cabin is not None,
        switches.CABIN: ground.cabin is not None,
        switches.MOVING: survey.has_moving,
        switches.BEADS: survey.has_characters and np.any(options.beads),
        switches.GLASS: np.any(options.glass_drops),
        switches.SPOTS: u.SPOTS in woken and np.any(options.first_drops),
        switches.MIRROR: u.REFLECTIONS in state.shown and (u.WETNESS in woken or survey.has_water),
        switches.GLITTER: u.REFLECTIONS in state.shown and survey.has_water,
        switches.NEAR_DEPTH: is_refracted or u.FOCUS_DISTANCE in state.shown,
        switches.ALL_DEPTH: is_refracted,
        switches.CLEAR_PANES: plain and _changes_the_picture(woken),
    }


def refresh(scene: Scene, state: State) -> None:
    """A weather that changes nothing is not compiled at all.

    Once it has woken it stays awake until the sky is changed, so that trying weathers compiles nothing.
    """
    assert state.forecast is not None
    settings, options = scene.genshin_weather, state.forecast.plan.options
    view = state.viewport
    view.woken = state.shown | (view.woken if view.woke_under == settings.sky else frozenset())
    is_awake = _changes_the_picture(view.woken)
    view.woke_under = settings.sky if is_awake else None
    needs = {
        switches.AWAKE: is_awake,
        switches.OUR_SKY: settings.sky != "SCENE",
        switches.PHYSICAL: settings.sky == "PHYSICAL",
        switches.CLOUDS: state.forecast.cloud_coverage.any(),
        switches.DUST_WALL: u.DUST_WALL in view.woken,
        switches.VORTEX: u.VORTEX in view.woken,
        # In a window, materials must not compile again when a cloud comes or the rain stops.
        switches.SUNLIT_AIR: not view.woken.isdisjoint((u.SHAFTS, u.RAINBOW))
        or (not bpy.app.background and (np.any(options.sun_shafts) or np.any(options.rainbow))),
        # Nor the sky, as the hour is dragged into the night.
        switches.HEAVENS: settings.sky != "SCENE"
        and not (bpy.app.background and view.woken.isdisjoint((u.MOON, u.STARS))),
        switches.PLACES_ON_LAND: u.NEAR_LAND in view.woken,
        switches.LOOP: u.LAP_SECONDS in view.woken,
        switches.TINTED_BOLT: u.BOLT_TINT in view.woken,
        switches.LASTING_SNOW: state.atlas.snow_map is not None,
        switches.LINKED_SUN: state.survey.has_linked_sun,
        **{name: slot.shape in view.woken for name, slot in zip(switches.PLACES, u.PLACE_SLOTS, strict=True)},
        **{name: slot.shape in view.woken for name, slot in zip(switches.BANKS, u.BANK_SLOTS, strict=True)},
        switches.SHEETS: u.SHARE in view.woken,
        **_on_surfaces(state),
        **_close_range(scene, state),
        **dict.fromkeys(switches.SLOTS, False),
        **dict.fromkeys(switches.SLOTS[: len(moving_shelters.markers(scene))], True),
    }
    # Scenes share the groups, and another scene's forecast may not be at hand, so this is stored.
    disabled = " ".join(name for name, is_needed in needs.items() if not is_needed)
    if settings.disabled_features != disabled:
        settings.disabled_features = disabled
    turn_switches()


def turn_switches() -> None:
    """A viewport keeps its clouds compiled even while there are none, so that they come at once."""
    disabled_by_scene = [
        set(other.genshin_weather.disabled_features.split()) for other in store.drawn_scenes()
    ]
    disabled = switches.ALL.intersection(*disabled_by_scene)
    groups.turn(switches.ALL - disabled | ({switches.CLOUDS} if preview.is_on() else set()))
