"""Turns a value on every frame into the few keyframes that play it back."""

import numpy as np

from ..arrays import Array

# A wrap is a jump within this part of a frame, which 32-bit frame numbers hold up to 131,072.
_INSTANT = 1 / 64
# A straight run has a key on every multiple of this, or its rounding would depend on where it ends.
KEY_GRID = 32


def keyframes(frames: Array, values: Array, jumps: Array, period: float | None = None) -> tuple[Array, Array]:
    """Rows of (frame, value), and whether each key holds its value until the next or runs straight.

    Where `jumps` is true the value changes half a frame early, all at once, so that an open shutter
    sees one frame's value and not a sweep. With a `period`, values wrap to stay near zero.
    """
    laps = np.floor(values / period + 0.5) * period if period else np.zeros(len(values))
    stored = (values - laps).astype(np.float32)
    steps = np.diff(values)
    jumps = jumps[1:] & (steps != 0)
    wraps = (np.diff(laps) != 0) & ~jumps
    breaks = jumps | wraps

    needed = np.ones(len(frames), bool)
    needed[1:-1] = (np.abs(np.diff(steps)) > 1e-11) | breaks[1:] | breaks[:-1]
    needed[1:] |= (frames[1:] % KEY_GRID == 0) & (steps != 0)
    wrapped = (values[1:] - steps * _INSTANT - laps[:-1])[wraps]
    times = np.concatenate([frames[needed], frames[1:][jumps] - 0.5, frames[1:][wraps] - _INSTANT])
    keyed = np.concatenate([stored[needed], stored[1:][jumps], wrapped])
    held = np.concatenate([np.append(jumps, False)[needed], np.zeros(jumps.sum(), bool), wraps[wraps]])
    order = np.argsort(times, kind="stable")
    return np.stack([times, keyed], axis=1)[order].astype(np.float32), held[order]


def straightened(frames: Array, rows: Array, slack: float) -> Array:
    """Runs straight over four frames wherever that is within `slack`, and so needs a quarter of the keys."""
    is_key, run = frames % 4 == 0, frames // 4 - frames[0] // 4
    if not is_key.any():
        return rows
    lines = np.column_stack([np.interp(frames, frames[is_key], column[is_key]) for column in rows.T])
    is_bent = np.bincount(run, np.abs(lines - rows).max(axis=1) > slack) > 0
    return np.where(is_bent[run, None], rows, lines)
