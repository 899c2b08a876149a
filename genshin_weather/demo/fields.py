"""Noise, points and colour over whole arrays."""

import numpy as np
from numpy.typing import ArrayLike

from ..core.arrays import Array, smoothstep
from ..core.color import from_hex

_LATTICE = 64


def rgb(code: str) -> Array:
    """The linear colour of an sRGB code such as "#8fc24a"."""
    return np.array(from_hex(code))


def blend(a: Array, b: Array, factor: ArrayLike) -> Array:
    """Colours or points between `a` and `b`, one for each factor."""
    blended: Array = a + (b - a) * np.asarray(factor)[..., None]
    return blended


def xyz(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Array:
    return np.stack(np.broadcast_arrays(x, y, z), axis=-1).astype(float)


class Noise:
    """Seeded gradient noise over the plane, from about -1 to 1."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._gradients = np.exp(1j * rng.uniform(0.0, 2.0 * np.pi, (_LATTICE, _LATTICE)))

    def __call__(self, x: ArrayLike, y: ArrayLike, size: float, octaves: int = 1) -> Array:
        """`size` is the width of the largest features."""
        place = np.add(x, np.multiply(y, 1j)) / size
        total = np.zeros(place.shape)
        for octave in range(octaves):
            # Turning and shifting each layer hides the lattice, and keeps different sizes unrelated.
            total += self._layer(place * (1.6 + 1.2j) ** octave * (0.8 + 0.6j) + 7.3 * size) * 0.5**octave
        return total

    def _layer(self, place: Array) -> Array:
        column, row = np.floor(place.real).astype(int), np.floor(place.imag).astype(int)
        offset = place - (column + 1j * row)
        u, v = smoothstep(0.0, 1.0, offset.real), smoothstep(0.0, 1.0, offset.imag)
        total = np.zeros(place.shape)
        for i, j in np.ndindex(2, 2):
            gradient = self._gradients[(column + i) % _LATTICE, (row + j) % _LATTICE]
            total += (gradient * (offset - complex(i, j))).real * (u if i else 1 - u) * (v if j else 1 - v)
        return 1.8 * total
