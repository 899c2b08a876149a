"""Boulders in the meadow, crags across the lake, and loose stones for other places."""

from itertools import combinations

import numpy as np

from ..core.arrays import Array, normalized, smoothstep
from .fields import Noise, blend, rgb, xyz
from .mesh import Mesh, join
from .shapes import circle, sheet
from .terrain import Terrain

STONE = rgb("#bdb4a4")
COOL_STONE = rgb("#7f8794")
MOSS = rgb("#5c9a42")
SUNNY_MOSS = rgb("#93b84c")

# x, y and radius. Each gets a few smaller stones round it.
BOULDERS = (
    (-12.5, 18.5, 1.1), (11.5, 19.0, 0.8), (-8.5, 24.0, 1.0), (16.5, 27.0, 1.2), (1.0, 37.5, 1.1),
    (-13.5, 49.0, 1.2), (-27.0, 43.0, 1.9), (24.0, 45.0, 1.6), (-6.0, 62.0, 1.7),
)  # fmt: skip
# x, y, radius and height.
CRAGS = (
    (126.0, 222.0, 13.0, 47.0), (103.0, 216.0, 8.0, 25.0), (152.0, 203.0, 17.0, 30.0),
    (128.0, 280.0, 10.5, 46.0), (215.0, 240.0, 22.0, 66.0), (-70.0, 190.0, 11.0, 13.0),
)  # fmt: skip


def _faces(normals: Array, distances: Array) -> list[tuple[Array, Array]]:
    """The normal and the corners, anticlockwise, of each face of the solid inside these planes."""
    triples = np.array(list(combinations(range(len(normals)), 3)))
    triples = triples[np.abs(np.linalg.det(normals[triples])) > 1e-6]
    corners = np.linalg.solve(normals[triples], distances[triples][..., None])[..., 0]
    inside = (corners @ normals.T < distances + 1e-9).all(axis=1)
    faces = []
    for index in np.unique(triples[inside]):
        outline = corners[inside & (triples == index).any(axis=1)]
        spokes = outline - outline.mean(axis=0)
        angle = np.arctan2(spokes @ np.cross(normals[index], spokes[0]), spokes @ spokes[0])
        faces.append((normals[index], outline[np.argsort(angle)]))
    return faces


def _stone(rng: np.random.Generator, noise: Noise, fine: bool) -> Mesh:
    """A block of about unit radius, cut by random planes as real stone breaks, with moss on top."""
    walls, shoulders = circle(7) + rng.uniform(-0.3, 0.3, 7), circle(5) + rng.uniform(0.0, 0.9, 5)
    normals = normalized(
        np.r_[
            [(0.0, 0.0, -1.0), rng.normal((0.0, 0.0, 1.0), 0.2)],
            xyz(np.cos(walls), np.sin(walls), rng.uniform(0.05, 0.6, 7)),
            xyz(np.cos(shoulders), np.sin(shoulders), rng.uniform(0.6, 1.3, 5)),
        ]
    )
    distances = np.r_[0.8, 0.8, rng.uniform(0.72, 0.92, 7), rng.uniform(0.72, 0.9, 5)]
    rings = np.array([1.0, 0.9, 0.5, 0.0] if fine else [1.0, 0.0])
    shift = rng.uniform(0.0, 50.0)
    facets = []
    for normal, corners in _faces(normals, distances)[1:]:
        midpoints = (corners + np.roll(corners, -1, axis=0)) / 2
        outline = np.stack([corners, midpoints], axis=1).reshape(-1, 3) if fine else corners
        facet = sheet(blend(outline.mean(axis=0), outline, rings[:, None]), closed=True)
        x, y, z = facet.points.T
        mottle = noise(x + z + shift, y - z, 0.5, 2)
        color = blend(COOL_STONE, STONE, smoothstep(-0.7, 0.8, z + rng.uniform(-0.3, 0.3) + 0.25 * mottle))
        # Edges wear pale, which draws the facets even in flat light.
        color[: len(outline)] *= 1.25 if fine else 1.0
        cover = blend(MOSS, SUNNY_MOSS, smoothstep(0.2, 1.0, z + 0.4 * mottle))
        covered = 4.0 * (z + 0.2 * normal[2] - 0.64 + 0.3 * mottle)
        facets.append(facet.painted(color=color, cover=cover, covered=covered))
    return join(facets)


def boulders(terrain: Terrain, rng: np.random.Generator) -> Mesh:
    stones = []
    for x, y, radius in BOULDERS:
        for index, share in enumerate((1.0, 0.55, 0.33, 0.2)):
            angle = rng.uniform(0.0, 2.0 * np.pi)
            away = 1.35 * radius if index else 0.0
            foot = terrain.point(x + away * np.cos(angle), y + away * np.sin(angle))
            foot[2] = max(foot[2], -0.2) + 0.3 * radius * share
            size = radius * share * np.array([1.25, 1.0, 0.8])
            stones.append(_stone(rng, terrain.noise, fine=index < 2).placed(foot, angle, size))
    return join(stones)


def crags(terrain: Terrain, rng: np.random.Generator) -> Mesh:
    """Each is a stack of tall blocks that lower ones lean against."""
    blocks = []
    for x, y, radius, height in CRAGS:
        foot = terrain.point(x, y)
        stack = ((0.0, 0.2, 1.0, 0.42), (0.2, 0.48, 0.8, 0.36), (0.15, 0.76, 0.62, 0.3))
        buttresses = [(0.8, 0.08, rng.uniform(0.4, 0.65), rng.uniform(0.15, 0.45)) for _ in range(5)]
        for index, (out, up, wide, tall) in enumerate((*stack, *buttresses)):
            angle = 1.26 * index + rng.uniform(0.0, 0.8)
            at = foot + xyz(out * radius * np.cos(angle), out * radius * np.sin(angle), up * height)
            size = (wide * radius, wide * radius, tall * height)
            blocks.append(_stone(rng, terrain.noise, fine=False).placed(at, angle, size))
    return join(blocks)


def stone_shapes(rng: np.random.Generator, noise: Noise, low: Array, high: Array) -> list[Mesh]:
    """A few bare blocks to copy, painted from `low` at the foot to `high` at the top."""
    shapes = []
    for _ in range(6):
        stone = _stone(rng, noise, fine=False)
        _, b, c = stone.points[stone.triangles.T]
        stone = Mesh(stone.points, stone.triangles).only((b != c).any(axis=1))
        share = smoothstep(-0.6, 0.9, stone.points[:, 2] + 0.3 * stone.normals()[:, 0])
        shapes.append(stone.painted(color=blend(low, high, share)))
    return shapes


def pointed(stone: Mesh) -> Mesh:
    """Drawn in towards its top, which makes a spire of a block."""
    narrowing = 1.0 - 0.95 * stone.points[:, 2:].clip(0.0, 1.0) * (1.0, 1.0, 0.0)
    return stone.placed(scale=narrowing)


def scattered(
    shapes: list[Mesh],
    rng: np.random.Generator,
    feet: Array,
    radii: tuple[float, float],
    tallness: float,
    lean: float,
) -> list[Mesh]:
    """A stone half sunk at each foot, `tallness` times as tall as it is wide."""
    return [
        shapes[index % len(shapes)]
        .leaning(lean * tallness, 0.0)
        .placed(foot, rng.uniform(0.0, 2.0 * np.pi), rng.uniform(*radii) * np.array([1.0, 1.0, tallness]))
        for index, foot in enumerate(feet)
    ]
