"""Pillars and arches of separate stones, for gates and ruins."""

from itertools import pairwise

import numpy as np

from ..core.arrays import Array
from .fields import xyz
from .mesh import Mesh, join
from .shapes import box, lathe


def varied(rng: np.random.Generator, color: Array) -> Array:
    """No two stones or boards are quite alike."""
    return color * rng.uniform(0.76, 1.08)


def pier(rng: np.random.Generator, width: float, height: float, color: Array) -> Mesh:
    """A square stack of blocks, with one more under the ground."""
    courses = np.linspace(0.0, height, max(round(1.5 * height / width), 1) + 1)
    blocks = []
    for low, high in pairwise([-3.0, *courses]):
        side = width * rng.uniform(0.94, 1.04)
        block = box((0.0, 0.0, (low + high) / 2), (side, side, high - low))
        blocks.append(block.painted(color=varied(rng, color)))
    return join(blocks)


def arch(rng: np.random.Generator, span: float, spring: float, width: float, color: Array) -> Mesh:
    """Two piers `span` apart along X and `spring` tall, and the half circle of wedges that they carry."""
    radius = (span + width) / 2
    parts = []
    for side in (-radius, radius):
        parts.append(pier(rng, width, spring, color).placed((side, 0.0, 0.0)))
        parts.append(box((side, 0.0, spring), width * np.array([1.25, 1.25, 0.25])).painted(color=color))
    for index, (start, end) in enumerate(pairwise(np.linspace(np.pi, 0.0, 12))):
        size = width * (1.3 if index == 5 else rng.uniform(0.92, 1.08))
        wedge = box((0.5, 0.0, radius), (1.0, size, size))
        along, y, out = wedge.points.T
        angle = start + (end - start) * along
        bent = Mesh(xyz(out * np.cos(angle), y, spring + out * np.sin(angle)), wedge.triangles)
        parts.append(bent.painted(color=varied(rng, color)))
    return join(parts)


def column(rng: np.random.Generator, drums: int, whole: bool, color: Array) -> Mesh:
    """Of unit radius, with a flared capital if it is `whole`."""
    drum = lathe([(0.9, 0.0), (1.0, 0.12), (1.0, 1.88), (0.9, 2.0), (0.0, 2.0)], 10).faceted()
    parts = [
        drum.placed((*rng.normal(0.0, 0.04, 2), 2.0 * level), level).painted(color=varied(rng, color))
        for level in range(-2, drums)
    ]
    if whole:
        capital = lathe([(1.1, 0.0), (1.0, 0.4), (1.6, 1.4), (0.0, 1.4)], 10).faceted()
        top = join([capital, box((0.0, 0.0, 1.7), (3.0, 3.0, 0.6))])
        parts.append(top.placed((0.0, 0.0, 2.0 * drums)).painted(color=color))
    return join(parts)
