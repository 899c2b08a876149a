"""When lightning strikes, and how its flash pulses."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array, hash01, runs
from ..color import FLASH_COLOR
from ..model.settings import Setting, settings_of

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
# Rounded, so that it reads back from a scene as it is.
_USUAL_COLOR = tuple(round(part, 4) for part in FLASH_COLOR)


@dataclass(frozen=True)
class Strike:
    """`shape` seeds the bolt and its pulses. `tick` identifies an automatic strike; a placed one has none."""

    frame: int
    location: tuple[float, ...]
    shape: int
    tick: int | None = None
    color: tuple[float, ...] = Setting(
        "Color", _USUAL_COLOR, "Of the bolt and its flash", 0, 1, "color"
    ).declare()
    thickness: float = Setting(
        "Thickness", 1.0, "Scales the bolt's width", 0.05, 20, usual=(0.2, 4)
    ).declare()
    forks: float = Setting("Forks", 1.0, "How bright its branches are", 0, 2).declare()
    is_sheet: bool = Setting("Sheet Lightning", False, "A flash in the clouds, with no bolt").declare()
    crackles: bool = Setting(
        "Crackle", False, "The ground crackles for a second before it is struck"
    ).declare()


STRIKE_SETTINGS = settings_of(Strike)


def shape_for(seed: int, counter: int) -> int:
    return int(hash01(seed, 10, counter) * (MAX_SHAPE + 1))


def schedule(seconds: Array, rate: Array, origin: int, seed: int) -> list[tuple[int, bool]]:
    """The tick of each automatic strike, and whether it is the first of its storm.

    `seconds` is the weather's clock and `rate` is in strikes a minute. Each tick has a fixed draw and
    strikes if the rate beats it, so an edit at one time leaves the other strikes alone.
    """
    # A minute's run-up lets the quiet after a strike reach into the frames asked for.
    ticks = np.arange(int((seconds[0] - 60) / TICK_SECONDS), int(seconds[-1] / TICK_SECONDS) + 1)
    times = ticks * TICK_SECONDS
    a_second = rate[np.maximum(np.searchsorted(seconds, times + 1e-9) - 1, 0)] / 60
    # Raised to make up for the strikes that fall in another's quiet.
    due = hash01(seed, 11, ticks) < a_second / (1 - a_second * GAP_SECONDS) * TICK_SECONDS

    first = np.zeros(len(ticks), bool)
    gap = round(GAP_SECONDS / TICK_SECONDS)
    for start, _ in runs(rate[origin:] > 0):
        if rate[origin + start] > 0:
            onset = int(np.ceil(seconds[origin + start] / TICK_SECONDS))
            tick = onset + 6 + int(hash01(seed, 12, onset) * 5)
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
    """All strikes in order. An automatic one that placed ones leave no room for comes as soon as there is."""
    kept: dict[int, Strike] = {}
    for strike in placed:
        if fits(strike.frame, kept, fps):
            kept[strike.frame] = strike
    recent: list[int] = []
    taken, last = sorted(kept), -np.inf
    for strike in automatic:
        # Sped-up weather would crowd them.
        if strike.frame - last >= fps:
            last, frame = strike.frame, strike.frame
            while not fits(
                frame,
                [*recent, *taken[bisect_left(taken, frame - fps) : bisect_right(taken, frame + fps)]],
                fps,
            ):
                frame += max(round(fps / 2), 1)
            kept[frame], recent = replace(strike, frame=frame), [*recent[-MAX_FLASHES_A_SECOND:], frame]
    return sorted(kept.values(), key=lambda strike: strike.frame)


def looped(
    placed: Sequence[Strike], automatic: Sequence[Strike], start: int, loop: int, frames: Array, fps: float
) -> list[Strike]:
    """The strikes of the first lap, on every lap. A loop of under a second would flash too often for any."""
    if loop < fps:
        return []
    folded = [replace(strike, frame=start + (strike.frame - start) % loop) for strike in placed]
    lap: list[Strike] = []
    for strike in merge(
        folded, [strike for strike in automatic if start <= strike.frame < start + loop], fps
    ):
        others = [other.frame + turn * loop for other in lap for turn in (-1, 0, 1)]
        if strike.frame < start + loop and fits(
            strike.frame, [*others, strike.frame - loop, strike.frame + loop], fps
        ):
            lap.append(strike)
    turns = range((frames[0] - start) // loop, (frames[-1] - start) // loop + 1)
    repeated = (replace(strike, frame=strike.frame + turn * loop) for turn in turns for strike in lap)
    return [strike for strike in repeated if frames[0] <= strike.frame <= frames[-1]]


def row_at(seconds: Array, moment: float) -> int:
    """The first row by which the weather's clock has reached a moment."""
    return int(np.searchsorted(seconds, moment - 1e-6))


def _pulses(strike: Strike, row: int, seconds: Array) -> list[int]:
    """The rows on which a strike's pulses peak, each with a darker one before it."""
    randoms, rows = hash01(strike.shape, 13, np.arange(3)), [row]
    for random in randoms[: 2 if randoms[2] < 0.55 else 1]:
        if rows[-1] < len(seconds):
            rows.append(max(row_at(seconds, seconds[rows[-1]] + 0.11 + 0.07 * random), rows[-1] + 2))
    return [strike for strike in rows if strike < len(seconds)]


def flashes(strikes: Sequence[Strike], first_frame: int, seconds: Array, fps: float) -> tuple[Array, Array]:
    """The flash on each frame, from 0 to 1, and the index of the strike it comes from, or -1.

    Pulses run on the weather's clock, `seconds`, so slow motion draws them out.
    """
    level, source = np.zeros(len(seconds)), np.full(len(seconds), -1)
    starts = [strike.frame - first_frame for strike in strikes]
    shown: list[int] = []
    for index, (strike, start) in enumerate(zip(strikes, starts, strict=True)):
        coming = starts[index + 1 : index + 1 + MAX_FLASHES_A_SECOND]
        for peak, row in zip(
            _PULSE_PEAKS, _pulses(strike, start, seconds) if start >= 0 else (), strict=False
        ):
            crowd = shown[-MAX_FLASHES_A_SECOND:] + coming
            if row > start and not (fits(row, crowd, fps) and row < min(coming, default=np.inf)):
                break
            shown.append(row)
            life = slice(row, row_at(seconds, seconds[row] + _LIFE_SECONDS))
            age = seconds[life] - seconds[row]
            level[life] = peak * np.exp(-age / _DECAY_SECONDS) * (1 - (age / _LIFE_SECONDS) ** 2)
            source[life] = index
    return level, source
