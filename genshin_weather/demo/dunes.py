"""The desert: dunes with sharp crests, mesas, and a temple sunk in the sand."""

import numpy as np

from ..core.arrays import Array, smoothstep
from . import layout
from .fields import Noise, blend, rgb, xyz
from .masonry import column, pier
from .mesh import Mesh, join
from .shapes import box, circle, lathe, sheet
from .terrain import DUNE_SAND, within

CREST = rgb("#fbdc9c")
LEE = rgb("#eba762")
SANDSTONE = rgb("#e8bd88")
STRATA = np.array([rgb("#cf8250"), rgb("#dd9660"), rgb("#d68a56"), rgb("#e8ab72")])

WAVELENGTH = 34.0
DUNE_HEIGHT = 8.0
FLOOR = 4.0
# The rim lies this far under the water, so that the sand meets it in a smooth line.
SUNK = 2.0
# The share of a wave that climbs to the crest. The rest is the slip face, to the north.
WINDWARD = 0.64

# x, y, radius and height.
MESAS = (
    (372.0, 385.0, 26.0, 58.0), (325.0, 372.0, 7.0, 40.0), (372.0, 262.0, 24.0, 38.0),
    (290.0, 418.0, 24.0, 42.0), (425.0, 325.0, 34.0, 36.0), (330.0, 272.0, 5.5, 31.0),
)  # fmt: skip
# x, y, drums, and how far it leans.
COLUMNS = (
    (231.0, 335.5, 6, 0.1), (245.0, 336.0, 3, -0.08), (258.0, 335.0, 5, 0.0), (232.0, 300.0, 4, -0.22),
    (240.0, 291.0, 3, 0.1),
)  # fmt: skip
TEMPLE_GATE = (266.0, 311.0)


def _face(noise: Noise, phase: Array, lee: bool) -> Mesh:
    """One side of a dune. Its rows follow the crest, where it ends, so the edge is sharp on a coarse mesh."""
    cx, cy, reach, _ = layout.DESERT
    x, wave = np.meshgrid(np.linspace(cx - reach, cx + reach, 104), phase)
    y = cy + WAVELENGTH * wave
    y = y + 7.5 * np.sin(x / 13.0 + 1.3 * wave) + 0.12 * (x - cx) + 5.0 * noise(x, y, 47.0)
    climb = np.linspace(0.0, 1.0, len(phase))[:, None] + np.zeros_like(x)
    rise = (1.0 - climb) ** 1.4 if lee else 0.5 * (climb**1.5 + smoothstep(0.0, 1.0, climb))
    swell = 0.78 + 0.22 * np.sin(x / 21.0 + 2.4 * wave)
    inside = smoothstep(1.0, 0.72, within(x, y, layout.DESERT))
    face = sheet(xyz(x, y, inside * (SUNK + FLOOR + DUNE_HEIGHT * swell * rise) - SUNK))
    color = blend(DUNE_SAND, LEE, smoothstep(0.0, 0.45, rise)) if lee else blend(DUNE_SAND, CREST, rise)
    face = face.painted(color=color * (1.0 + 0.06 * noise(3.0 * x, y, 17.0))[..., None])
    return face.only((face.points[face.triangles, 2] > -SUNK).any(axis=1))


def _mesa(rng: np.random.Generator, radius: float, height: float) -> Mesh:
    """A skirt of scree, then beds of hard and soft rock up to a cap."""
    beds = np.repeat(np.r_[0.34, np.sort(rng.uniform(0.4, 0.94, 6)), 1.0], 2)
    widths = np.repeat(np.linspace(1.0, 0.7, 7) + rng.uniform(-0.05, 0.05, 7), 2)
    reach, up = np.r_[2.0, 1.12, widths, 0.0], np.r_[0.0, beds]
    angle = circle(18)
    out = radius * reach[:, None] * (rng.uniform(0.88, 1.1, 18) + rng.normal(0.0, 0.02, (len(up), 18)))
    rock = sheet(xyz(out * np.cos(angle), out * np.sin(angle), height * up[:, None]), closed=True)
    colors = np.r_[[DUNE_SAND, LEE], np.repeat(STRATA[np.arange(7) % len(STRATA)], 2, axis=0), [CREST]]
    return rock.painted(color=np.repeat(colors, 18, axis=0)).faceted()


def _temple_gate(rng: np.random.Generator) -> Mesh:
    """Two battered towers, a corniced lintel between them, and an obelisk."""
    cornice = lathe([(4.0, 0.0), (3.2, 0.0), (3.3, 0.8), (4.2, 2.0), (4.2, 2.5), (0.0, 2.5)], 4)
    cornice = cornice.placed(turn=np.pi / 4).faceted().painted(color=SANDSTONE)
    tower = pier(rng, 4.4, 19.0, SANDSTONE)
    tower.points[:, :2] *= 1.5 - tower.points[:, 2:] / 38.0
    band = box((0.0, 0.0, 17.4), (4.9, 4.9, 0.9)).painted(color=rgb("#3f9c9a"))
    obelisk = lathe([(1.5, 0.0), (0.9, 15.0), (0.0, 17.0)], 4).faceted().painted(color=SANDSTONE)
    pylon = join([tower, band, cornice.placed((0.0, 0.0, 19.0))])
    lintel = box((0.0, 0.0, 15.2), (10.0, 3.6, 2.6)).painted(color=SANDSTONE)
    return join(
        [*(pylon.placed((x, 0.0, 0.0)) for x in (-6.2, 6.2)), lintel, obelisk.placed((12.0, -6.0, 0.0))]
    )


def dunes(noise: Noise, rng: np.random.Generator) -> tuple[Mesh, Mesh]:
    """The sand, and what stands in it."""
    faces = []
    for wave in range(-4, 4):
        faces.append(_face(noise, np.linspace(wave, wave + WINDWARD, 7), lee=False))
        faces.append(_face(noise, np.linspace(wave + WINDWARD, wave + 1.0, 5), lee=True))
    stones = [_mesa(rng, radius, height).placed((x, y, 0.0)) for x, y, radius, height in MESAS]
    for x, y, drums, lean in COLUMNS:
        stones.append(column(rng, drums, drums > 4, SANDSTONE).leaning(0.0, lean).placed((x, y, FLOOR + 3.0)))
    stones.append(_temple_gate(rng).leaning(0.05, 0.0).placed((*TEMPLE_GATE, FLOOR + 1.0), -1.25))
    return join(faces), join(stones)
