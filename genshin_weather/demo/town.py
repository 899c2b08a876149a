"""The walled town. It is modelled with its street along Y, from the gate to the square."""

from itertools import pairwise

import numpy as np

from ..core.arrays import Array
from . import layout
from .fields import blend, rgb, xyz
from .foliage import GOLD, GREEN
from .house import ASHLAR, BEAM, LAMPLIGHT, PLASTERS, TILES, bars, gable, gabled_roof, house, windows
from .masonry import arch, varied
from .mesh import Mesh, join
from .shapes import box, circle, fans, lathe, tube
from .woods import broadleaf

SLATE = rgb("#3d7fa3")
PAVING = rgb("#c9bba0")
CANVAS = rgb("#fff4dc")
WATER = rgb("#5cc4d6")
PENNANTS = np.array([rgb("#e8563f"), rgb("#f7c948"), rgb("#3fa7b5"), CANVAS])

# x, y, the way its door faces in quarter turns from the gate, and storeys.
HOUSES = (
    (-13.0, -27.5, 1, 2), (-13.5, -17.5, 1, 3), (-13.5, -7.0, 0.9, 2), (-14.0, 3.0, 0.8, 2),
    (13.0, -27.5, -1, 2), (15.0, -17.0, -1, 3), (15.0, -5.0, -0.8, 2), (19.0, 5.0, -0.8, 2),
    (25.0, 21.0, -0.6, 2), (-25.0, -19.0, 0, 3), (-31.0, -6.0, 0.2, 2), (-27.0, 9.0, 0, 3),
    (25.0, -19.0, 0, 2), (31.0, -6.0, -0.2, 3), (31.0, 10.0, 0, 2), (-19.0, 14.0, 0.8, 2),
)  # fmt: skip
# x, y and height.
TREES = ((10.0, 12.0, 6.0), (-7.5, 19.0, 6.5), (9.0, 33.0, 8.0), (-21.0, -4.0, 9.0), (22.0, -8.0, 9.0))


def _tower(radius: float, height: float, sides: int, tile: Array) -> Mesh:
    """A corbelled shaft under a flared spire."""
    shaft = lathe([(1.12, -0.2), (1.0, 0.2), (1.0, 0.82), (1.16, 0.87), (1.16, 1.0)], sides).faceted()
    shaft = shaft.painted(color=blend(0.7 * ASHLAR, 1.1 * ASHLAR, np.clip(shaft.points[:, 2], 0.0, 1.0)))
    spire = lathe([(0.0, 0.0), (1.45, -0.05), (0.85, 0.6), (0.4, 1.7), (0.04, 3.0), (0.0, 3.7)], sides)
    spire = spire.painted(color=tile * (0.8 + 0.15 * spire.points[:, 2:])).faceted()
    course = lathe([(1.0, -0.25), (1.18, 0.0), (1.0, 0.2)], sides).faceted().painted(color=0.6 * ASHLAR)
    to_wall = radius * np.cos(np.pi / sides)
    floors = np.arange(0.8 * height - 3.0, 3.0, -4.5)
    slit = windows(0.0, 1.0, 1.6, -to_wall - 0.1)
    return join(
        [
            shaft.placed(turn=np.pi / sides, scale=(radius, radius, height)),
            spire.placed((0.0, 0.0, height), np.pi / sides, radius),
            *(course.placed((0.0, 0.0, z), np.pi / sides, (radius, radius, 1.0)) for z in floors),
            *(slit.placed((0.0, 0.0, z), angle) for z in floors for angle in circle(4)),
        ]
    )


def _walls(rng: np.random.Generator) -> list[Mesh]:
    """Open to the mountain in the north, and with a gate to the lake."""
    angles = np.radians([11.5, 48.0, 86.0, 124.0, 166.0])
    corners = layout.TOWN_RADIUS * xyz(np.sin(angles), -np.cos(angles), 0.0)
    parts = [arch(rng, 9.0, 5.0, 1.8, ASHLAR).placed((0.0, corners[0, 1], 0.0))]
    for side in (corners, corners * (-1.0, 1.0, 1.0)):
        for index, corner in enumerate(side):
            parts.append(_tower(2.7, 8.5 if index else 12.0, 8, TILES[0] if index else SLATE).placed(corner))
        for start, end in pairwise(side):
            dx, dy, _ = end - start
            length = np.hypot(dx, dy)
            merlons = [box((x, 0.0, 5.0), (1.3, 1.4, 1.0)) for x in np.arange(3.5, length - 3.0, 2.4)]
            wall = join([box((length / 2, 0.0, 1.0), (length, 1.4, 7.0)), *merlons])
            parts.append(wall.painted(color=varied(rng, ASHLAR)).placed(start, np.arctan2(dy, dx)))
    return parts


def _church(rng: np.random.Generator) -> Mesh:
    upper = join([gable(9.0, 7.0, -8.0, ASHLAR), gable(9.0, 7.0, 8.0, ASHLAR)])
    upper = join([upper, gabled_roof(rng, 9.0, 16.0, 7.0, SLATE)])
    return join(
        [
            box((0.0, 0.0, 5.5), (9.0, 16.0, 11.0)).painted(color=ASHLAR),
            upper.placed((0.0, 0.0, 11.0)),
            windows((-1.2, 0.0, 1.2), 7.0, 4.0, -8.0),
            windows(np.linspace(-4.0, 6.0, 5), 4.0, 5.0, -4.5).placed(turn=np.pi / 2),
            _tower(2.9, 21.0, 8, SLATE).placed((5.0, -7.0, 0.0)),
            _tower(2.0, 15.0, 8, SLATE).placed((-5.0, -7.0, 0.0)),
        ]
    )


def _windmill() -> Mesh:
    hub, parts = np.array([0.0, -4.8, 17.0]), [_tower(3.2, 17.0, 8, TILES[0])]
    parts.append(box(hub + (0.0, 1.0, 0.0), (0.8, 2.6, 0.8)).painted(color=BEAM))
    ribs = [(0.0, z, 2.2, z) for z in np.linspace(2.2, 10.0, 7)] + [(2.2, 2.2, 2.2, 10.0)]
    spars = join([bars((0.0, 0.0, 0.0, 10.5), 0.35, -0.1), bars(ribs, 0.12, -0.06)]).painted(color=BEAM)
    sail = join([spars, bars((1.1, 2.2, 1.1, 10.0), 2.2, 0.0).painted(color=CANVAS)])
    x, y, z = sail.points.T
    for angle in circle(4) + 0.5:
        turned = xyz(x * np.cos(angle) + z * np.sin(angle), y, z * np.cos(angle) - x * np.sin(angle))
        parts.append(Mesh(hub + turned, sail.triangles, sail.layers))
    return join(parts)


def _paving(rng: np.random.Generator) -> Mesh:
    """Flags laid in courses, along the street and over the square."""
    column, row = (values.ravel() for values in np.meshgrid(np.arange(-11, 12), np.arange(-52, 42)))
    x, y = 1.4 * (column + 0.5 * (row % 2)), 1.0 * row
    laid = (np.abs(x) < np.where(y < -38.0, 3.6, 11.0)) | (np.hypot(x, y - 14.0) < 15.0)
    corners = xyz(x, y, 0.1)[laid, None] + xyz((-0.7, 0.7, 0.7, -0.7), (-0.5, -0.5, 0.5, 0.5), 0.0)
    stone = blend(PAVING, rgb("#a9a6a6"), np.abs(x[laid]) > 3.6) * rng.uniform(0.8, 1.1, (len(corners), 1))
    return fans(corners).painted(color=np.repeat(stone, 4, axis=0))


def _bunting(y: float) -> Mesh:
    x = np.linspace(-11.0, 11.0, 29)
    cord = xyz(x, y + 0.15 * x, 4.5 + 0.01 * x**2)
    tips = (cord[:-1] + cord[1:]) / 2 - (0.0, 0.0, 0.7)
    flags = fans(np.stack([cord[:-1], tips, blend(cord[:-1], cord[1:], 0.8)], axis=1))
    colors = np.repeat(PENNANTS[np.arange(len(tips)) % len(PENNANTS)], 3, axis=0)
    return join([tube(cord, 0.025, 3).painted(color=BEAM), flags.painted(color=colors)])


def _stall(color: Array) -> Mesh:
    stripes = [
        box((x, 0.0, 2.5), (0.5, 2.4, 0.2)).painted(color=CANVAS if index % 2 else color)
        for index, x in enumerate(np.linspace(-1.5, 1.5, 7))
    ]
    awning = join(stripes)
    awning.points[:, 2] += 0.35 * awning.points[:, 1]
    posts = [box((x, y, 1.1), (0.12, 0.12, 2.2 + y)) for x in (-1.5, 1.5) for y in (-0.3, 0.9)]
    counter = join([box((0.0, -0.2, 0.5), (3.0, 1.3, 0.9)), *posts]).painted(color=1.8 * BEAM)
    wares = [box((x, -0.4, 1.0), (0.8, 0.8, 0.25)).painted(color=PENNANTS[x % 2]) for x in (-1, 0, 1)]
    return join([awning, counter, *wares])


def _street(rng: np.random.Generator) -> list[Mesh]:
    post = lathe([(0.2, 0.0), (0.07, 0.6), (0.05, 3.0), (0.2, 3.1)], 6)
    hood = lathe([(0.36, 3.6), (0.0, 3.95)], 6)
    glass = lathe([(0.16, 3.1), (0.26, 3.6)], 6).painted(color=LAMPLIGHT, glow=1.0)
    lamp = join([join([post, hood]).painted(color=0.4 * BEAM), glass])
    basin = [(2.8, 0.0), (2.8, 0.8), (2.4, 0.8), (2.4, 0.4), (0.5, 0.4), (0.3, 1.7), (1.3, 2.1), (0.25, 2.1)]
    fountain = lathe([*basin, (0.15, 3.0), (0.35, 3.2), (0.0, 3.7)], 10).faceted().painted(color=PLASTERS[2])
    pool = lathe([(2.4, 0.65), (0.0, 0.65)], 10).painted(color=WATER)
    return [
        _paving(rng),
        _bunting(-5.0),
        join([fountain, pool]).placed((1.5, 8.0, 0.0)),
        *(lamp.placed((x, y, 0.0)) for x in (-4.6, 4.6) for y in (-46.0, -24.0, -11.5, 2.0)),
        _stall(PENNANTS[0]).placed((5.8, -5.5, 0.0), -1.2),
        _stall(PENNANTS[2]).placed((-5.6, -3.0, 0.0), 1.1),
    ]


def town(rng: np.random.Generator) -> tuple[Mesh, Mesh]:
    """Its buildings and its trees."""
    houses = [
        house(rng, rng.uniform(6.2, 7.2), rng.uniform(7.5, 8.5), storeys).placed((x, y, 0.0), way * np.pi / 2)
        for x, y, way, storeys in HOUSES
    ]
    landmarks = [_church(rng).placed((-13.0, 29.0, 0.0), 0.15), _windmill().placed((15.5, 26.0, 0.0), -0.45)]
    trees = [
        broadleaf(rng, GREEN if index else GOLD, 110).placed((x, y, 0.0), scale=height)
        for index, (x, y, height) in enumerate(TREES)
    ]
    origin = (*layout.TOWN, layout.TOWN_GROUND)
    buildings = join([*houses, *landmarks, *_walls(rng), *_street(rng)])
    return buildings.placed(origin, layout.TOWN_TURN), join(trees).placed(origin, layout.TOWN_TURN)
