"""When lightning strikes, and how its flash pulses."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from .arrays import Array, chance, runs

# Automatic strikes are drawn on a grid of ticks, so the frame rate does not change them.
TICK_SECONDS = 0.125
# The quiet between two automatic strikes: one strike's pulses, and then a whole second.
GAP_SECONDS = 1.625
# The limit of the accessibility guidelines (WCAG 2.3.1).
MAX_FLASHES_A_SECOND = 3
MAX_SHAPE = 9999

_DECAY_SECONDS = 0.08
_LIFE_SECONDS = 0.3
_PULSE_PEAKS = (1.0, 0.6, 0.38)


@dataclass(frozen=True)
class Strike:
    """`shape` seeds the bolt and its pulses. `tick` identifies an automatic strike; a placed one has none."""

    frame: int
    location: tuple[float, ...]
    shape: int
    tick: int | None = None


def shape_for(seed: int, counter: int) -> int:
    return int(chance(seed, 10, counter) * (MAX_SHAPE + 1))


def schedule(seconds: Array, rate: Array, origin: int, seed: int) -> list[tuple[int, bool]]:
    """The tick of each automatic strike, and whether it is the first of its storm.

    `rate` is in strikes a minute. Each tick has a fixed lot and strikes if the rate beats it, so an
    edit at one time leaves the strikes at other times alone.
    """
    # A minute's run-up lets the quiet after a strike reach into the frames asked for.
    ticks = np.arange(int((seconds[0] - 60) / TICK_SECONDS), int(seconds[-1] / TICK_SECONDS) + 1)
    times = ticks * TICK_SECONDS
    a_second = rate[np.maximum(np.searchsorted(seconds, times + 1e-9) - 1, 0)] / 60
    # Raised to make up for the strikes that fall in another's quiet.
    due = chance(seed, 11, ticks) < a_second / (1 - a_second * GAP_SECONDS) * TICK_SECONDS

    first = np.zeros(len(ticks), bool)
    gap = round(GAP_SECONDS / TICK_SECONDS)
    for start, _ in runs(rate[origin:] > 0):
        if rate[origin + start] > 0:
            onset = int(np.ceil(seconds[origin + start] / TICK_SECONDS))
            tick = onset + 6 + int(chance(seed, 12, onset) * 5)
            due[max(tick - gap - ticks[0], 0) : tick - ticks[0]] = False
            if tick <= ticks[-1] and a_second[tick - ticks[0]] > 0:
                due[tick - ticks[0]] = first[tick - ticks[0]] = True

    found: list[tuple[int, bool]] = []
    for index in np.flatnonzero(due):
        if not found or ticks[index] - found[-1][0] >= gap:
            found.append((int(ticks[index]), bool(first[index])))
    return found


def fits(frame: int, flashes: Collection[int], fps: float) -> bool:
    """Whether one more flash on `frame` keeps every second within the limit."""
    near = sorted([frame, *(other for other in flashes if abs(other - frame) <= fps)])
    crowded = any(b - a <= fps for a, b in zip(near, near[MAX_FLASHES_A_SECOND:], strict=False))
    return frame not in flashes and not crowded


def merge(placed: Sequence[Strike], automatic: Sequence[Strike], fps: float) -> list[Strike]:
    """All strikes in order. Placed ones push automatic ones aside, and flashes keep to the limit."""
    kept: dict[int, Strike] = {}
    for strike in placed:
        if fits(strike.frame, kept, fps):
            kept[strike.frame] = strike
    taken = np.array(list(kept))
    clear = [each for each in automatic if (np.abs(taken - each.frame) >= (GAP_SECONDS - 0.1) * fps).all()]
    return sorted([*kept.values(), *clear], key=lambda strike: strike.frame)


def _pulses(strike: Strike, fps: float) -> list[int]:
    """The frames on which a strike's later pulses peak, each with a darker frame before it."""
    lots = chance(strike.shape, 13, np.arange(3))
    gaps = np.maximum(np.round((0.13 + 0.07 * lots[:2]) * fps), 2)
    return (strike.frame + np.cumsum(gaps).astype(int))[: 2 if lots[2] < 0.55 else 1].tolist()


def flashes(strikes: Sequence[Strike], frames: Array, fps: float) -> tuple[Array, Array]:
    """The flash on each frame, from 0 to 1, and the index of the strike it comes from, or -1."""
    level, source = np.zeros(len(frames)), np.full(len(frames), -1)
    shown: list[int] = []
    life = np.arange(max(round(_LIFE_SECONDS * fps), 1))
    fade = np.exp(-life / fps / _DECAY_SECONDS) * (1 - (life / len(life)) ** 2)
    for index, strike in enumerate(strikes):
        coming = [each.frame for each in strikes[index + 1 : index + 1 + MAX_FLASHES_A_SECOND]]
        for peak, frame in zip(_PULSE_PEAKS, [strike.frame, *_pulses(strike, fps)], strict=False):
            crowd = shown[-MAX_FLASHES_A_SECOND:] + coming
            if frame > strike.frame and not (fits(frame, crowd, fps) and frame < min(coming, default=np.inf)):
                break
            shown.append(frame)
            rows = frame - frames[0] + life
            inside = (rows >= 0) & (rows < len(frames))
            level[rows[inside]] = peak * fade[inside]
            source[rows[inside]] = index
    return level, source
