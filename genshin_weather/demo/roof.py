"""A six-sided tiled roof that sags from its top and turns up at its corners."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..core.arrays import Array
from .fields import blend, rgb, xyz
from .mesh import Mesh, join
from .shapes import sheet, spline, tube

TILE = rgb("#2c6f7c")
RIB = rgb("#4c9ea0")
HIP = rgb("#2b5563")
GOLD = rgb("#f0c05a")
RAFTER = rgb("#d8603c")
SOFFIT = rgb("#b98358")

SIDES = 6
HALF_SIDE = np.tan(np.pi / SIDES)
RIB_SPACING = 0.3
THICKNESS = 0.13


class Roof(NamedTuple):
    """Distances run from the axis to the middle of a side."""

    top_distance: float
    top_height: float
    eave_distance: float
    eave_height: float
    corner_lift: float

    def surface(self, across: ArrayLike, down: ArrayLike) -> Array:
        """The side that faces X: `across` from -1 to 1 between its hips, `down` from 0 to 1 at the eave."""
        u, t = np.asarray(across), np.asarray(down)
        corner = np.abs(u) ** 2.6 * t**2.5
        distance = self.top_distance + (self.eave_distance - self.top_distance) * t + 0.25 * corner
        sag = 0.25 * (1.0 - t) + 0.75 * (1.0 - t) ** 2.3
        height = self.eave_height + (self.top_height - self.eave_height) * sag + self.corner_lift * corner
        return xyz(distance, u * HALF_SIDE * distance, height)

    def side(self) -> Mesh:
        """One sixth of it."""
        across, down = np.linspace(-1.0, 1.0, 13), np.linspace(1.0, 0.0, 8)[:, None]
        top = self.surface(across, down)
        under = top - (0.0, 0.0, THICKNESS)
        tiles = sheet(top).painted(color=blend(0.7 * TILE, TILE, np.broadcast_to(down, top.shape[:2])))
        fascia = sheet(np.stack([under[0], top[0]])).painted(color=GOLD)
        return join([tiles, sheet(under[::-1]).painted(color=SOFFIT), fascia, *self._ribs(), *self._hip()])

    def _ribs(self) -> list[Mesh]:
        """They run straight down the slope, so the outer ones start at a hip. A rafter lies under each."""
        span = self.eave_distance - self.top_distance
        count = int(self.eave_distance * HALF_SIDE / RIB_SPACING - 0.3)
        ribs = []
        for offset in np.arange(-count, count + 1) * RIB_SPACING:
            down = np.linspace(max((abs(offset) / HALF_SIDE - self.top_distance) / span, 0.0), 1.0, 7)
            path = self.surface(offset / (HALF_SIDE * (self.top_distance + span * down)), down)
            ribs.append(tube(path, 0.065, 4).painted(color=RIB))
            ribs.append(tube(path[::2] - (0.06, 0.0, THICKNESS + 0.06), 0.05, 3).painted(color=RAFTER))
        return ribs

    def _hip(self) -> list[Mesh]:
        path = self.surface(1.0, np.linspace(0.0, 1.0, 10)) + xyz(0.0, 0.0, 0.06)
        outward = np.array([1.0, HALF_SIDE, 0.0])
        curl = [
            path[-1] + out * outward + (0, 0, up) for out, up in ((-0.12, -0.1), (0.17, 0.17), (0.18, 0.48))
        ]
        horn = tube(spline(curl, 7), np.linspace(0.165, 0.01, 7), 6)
        return [tube(path, 0.115, 6).painted(color=HIP), horn.painted(color=GOLD)]
