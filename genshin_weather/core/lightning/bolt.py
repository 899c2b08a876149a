"""The shapes of bolts: seeded channels one unit tall, with the foot at the origin."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..arrays import Array, normalized

# A strike picks one of these and turns it about the vertical, so no two look alike.
SHAPE_COUNT = 12


@dataclass(frozen=True)
class Channel:
    """A line through `points`, from its root down. `strength` is 1 along the main channel."""

    points: Array
    strength: Array


def _jagged(start: Array, end: Array, levels: int, random: np.random.Generator) -> Array:
    """Halves every segment `levels` times, and kinks each by a share of its own length."""
    points = np.array([start, end])
    for level in range(levels):
        along = np.diff(points, axis=0)
        aside = normalized(np.cross(along, random.normal(size=along.shape)))
        kink = random.uniform(0.06, 0.15 if level < 2 else 0.24, (len(along), 1))
        middles = points[:-1] + along * random.uniform(0.35, 0.65, kink.shape)
        middles += aside * kink * np.linalg.norm(along, axis=1, keepdims=True)
        points = np.insert(points, np.arange(1, len(points)), middles, axis=0)
    return points


def _fork(parent: Channel, at: float, turn: float, levels: int, random: np.random.Generator) -> Channel:
    index = int(at * (len(parent.points) - 1))
    root, strength = parent.points[index], parent.strength[index] * random.uniform(0.45, 0.68)
    drop = root[2] * random.uniform(0.3, 0.62) * np.sqrt(parent.strength[index]) * levels / 5
    lean = random.uniform(0.5, 1.15)
    points = _jagged(
        root, root + drop * np.array([lean * np.cos(turn), lean * np.sin(turn), -1]), levels, random
    )
    return Channel(points, strength * np.linspace(1, 0, len(points)) ** 0.6)


def bolt_shape(seed: int) -> list[Channel]:
    """The main channel first, then its forks and theirs."""
    random = np.random.default_rng([seed, 0xB017])
    points = _jagged(np.array([*random.uniform(-0.14, 0.14, 2), 1.0]), np.zeros(3), 7, random)
    channels = [Channel(points, np.ones(len(points)))]
    count = int(random.integers(5, 8))
    for index, at in enumerate(np.linspace(0.12, 0.68, count) + random.uniform(-0.04, 0.04, count)):
        # The golden angle keeps forks on both sides from wherever the bolt is seen.
        fork = _fork(channels[0], at, 2.4 * index, 5 if at < 0.45 else 4, random)
        channels += [fork, _fork(fork, random.uniform(0.2, 0.5), random.uniform(0, 2 * np.pi), 3, random)]
    return channels


def _smoothed(points: Array, reach: int) -> Array:
    padded = np.pad(points, ((reach, reach), (0, 0)), mode="reflect", reflect_type="odd")
    weights = np.hanning(2 * reach + 1)
    return np.stack([np.convolve(column, weights / weights.sum(), "valid") for column in padded.T], axis=1)


def _strip(channel: Channel, shape: int, is_halo: bool, is_fork: bool) -> Array:
    """Two vertices for each point, shared by the quads on either side so that joints have no gaps."""
    tangents = normalized(np.gradient(_smoothed(channel.points, 3), axis=0))
    rest = np.broadcast_to([shape, is_halo, is_fork, 0], (len(tangents), 4))
    sides = [
        np.column_stack([channel.points, tangents, 0 * rest[:, 0] + side, channel.strength, rest])
        for side in (-1, 1)
    ]
    return np.stack(sides, axis=1).reshape(-1, 12)


@cache
def ribbons() -> tuple[dict[str, Array], Array]:
    """Every shape as ribbons: four vectors for each vertex, and the quads.

    `ribbon` is (side, strength, shape) and `flags` is (is_halo, is_fork, 0). The halo is a wide ribbon
    along a smoothed copy of the main channel, since a wide one would fold over itself at every kink.
    """
    strips = []
    for shape in range(SHAPE_COUNT):
        channels = bolt_shape(shape)
        spine = _smoothed(channels[0].points, 24)[::8]
        strips.append(_strip(Channel(spine, np.ones(len(spine))), shape, is_halo=True, is_fork=False))
        strips += [
            _strip(part, shape, is_halo=False, is_fork=index > 0) for index, part in enumerate(channels)
        ]
    stops = np.cumsum([len(strip) for strip in strips])
    firsts = np.concatenate(
        [np.arange(stop - len(strip), stop - 2, 2) for strip, stop in zip(strips, stops, strict=True)]
    )
    vectors = np.split(np.concatenate(strips).astype(np.float32), 4, axis=1)
    return dict(zip(("point", "tangent", "ribbon", "flags"), vectors, strict=True)), firsts[:, None] + [
        0,
        1,
        3,
        2,
    ]
