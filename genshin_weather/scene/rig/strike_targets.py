"""Keeps each strike that is aimed at an object on that object's top."""

from typing import Any

import numpy as np
from bpy.types import Object, Scene

from . import bounds, playback


def aimed(scene: Scene) -> list[Any]:
    """The stored strikes whose target is still in the scene."""
    return [strike for strike in scene.genshin_weather.strikes if strike.target and strike.target.users_scene]


def _members(families: dict[Object, list[Object]]) -> list[Object]:
    return list(dict.fromkeys(obj for family in families.values() for obj in family))


def with_children(scene: Scene) -> list[Object]:
    return _members(bounds.families(strike.target for strike in aimed(scene)))


def follow(scene: Scene) -> None:
    """The place is stored, so the strike stays where it was if its target is deleted."""
    if not (strikes := aimed(scene)):
        return
    families = bounds.families(strike.target for strike in strikes)
    objects = _members(families)
    tops = []
    with playback.stepping(scene, objects, playback.dependencies(objects)) as stepped:
        for strike in strikes:
            stepped.frame_set(strike.frame)
            tops.append(
                bounds.top(families[strike.target], stepped.view_layers[0].depsgraph).astype(np.float32)
            )
    for strike, top in zip(strikes, tops, strict=True):
        if strike.location[:] != tuple(top.tolist()):
            strike.location = top
        if strike.target_name != strike.target.name:
            strike.target_name = strike.target.name


def problem_of(strike: Any) -> str:
    is_lost = strike.target_name and not (strike.target and strike.target.users_scene)
    return (
        f"{strike.target_name!r} was deleted, so the strike on frame {strike.frame} lands where its top was"
        if is_lost
        else ""
    )
