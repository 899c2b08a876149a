"""Sound as a row of short, overlapping spectra. A power spectrum here sums to its signal's mean square."""

import numpy as np

from ..arrays import Array

RATE = 32_000
# Slice k covers the samples from k * HOP, for twice that length.
HOP = 1024
LENGTH = 2 * HOP
HERTZ = np.fft.rfftfreq(LENGTH, 1 / RATE).astype(np.float32)
# Its squares add up to one where slices overlap, so no seam is heard.
WINDOW = np.sin(np.pi * (np.arange(LENGTH) + 0.5) / LENGTH).astype(np.float32)


def low_pass(corner: Array | float, order: int = 2) -> Array:
    """The share of the power that passes, with a row for each corner frequency."""
    return 1 / (1 + np.square(HERTZ / np.asarray(corner, np.float32)[..., None]) ** order)


def band(low: Array | float, high: Array | float, order: int = 2) -> Array:
    return (1 - low_pass(low)) * low_pass(high, order)


def peak(centre: Array | float, width: float) -> Array:
    """A resonance, `width` of its centre frequency wide."""
    return 1 / (1 + np.square((HERTZ / np.asarray(centre, np.float32)[..., None] - 1) / width)) ** 2


def at_level(shape: Array, rms: Array | float) -> Array:
    """The power spectra of this shape and loudness."""
    return shape * (np.square(rms, dtype=np.float32)[..., None] / shape.sum(axis=-1, keepdims=True))


def analysed(samples: Array) -> Array:
    """The spectra of samples that begin on a slice and run one hop past the last."""
    slices = np.lib.stride_tricks.sliding_window_view(samples, LENGTH, axis=-1)[..., ::HOP, :]
    return np.fft.rfft(slices * WINDOW)


def synthesised(spectra: Array) -> Array:
    """The reverse of `analysed`. The first and last hops still lack their neighbours' halves."""
    slices = np.fft.irfft(spectra) * WINDOW
    samples = np.zeros((len(slices), slices.shape[1] + 1, HOP), np.float32)
    samples[:, :-1] = slices[..., :HOP]
    samples[:, 1:] += slices[..., HOP:]
    return samples.reshape(len(slices), -1)


def noise(random: np.random.Generator, count: int) -> Array:
    """Left and right spectra to multiply by the root of a power spectrum. Low notes reach both ears alike."""
    middle, side = random.standard_normal((2, count, 2 * len(HERTZ)), np.float32).view(np.complex64)
    shared = 0.5 + 0.45 * low_pass(300.0, 1)
    middle, side = middle * (np.sqrt(shared) * HOP), side * (np.sqrt(1 - shared) * HOP)
    return np.stack([middle + side, middle - side])
