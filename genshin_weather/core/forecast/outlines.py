"""Outlines on the ground, and which one holds a point. Importing this module imports shapely."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np
import shapely

from ..arrays import Array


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

    def at(self, points: Array) -> Array:
        """The outline that rules at each point, or -1: the highest priority, and then the smallest."""
        order = np.argsort(points[:, 0], kind="stable")
        x, y = points[order, 0], points[order, 1]
        starts, stops = (
            np.searchsorted(x, self.boxes[:, 0]),
            np.searchsorted(x, self.boxes[:, 2], side="right"),
        )
        near = {}
        for index in np.flatnonzero(stops > starts).tolist():
            column = y[starts[index] : stops[index]]
            rows = np.flatnonzero((column >= self.boxes[index, 1]) & (column <= self.boxes[index, 3]))
            if len(rows):
                near[index] = rows + starts[index]
        found = np.full(len(points), -1)
        for index in sorted(
            near, key=lambda frame: (self._priorities[frame], -self.shape(frame).area, -frame)
        ):
            rows = near[index]
            found[order[rows[shapely.intersects_xy(self.shape(index), x[rows], y[rows])]]] = index
        return found

    def clearance(self, index: int, points: Array) -> Array:
        """How far each point is from an outline's edge."""
        return shapely.distance(self.shape(index).boundary, shapely.points(points))
