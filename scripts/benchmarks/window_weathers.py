"""A viewport frame in a storm beside the same scene with no weather, and what its parts cost."""

from collections.abc import Generator
from typing import Any

import genshin_weather as gw
from benchmarks.measure import table
from benchmarks.scenes import SCENES
from benchmarks.viewport import frame_time
from toolchain.inside import window

FRAMES = range(3, 7)
HEAD = "Scene", "No weather, ms", "A storm", "Without ray tracing", "And without drops"


def times(scene: Any) -> Generator[float, None, list[float]]:
    """The frame with no weather, and the others against it. Only the first storm compiles materials."""
    bare, ratios = (yield from frame_time(scene, FRAMES)), []
    scene.genshin_weather.auto_strikes = scene.genshin_weather.sound = False
    gw.add_weather(scene, "thunderstorm")
    for step in range(3):
        if step == 1:
            gw.unregister()
            scene.eevee.use_raytracing = False
        for obj in scene.objects:
            if obj.name.startswith("Weather") and obj.type == "MESH":
                obj.hide_set(step == 2 or obj.name == "Weather Bolt")
        ratios.append((yield from frame_time(scene, FRAMES)) / bare)
    gw.register()
    return [bare, *ratios]


def steps() -> window.Steps:
    gw.register()
    rows = []
    for size, build in SCENES.items():
        found = yield from times(build())
        rows.append((size, *found))
    table("A viewport frame", HEAD, rows)


if __name__ == "__main__":
    window.run(steps())
