"""Decides which parts of the weather's shaders a scene can do without."""

from typing import Any

from ...nodes.builder import switches
from ..data import store
from ..shelter import moving_shelters
from . import preview
from .state import State


def refresh(scene: Any, state: State) -> None:
    """A weather that changes nothing is not compiled at all.

    Once it has woken it stays awake until the sky is changed, so that trying weathers compiles nothing.
    """
    assert state.forecast is not None
    settings = scene.genshin_weather
    is_awake = state.shows or state.woke_under == settings.sky
    state.woke_under = settings.sky if is_awake else None
    needs = {
        switches.AWAKE: is_awake,
        switches.OUR_SKY: settings.sky != "SCENE",
        switches.PHYSICAL: settings.sky == "PHYSICAL",
        switches.CLOUDS: state.forecast.cloud_coverage.any(),
        switches.LASTING_SNOW: state.atlas.snow_map is not None,
        switches.LINKED_SUN: state.has_linked_sun,
        **dict.fromkeys(switches.SLOTS, False),
        **dict.fromkeys(switches.SLOTS[: len(moving_shelters.markers(scene))], True),
    }
    # Scenes share the groups, and another scene's forecast may not be at hand, so this is stored.
    spared = " ".join(name for name, is_needed in needs.items() if not is_needed)
    if settings.spared != spared:
        settings.spared = spared
    turn_switches()


def turn_switches() -> None:
    """A viewport keeps its clouds compiled even while there are none, so that they come at once."""
    each_spares = [set(each.genshin_weather.spared.split()) for each in store.weather_scenes()]
    spared = switches.ALL.intersection(*each_spares)
    switches.turn(switches.ALL - spared | ({switches.CLOUDS} if preview.is_on() else set()))
