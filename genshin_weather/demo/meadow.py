"""Grass and flowers, thickest where a camera is near."""

import numpy as np

from ..core.arrays import Array, normalized, smoothstep
from . import layout
from .fields import blend, rgb, xyz
from .mesh import Mesh, join
from .shapes import circle, fans
from .terrain import LUSH_GRASS, Terrain

TIP = rgb("#d3e673")
PETALS = np.array([rgb("#fffdf2"), rgb("#ffd84a"), rgb("#8fb4ff")])
POLLEN = rgb("#ffc233")
FOREGROUND_DRIFTS = ((-2.4, 4.6), (-1.4, 5.4), (-3.2, 6.0), (2.9, 5.0), (3.8, 5.6), (3.0, 6.2))

TUFTS = 10500
BLADES_IN_A_TUFT = 5
TALLEST = 0.6
# Beyond this distance from a camera a blade is one triangle instead of three.
CURVED_WITHIN = 10.0
PAVILION_CLEARANCE = 3.5
FOOT_OF_STEPS = layout.PAVILION + 4.1 * np.array([np.cos(layout.PAVILION_TURN), np.sin(layout.PAVILION_TURN)])


def _scatter(rng: np.random.Generator, count: int, farthest: float) -> Array:
    """Places that thin with distance as perspective crowds them, most of them ahead of the cameras."""
    distance = 2.5 + (farthest - 2.5) * rng.uniform(size=count) ** 2.0
    bearing = np.where(rng.uniform(size=count) < 0.88, 0.8, np.pi) * rng.uniform(-1.0, 1.0, count)
    places: Array = layout.VIEWPOINT + distance[:, None] * np.c_[np.sin(bearing), np.cos(bearing)]
    by_pavilion = count // 6
    places[:by_pavilion] = rng.normal(np.add(layout.PAVILION, (-3.0, -3.0)), 4.0, (by_pavilion, 2))
    return places


def _roots(terrain: Terrain, places: Array) -> Array:
    """Those of the places where something can grow, on the ground."""
    points = terrain.point(*places.T)
    clear = np.linalg.norm(places - layout.PAVILION, axis=1) > PAVILION_CLEARANCE
    clear &= np.linalg.norm(places - FOOT_OF_STEPS, axis=1) > 1.2
    roots: Array = points[clear & (terrain.bare(points) < 0.0)]
    return roots


def _camera_distance(points: Array) -> Array:
    cameras = np.array([layout.VIEWPOINT, layout.PAVILION_VIEWPOINT])
    distance: Array = np.linalg.norm(points[:, None, :2] - cameras, axis=-1).min(axis=1)
    return distance


def _level_directions(rng: np.random.Generator, count: int) -> Array:
    return normalized(rng.normal(size=(count, 3)) * (1.0, 1.0, 0.0))


def grass(terrain: Terrain, rng: np.random.Generator) -> Mesh:
    tufts = _roots(terrain, _scatter(rng, TUFTS, 62.0))
    x, y, _ = tufts.T
    tall = (0.55 + 0.3 * terrain.noise(x, y, 3.1)) * rng.uniform(0.75, 1.2, len(tufts))
    tall *= 0.45 + 0.55 * smoothstep(0.0, -1.2, terrain.bare(tufts))
    by_tuft = (tufts, tall, terrain.grass_color(x, y), terrain.normal(x, y), _camera_distance(tufts))
    root, tall, color, normal, distance = (np.repeat(values, BLADES_IN_A_TUFT, axis=0) for values in by_tuft)

    count = len(root)
    outward = _level_directions(rng, count)
    root = root + outward * (rng.uniform(0.02, 0.16, count) * (1.0 + distance / 14.0))[:, None]
    height = TALLEST * tall * rng.uniform(0.65, 1.2, count)
    lean = outward * (height * rng.uniform(0.1, 0.65, count))[:, None]
    # Far blades are wider, so that they cover the ground and do not shimmer.
    half_width = _level_directions(rng, count) * (0.011 + 0.0013 * distance)[:, None]
    tip_color = blend(color, TIP, rng.uniform(0.0, 0.55, count) * smoothstep(60.0, 5.0, distance))

    def blades(chosen: Array, outline: list[tuple[float, float]]) -> Mesh:
        across, up = np.array(outline).T

        def each(values: Array) -> Array:
            return values[chosen][:, None]

        rise = xyz(0.0, 0.0, each(height) * up - 0.02)
        points = each(root) + rise + each(half_width) * across[:, None] + each(lean) * (up**2)[:, None]
        return fans(points).painted(
            color=blend(each(color), each(tip_color), up),
            facing=np.repeat(normal[chosen], len(up), axis=0),
            sway=each(height) / TALLEST * up**2,
        )

    near = distance < CURVED_WITHIN
    curved = blades(near, [(-0.85, 0.55), (-1.0, 0.0), (1.0, 0.0), (0.85, 0.55), (0.0, 1.0)])
    return join([curved, blades(~near, [(-1.0, 0.0), (1.0, 0.0), (0.0, 1.0)])])


def flowers(terrain: Terrain, rng: np.random.Generator) -> Mesh:
    """Drifts of one colour each."""
    drifts, in_a_drift, petals = 42, 14, 5
    places = np.repeat(np.r_[FOREGROUND_DRIFTS, _scatter(rng, drifts, 34.0)], in_a_drift, axis=0)
    root = _roots(terrain, places + rng.normal(0.0, 0.6, places.shape))
    count = len(root)
    x, y, _ = root.T
    color = PETALS[np.digitize(terrain.noise(x, y, 4.3), (0.12, 0.42))]
    height = rng.uniform(0.3, 0.5, count)
    head = root + np.c_[rng.normal(0.0, 0.05, (count, 2)), height]
    radius = (0.028 + 0.0022 * _camera_distance(root)) * rng.uniform(0.75, 1.2, count)

    # Heads tilt to the south, towards the sun and the camera.
    face = normalized(rng.normal((0.0, -0.7, 1.0), 0.3, (count, 3)))
    right = normalized(np.cross(face, rng.normal(size=(count, 3))))
    angle = (circle(petals)[:, None] + (0.0, -0.5, 0.0, 0.5)).reshape(-1, 1)
    reach = np.tile([0.0, 0.78, 1.0, 0.78], petals)[:, None] * radius[:, None, None]
    spokes = right[:, None] * np.cos(angle) + np.cross(face, right)[:, None] * np.sin(angle)
    heads = fans((head[:, None] + reach * spokes).reshape(-1, 4, 3)).painted(
        color=blend(POLLEN, color[:, None], np.tile([0.0, 1.0, 1.0, 1.0], petals)),
        sway=np.repeat(height / TALLEST, 4 * petals),
    )
    thickness = (0.007, 0.0, 0.0)
    stems = fans(np.stack([root - thickness, root + thickness, head], axis=1))
    stems = stems.painted(color=LUSH_GRASS, sway=np.outer(height / TALLEST, (0.0, 0.0, 1.0)))
    return join([heads, stems]).painted(facing=(0.0, 0.0, 1.0))
