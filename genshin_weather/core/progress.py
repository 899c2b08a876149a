"""A progress bar with the time left."""

import sys
import time
from datetime import timedelta

_WIDTH = 24


class ProgressBar:
    """Call it with 0 done, then as work is done. It redraws itself in a terminal, and adds lines to a log."""

    def __init__(self) -> None:
        self._marks: list[float] = []
        self._line_is_open = False

    def __call__(self, done: int, total: int) -> None:
        self._marks.append(time.monotonic())
        text = bar(done, total, seconds_left(self._marks, total - done))
        self._line_is_open = sys.stderr.isatty() and done < total
        shown = f"\r{text:<64}" if sys.stderr.isatty() else text
        print(shown, end="" if self._line_is_open else "\n", file=sys.stderr, flush=True)

    def close(self) -> None:
        """Leaves the cursor on a fresh line, if the work stopped short."""
        if self._line_is_open:
            print(file=sys.stderr)


def seconds_left(marks: list[float], remaining: int) -> float | None:
    """From the times of the start and of each step. The first step compiles shaders, so it soon drops out."""
    steady = marks[1:] if len(marks) > 2 else marks
    return (steady[-1] - steady[0]) / (len(steady) - 1) * remaining if len(steady) > 1 else None


def bar(done: int, total: int, left: float | None) -> str:
    filled = "#" * (_WIDTH * done // total)
    estimate = "" if left is None else f", {timedelta(seconds=round(left))} left"
    return f"[{filled:-<{_WIDTH}}] {done}/{total}{estimate}"
