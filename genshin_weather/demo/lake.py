"""The water's surface, and what lies under it."""

import numpy as np

from ..core.arrays import smoothstep
from . import layout
from .fields import blend, rgb
from .mesh import Mesh, join
from .rocks import STONE, scattered, stone_shapes
from .shapes import fans
from .terrain import GRASS, WEED, Terrain

SHALLOWS = rgb("#8fdcc4")
TURQUOISE = rgb("#2bb0bd")
DEEP = rgb("#1778a8")
MIRRORED_BANK = rgb("#2b8a74")


def lake(ground: Mesh) -> Mesh:
    """The flooded triangles of the ground, laid flat, so that depth is exactly zero along the shore."""
    bed = ground.only((ground.points[ground.triangles, 2] < 0.0).any(axis=1))
    depth = -bed.points[:, 2]
    color = blend(blend(SHALLOWS, TURQUOISE, smoothstep(0.0, 1.2, depth)), DEEP, smoothstep(1.0, 4.0, depth))
    # The far bank's reflection is painted, so that it shows with no ray tracing too.
    distance = np.hypot(*(bed.points[:, :2] - layout.VIEWPOINT).T)
    color = blend(color, MIRRORED_BANK, 0.8 * smoothstep(90.0, 165.0, distance) * (bed.points[:, 0] < 150.0))
    return Mesh(bed.points * (1.0, 1.0, 0.0), bed.triangles).painted(color=color, depth=depth)


def lake_bed(terrain: Terrain, rng: np.random.Generator) -> tuple[Mesh, Mesh]:
    """Stones and weed in the bay by the pavilion, for a camera that dives."""
    places = terrain.point(*rng.normal(layout.LAKE[1][:2], 13.0, (260, 2)).T)
    places = places[places[:, 2] < -1.2]
    stones = scattered(stone_shapes(rng, terrain.noise, WEED, STONE), rng, places[:50], (0.3, 1.1), 0.7, 0.0)
    roots = np.repeat(places[40:], 7, axis=0)
    roots[:, :2] += rng.normal(0.0, 0.3, (len(roots), 2))
    tips = roots + rng.normal(0.0, 0.2, roots.shape) * (1.0, 1.0, 0.0)
    tips[:, 2] *= rng.uniform(0.3, 0.7, len(roots))
    side = rng.normal(0.0, 0.07, roots.shape) * (1.0, 1.0, 0.0)
    up = np.tile([0.0, 0.0, 1.0], len(roots))
    weed = fans(np.stack([roots - side, roots + side, tips], axis=1))
    return join(stones), weed.painted(color=blend(WEED, GRASS, up), facing=(0.0, 0.0, 1.0), sway=0.3 * up)
