"""Outlines on the ground, and which one holds a point. Importing this module imports shapely."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np
import shapely

from ..arrays import Array, smoothstep


def polygons_of(geometry: Any) -> list[Any]:
    """The parts that have an area."""
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return [part for part in parts if part.geom_type == "Polygon" and not part.is_empty]


def _inside(ring: Array) -> Any:
    """What a ring encloses. One that crosses itself is repaired."""
    if len(ring) < 3:
        return shapely.Polygon()
    polygon = shapely.polygons(ring)
    return polygon if polygon.is_valid else shapely.MultiPolygon(polygons_of(shapely.make_valid(polygon)))


def filled(rings: Sequence[Array]) -> Any:
    """Rings as Blender fills a curve: one inside another is a hole."""
    return reduce(shapely.symmetric_difference, map(_inside, rings)) if rings else shapely.Polygon()


def merged(polygons: Sequence[Sequence[Array]]) -> Any:
    """The union of polygons that are each a shell followed by its holes."""
    return shapely.union_all([reduce(shapely.difference, map(_inside, rings)) for rings in polygons if rings])


def rings_of(geometry: Any) -> list[list[Array]]:
    """Each part's shell, anticlockwise, and then its holes. No ring repeats its first point."""
    parts = map(shapely.geometry.polygon.orient, polygons_of(geometry))
    return [[np.array(ring.coords)[:-1] for ring in (part.exterior, *part.interiors)] for part in parts]


def simple_outline(rings: Sequence[Array], most: int) -> Array:
    """The shell of an outline's largest part, with no more than that many corners."""
    shell = max(
        polygons_of(filled(rings)), key=lambda part: part.area, default=shapely.box(0, 0, 1e-3, 1e-3)
    ).exterior
    simpler = (shell.simplify(shell.length * 2.0**power) for power in range(-14, 1))
    return next(np.array(ring.coords)[:-1] for ring in simpler if len(ring.coords) <= most + 1)


class Lookup:
    """Builds an outline's geometry only when a point comes near it."""

    def __init__(self, outlines: Sequence[Sequence[Array]], priorities: Sequence[int]) -> None:
        self._outlines, self._priorities = outlines, priorities
        self._shapes: dict[int, Any] = {}
        points = [np.concatenate([*rings, np.empty((0, 2))]) for rings in outlines]
        self.boxes = np.array(
            [(*number.min(0), *number.max(0)) if len(number) else (np.nan,) * 4 for number in points]
        )

    def shape(self, index: int) -> Any:
        if index not in self._shapes:
            self._shapes[index] = filled(self._outlines[index])
            shapely.prepare(self._shapes[index])
        return self._shapes[index]

    def _near(self, points: Array, reach: float = 0.0) -> dict[int, Array]:
        """For each outline, the points within reach of its box. The one that wins an overlap is last."""
        order = np.argsort(points[:, 0], kind="stable")
        (x, y), boxes = points[order].T, self.boxes + np.array([-1, -1, 1, 1]) * reach
        starts, stops = np.searchsorted(x, boxes[:, 0]), np.searchsorted(x, boxes[:, 2], side="right")
        near = {}
        for index in np.flatnonzero(stops > starts).tolist():
            column = y[starts[index] : stops[index]]
            rows = np.flatnonzero((column >= boxes[index, 1]) & (column <= boxes[index, 3]))
            if len(rows):
                near[index] = order[rows + starts[index]]
        ranked = sorted(near, key=lambda index: (self._priorities[index], -self.shape(index).area, -index))
        return {index: near[index] for index in ranked}

    def at(self, points: Array) -> Array:
        """The outline that rules at each point, or -1: the highest priority, and then the smallest."""
        found = np.full(len(points), -1)
        for index, rows in self._near(points).items():
            found[rows[shapely.intersects_xy(self.shape(index), *points[rows].T)]] = index
        return found

    def shares(self, points: Array, width: float) -> dict[int, tuple[Array, Array]]:
        """For each outline, the points that have some of it and how much. On its border that is half."""
        left, found = np.ones(len(points)), {}
        for index, rows in reversed(self._near(points, width / 2).items()):
            if not (shape := self.shape(index)).area:
                continue
            # A narrow area still has its whole weather in its middle.
            half = max(min(width / 2, shape.area / shape.length), 1e-9)
            unique, spread = np.unique(points[rows] @ (1, 1j), return_inverse=True)
            away = shapely.distance(
                shape.boundary.simplify(half / 20), shapely.points(unique.real, unique.imag)
            )
            depth = np.where(shapely.intersects_xy(shape, unique.real, unique.imag), away, -away)[spread]
            share = np.minimum(smoothstep(-half, half, depth), left[rows])
            left[rows] -= share
            if share.any():
                found[index] = rows[share > 0], share[share > 0]
        return found

    def spread(self, index: int) -> tuple[Array, Array]:
        """The centre of the oval that is most like an outline, and its half axes times their transpose."""
        centre, moments = np.array(self.shape(index).centroid.coords[0]), np.zeros((2, 2))
        for ring in (ring - centre for part in rings_of(self.shape(index)) for ring in part):
            after = np.roll(ring, -1, axis=0)
            twice_area = ring[:, 0] * after[:, 1] - ring[:, 1] * after[:, 0]
            moments += sum((corner.T * twice_area) @ corner for corner in (ring, after, ring + after)) / 24
        return centre, 4 * moments / self.shape(index).area

    def clearance(self, index: int, points: Array) -> Array:
        """How far each point is from an outline's edge."""
        return shapely.distance(self.shape(index).boundary, shapely.points(points))
