"""Plays a score a block at a time, so that memory does not grow with its length.

Each block has a fixed place on the timeline and noise of its own. So nothing loops, and a frame sounds the
same in whichever range it is rendered.
"""

import wave
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ..arrays import Array, smoothstep
from . import beds, thunder
from .score import THUNDER_SECONDS, Score, Thunder
from .spectra import HOP, RATE, analysed, noise, synthesised

# AAC overshoots what it is given.
CEILING = 0.85

_SLICES = 32
_BLOCK = _SLICES * HOP
_FADE_SAMPLES, _SEAM_SAMPLES = RATE // 200, RATE // 4


def _cracks(thunders: list[Thunder], seed: int, first: int) -> Array | float:
    """The spectra of the cracks in the block that begins on sample `first`."""
    samples = np.zeros((2, _BLOCK + HOP), np.float32)
    for clap in thunders:
        offset = round(clap.seconds * RATE) - first
        reached = np.arange(max(offset, 0), min(offset + thunder.CRACK_SAMPLES, _BLOCK + HOP))
        if len(reached):
            gains = thunder.sides(clap, (first + reached) / RATE)
            samples[:, reached] += gains * thunder.crack(clap, seed)[reached - offset]
    return analysed(samples) if samples.any() else 0.0


def _block(score: Score, index: int) -> Array:
    """Left and right samples, which run one hop into the next block."""
    times = (index * _BLOCK + HOP * np.arange(1, _SLICES + 1)) / RATE
    levels = {name: np.interp(times, score.times, values) for name, values in score.levels.items()}
    random = np.random.default_rng([score.seed, index % 2**32])
    heard = [
        thunder for thunder in score.thunders if times[0] - THUNDER_SECONDS < thunder.seconds < times[-1] + 1
    ]

    power = beds.power(levels, times, score.seed)
    for clap in heard:
        power = power + thunder.rumble(clap, score.seed, times) * thunder.sides(clap, times)[..., None] ** 2
    spectra = noise(random, _SLICES) * np.sqrt(power) + _cracks(heard, score.seed, index * _BLOCK)
    for stream, name in enumerate(beds.HITS):
        if levels[name].any():
            own = np.random.default_rng([score.seed, index % 2**32, stream]) if stream else random
            spectra += beds.hits(levels, name, own)
    return synthesised(spectra * (beds.muffling(levels) * levels["volume"][:, None].astype(np.float32)))


def _played(score: Score, start: int, stop: int) -> Iterator[Array]:
    carried = np.zeros((2, HOP), np.float32)
    for index in range((start - HOP) // _BLOCK, (stop - 1) // _BLOCK + 1):
        samples = _block(score, index)
        samples[:, :HOP] += carried
        carried = samples[:, _BLOCK:]
        places = np.arange(max(start, index * _BLOCK), min(stop, (index + 1) * _BLOCK))
        fade = smoothstep(0, _FADE_SAMPLES, np.minimum(places - start, stop - 1 - places))
        yield (CEILING * np.tanh(samples[:, places - index * _BLOCK] / CEILING) * fade).T


def _lap(score: Score, start: int, stop: int) -> Array:
    """One lap, whose beginning fades in over what would have followed its end."""
    seam = min(_SEAM_SAMPLES, stop - start)
    played = _played(score, start - _FADE_SAMPLES, stop + seam + _FADE_SAMPLES)
    samples = np.concatenate([block.astype(np.float32) for block in played])[_FADE_SAMPLES:-_FADE_SAMPLES]
    turn = np.linspace(0, np.pi / 2, seam)[:, None]
    samples[:seam] = (samples[:seam] * np.sin(turn) + samples[-seam:] * np.cos(turn)).clip(-CEILING, CEILING)
    return samples[:-seam]


def blocks(score: Score) -> Iterator[Array]:
    """About a second at a time, as rows of left and right from -CEILING to CEILING."""
    start, stop = round(score.start * RATE), round(score.stop * RATE)
    if score.lap is None:
        yield from _played(score, start, stop)
        return
    begins, ends = (round(moment * RATE) for moment in score.lap)
    lap = _lap(score, begins, ends)
    for first in range(start, stop, _BLOCK):
        yield lap[(np.arange(first, min(first + _BLOCK, stop)) - begins) % len(lap)]


def writing(score: Score, path: Path) -> Iterator[None]:
    """Writes a 16-bit stereo WAV, a block for each step."""
    with path.open("wb") as file, wave.open(file, "wb") as wav:
        wav.setparams((2, 2, RATE, 0, "NONE", ""))
        for block in blocks(score):
            wav.writeframesraw(np.rint(block * 32767).astype(np.int16).tobytes())
            yield


def write_wav(score: Score, path: Path) -> None:
    for _ in writing(score, path):
        pass
