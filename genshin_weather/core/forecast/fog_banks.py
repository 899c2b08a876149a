"""Fog banks: balls of fog, thickest in the middle, that the user has moved and scaled."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Array
from ..model.weather import EXTINCTION
from .places import Oval, Placed

# The optical depth from a bank's middle to its edge, if it were as thick all the way.
_DEPTH = 3.4


def half_height(bank: Placed) -> Array:
    return np.linalg.norm(bank.matrices[:, 2, :3], axis=1).clip(1e-6)


def density(bank: Placed) -> Array:
    """In its middle, for each unit. A larger bank is thinner, and so hides as much."""
    return _DEPTH * bank.strength / Oval.of_sphere(bank.matrices).radius


def haze_at(banks: Sequence[Placed], points: Array, scale: float) -> Array:
    """One over the visibility in metres."""
    total = np.zeros(len(points))
    for bank in banks:
        rise = (points[:, 2] - bank.matrices[:, 2, 3]) / half_height(bank)
        inside = 1 - (Oval.of_sphere(bank.matrices).to_disc(points) ** 2).sum(axis=1) - rise**2
        total += density(bank) * inside.clip(0) ** 2
    return total * scale / EXTINCTION
