"""Bushes and small trees, which give the distance its scale."""

from collections.abc import Sequence

import numpy as np

from ..core.arrays import Array, normalized, smoothstep
from . import layout
from .fields import blend, rgb, xyz
from .flight import clear_of_flight
from .foliage import GOLD, GREEN, Leaves, crown
from .great_tree import BARK
from .mesh import Mesh, join
from .shapes import circle, lathe, sheet
from .terrain import Terrain

NEEDLES = rgb("#2a6f58")
NEEDLE_TIPS = rgb("#5fa552")

# Trees on the crags are sunk to their crowns, to read as scrub.
SUNK = (0.0, 0.0, 1.5)

# x, y and radius.
BUSHES = (
    (14.2, 28.8, 1.1), (13.0, 26.2, 0.8), (5.2, 33.6, 0.9), (-10.3, 24.8, 1.1), (-16.0, 31.0, 1.4),
    (-7.2, 11.2, 0.8), (-29.5, 46.0, 1.8), (-7.5, 47.0, 1.1), (-12.0, 70.0, 1.8),
)  # fmt: skip


def plant(tree: Mesh, rng: np.random.Generator, feet: Array, low: float, high: float) -> list[Mesh]:
    return [tree.placed(foot, rng.uniform(0.0, 2.0 * np.pi), rng.uniform(low, high)) for foot in feet]


def _conifer() -> Mesh:
    """One metre tall."""
    tiers = [(0.24, 0.08, 0.55), (0.19, 0.33, 0.78), (0.125, 0.58, 1.0)]
    tree = join(lathe([(radius, hem), (0.0, tip)], 6) for radius, hem, tip in tiers)
    x, y, z = tree.points.T
    color = blend(NEEDLES, NEEDLE_TIPS, smoothstep(0.0, 1.1, z) * (np.hypot(x, y) > 0.0) + 0.3 * z)
    return tree.painted(color=color, facing=normalized(xyz(x, y, 0.13)), sway=0.5 * z)


def fir(rng: np.random.Generator) -> Mesh:
    """One metre tall, to be seen from near: tiers of drooping boughs, level enough to hold snow."""
    trunk = lathe([(0.025, -0.15), (0.015, 0.3)], 4)
    tiers = [trunk.painted(color=0.5 * BARK, facing=trunk.normals())]
    for hem in np.linspace(0.14, 0.84, 7):
        angle = circle(14) + rng.uniform(0.0, 1.0)
        bough = np.tile([1.0, 0.0], 7) * rng.uniform(0.7, 1.2, 14)
        reach = (0.26 - 0.24 * hem) * (0.66 + 0.5 * bough) * np.array([[1.0], [0.0]])
        height = np.stack([hem + 0.03 - 0.05 * bough, np.full(14, hem + 0.19)])
        tier = sheet(xyz(reach * np.cos(angle), reach * np.sin(angle), height), closed=True)
        x, y, z = tier.points.T
        color = blend(0.6 * NEEDLES, NEEDLE_TIPS, np.r_[0.2 + 0.5 * bough, np.zeros(14)])
        tier = tier.painted(color=color, facing=normalized(xyz(x, y, 0.12)), sway=0.4 * z)
        # Every second triangle has two corners at the apex.
        tiers.append(tier.only(np.arange(28) % 2 == 0))
    return join(tiers)


def broadleaf(rng: np.random.Generator, colors: Leaves, leaves: int = 26) -> Mesh:
    """One metre tall. The more leaves to a clump, the smaller they are."""
    angle = circle(4)
    centres = np.r_[xyz(0.2 * np.cos(angle), 0.2 * np.sin(angle), rng.uniform(0.36, 0.56, 4)), [(0, 0, 0.76)]]
    trunk = lathe([(0.045, -0.1), (0.025, 0.5)], 4)
    trunk = trunk.painted(color=BARK, facing=trunk.normals())
    return join([trunk, crown(rng, centres, rng.uniform(0.25, 0.32, 5), colors, leaves, 0.87 / leaves**0.5)])


def _bush(rng: np.random.Generator, foot: Array, radius: float) -> Mesh:
    centres = foot + radius * np.r_[[(0.0, 0.0, 0.45)], rng.normal((0, 0, 0.25), (0.55, 0.4, 0.05), (3, 3))]
    return crown(rng, centres, radius * np.array([0.85, 0.65, 0.6, 0.5]), GREEN, 230, 0.2 * radius)


def _spots_on(land: Mesh, rng: np.random.Generator, terrain: Terrain, count: int, grove: float) -> Array:
    """Places on gentle, dry ground, gathered into groves about `grove` metres wide."""
    corners = land.points[land.triangles]
    centre = corners.mean(axis=1)
    x, y, z = centre.T
    area = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    fit = (normalized(area)[:, 2] > 0.75) & (z > np.maximum(terrain.height(x, y) - 0.5, 0.8))
    fit &= np.hypot(x - layout.PLAIN[0], y - layout.PLAIN[1]) > layout.PLAIN[2]
    ahead = np.where(y > np.abs(x), 1.0, 0.08)
    chance = fit * area[:, 2] * ahead * (0.02 + smoothstep(0.1, 0.4, terrain.noise(x, y, grove)))
    chosen = corners[rng.choice(len(corners), count, p=chance / chance.sum())]
    return clear_of_flight((chosen * rng.dirichlet(np.ones(3), count)[..., None]).sum(axis=1), 8.0)


def bushes(terrain: Terrain, rng: np.random.Generator) -> Mesh:
    return join(_bush(rng, terrain.point(x, y), radius) for x, y, radius in BUSHES)


def woods(
    terrain: Terrain, rng: np.random.Generator, ground: Mesh, crags: Mesh, ridges: Sequence[Mesh]
) -> Mesh:
    distance = np.linalg.norm(ground.points[ground.triangles[:, 0]], axis=1)
    shore = ground.only((distance > 105.0) & (distance < 290.0))
    conifer = _conifer()
    trees = [
        *plant(broadleaf(rng, GREEN), rng, _spots_on(shore, rng, terrain, 36, 45.0), 6.0, 10.0),
        *plant(broadleaf(rng, GOLD), rng, _spots_on(shore, rng, terrain, 9, 30.0), 6.0, 9.0),
        *plant(broadleaf(rng, GOLD), rng, _spots_on(crags, rng, terrain, 8, 8.0) - SUNK, 5.0, 8.0),
        *plant(broadleaf(rng, GREEN), rng, _spots_on(crags, rng, terrain, 12, 8.0) - SUNK, 5.0, 8.0),
        *plant(conifer, rng, _spots_on(crags, rng, terrain, 30, 8.0), 4.0, 8.0),
        *plant(conifer, rng, _spots_on(shore, rng, terrain, 70, 45.0), 6.0, 12.0),
    ]
    for ridge, count, grove in zip(ridges, (70, 160, 170), (35.0, 70.0, 130.0), strict=False):
        trees += plant(conifer, rng, _spots_on(ridge, rng, terrain, count, grove), 6.0, 9.0 + grove / 20)
    return join(trees)
