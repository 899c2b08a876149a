"""From the first click to rain on screen, against the scene's own first view, with no shader cached."""

import time
from collections.abc import Generator

import bpy

import genshin_weather as gw
from benchmarks.measure import table
from benchmarks.scenes import small_scene
from toolchain.inside import window


def drawn(start: float) -> Generator[float, None, tuple[float, int]]:
    """The seconds until two draws in a row compile nothing more, and how many shaders there are by then."""
    count = -1
    while count != (count := window.shader_count()):
        done = time.perf_counter()
        yield from window.shaders_ready()
    return done - start, count


def steps() -> window.Steps:
    gw.register()
    small_scene()
    view = window.view_area().spaces.active
    view.shading.type, view.region_3d.view_perspective = "RENDERED", "CAMERA"
    own, before = yield from drawn(time.perf_counter())
    start = time.perf_counter()
    with window.in_view():
        bpy.ops.genshin_weather.add_weather(weather="rain")  # type: ignore[attr-defined]
    rain, after = yield from drawn(start)
    rows = (
        ("The scene's first view", own, before, 1.0),
        ("The click on Rain", rain, after - before, rain / own),
    )
    table("With cold shaders", ("Wait", "Seconds", "Shaders from nodes", "Ratio"), rows)


window.run(steps())
