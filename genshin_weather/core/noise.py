"""The tiling noise that scud, veils of rain, puddles and the edge of snow are drawn from."""

from functools import cache

import numpy as np

from .arrays import Array

SIZE = 512


def billows(cells: int, random: np.random.Generator) -> Array:
    """Round caps on a jittered grid (Worley noise), highest at each cap's centre."""
    centres = random.random((2, cells, cells)).astype(np.float32)
    place = ((np.arange(SIZE) + 0.5) * cells / SIZE).astype(np.float32)
    nearest = np.full((SIZE, SIZE), 4, np.float32)
    for rows in place.astype(int) + np.array([[-1], [0], [1]]):
        for columns in place.astype(int) + np.array([[-1], [0], [1]]):
            x, y = centres[:, rows % cells][:, :, columns % cells]
            dx, dy = x + (columns - place).astype(np.float32), y + (rows - place).astype(np.float32)[:, None]
            nearest = np.minimum(nearest, dx * dx + dy * dy)
    return 1 - nearest


def smooth(lowest: float, highest: float, random: np.random.Generator) -> Array:
    """Fractal noise of unit variance with waves of `lowest` to `highest` cycles a tile."""
    cycles = np.hypot(np.fft.fftfreq(SIZE, 1 / SIZE)[:, None], np.fft.rfftfreq(SIZE, 1 / SIZE))
    weight = (cycles >= lowest) * np.exp(-((cycles / highest) ** 2)) / np.maximum(cycles, 1) ** 1.5
    field = np.fft.irfft2(np.fft.rfft2(random.normal(size=(SIZE, SIZE))) * weight)
    return field / field.std()


def even(field: Array) -> Array:
    """The same shapes with values spread evenly over 0..1, so a threshold of t keeps a share 1 - t."""
    ranked = np.sort(field, axis=None)
    shares = np.linspace(0, 1, 65)
    return np.interp(field, ranked[(shares * (field.size - 1)).astype(int)], shares)


@cache
def noise_pixels() -> Array:
    """Red: billowed cloud masses. Green: billows alone. Blue: fractal noise. Alpha: broad swells."""
    random = np.random.default_rng(0xC10D)
    puffs = np.sum([billows(cells, random) / cells**0.85 for cells in (7, 15, 33, 70)], axis=0)
    puffs = (puffs - puffs.mean()) / puffs.std()
    masses = even(smooth(2, 7, random) + 0.9 * puffs)
    layers = [masses, 0.5 + puffs / 6, 0.5 + smooth(3, 90, random) / 6, 0.5 + smooth(1, 5, random) / 6]
    # Bytes, since every treated prop carries this image.
    return (np.round(np.stack(layers, axis=-1).clip(0, 1) * 255) / 255).astype(np.float32)
