"""One strike's thunder: a crack from the foot of the bolt, then a rumble from its far reaches and echoes."""

import numpy as np

from ..arrays import Array, smoothstep
from .beds import wander
from .score import THUNDER_SECONDS, Thunder
from .spectra import HOP, RATE, at_level, band

CRACK_SAMPLES = 1 << 15

_NEAR_METRES = 150.0
_CRACK_PEAK, _RUMBLE_RMS = 1.1, 0.21
_PEALS = 6


def _random(thunder: Thunder, seed: int, stream: int) -> np.random.Generator:
    return np.random.default_rng([seed, stream, thunder.strike.shape, thunder.strike.frame % 2**32])


def _loudness(metres: float) -> float:
    """A bolt is a line, not a point, so it fades more slowly than with distance."""
    return (2 * _NEAR_METRES / (_NEAR_METRES + metres)) ** 0.55


def _brightness_hertz(metres: float) -> float:
    """Air takes the high notes first."""
    return 120 + 7000 / (1 + (metres / _NEAR_METRES) ** 1.3)


def sides(thunder: Thunder, times: Array) -> Array:
    """The left and right gains, whose power is the same wherever the bolt stands."""
    pan = np.interp(times, thunder.times, thunder.pan)
    return np.sqrt(np.stack([1 - pan, 1 + pan])).astype(np.float32)


def crack(thunder: Thunder, seed: int) -> Array:
    """Samples from the moment of arrival. Each kink of the channel sends a shock, the nearest first."""
    random, age = _random(thunder, seed, 1), np.arange(CRACK_SAMPLES) / RATE
    claps = np.exp(-age / random.uniform(0.05, 0.09))
    for delay, strength in zip(random.uniform(0.06, 0.45, 4), random.uniform(0.25, 0.7, 4), strict=True):
        claps += strength * (age > delay) * np.exp(-np.abs(age - delay) / random.uniform(0.03, 0.1))
    shocks = random.standard_normal(CRACK_SAMPLES) * (0.25 + 3.0 * (random.random(CRACK_SAMPLES) < 0.02))
    # These filters are causal, so nothing is heard before its time.
    s = 1j * np.fft.rfftfreq(CRACK_SAMPLES, 1 / RATE)
    body = s / (s + 50) * (1 + s / 1500) / (1 + s / 260) / (1 + s / _brightness_hertz(thunder.metres)) ** 2
    samples = np.fft.irfft(np.fft.rfft(shocks * claps * smoothstep(0.95, 0.6, age)) * body)
    samples *= smoothstep(0, 0.002, age) * smoothstep(age[-1], 0.95, age)
    return samples * (_CRACK_PEAK * _loudness(thunder.metres) / np.abs(samples).max())


def rumble(thunder: Thunder, seed: int, times: Array) -> Array:
    """The power spectra at the middles of slices. It rolls in peals, and sinks as it dies."""
    random = _random(thunder, seed, 2)
    # A slice reaches a hop before its middle, and the rumble must not come before the crack.
    age = np.maximum(times - thunder.seconds - HOP / RATE, 0.0)
    delays = np.sort(random.uniform(0.3, 5.5, _PEALS))
    since = np.maximum(age[:, None] - delays, 0.0) / random.uniform(0.12, 0.45, _PEALS)
    peals = (since * np.exp(1 - since) * random.uniform(0.3, 0.9, _PEALS)).sum(axis=1)
    roll = 0.6 + 0.6 * wander(int(random.integers(2**31)), 43, age * 7)
    dying = np.exp(-age / random.uniform(2.2, 3.2)) * smoothstep(THUNDER_SECONDS - 0.1, 8.0, age)
    level = (
        _RUMBLE_RMS
        * _loudness(thunder.metres)
        * smoothstep(0, 0.15, age)
        * (0.7 + 0.6 * peals)
        * roll
        * dying
    )
    depth = random.uniform(70, 110) * (0.8 + np.exp(-age / 1.2) + 0.4 * peals)
    reach = 160 + 0.35 * _brightness_hertz(thunder.metres) * np.exp(-age / 2.0)
    return at_level(band(32.0, depth, 1) * band(1.0, reach), level)
