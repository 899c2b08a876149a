"""The great tree: a twisted trunk on spreading roots, and a limb to each bough of leaves."""

import numpy as np

from ..core.arrays import Array, normalized, smoothstep
from . import layout
from .fields import blend, rgb, xyz
from .foliage import GREEN, crown
from .mesh import Mesh, join
from .shapes import circle, spline, tube
from .terrain import Terrain

BARK = rgb("#a8825a")
FURROW = rgb("#6b503f")

# x, y and z from the foot, and radius.
TRUNK = (
    (0.0, 0.0, -0.8, 2.5), (0.2, 0.0, 0.9, 1.65), (1.1, 0.0, 3.0, 1.3), (0.8, 0.0, 5.4, 1.3),
    (-0.6, 0.2, 8.0, 0.95), (-0.5, 0.3, 11.5, 0.6), (0.4, 0.0, 16.0, 0.2),
)  # fmt: skip
BOUGHS = (
    (0.3, 0.0, 17.4, 4.2), (-5.2, -1.0, 15.0, 3.6), (5.4, -0.5, 14.8, 3.6), (0.0, -4.8, 13.0, 2.9),
    (0.0, 5.5, 13.4, 3.4), (-9.0, -1.5, 11.0, 3.0), (9.3, 0.5, 10.4, 2.8), (-4.6, -6.0, 9.8, 2.2),
    (6.0, -4.8, 9.2, 2.0), (-6.0, 5.5, 10.4, 2.8), (5.5, 6.0, 10.6, 2.7), (12.0, -1.0, 8.6, 1.7),
    (-3.4, -3.6, 12.2, 2.6), (4.6, 2.5, 12.4, 3.0), (-1.0, 4.5, 10.2, 2.8),
)  # fmt: skip
CLUMPS_IN_A_BOUGH = 6


def _wood(controls: Array, rings: int, sides: int) -> Mesh:
    """A tapering limb whose furrows wind round it."""
    curve = spline(controls, rings)
    wound = circle(sides) + np.linspace(0.0, 2.0, rings)[:, None]
    furrows = np.sin(max(sides // 5, 2) * wound) + 0.5 * np.sin(3.0 * wound + 1.0)
    limb = tube(curve[:, :3], curve[:, 3:] * (1.0 + 0.11 * furrows), sides)
    return limb.painted(color=blend(FURROW, BARK, smoothstep(-1.2, 0.5, furrows)))


def _limb(rng: np.random.Generator, bough: Array) -> Mesh:
    """Leaves the trunk steeply, levels out, and turns up into its leaves."""
    trunk = spline(TRUNK, 40)
    start = trunk[np.searchsorted(trunk[:, 2], 0.72 * bough[2] - 2.6)]
    out, up = np.array([[0.0, 0.2, 0.5, 0.82, 1.0], [0.0, 0.36, 0.57, 0.74, 1.0]])
    path = start[:3] + (bough[:3] - start[:3]) * xyz(out, out, up)
    path[1:4] += rng.normal(0.0, 0.22, (3, 3)) + xyz(0.0, 0.0, (0.1, 0.3, -0.1))
    return _wood(np.c_[path, 0.2 * bough[3] * np.array([1.25, 0.95, 0.7, 0.48, 0.2])], 16, 10)


def _root(rng: np.random.Generator, terrain: Terrain, foot: Array, angle: float) -> Mesh:
    reach = np.array([0.6, 1.6, 3.0, 4.4, 6.0]) * rng.uniform(0.8, 1.1)
    heading = angle + np.cumsum(rng.normal(0.0, 0.13, 5))
    path = terrain.point(foot[0] + reach * np.cos(heading), foot[1] + reach * np.sin(heading)) - foot
    path[:, 2] += (1.9, 0.75, 0.2, 0.1, -0.25)
    return _wood(np.c_[path, (0.6, 0.68, 0.48, 0.3, 0.1)], 12, 10)


def great_tree(terrain: Terrain, rng: np.random.Generator) -> tuple[Mesh, Mesh]:
    """Its wood and its leaves."""
    foot = terrain.point(*layout.GREAT_TREE)
    boughs = np.array(BOUGHS)
    limbs = [_limb(rng, bough) for bough in boughs[1:]]
    roots = [_root(rng, terrain, foot, angle) for angle in circle(7)]
    wood = join([_wood(np.array(TRUNK), 30, 30), *limbs, *roots])

    centres, radii = [], []
    for *centre, radius in boughs:
        angle = circle(CLUMPS_IN_A_BOUGH - 1) + rng.uniform(0.0, 2.0 * np.pi)
        skirt = normalized(xyz(np.cos(angle), np.sin(angle), rng.uniform(-0.3, 0.15, len(angle))))
        centres += [np.array(centre), *(np.array(centre) + 0.85 * radius * skirt)]
        radii += [0.9 * radius, *(radius * rng.uniform(0.42, 0.62, len(angle)))]
    leaves = crown(rng, np.array(centres), np.array(radii), GREEN, 300, 0.66)
    return wood.placed(foot), leaves.placed(foot)
