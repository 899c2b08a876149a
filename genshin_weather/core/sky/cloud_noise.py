"""The baked, tiling noise that clouds are made of.

A texel holds a value and its slope, in 8 bits each. One unfiltered read then gives a smooth value and
a normal, where a filtered one would blur wherever neighbouring rays take different steps.
"""

from functools import cache
from itertools import product

import numpy as np

from ..arrays import Array
from ..noise import billows, even, smooth
from ..tiles import Stack

# The volume's texels along X, Y and Z. The image has its first layer again after the last.
VOLUME = (128, 128, 48)
VOLUME_STACK = Stack(VOLUME[2] + 1, VOLUME[1], VOLUME[0], columns=7)
MAP_SIZE = 512
# The steepest slope that is stored, for each texel.
VOLUME_SLOPE, MAP_SLOPE = 0.12, 0.16


def _worley(cell: int, random: np.random.Generator) -> Array:
    """Round billows, one to a cube of `cell` texels."""
    shape = VOLUME[::-1]
    nearest = np.full([side + 4 * cell for side in shape], 1.0, np.float32)
    reach = np.arange(-cell, cell + 1)
    for corner in product(*(range(0, side, cell) for side in shape)):
        centre = corner + random.random(3) * cell
        z, y, x = (((reach + int(number) - number) / cell).astype(np.float32) ** 2 for number in centre)
        box = tuple(slice(int(number) + cell, int(number) + 3 * cell + 1) for number in centre)
        np.minimum(nearest[box], z[:, None, None] + y[:, None] + x, out=nearest[box])
    for axis, side in enumerate(shape):
        # What spills over one face comes in at the other.
        nearest = np.moveaxis(nearest, axis, 0)
        np.minimum(nearest[side : side + 2 * cell], nearest[: 2 * cell], out=nearest[side : side + 2 * cell])
        np.minimum(nearest[2 * cell : 4 * cell], nearest[side + 2 * cell :], out=nearest[2 * cell : 4 * cell])
        nearest = np.moveaxis(nearest[2 * cell : 2 * cell + side], 0, axis)
    return (nearest.mean() - nearest) / nearest.std()


def _perlin(random: np.random.Generator) -> Array:
    """Smooth gradient-like noise, made as a band of waves so that it tiles."""
    z, y, x = np.meshgrid(
        *map(np.fft.fftfreq, VOLUME[:0:-1]), np.fft.rfftfreq(VOLUME[0]), indexing="ij", sparse=True
    )
    band = np.exp(-((np.sqrt(x * x + y * y + z * z) * 40 - 1) ** 2) * 4)
    field = np.fft.irfftn(band * np.exp(2j * np.pi * random.random(band.shape)), VOLUME[::-1], axes=(0, 1, 2))
    return field / field.std()


def _slopes(field: Array, steepest: float) -> list[Array]:
    """Along X, Y and Z, with 0.5 for level."""
    axes = reversed(range(field.ndim))
    return [0.5 + (np.roll(field, -1, axis) - np.roll(field, 1, axis)) / (4 * steepest) for axis in axes]


@cache
def volume_pixels() -> Array:
    """Perlin-Worley noise. Red, green and blue are its slope, and alpha its value."""
    random = np.random.default_rng(0x5A9E)
    field = 0.5 + 0.11 * _worley(16, random) + 0.045 * _worley(8, random) + 0.05 * _perlin(random)
    layers = np.stack([*_slopes(field, VOLUME_SLOPE), field], axis=-1).clip(0, 1)
    return VOLUME_STACK.pack(np.concatenate([layers, layers[:1]]), "wrap")


@cache
def map_pixels() -> Array:
    """Alpha is cover, spread evenly from 0 to 1; red and green its slope; blue the cloud type."""
    random = np.random.default_rng(0x3A9)
    heaps = sum(billows(cells, random) / cells**0.9 for cells in (9, 19))
    cover = even(smooth(3, 8, random) + 1.0 * (heaps - np.mean(heaps)) / np.std(heaps))
    return np.stack([*_slopes(cover, MAP_SLOPE), even(smooth(2, 6, random)), cover], axis=-1).clip(0, 1)
