"""Reads the user's animation, and makes the add-on's drivers."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import bpy
import numpy as np
from bpy.types import ID, Driver, FCurve, NlaStrip

from ..core.uniforms import Uniform
from .compat import action_curves

_VARIABLE = "genshin_weather"


def strips_of(data: ID) -> list[NlaStrip]:
    tracks = data.animation_data.nla_tracks if data.animation_data else ()
    return [strip for track in tracks for strip in track.strips]


def curves_of(data: ID) -> list[FCurve]:
    """Every curve that animates a data-block: its action's, its NLA strips' and its drivers."""
    animation = getattr(data, "animation_data", None)
    if animation is None:
        return []
    players = [player for player in (animation, *strips_of(data)) if player.action]
    return [curve for player in players for curve in action_curves(player.action, player)] + list(
        animation.drivers
    )


def animated_paths(data: ID) -> set[str]:
    return {curve.data_path for curve in curves_of(data)}


def reads_frame(driver: Driver) -> bool:
    paths = [target.data_path for variable in driver.variables for target in variable.targets]
    return any("frame" in text for text in (driver.expression, *paths))


def floats(collection: Any, field: str, size: int) -> bytes:
    """One field of every item, read in one call."""
    values = np.empty(len(collection) * size, np.float32)
    collection.foreach_get(field, values)
    return values.tobytes()


def uniform_path(uniform: Uniform, component: int = 0) -> str:
    return f'["{uniform.block}"][{uniform.start + component}]'


def drive(owner: Any, name: str, index: int, source: Any, path: str, expression: str = "") -> None:
    """Drives a property from `path` in `source`, or in whichever scene is drawn if that is None.

    `{}` in the expression stands for the value read. These drivers need no Python, so they run with
    scripts switched off.
    """
    curve = owner.driver_add(name, index)
    # A new driver comes with keys that would bend its value.
    curve.keyframe_points.clear()
    driver = curve.driver
    variable = driver.variables[0] if driver.variables else driver.variables.new()
    variable.name = _VARIABLE
    variable.type = "SINGLE_PROP" if source else "CONTEXT_PROP"
    target = variable.targets[0]
    if source:
        target.id_type, target.id = source.id_type, source
    target.data_path = path
    target.use_fallback_value = source is None
    driver.type = "SCRIPTED" if expression else "SUM"
    driver.expression = expression.format(_VARIABLE)


def drive_from_uniform(owner: Any, name: str, rig: Any, uniform: Uniform, expression: str = "") -> None:
    """Drives a number or a vector from a uniform's keys."""
    for component in range(uniform.size):
        drive(
            owner,
            name,
            component if uniform.size > 1 else -1,
            rig,
            uniform_path(uniform, component),
            expression,
        )


def our_drivers(data: ID) -> list[FCurve]:
    drivers = data.animation_data.drivers if data.animation_data else ()
    return [curve for curve in drivers if _VARIABLE in curve.driver.variables]


def undrive(data: ID, curves: list[FCurve]) -> None:
    """Removes drivers, and the animation data too if they were all that it held."""
    for curve in curves:
        data.animation_data.drivers.remove(curve)
    animation = data.animation_data
    if curves and not (animation.drivers or animation.action or animation.nla_tracks):
        data.animation_data_clear()


@contextmanager
def keeping_unkeyed(blocks: Iterable[ID]) -> Iterator[None]:
    """A frame change overwrites what the user has posed and not yet keyed. This puts it back."""
    before = []
    for data in blocks:
        for path in {curve.data_path for curve in curves_of(data) if not curve.driver}:
            with suppress(ValueError):
                before.append((data, path, _copied(data.path_resolve(path))))
    try:
        yield
    finally:
        for data, path, value in before:
            if _copied(data.path_resolve(path)) != value:
                assign(data, path, value)


def _copied(value: Any) -> Any:
    return value if isinstance(value, str | int | float | set) else tuple(value)


def assign(data: ID, path: str, value: Any) -> None:
    """Sets the property at a data path."""
    if custom := re.fullmatch(r'(.*)\["((?:[^"\\]|\\.)*)"\]', path):
        (data.path_resolve(custom[1]) if custom[1] else data)[bpy.utils.unescape_identifier(custom[2])] = (  # type: ignore[index]
            value
        )
        data.update_tag()
    else:
        owner, _, name = path.rpartition(".")
        setattr(data.path_resolve(owner) if owner else data, name, value)
