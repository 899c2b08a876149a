"""Dims the user's suns with drivers, which leave their strength, colour and keys alone."""

from collections.abc import Iterable, Iterator
from typing import Any

import bpy
from bpy.types import Light, Object

from ...blender import borrowed
from ...blender.animation import animated_paths, drive, our_drivers, undrive, uniform_path
from ...blender.compat import node_tree_of, uses_nodes
from ...core.uniforms import SUN_CUT

_EEVEE_FACTORS = ("diffuse_factor", "specular_factor", "transmission_factor", "volume_factor")


def suns_among(objects: Iterable[Object]) -> list[Object]:
    """The user's suns, in an order that puts the main one first and that no frame changes."""
    suns = {obj for obj in objects if obj.type == "LIGHT" and obj.data.type == "SUN"}

    def rank(sun: Any) -> tuple[float, str]:
        return -1e30 if "energy" in animated_paths(sun.data) else -sun.data.energy, sun.name_full

    return sorted(suns, key=rank)


def _channels(light: Light, for_cycles: bool) -> Iterator[tuple[Any, str]]:
    yield from ((light, factor) for factor in _EEVEE_FACTORS)
    if for_cycles:
        if not uses_nodes(light):
            borrowed.borrow(light, "use_nodes", True)
        for node in node_tree_of(light).nodes:
            if node.type == "EMISSION" and not node.inputs[1].is_linked:
                yield node.inputs[1], "default_value"


def dim(light: Light, for_cycles: bool) -> None:
    """The drivers read whichever scene is drawn, so a sun that two scenes share is right in both."""
    for owner, name in _channels(light, for_cycles):
        holder, path = owner.id_data, owner.path_from_id(name)
        if path not in animated_paths(holder):
            borrowed.borrow_for_driver(holder, path)
            drive(owner, name, -1, None, uniform_path(SUN_CUT), f"{getattr(owner, name)!r} * (1 - {{}})")


def restore_changed() -> None:
    """Gives back any sun that the user has made another kind of light."""
    for light in bpy.data.lights:
        if borrowed.paths(light) and light.type != "SUN" and not light.library:
            restore(light)


def restore(light: Light) -> None:
    for holder in filter(None, (light.node_tree, light)):
        if paths := borrowed.paths(holder):
            driven = [curve.data_path for curve in our_drivers(holder)]
            undrive(holder, our_drivers(holder))
            for path in paths:
                # Where the user has deleted our driver, the value is theirs again.
                is_ours = path in driven or path == "use_nodes"
                (borrowed.give_back if is_ours else borrowed.forget)(holder, path)
