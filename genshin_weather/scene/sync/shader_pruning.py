"""Decides which parts of the weather's shaders a scene can do without."""

from bpy.types import Scene

from ...core import uniforms as u
from ...core.arrays import Array
from ...nodes.builder import switches
from ...nodes.surface.effects import EFFECTS
from ..data import store
from ..shelter import moving_shelters
from . import preview
from .state import State


def changes_the_picture(channels: dict[u.Uniform, tuple[Array, Array]]) -> bool:
    """False for a shot that is clear and dry throughout, under the user's own sky."""
    in_the_air = (
        u.PAINTED,
        u.OVERLAY,
        u.DIMMING,
        u.SHAFTS,
        u.FOG_DENSITY,
        u.DRIFTING,
        u.FLASH,
        u.LINKED_SUN_CUT,
    )
    on_surfaces = (uniform for effect in EFFECTS for uniform in effect.shown_by)
    return any(channels[uniform][0].any() for uniform in (*in_the_air, *on_surfaces))


def refresh(scene: Scene, state: State) -> None:
    """A weather that changes nothing is not compiled at all.

    Once it has woken it stays awake until the sky is changed, so that trying weathers compiles nothing.
    """
    assert state.forecast is not None
    settings = scene.genshin_weather
    is_awake = state.viewport.shows or state.viewport.woke_under == settings.sky
    state.viewport.woke_under = settings.sky if is_awake else None
    needs = {
        switches.AWAKE: is_awake,
        switches.OUR_SKY: settings.sky != "SCENE",
        switches.PHYSICAL: settings.sky == "PHYSICAL",
        switches.CLOUDS: state.forecast.cloud_coverage.any(),
        switches.LASTING_SNOW: state.atlas.snow_map is not None,
        switches.LINKED_SUN: state.survey.has_linked_sun,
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
    switches.turn(switches.ALL - disabled | ({switches.CLOUDS} if preview.is_on() else set()))
