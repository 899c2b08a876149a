"""Crowns of leaves that shade like clouds."""

from typing import NamedTuple

import numpy as np

from ..core.arrays import Array, normalized, smoothstep
from .fields import blend, rgb
from .mesh import Mesh, join
from .shapes import ball, fans


class Leaves(NamedTuple):
    under: Array
    middle: Array
    top: Array


GREEN = Leaves(rgb("#2f7a55"), rgb("#5aa63f"), rgb("#b0d450"))
GOLD = Leaves(rgb("#b0662c"), rgb("#e5a231"), rgb("#f9d75c"))

# Clumps are wider than they are tall.
SQUASH = np.array([1.0, 1.0, 0.74])


def crown(
    rng: np.random.Generator, centres: Array, radii: Array, colors: Leaves, leaves: int, leaf_length: float
) -> Mesh:
    """Clumps of `leaves` leaves each, round solid cores that keep the sky from showing through.

    Everything shades by a blend of its clump's normal and the whole crown's, never by its own, so light
    falls in a few large shapes with a leafy edge.
    """
    core = ball(2 if leaves > 100 else 1)
    cores = join(core.placed(at, scale=0.8 * r * SQUASH) for at, r in zip(centres, radii, strict=True))
    core_clump = np.repeat(np.arange(len(radii)), len(core.points))

    clump = np.repeat(np.arange(len(radii)), leaves)
    outward = normalized(rng.normal(size=(len(clump), 3)))
    stalk = centres[clump] + outward * SQUASH * (radii[clump] * rng.uniform(0.8, 1.0, len(clump)))[:, None]
    buried = np.linalg.norm((stalk[:, None] - centres) / SQUASH, axis=-1) < 0.74 * radii
    clump, outward, stalk = (values[~buried.any(axis=1)] for values in (clump, outward, stalk))

    flat = normalized(outward + rng.normal(0.0, 0.45, outward.shape))
    side = normalized(np.cross(flat, rng.normal((0.0, 0.0, 1.0), 1.0, outward.shape)))
    length = leaf_length * rng.uniform(0.7, 1.25, (len(clump), 1))
    along, wide = 0.5 * length * np.cross(side, flat), 0.29 * length * side
    blades = fans(np.stack([stalk - along, stalk + wide, stalk + along, stalk - wide], axis=1))

    # A leaf takes one colour and one normal from its stalk, like a dab of paint.
    source = np.r_[cores.points, np.repeat(stalk, 4, axis=0)]
    owner = np.r_[core_clump, np.repeat(clump, 4)]
    local = normalized((source - centres[owner]) / SQUASH)
    whole = normalized(source - centres.mean(axis=0) + (0.0, 0.0, radii.mean()))
    dabs = np.r_[np.full(len(core_clump), -0.12), np.repeat(rng.normal(0.0, 0.07, len(clump)), 4)]
    tone = 0.62 * local[:, 2] + 0.38 * whole[:, 2] + dabs + rng.normal(0.0, 0.08, len(radii))[owner]
    color = blend(colors.under, colors.middle, smoothstep(-0.55, 0.15, tone))
    return join([cores, blades]).painted(
        color=blend(color, colors.top, smoothstep(0.2, 0.85, tone)),
        facing=normalized(0.6 * local + 0.5 * whole + (0.0, 0.0, 0.2)),
        sway=np.r_[np.full(len(core_clump), 0.6), np.tile([0.7, 0.85, 1.0, 0.85], len(clump))],
    )
