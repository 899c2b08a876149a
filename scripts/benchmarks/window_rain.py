"""What 50,000 drops add to a real viewport frame."""

from collections.abc import Generator
from typing import Any

import numpy as np

import genshin_weather as gw
from benchmarks.measure import table
from benchmarks.other_rain import OTHERS, make_opaque
from benchmarks.scenes import small_scene
from benchmarks.viewport import frame_time
from genshin_weather.core.arrays import Array
from toolchain.inside import window

COUNT = 50_000


def both_ways(scene: Any) -> Generator[float, None, Array]:
    """With shadows and without: any see-through object makes EEVEE update its shadows a second time."""
    times = []
    for scene.eevee.use_shadows in (True, False):
        times.append((yield from frame_time(scene)))
    return np.array(times)


def steps() -> window.Steps:
    empty = yield from both_ways(small_scene())
    added = {}
    for name, add in OTHERS.items():
        add(scene := small_scene(), COUNT)
        added[name] = (yield from both_ways(scene)) - empty
        make_opaque()
        added[f"{name}, opaque"] = (yield from both_ways(scene)) - empty

    gw.add_weather(scene := small_scene(), "thunderstorm")
    scene.genshin_weather.auto_strikes, scene.genshin_weather.particle_count = False, 0
    no_drops = yield from both_ways(scene)
    scene.genshin_weather.particle_count = COUNT
    added["Genshin Weather, with splashes"] = ours = (yield from both_ways(scene)) - no_drops

    area = window.region("WINDOW")
    table(
        f"{COUNT:,} drops in a {area.width}x{area.height} viewport",
        ("Rain", "ms added, shadows on", "Shadows off", "Ours against it, on", "Off"),
        ((name, *ms, *(ours / ms)) for name, ms in added.items()),
    )
    print(
        f"\nA frame takes {empty.round()} ms with no weather; in a storm with no drops, {no_drops.round()}."
    )


window.run(steps())
