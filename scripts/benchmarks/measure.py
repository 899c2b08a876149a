"""Timing, and tables of the results."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import bpy

Average = Callable[[Iterable[float]], float]


def milliseconds(work: Callable[[], Any]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def still_seconds() -> float:
    """The best of five renders, after one that compiles the shaders."""
    bpy.ops.render.render()
    return min(milliseconds(bpy.ops.render.render) for _ in range(5)) / 1000


def per_frame(
    scene: Any,
    frames: Iterable[int],
    draw: Callable[[], Any] = lambda: None,
    average: Average = statistics.median,
) -> float:
    """The time to go to the next frame and draw it."""

    def step(frame: int) -> float:
        return milliseconds(lambda: (scene.frame_set(frame), draw()))

    return average(map(step, frames))


def table(title: str, head: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Prints Markdown."""
    print(f"\n## {title}\n")
    for row in (head, ["---"] * len(head), *rows):
        cells = (f"{cell:,.3g}" if isinstance(cell, float) and abs(cell) < 100 else cell for cell in row)
        print(
            "|",
            " | ".join(f"{cell:,.0f}" if isinstance(cell, float) else str(cell) for cell in cells),
            "|",
            flush=True,
        )
