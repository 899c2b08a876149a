"""The weather's own clock: slow motion, a freeze, steps and a loop."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, integral
from ..model.options import Options

# In seconds. A longer loop is cut into laps of the clock, which shaders wrap at twice this.
_LONGEST_LAP = 139.0


@dataclass(frozen=True)
class Motion:
    """Whatever moves shows, on each frame, what it does on that of `rows`.

    `flash_rows` are the same with no steps, so that no flash is stepped over. `loop` is in frames, or 0.
    """

    seconds: Array
    speed: Array
    rows: Array
    flash_rows: Array
    origin: int
    step: float
    loop: int

    @property
    def loop_seconds(self) -> float:
        return max(float(self.seconds[self.origin + self.loop]), 1e-6) if self.loop else 0.0

    @property
    def lap_seconds(self) -> float:
        """How long the clock runs before it starts again in a loop."""
        return self.loop_seconds / max(math.ceil(self.loop_seconds / _LONGEST_LAP), 1)

    @property
    def clock(self) -> Array:
        return self.seconds[self.rows] % self.lap_seconds if self.loop else self.seconds[self.rows]

    @property
    def phase(self) -> Array:
        """How far through the loop it is."""
        return self.seconds[self.rows] / self.loop_seconds

    @property
    def jumps(self) -> Array:
        """True on each frame that does not go on smoothly from the one before."""
        return np.diff(self.rows, prepend=self.rows[0] - 1) != 1

    def gone(self, velocity: Array) -> tuple[Array, Array]:
        """How far something has gone on each frame, and how far it goes in the whole loop."""
        way = integral((velocity.T * self.speed).T, self.step, self.origin)
        return way[self.rows], way[self.origin + self.loop]

    def travelled(self, velocity: Array) -> Array:
        """For a pattern, which in a loop cannot go on. It goes round a flat oval instead."""
        way, whole = self.gone(velocity)
        if not self.loop:
            return way
        turn, aside = 2 * np.pi * self.phase[:, None], np.zeros_like(whole)
        aside[:2] = -whole[1], whole[0]
        return (whole * np.sin(turn) + 0.3 * aside * (1 - np.cos(turn))) / (3 * np.pi)


def frozen_frame(start_frame: int, freeze_seconds: float, fps: float) -> int:
    return start_frame + round(freeze_seconds * fps)


def make_motion(options: Options, frames: Array, fps: float) -> Motion:
    origin, loop = options.start_frame - int(frames[0]), 0 if options.freeze else options.loop_frames
    since = frames - options.start_frame
    if options.freeze:
        since = np.full_like(since, frozen_frame(0, options.freeze_seconds, fps))
    since = since % loop if loop else since
    held = since if options.freeze else since - since % options.step_frames
    speed = np.broadcast_to(options.speed, frames.shape).astype(float)
    seconds = integral(speed, 1 / fps, origin)
    return Motion(seconds, speed, (origin + held).clip(0), origin + since, origin, 1 / fps, loop)
