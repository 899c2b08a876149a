"""A six-sided pavilion under a double roof, with its lantern. It is modelled with its steps towards X."""

from itertools import pairwise

import numpy as np

from ..core.arrays import Array, smoothstep
from . import layout
from .fields import blend, rgb, xyz
from .masonry import varied
from .mesh import Mesh, join
from .roof import GOLD, HALF_SIDE, HIP, SIDES, Roof
from .shapes import box, circle, lathe, spline, tube

LACQUER = rgb("#c4472f")
DARK_WOOD = rgb("#6e382c")
PANEL = rgb("#2f8582")
STONE = rgb("#c4b9a4")
FOOTING = rgb("#a09c96")
PLANK = rgb("#b98a5c")
DAMP = (0.55, 0.64, 0.52)
DUSK = (0.55, 0.5, 0.62)

FLOOR = 0.85
# From the axis to the middle of a side.
PLINTH = 3.05
COLUMNS = 2.35
LINTEL = FLOOR + 3.0
STEPS = 5
LOWER_ROOF = Roof(1.35, LINTEL + 1.35, 3.5, LINTEL + 0.1, 0.62)
UPPER_ROOF = Roof(0.08, LINTEL + 3.7, 2.3, LINTEL + 1.85, 0.5)

ORIGIN = np.array([*layout.PAVILION, layout.PAVILION_GROUND])
LANTERN = ORIGIN + xyz(0.0, 0.0, FLOOR + 2.0)


def _prism(profile: list[tuple[float, float]]) -> Mesh:
    """Six flat sides, from a profile of distances to the middle of a side."""
    to_corner = 1.0 / np.cos(np.pi / SIDES)
    return lathe(profile, SIDES).placed(turn=np.pi / SIDES, scale=(to_corner, to_corner, 1.0)).faceted()


def _base_side(rng: np.random.Generator) -> list[Mesh]:
    """Two courses of masonry, a kerb, and the floorboards behind them."""
    parts = []
    width = 2.0 * HALF_SIDE * (PLINTH - 0.1)
    for height, count in ((0.14, 4), (0.51, 5)):
        for y in (np.arange(count) + 0.5) * width / count - width / 2:
            block = box((PLINTH - 0.2, y, height), (0.2, width / count - 0.03, 0.34))
            parts.append(block.painted(color=varied(rng, FOOTING)))
    edges = np.r_[np.linspace(0.0, COLUMNS + 0.15, 10), PLINTH]
    for inner, outer in pairwise(edges):
        ring = _prism([(outer, FLOOR - 0.15), (outer, FLOOR), (inner + 0.02, FLOOR)])
        x, y, _ = ring.points[ring.triangles].mean(axis=1).T
        board = ring.only(np.abs(y) < HALF_SIDE * x)
        parts.append(board.painted(color=varied(rng, STONE if outer == PLINTH else PLANK)))
    return parts


def _frame_side() -> list[Mesh]:
    """A column, and the beams, fretwork and brackets between it and the next."""
    half = COLUMNS * HALF_SIDE
    corner = (COLUMNS, half, FLOOR)
    drum = lathe([(0.2, 0.0), (0.27, 0.1), (0.2, 0.24), (0.0, 0.24)], 12)
    parts = [
        drum.placed(corner).painted(color=STONE),
        lathe([(0.16, 0.0), (0.14, 3.45)], 12).placed(corner).painted(color=LACQUER),
        lathe([(0.168, 0.24), (0.168, 0.34)], 12).placed(corner).painted(color=GOLD),
        box((COLUMNS, 0.0, LINTEL + 0.17), (0.16, 2 * half, 0.44)).painted(color=PANEL),
        box((COLUMNS, 0.0, LINTEL - 0.06), (0.2, 2 * half, 0.06)).painted(color=GOLD),
        box((COLUMNS, 0.0, LINTEL - 0.38), (0.09, 2 * half, 0.08)).painted(color=LACQUER),
        box((0.5 * COLUMNS, 0.0, LINTEL + 0.2), (COLUMNS, 0.14, 0.18)).painted(color=DARK_WOOD),
    ]
    fret = box((COLUMNS, 0.0, LINTEL - 0.22), (0.05, 0.05, 0.28)).painted(color=LACQUER)
    parts += [fret.placed((0.0, y, 0.0)) for y in np.linspace(-half, half, 11)[1:-1]]
    for end in (-1.0, 1.0):
        bracket = xyz(
            COLUMNS, end * (half - np.array([0.1, 0.27, 0.7])), LINTEL - np.array([0.95, 0.58, 0.42])
        )
        parts.append(tube(spline(bracket, 6), 0.04, 4).painted(color=GOLD))
    plaque = box((1.36, 0.0, LINTEL + 1.62), (0.04, 0.34, 0.26)).painted(color=GOLD)
    return parts + [plaque.placed((0.0, y, 0.0)) for y in (-0.48, 0.0, 0.48)]


def _railing() -> list[Mesh]:
    half = COLUMNS * HALF_SIDE
    parts = [
        box((COLUMNS, 0.0, FLOOR + height), (size, 2 * half, size)).painted(color=LACQUER)
        for height, size in ((0.16, 0.07), (0.62, 0.06), (0.85, 0.1))
    ]
    for index, y in enumerate(np.linspace(-half, half, 13)[1:-1]):
        length = 0.68 if index % 3 == 2 else 0.46
        baluster = box((COLUMNS, y, FLOOR + 0.16 + length / 2), (0.045, 0.045, length))
        parts.append(baluster.painted(color=DARK_WOOD))
    return parts


def _steps(rng: np.random.Generator) -> list[Mesh]:
    tread, riser = 0.36, FLOOR / STEPS
    parts = []
    for step in range(1, STEPS + 1):
        x, top = PLINTH + (step - 0.5) * tread, FLOOR - step * riser + 0.03
        parts.append(box((x - 0.02, 0.0, top - 0.55), (tread, 2.2, 1.0)).painted(color=0.6 * FOOTING))
        joint = rng.uniform(-0.5, 0.5)
        for left, right in ((-1.1, joint), (joint, 1.1)):
            slab = box((x, (left + right) / 2, top - 0.035), (tread + 0.04, right - left - 0.02, 0.07))
            parts.append(slab.painted(color=varied(rng, STONE)))
    post = [(0.17, -0.3), (0.17, 0.6), (0.11, 0.64), (0.19, 0.72), (0.17, 0.82), (0.0, 0.93)]
    run = (STEPS - 1) * tread
    for y in (-1.22, 1.22):
        cheek = box((PLINTH + run / 2, y, -0.4), (run, 0.24, 1.6))
        cheek.points[:, 2] += (PLINTH + run - cheek.points[:, 0]) / run * (FLOOR - 0.3)
        parts.append(cheek.painted(color=FOOTING))
        parts.append(_prism(post).placed((PLINTH + run + 0.1, y, 0.0)).painted(color=STONE))
    return parts


def _weathered(mesh: Mesh) -> Array:
    """Damp at the foot and dusky under the eaves, so that flat light still finds a gradient."""
    color, height = mesh.layers["color"], mesh.points[:, 2]
    color = blend(color, color * DAMP, smoothstep(FLOOR, -0.1, height))
    under_eaves = smoothstep(FLOOR + 1.0, LINTEL, height) * (np.hypot(*mesh.points.T[:2]) < PLINTH)
    return blend(color, color * DUSK, under_eaves * (height < LINTEL + 0.46))


def pavilion(rng: np.random.Generator) -> Mesh:
    finial = [(0.3, -0.2), (0.2, 0.1), (0.09, 0.2), (0.22, 0.36), (0.21, 0.5), (0.06, 0.64), (0.0, 1.1)]
    parts = [
        _prism([(PLINTH - 0.14, -1.2), (PLINTH - 0.14, FLOOR - 0.02), (0.0, FLOOR - 0.02)]).painted(
            color=HIP
        ),
        _prism([(1.35, LINTEL + 1.1), (1.35, LINTEL + 2.05)]).painted(color=LACQUER),
        lathe(finial, 10).placed((0.0, 0.0, UPPER_ROOF.top_height)).painted(color=GOLD),
        *_steps(rng),
    ]
    shared = join([*_frame_side(), LOWER_ROOF.side(), UPPER_ROOF.side()])
    railing = _railing()
    for index, angle in enumerate(circle(SIDES)):
        parts.append(join([shared, *_base_side(rng), *(railing if index else [])]).placed(turn=angle))
    whole = join(parts)
    return whole.painted(color=_weathered(whole)).placed(ORIGIN, layout.PAVILION_TURN)


def lantern() -> tuple[Mesh, Mesh]:
    """Its glowing paper, and its ribs, caps, cord and tassel."""
    profile = [(0.34 * np.cos(angle) + 0.03, 0.36 * np.sin(angle)) for angle in np.linspace(-1.15, 1.15, 9)]
    paper = lathe(profile, 16)
    glow = 1.0 - (np.abs(paper.points[:, 2:]) / 0.36) ** 1.5
    paper = paper.painted(color=rgb("#ff6a26") + glow * (rgb("#ffc266") - rgb("#ff6a26")))
    radius, height = np.array(profile).T
    rib = tube(xyz(radius, 0.0, height), 0.008, 3).painted(color=LACQUER)
    cap = lathe([(0.19, 0.31), (0.19, 0.38), (0.015, 0.41), (0.015, 1.15)], 8)
    tassel = lathe(
        [(0.06, -0.8), (0.03, -0.56), (0.008, -0.54), (0.008, -0.4), (0.19, -0.37), (0.19, -0.31)], 8
    )
    ribs = [rib.placed(turn=angle) for angle in circle(8)]
    fittings = join([*ribs, cap.painted(color=DARK_WOOD), tassel.painted(color=LACQUER)])
    return paper.placed(LANTERN), fittings.placed(LANTERN)
