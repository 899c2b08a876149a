"""Meshes whose shape is in their attributes, for a material to place."""

from collections.abc import Mapping

import bpy
import numpy as np
from bpy.types import Mesh

from ...blender import ownership
from ...core.arrays import Array


def mesh_with(role: str, vectors: Mapping[str, Array], faces: Array | None = None) -> Mesh:
    fill_mesh(mesh := ownership.tag(bpy.data.meshes.new(role), role), vectors, faces)
    return mesh


def fill_mesh(mesh: Mesh, vectors: Mapping[str, Array], faces: Array | None = None) -> None:
    """Its vertices are at the origin, unless `position` is among the `vectors`."""
    mesh.clear_geometry()
    count = len(next(iter(vectors.values())))
    mesh.from_pydata([(0, 0, 0)] * count, [], [] if faces is None else faces.tolist())
    for name, values in vectors.items() if count else ():
        attribute = mesh.attributes.get(name) or mesh.attributes.new(name, "FLOAT_VECTOR", "POINT")
        attribute.data.foreach_set("vector", np.asarray(values, np.float32).ravel())
    mesh.update()
