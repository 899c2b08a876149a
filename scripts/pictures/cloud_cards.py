"""Paints the clouds' cards: heaps of puffs, dabbed on from back to front. Lengths are in card widths."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from genshin_weather.core.arrays import Array, mix, normalized, smoothstep
from genshin_weather.core.sky import cloud_cards as cards
from genshin_weather.core.sky.cloud_cards import BASE, COLUMNS, WIDTH, Cards

# How far from the outline the alpha levels off.
_RIM = 0.01
_UNDERSIDE = cards.FROM_BELOW.underside
Random = np.random.Generator


class Puff(NamedTuple):
    centre: Array
    radius: float
    # Its shading as a whole, which its own roundness only bends, and the side on which its edge is crisp.
    normal: Array
    outward: Array
    level: int


def _puff(x: float, height: float, nearness: float, radius: float) -> Array:
    return np.array([x, height, nearness, radius])


def _base(random: Random, half: float, most: float, height: float = 0.0) -> list[Array]:
    """A row of puffs that dwindle toward its ends."""
    x, puffs = -half, []
    while x < half:
        radius = 0.016 + most * (1 - (x / half) ** 2) * random.uniform(0.35, 1.0)
        puffs.append(_puff(x, height + radius * random.uniform(0.1, 0.6), random.normal(0.05, 0.02), radius))
        x += radius * random.uniform(0.9, 1.4)
    return puffs


def _turret(
    random: Random, x: float, top: float, radius: float, nearness: float, foot: float = 0.0
) -> list[Array]:
    """A leaning pile of puffs, each behind the one below, with smaller ones on its shoulders."""
    lean, puffs = random.uniform(-0.22, 0.22), []
    heights = np.arange(top - radius * 0.8, foot, -radius * 0.95).tolist()
    for step, height in enumerate(heights):
        middle, size = (
            x + lean * (height - top / 2) + random.normal(0, radius * 0.16),
            radius * min(0.8 + 0.1 * step, 1.15),
        )
        puffs.append(_puff(middle, height, nearness - height * 0.5, size))
        for side in (-1, 1):
            shoulder = size * random.uniform(0.5, 0.85)
            out, drop = random.uniform(0.75, 1.05) + 0.09 * step, random.uniform(0.2, 0.7)
            place = middle + side * size * out, max(height - size * drop, foot + shoulder * 0.4)
            puffs.append(_puff(*place, nearness - height * 0.5 + random.normal(0.015, 0.03), shoulder))
    return puffs


def _heaped(random: Random, top: float, radius: float, foot: float = 0.0) -> list[Array]:
    """A crown off centre, and a lower turret to each side of it."""
    side, between = random.choice([-1, 1]), random.uniform
    return [
        *_turret(random, side * between(0.04, 0.1), top, radius, -0.05, foot),
        *_turret(
            random,
            side * -between(0.13, 0.19),
            foot + (top - foot) * between(0.5, 0.72),
            radius * 0.78,
            -0.02,
            foot,
        ),
        *_turret(
            random,
            side * between(0.25, 0.29),
            foot + (top - foot) * between(0.36, 0.5),
            radius * 0.55,
            0.0,
            foot,
        ),
        *_turret(
            random,
            side * between(-0.1, 0.1),
            foot + (top - foot) * between(0.35, 0.5),
            radius * 0.7,
            0.04,
            foot,
        ),
    ]


def _cumulus(random: Random) -> list[Array]:
    return _heaped(random, random.uniform(0.25, 0.35), random.uniform(0.105, 0.125)) + _base(
        random, 0.43, 0.06
    )


def _tower(random: Random) -> list[Array]:
    return _heaped(random, random.uniform(0.58, 0.78), 0.135) + _base(random, 0.44, 0.08)


def _from_below(random: Random) -> list[Array]:
    return _heaped(random, random.uniform(0.29, 0.36), 0.115, _UNDERSIDE) + _base(
        random, 0.42, 0.06, _UNDERSIDE
    )


_HEAPS = {cards.CUMULUS: _cumulus, cards.TOWERS: _tower, cards.FROM_BELOW: _from_below}


def _budded(parent: Puff, random: Random, count: int) -> Iterator[Puff]:
    """Smaller puffs along the edge that shows."""
    facing = np.arctan2(parent.outward[1], parent.outward[0])
    for turn in facing + (np.arange(count) + random.random(count) - count / 2) * (3.6 / count):
        way, share = np.array([np.cos(turn), np.sin(turn), 0.0]), 0.24 + 0.32 * random.random() ** 1.2
        centre = parent.centre + way * parent.radius * (1.02 - (0.55, 0.75)[parent.level] * share)
        normal = normalized(parent.normal + way * _ROUNDNESS[parent.level] * 0.85)
        yield Puff(
            centre, parent.radius * share, normal, normalized(way[:2] + parent.outward), parent.level + 1
        )


# By level: how much a puff's own roundness bends its normal.
_ROUNDNESS = (0.6, 0.2, 0.08)


def _puffs(kind: Cards, random: Random) -> Iterator[Puff]:
    """From back to front. A large puff comes before the small ones on its edge."""
    heap = np.array(_HEAPS[kind](random))
    heap[:, 0] *= min(1, ((0.47 - 1.25 * heap[:, 3]) / abs(heap[:, 0])).min())
    low, high = heap[:, 1].min(), (heap[:, 1] + heap[:, 3]).max()
    for x, height, nearness, radius in heap[np.argsort(heap[:, 2])]:
        near = np.exp(-(((heap[:, 1] - height) / 0.09) ** 2)) * heap[:, 3] ** 2
        middle = np.average(heap[:, 0], weights=near)
        spread = np.sqrt(np.average((heap[:, 0] - middle) ** 2 + heap[:, 3] ** 2, weights=near))
        across, up = (x - middle) / (1.7 * spread), (height + radius - low) / (high - low)
        rise = up * 0.95 - 0.55 + 0.25 * across**2
        normal = normalized(np.array([across * 0.6, rise, 0.8]) + random.normal(0, 0.06, 3))
        outward = normalized(np.array([across, 1.0]))
        yield (large := Puff(np.array([x, height, nearness]), radius, normal, outward, 0))
        for middling in _budded(large, random, 2 + int(radius * 40)):
            yield middling
            if middling.radius > 0.018:
                yield from _budded(middling, random, 2 + int(middling.radius * 70))


def _blurred(field: Array, across: float, up: float) -> Array:
    """By so many pixels."""
    waves = (np.fft.fftfreq(field.shape[0])[:, None] * up) ** 2 + (
        np.fft.rfftfreq(field.shape[1]) * across
    ) ** 2
    return np.fft.irfft2(np.fft.rfft2(field) * np.exp(-2 * np.pi**2 * waves), field.shape)


def _card(kind: Cards, random: Random) -> Array:
    xs = ((np.arange(WIDTH) + 0.5) / WIDTH - 0.5).astype(np.float32)
    ys = ((np.arange(kind.height) + 0.5) / WIDTH - BASE).astype(np.float32)[:, None]
    inside = np.full((kind.height, WIDTH), -2.5 * _RIM, np.float32)
    normals = np.zeros((3, kind.height, WIDTH), np.float32)
    normals[1] = 0.6
    for puff in _puffs(kind, random):
        (x, y, _), reach = puff.centre.tolist(), puff.radius + 2.5 * _RIM
        rows, columns = (
            slice(max(int((at - reach) * WIDTH), 0), max(int((at + reach) * WIDTH), 0))
            for at in (y + BASE, x + 0.5)
        )
        dx, dy = (xs[columns] - x) / puff.radius, (ys[rows] - y) * (1.12 / puff.radius)
        depth, below = (1 - np.sqrt(dx * dx + dy * dy)) * puff.radius, inside[rows, columns]
        # A dab is crisp on its outer side and melts into what is behind it on the other.
        melt = (dx * puff.outward[0] + dy * puff.outward[1]) * 0.9 + (0.85 if puff.level == 0 else 0.6)
        cover = (depth * WIDTH + 0.5).clip(0, 1) * melt.clip(0, 1)
        cover = np.maximum(
            cover, ((np.minimum(depth, 0) - below) * WIDTH + 1).clip(0, 1) * (depth > -2.5 * _RIM)
        )
        bulge = np.minimum(dx * dx + dy * dy, 1) - 0.5
        bend, (right, up, out) = _ROUNDNESS[puff.level], puff.normal.tolist()
        for plane, value in zip(
            normals[:, rows, columns],
            (right + dx * bend, up + (dy + bulge * 0.5) * bend, out - bulge * bend),
            strict=True,
        ):
            plane[:] += (value - plane) * cover
        np.maximum(below, depth, out=below)

    thickness = _blurred((inside > 0) * (ys > 0), 18, 18) ** 2
    alpha = 0.5 + 0.2 * (inside / _RIM).clip(-2.5, 1) + 0.3 * thickness * (inside / _RIM).clip(0, 1)
    # The base is a lens of level streaks, which dissolves at its far side.
    foot = kind.underside
    streaks = _blurred(random.normal(size=alpha.shape), 22, 2.6)
    streaks /= streaks.std()
    lens = 1 - np.hypot(xs / 0.46, (ys - foot) / (foot + 0.03))
    base = 0.46 + 0.42 * lens + streaks * 0.04 * smoothstep(-0.3, 0.0, lens)
    alpha = mix(
        np.maximum(alpha, base), np.minimum(base, 0.5 + (ys + 0.045) * 6), smoothstep(0.03, -0.004, ys - foot)
    )
    under = smoothstep(0.075, 0.0, ys - foot + 0.008 * streaks) * np.where(inside > 0, 0.75, 1.0)
    for plane, value in zip(normals, (xs * 0.7, streaks * 0.1 - 0.62 + 0.42 * lens, 0.7), strict=True):
        plane[:] += (value - plane) * np.maximum(under, (inside < 0) * smoothstep(-0.4, 0.0, lens))
    alpha *= smoothstep(0.5, 0.485, abs(xs)) * smoothstep(0, 0.012, np.minimum(ys + BASE, ys[-1] - ys))
    normal = normalized(np.moveaxis(normals, 0, -1)) * (alpha > 0)[..., None]
    return np.concatenate([0.5 + normal / 2, alpha.clip(0, 1)[..., None]], axis=-1).astype(np.float32)


def card_pixels() -> Array:
    random = np.random.default_rng(0xCA2D)
    return np.concatenate(
        [
            np.hstack([_card(kind, random) for _ in range(COLUMNS)])
            for kind in _HEAPS
            for _ in range(kind.rows)
        ]
    )
