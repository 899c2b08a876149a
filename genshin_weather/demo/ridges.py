"""Rings of hills and mountains, one behind another."""

from typing import NamedTuple

import numpy as np

from ..core.arrays import smoothstep
from .fields import Noise, blend, rgb, xyz
from .mesh import Mesh
from .shapes import sheet
from .terrain import bearings


class Ridge(NamedTuple):
    """The skyline gives the crest's height in metres at bearings in degrees from north."""

    distance: float
    half_width: float
    roughness: float
    foot_color: str
    top_color: str
    rock_color: str
    skyline: dict[int, float]


SHADE = np.array([0.52, 0.64, 0.8])

# The nearer ridges part in the north, which leads the eye up the valley.
RIDGES = (
    Ridge(190, 55, 0.16, "#5f9f4a", "#9bbd55", "#aaa99c",
          {-150: 14, -70: 30, -40: 22, -27: 13, -17: 11, -9: 0, 130: 0, 170: 18}),
    Ridge(400, 110, 0.34, "#5ea552", "#93c25a", "#a3a8a6",
          {-120: 45, -45: 55, -25: 36, -14: 29, -6: 14, -1: 0, 112: 0, 135: 40}),
    Ridge(760, 200, 0.46, "#4a9264", "#72ad68", "#8f9fab",
          {-130: 90, -50: 120, -30: 92, -18: 84, -10: 66, -4: 44, 3: 24, 10: 36, 17: 58, 23: 54, 32: 92,
           50: 110, 80: 50, 140: 100}),
    Ridge(1400, 380, 0.5, "#33727e", "#4a8a8a", "#62839f",
          {-120: 170, -50: 210, -30: 160, -15: 130, -8: 158, -3: 118, 2: 104, 7: 72, 13: 128, 21: 150,
           27: 130, 36: 200, 70: 150, 140: 210}),
    Ridge(2300, 500, 0.42, "#3f6c9c", "#507cae", "#6c8cbe",
          {-130: 300, -45: 320, -22: 250, -12: 230, -5: 235, -1: 290, 3: 385, 6: 295, 9: 320, 13: 235,
           19: 190, 28: 240, 45: 300, 90: 260, 150: 340}),
)  # fmt: skip


def ridge_mesh(ridge: Ridge, noise: Noise) -> Mesh:
    bearing = bearings(170, 80, 50.0)
    across = np.r_[np.linspace(-1.0, 0.15, 17), 0.4, 1.0][:, None]
    radius = ridge.distance + ridge.half_width * across
    x, y = radius * np.sin(bearing), radius * np.cos(bearing)
    crest = np.interp(np.degrees(bearing), list(ridge.skyline), list(ridge.skyline.values()), period=360.0)

    # Folding the noise at zero leaves sharp spurs with round gullies between them.
    size = 0.75 * ridge.half_width
    spurs = 0.45 - np.abs(noise(x, y, size)) - 0.45 * np.abs(noise(x, y, 0.41 * size))
    spurs += 0.16 * noise(x, y, 0.17 * size)
    slope = 1.0 - np.abs(across)
    profile = 0.5 * (slope + smoothstep(0.0, 1.0, slope))
    rise = profile + ridge.roughness * spurs * smoothstep(0.0, 0.4, slope) * (1.3 - 0.7 * slope)
    # The foot is sunk, so that no edge shows above the valley floor.
    mesh = sheet(xyz(x, y, crest * rise - 1.0), closed=True)
    mesh = mesh.only((mesh.points[mesh.triangles, 2] > 0.0).any(axis=1))

    px, py, pz = mesh.points.T
    patches = noise(px, py, 0.4 * size, 2)
    share = smoothstep(0.1, 0.8, pz / crest.max() + 0.5 * patches)
    color = blend(rgb(ridge.foot_color), rgb(ridge.top_color), share)
    # Eastern slopes are painted darker, so that the relief reads under any sun and through haze.
    normals = mesh.normals()
    shade = blend(SHADE, np.ones(3), smoothstep(0.3, -0.05, normals[:, 0]))
    steep = 0.7 - normals[:, 2] + 0.06 * patches + 0.6 * smoothstep(150.0, 260.0, pz)
    return mesh.painted(color=color * shade, cover=rgb(ridge.rock_color) * shade, covered=8.0 * steep)
