"""A viewport frame in whole weathers, beside the same scene with none."""

from collections.abc import Callable, Generator
from typing import Any

import genshin_weather as gw
from benchmarks.measure import milliseconds, table
from benchmarks.scenes import large_scene, small_scene
from benchmarks.viewport import frame_time
from toolchain.inside import window

FRAMES = range(4, 9)


def rows(
    name: str, build: Callable[[], Any], cases: list[tuple[str, str]]
) -> Generator[float, None, list[Any]]:
    bare = yield from frame_time(scene := build(), FRAMES)
    found: list[Any] = [(name, "No weather", bare, 1.0, "")]
    settings = scene.genshin_weather
    settings.auto_strikes = settings.sound = False
    for weather, settings.sky in cases:
        gw.add_weather(scene, weather)
        frame = yield from frame_time(scene, FRAMES)
        settings.wind_scale += 0.1
        slider = milliseconds(scene.view_layers[0].update)
        found.append((name, f"{weather}, {settings.sky.lower()} sky", frame, frame / bare, slider))
    return found


def steps() -> window.Steps:
    painted = [(weather, "PAINTED") for weather in ("clear", "thunderstorm", "snowstorm", "sandstorm")]
    small = yield from rows("Small", small_scene, [("clear", "SCENE"), ("clear", "PHYSICAL"), *painted])
    large = yield from rows("Large", large_scene, [("thunderstorm", "PAINTED")])
    table(
        "A viewport frame", ("Scene", "Weather", "ms", "Against none", "A slider's step, ms"), small + large
    )


window.run(steps())
