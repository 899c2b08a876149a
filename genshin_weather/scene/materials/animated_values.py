"""Lets our nodes read an input that the user animates.

A driver from one socket of a material to another is a dependency cycle. So a driver copies the value to a
property of the scene, which an Attribute node reads.
"""

import zlib
from typing import NamedTuple

import bpy
from bpy.types import ID, NodeSocket, Scene

from ...blender import ownership
from ...blender.animation import drive, our_drivers, undrive

PREFIX = "gw_value_"


class AnimatedValue(NamedTuple):
    """The material or group is named, since undo frees it."""

    collection: str
    owner: tuple[str, str | None]
    path: str
    size: int

    @property
    def name(self) -> str:
        return f"{PREFIX}{zlib.crc32(repr(tuple(self)).encode()):x}"


def of(owner: ID, socket: NodeSocket) -> AnimatedValue:
    """A driver cannot point at a material's tree, only at the material."""
    is_group = owner.id_type == "NODETREE"
    return AnimatedValue(
        "node_groups" if is_group else "materials",
        ownership.key_of(owner),
        ("" if is_group else "node_tree.") + socket.path_from_id("default_value"),
        3 if socket.type in {"RGBA", "VECTOR"} else 1,
    )


def drive_only(scene: Scene, values: set[AnimatedValue]) -> None:
    wanted = {value.name: value for value in values}
    drivers = [curve for curve in our_drivers(scene) if curve.data_path.startswith(f'["{PREFIX}')]
    working = {curve.data_path[2:-2] for curve in drivers if curve.driver.variables[0].targets[0].id}
    kept = working & wanted.keys() & set(scene.keys())
    undrive(scene, [curve for curve in drivers if curve.data_path[2:-2] not in kept])
    for name in [name for name in scene.keys() if name.startswith(PREFIX) and name not in kept]:  # noqa: SIM118
        del scene[name]
    for name in wanted.keys() - kept:
        collection, owner, path, size = wanted[name]
        scene[name] = [0.0] * 4
        for index in range(3):
            source = getattr(bpy.data, collection)[owner]
            drive(scene, f'["{name}"]', index, source, path + f"[{index}]" * (size > 1))
