"""The storm's island: black spires that lean one way, a serpent's ribs, and crystals that glow."""

import numpy as np

from ..core.arrays import Array, smoothstep
from . import layout
from .fields import blend, rgb, xyz
from .flight import clear_of_flight
from .mesh import Mesh, join
from .rocks import pointed, scattered, stone_shapes
from .shapes import ball, lathe, spline, tube
from .terrain import Terrain

BASALT = rgb("#4a4866")
WORN_BASALT = rgb("#9490ac")
BONE = rgb("#fff0d8")
CRYSTAL = rgb("#5530a8")
CRYSTAL_TIP = rgb("#b490e8")

# x, y, radius and height.
SPIRES = (
    (222.0, 46.0, 9.0, 40.0), (212.0, 58.0, 6.5, 24.0), (233.0, 30.0, 7.0, 29.0), (256.0, 30.0, 7.0, 27.0),
    (276.0, 62.0, 3.5, 12.0), (203.0, 34.0, 7.0, 30.0), (262.0, 14.0, 6.0, 20.0), (237.0, 76.0, 3.2, 10.0),
)  # fmt: skip
# x, y and z of the backbone, and how wide the ribs spread below it.
SPINE = (
    (249.0, 68.0, 16.0, 6.5),
    (253.0, 56.0, 17.5, 7.0),
    (261.0, 46.0, 14.0, 5.5),
    (272.0, 39.0, 8.0, 3.0),
)
# x, y and height.
CRYSTALS = (
    (267.0, 68.0, 4.2),
    (245.0, 72.0, 3.4),
    (252.0, 54.0, 3.0),
    (233.0, 62.0, 5.0),
    (262.0, 60.0, 2.2),
)


def _skeleton() -> Mesh:
    spine = spline(SPINE, 9)
    bones = [tube(spline(SPINE, 16)[:, :3], 0.55, 6)]
    for x, y, z, spread in spine:
        bones.append(ball(2).placed((x, y, z), scale=(1.1, 1.3, 0.9)))
        bones.append(lathe([(0.55, 0.0), (0.0, 2.8)], 5).leaning(0.0, -0.4).placed((x, y, z)))
        for side in (-spread, spread):
            out, up = np.array([[0.0, 0.55, 0.98, 1.0, 0.72], [1.0, 0.96, 0.68, 0.32, -0.05]])
            rib = spline(xyz(x + side * out, y + 0.4 * side * out, z * up), 12)
            bones.append(tube(rib, np.linspace(0.6, 0.28, 12), 5))
    whole = join(bones)
    return whole.painted(color=blend(WORN_BASALT, BONE, smoothstep(1.0, 12.0, whole.points[:, 2])))


def _crystals(rng: np.random.Generator, foot: Array, height: float) -> Mesh:
    shard = lathe([(0.09, -0.3), (0.14, 0.72), (0.0, 1.0)], 5).faceted()
    facets = np.repeat(rng.uniform(0.6, 1.0, (len(shard.triangles), 1)), 3, axis=0)
    shard = shard.painted(color=facets * blend(CRYSTAL, CRYSTAL_TIP, shard.points[:, 2].clip(0.0)), glow=1.0)
    sizes = height * np.array([1.0, 0.7, 0.55, 0.5, 0.35])
    return join(
        shard.leaning(0.22 * index, 0.1).placed(foot, 2.4 * index, s) for index, s in enumerate(sizes)
    )


def storm_crag(terrain: Terrain, rng: np.random.Generator) -> Mesh:
    shapes = stone_shapes(rng, terrain.noise, BASALT, WORN_BASALT)
    parts = [_skeleton(), *(_crystals(rng, terrain.point(x, y), height) for x, y, height in CRYSTALS)]
    for index, (x, y, radius, height) in enumerate(SPIRES):
        block = pointed(shapes[index % len(shapes)]).placed(turn=x)
        spire = block.placed(scale=(1.2 * radius, 1.2 * radius, 1.25 * height)).leaning(0.22, 0.0)
        parts.append(spire.placed((x, y, 0.0)))
        feet = xyz(x, y, 1.0) + rng.normal(0.0, (0.7 * radius, 0.7 * radius, 0.0), (4, 3))
        parts += scattered(shapes, rng, feet, (0.35 * radius, 0.6 * radius), 2.4, 0.15)
    cx, cy, rx, ry = layout.STORM_CRAG
    rubble = terrain.point(cx + rx * rng.uniform(-1.0, 1.0, 60), cy + ry * rng.uniform(-0.3, 1.0, 60))
    angle, out = rng.uniform(0.3, 2.8, 34), rng.uniform(0.85, 1.35, 34)
    reef = xyz(cx + rx * out * np.cos(angle), cy + ry * out * np.sin(angle), 0.0)
    parts += scattered([pointed(s) for s in shapes], rng, clear_of_flight(reef, 4.0), (1.0, 2.4), 2.2, 0.2)
    return join([*parts, *scattered(shapes, rng, clear_of_flight(rubble, 3.0), (1.0, 2.6), 1.0, 0.3)])
