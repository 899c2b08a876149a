"""A timber-framed house whose upper floors overhang. It is modelled with its door and a gable towards -Y."""

from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from ..core.arrays import Array, normalized, smoothstep
from .fields import blend, rgb, xyz
from .masonry import varied
from .mesh import Mesh, join
from .shapes import box, fans, sheet

PLASTERS = np.array([rgb("#fbeed2"), rgb("#f6dcae"), rgb("#fff6e6"), rgb("#f3d3bd")])
TILES = np.array([rgb("#cf5a3c"), rgb("#e07f45"), rgb("#b5473c"), rgb("#3f8794"), rgb("#cf5a3c")])
SHUTTERS = np.array([rgb("#3f8f86"), rgb("#4a72b0"), rgb("#6b9a48")])
BEAM = rgb("#70462f")
ASHLAR = rgb("#e2d2b2")
BLOSSOM = rgb("#ee6f8a")
LAMPLIGHT = rgb("#d99a48")

STOREY = 2.9
JETTY = 0.3
BAY = 1.75


def bars(ends: ArrayLike, width: float, y: float) -> Mesh:
    """Flat strips on a wall that faces -Y, each given as x and z of one end and then of the other."""
    x0, z0, x1, z1 = np.reshape(ends, (-1, 4)).T
    start, end = xyz(x0, y, z0), xyz(x1, y, z1)
    side = 0.5 * width * normalized(xyz(z1 - z0, 0.0, x0 - x1))
    return fans(np.stack([start - side, start + side, end + side, end - side], axis=1))


def windows(x: ArrayLike, sill: float, height: float, y: float) -> Mesh:
    """Frames and lit panes. The panes are the triangles whose `glow` is 1."""
    upright = np.array([(at, sill, at, sill + height) for at in np.atleast_1d(x)])
    across = upright + (-0.4, 0.6 * height, 0.4, -0.4 * height)
    frame = bars(upright + (0.0, -0.1, 0.0, 0.1), 1.0, y - 0.04)
    wood = join([frame, bars(np.r_[upright, across], 0.08, y - 0.08)]).painted(color=BEAM)
    return join([wood, bars(upright, 0.78, y - 0.06).painted(color=LAMPLIGHT, glow=1.0)])


def _wall(rng: np.random.Generator, width: float, y: float, storey: int, shutter: Array) -> Mesh:
    """What is fixed to one storey of one side."""
    low, high = storey * STOREY, (storey + 1) * STOREY
    posts = np.linspace(-width / 2 + 0.1, width / 2 - 0.1, round(width / BAY) + 1)
    middles = (posts[1:] + posts[:-1]) / 2
    if storey == 0:
        door = bars((middles[1], 0.0, middles[1], 2.2), 1.25, y - 0.05).painted(color=BEAM)
        return join([door, windows(middles[::2], 1.0, 1.2, y)])
    glazed = np.arange(len(middles)) % 2 == len(middles) % 2
    beams = [(x, low, x, high) for x in posts]
    beams += [(-width / 2, z, width / 2, z) for z in (low + 0.1, low + 0.85, high - 0.1)]
    for left, right in zip(posts[:-1][~glazed], posts[1:][~glazed], strict=True):
        beams += [(left, low + 0.85, right, high), (right, low + 0.85, left, high)]
    leaves = [(x + side, low + 1.05, x + side, low + 2.35) for x in middles[glazed] for side in (-0.68, 0.68)]
    parts = [
        bars(beams, 0.2, y - 0.02).painted(color=BEAM),
        bars(leaves, 0.36, y - 0.05).painted(color=shutter),
        windows(middles[glazed], low + 1.05, 1.3, y),
    ]
    if storey == 1:
        planter = box((rng.choice(middles[glazed]), y - 0.2, low + 0.85), (1.2, 0.4, 0.35))
        parts.append(planter.painted(color=blend(SHUTTERS[2], BLOSSOM, planter.points[:, 2] > low + 0.85)))
    return join(parts)


def gabled_roof(rng: np.random.Generator, width: float, depth: float, rise: float, tile: Array) -> Mesh:
    """Lapped courses that flare at the eaves, over walls that end at height 0. Its ridge runs along Y."""
    down = np.linspace(0.0, 1.0, 9)
    x, z = (width / 2 + 0.7) * down, (rise + 0.3) * (1.0 - down) - 0.5 * down + 0.35 * down**4
    ends = np.linspace(-depth / 2 - 0.5, depth / 2 + 0.5, 6)
    corners = [
        [(x[i], a, z[i]), (x[i + 1], a, z[i + 1] + 0.16), (x[i + 1], b, z[i + 1] + 0.16), (x[i], b, z[i])]
        for i in range(len(down) - 1)
        for a, b in pairwise(ends)
    ]
    tones = rng.uniform(0.85, 1.1, (len(corners), 1)) * (0.85, 1.1, 1.1, 0.85)
    slope = fans(np.array(corners)).painted(color=tones[..., None] * tile)
    verge = bars(np.c_[x[:-1], z[:-1], x[1:], z[1:]], 0.32, 0.0).painted(color=BEAM)
    boards = sheet(xyz(x, ends[[0, -1], None], z - 0.03)).painted(color=0.35 * tile)
    half = join([slope, boards, verge.placed((0.0, ends[0], 0.0)), verge.placed((0.0, ends[-1], 0.0))])
    ridge = box((0.0, 0.0, rise + 0.3), (0.35, depth + 1.2, 0.3)).painted(color=0.6 * tile)
    return join([half, half.placed(turn=np.pi), ridge])


def gable(width: float, rise: float, y: float, color: Array) -> Mesh:
    return fans(xyz((-width / 2, width / 2, 0.0), y, (0.0, 0.0, rise))[None]).painted(color=color)


def house(rng: np.random.Generator, width: float, depth: float, storeys: int) -> Mesh:
    plaster, tile, shutter = (rng.choice(colors) for colors in (PLASTERS, TILES, SHUTTERS))
    parts = []
    for storey in range(storeys):
        wide, deep = width + 2 * JETTY * storey, depth + 2 * JETTY * storey
        walls = box((0.0, 0.0, (storey + 0.5) * STOREY), (wide, deep, STOREY))
        dusk = 1.0 - 0.22 * smoothstep(0.0, STOREY, walls.points[:, 2:] - storey * STOREY)
        sides = join(
            [
                _wall(rng, wide, -deep / 2, storey, shutter),
                _wall(rng, deep, -wide / 2, storey, shutter).placed(turn=np.pi / 2),
            ]
        )
        walls = walls.painted(color=dusk * (plaster if storey else varied(rng, ASHLAR)))
        parts += [walls, sides, sides.placed(turn=np.pi)]

    rise, y = wide * rng.uniform(0.72, 0.9), -deep / 2
    collar = wide / 4
    beams = [(-collar, rise / 2, collar, rise / 2), (0.0, rise / 2, 0.0, rise)]
    beams += [(x, 0.0, x, rise / 2) for x in (-collar, collar)]
    end = join(
        [
            gable(wide, rise, y, plaster),
            bars(beams, 0.2, y - 0.02).painted(color=BEAM),
            windows(0.0, 0.7, 1.3, y),
        ]
    )
    chimney = xyz(rng.choice((-1.5, 1.5)), rng.uniform(-2.0, 2.0), rise + 0.6)
    stack = join([box(chimney - (0.0, 0.0, 2.0), (0.8, 0.8, 4.0)), box(chimney, (1.05, 1.05, 0.25))])
    attic = [end, end.placed(turn=np.pi), gabled_roof(rng, wide, deep, rise, tile)]
    return join([*parts, join([*attic, stack.painted(color=ASHLAR)]).placed((0.0, 0.0, storeys * STOREY))])
