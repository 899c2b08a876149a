"""The lake's surface."""

import numpy as np

from ..core.arrays import smoothstep
from . import layout
from .fields import blend, rgb
from .mesh import Mesh

SHALLOWS = rgb("#8fdcc4")
TURQUOISE = rgb("#2bb0bd")
DEEP = rgb("#1778a8")
MIRRORED_BANK = rgb("#2b8a74")


def lake(ground: Mesh) -> Mesh:
    """The flooded triangles of the ground, laid flat, so that depth is exactly zero along the shore."""
    bed = ground.only((ground.points[ground.triangles, 2] < 0.0).any(axis=1))
    depth = -bed.points[:, 2]
    color = blend(blend(SHALLOWS, TURQUOISE, smoothstep(0.0, 1.2, depth)), DEEP, smoothstep(1.0, 4.0, depth))
    # Nothing is ray traced, so the far bank's reflection is painted.
    distance = np.hypot(*(bed.points[:, :2] - layout.VIEWPOINT).T)
    color = blend(color, MIRRORED_BANK, 0.8 * smoothstep(90.0, 165.0, distance))
    return Mesh(bed.points * (1.0, 1.0, 0.0), bed.triangles).painted(color=color, depth=depth)
