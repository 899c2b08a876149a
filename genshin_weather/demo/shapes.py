"""The few shapes that everything in the valley is made from."""

from collections.abc import Sequence
from functools import cache

import bmesh
import numpy as np
from numpy.typing import ArrayLike

from ..core.arrays import Array, normalized
from .fields import xyz
from .mesh import Mesh


def sheet(points: Array, closed: bool = False) -> Mesh:
    """A surface through rows of points, facing up if columns run along X and rows along Y.

    `closed` joins the last column to the first.
    """
    index = np.arange(points.shape[0] * points.shape[1]).reshape(points.shape[:2])
    if closed:
        index = np.c_[index, index[:, 0]]
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    return Mesh(points.reshape(-1, 3), np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3))


def fans(outlines: Array) -> Mesh:
    """Separate polygons, given as an array of (polygon, corner, axis)."""
    count, corners = outlines.shape[:2]
    one = np.array([(0, corner, corner + 1) for corner in range(1, corners - 1)])
    return Mesh(outlines.reshape(-1, 3), (one + corners * np.arange(count)[:, None, None]).reshape(-1, 3))


def circle(count: int) -> Array:
    """Angles evenly round a turn."""
    return np.linspace(0.0, 2.0 * np.pi, count, endpoint=False)


def lathe(profile: Sequence[tuple[float, float]], sides: int) -> Mesh:
    """A (radius, height) profile, from the bottom up, turned about the vertical."""
    radius, height = np.array(profile).T[..., None]
    return sheet(xyz(radius * np.cos(circle(sides)), radius * np.sin(circle(sides)), height), closed=True)


def box(centre: ArrayLike, size: ArrayLike) -> Mesh:
    corner = np.sqrt(0.5)
    cube = lathe([(0.0, -0.5), (corner, -0.5), (corner, 0.5), (0.0, 0.5)], 4).placed(turn=np.pi / 4)
    return cube.placed(centre, scale=size).faceted()


def spline(controls: ArrayLike, count: int) -> Array:
    """`count` points on a Catmull-Rom curve through the controls."""
    given = np.asarray(controls, dtype=float)
    padded = np.vstack([2 * given[0] - given[1], given, 2 * given[-1] - given[-2]])
    along = np.linspace(0.0, len(given) - 1.0, count)
    span = np.minimum(along.astype(int), len(given) - 2)
    t = (along - span)[:, None]
    a, b, c, d = (padded[span + step] for step in range(4))
    curve: Array = b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
    return curve


def tube(path: Array, radius: ArrayLike, sides: int) -> Mesh:
    """A tube with open ends. `radius` is one number, one for each point, or an array of (point, side)."""
    tangents = normalized(np.gradient(path, axis=0))
    # Carrying one side vector along the path keeps the tube from twisting where it turns upright.
    side = np.eye(3)[np.argmin(np.abs(tangents[0]))]
    carried = []
    for tangent in tangents:
        side = side - tangent * (side @ tangent)
        carried.append(side)
    first = normalized(np.array(carried))[:, None]
    angle = circle(sides)[:, None]
    ring = first * np.cos(angle) + np.cross(tangents[:, None], first) * np.sin(angle)
    radii = np.atleast_1d(radius)
    return sheet(path[:, None] + ring * radii.reshape(len(radii), -1, 1), closed=True)


@cache
def ball(subdivisions: int) -> Mesh:
    """A unit sphere of 20 triangles, and four times as many for each subdivision past the first."""
    sphere = bmesh.new()
    bmesh.ops.create_icosphere(sphere, subdivisions=subdivisions, radius=1.0)
    sphere.verts.index_update()
    points = np.array([vertex.co for vertex in sphere.verts])
    triangles = np.array([[vertex.index for vertex in face.verts] for face in sphere.faces])
    sphere.free()
    return Mesh(points, triangles)
