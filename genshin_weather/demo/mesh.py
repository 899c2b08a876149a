"""Painted triangles in numpy, and their way into Blender."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import bpy
import numpy as np
from bpy.types import Material
from numpy.typing import ArrayLike

from ..blender import working_space
from ..core.arrays import Array, normalized

# The vertex attributes that the valley's materials read, and their types. A `cover` colour (path,
# moss, bare rock) lies over `color` where `covered` is above zero: cutting the edge in the shader keeps
# it crisp on a coarse mesh. `facing` is the normal to shade by, and `sway` the weight in the wind.
# Triangles whose `glow` is 1 are lamps, and are parted from the rest to take another material.
LAYERS = {
    "color": ("FLOAT_COLOR", 3),
    "cover": ("FLOAT_COLOR", 3),
    "covered": ("FLOAT", 1),
    "facing": ("FLOAT_VECTOR", 3),
    "sway": ("FLOAT", 1),
    "depth": ("FLOAT", 1),
    "glow": ("FLOAT", 1),
}


@dataclass(frozen=True)
class Mesh:
    """Shaded smooth wherever triangles share points."""

    points: Array
    triangles: Array
    layers: dict[str, Array] = field(default_factory=dict)

    def painted(self, **layers: ArrayLike) -> Mesh:
        """With these layers, each one value for all points or one for each."""
        added = {}
        for name, values in layers.items():
            width = LAYERS[name][1]
            added[name] = np.broadcast_to(np.reshape(values, (-1, width)), (len(self.points), width))
        return replace(self, layers=self.layers | added)

    def placed(self, at: ArrayLike = 0.0, turn: float = 0.0, scale: ArrayLike = 1.0) -> Mesh:
        """Scaled, turned about the vertical by `turn` radians, then moved."""
        cos, sin = np.cos(turn), np.sin(turn)
        rotation = np.array([[cos, sin, 0.0], [-sin, cos, 0.0], [0.0, 0.0, 1.0]])
        moved = replace(self, points=np.multiply(self.points, scale) @ rotation + at)
        return moved.painted(facing=self.layers["facing"] @ rotation) if "facing" in self.layers else moved

    def leaning(self, x: float, y: float) -> Mesh:
        """Sheared sideways by this much for each metre of height."""
        return replace(self, points=self.points + self.points[:, 2:] * (x, y, 0.0))

    def faceted(self) -> Mesh:
        """With no point shared, so that each triangle is flat."""
        corners = self.triangles.ravel()
        return self._of_points(corners, np.arange(len(corners)).reshape(-1, 3))

    def only(self, kept: Array) -> Mesh:
        """The triangles for which `kept` is true."""
        used, triangles = np.unique(self.triangles[kept], return_inverse=True)
        return self._of_points(used, triangles.reshape(-1, 3))

    def normals(self) -> Array:
        a, b, c = self.points[self.triangles.T]
        total = np.zeros_like(self.points)
        np.add.at(total, self.triangles, np.cross(b - a, c - a)[:, None])
        return normalized(total)

    def _of_points(self, indices: Array, triangles: Array) -> Mesh:
        return Mesh(self.points[indices], triangles, {k: v[indices] for k, v in self.layers.items()})


def join(meshes: Iterable[Mesh]) -> Mesh:
    """One mesh of all of them. A layer is zero on those that lack it."""
    parts = list(meshes)
    starts = np.cumsum([0, *(len(part.points) for part in parts)])
    layers = {
        name: np.concatenate([part.layers.get(name, np.zeros((len(part.points), width))) for part in parts])
        for name, (_, width) in LAYERS.items()
        if any(name in part.layers for part in parts)
    }
    triangles = [part.triangles + start for part, start in zip(parts, starts, strict=False)]
    return Mesh(np.concatenate([part.points for part in parts]), np.concatenate(triangles), layers)


def mesh_object(name: str, mesh: Mesh, material: Material) -> Any:
    """A new object, in no scene yet."""
    data = bpy.data.meshes.new(name)
    data.vertices.add(len(mesh.points))
    data.vertices.foreach_set("co", mesh.points.astype(np.float32).ravel())
    data.loops.add(mesh.triangles.size)
    data.loops.foreach_set("vertex_index", mesh.triangles.astype(np.int32).ravel())
    data.polygons.add(len(mesh.triangles))
    data.polygons.foreach_set("loop_start", np.arange(0, mesh.triangles.size, 3, dtype=np.int32))
    data.update(calc_edges=True)
    for layer, values in mesh.layers.items():
        kind = LAYERS[layer][0]
        stored = (
            np.c_[values @ working_space.matrix(), np.ones(len(values))] if kind == "FLOAT_COLOR" else values
        )
        key = {"FLOAT_COLOR": "color", "FLOAT_VECTOR": "vector", "FLOAT": "value"}[kind]
        data.attributes.new(layer, kind, "POINT").data.foreach_set(key, stored.astype(np.float32).ravel())  # type: ignore[arg-type]
    if "color" in mesh.layers:
        data.color_attributes.active_color_name = "color"
    data.materials.append(material)
    return bpy.data.objects.new(name, data)
