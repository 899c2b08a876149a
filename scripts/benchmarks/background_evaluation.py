"""What a frame change costs the processor: a whole storm with its handlers, beside other rain."""

import genshin_weather as gw
from benchmarks.measure import per_frame, table
from benchmarks.other_rain import OTHERS
from benchmarks.scenes import small_scene

FRAMES = range(1, 80)

times = {}
for name, add in OTHERS.items():
    add(scene := small_scene(), 100_000)
    times[name, 100_000] = per_frame(scene, FRAMES)
for count in (10_000, 100_000, 1_000_000):
    gw.add_weather(scene := small_scene(), "thunderstorm")
    scene.genshin_weather.particle_count = count
    times["Genshin Weather, whole storm", count] = per_frame(scene, range(1, 250))

instances = times["Geometry-node instances", 100_000]
table(
    "Scene evaluation",
    ("Rain", "Drops", "ms a frame", "Against instances"),
    ((name, f"{count:,}", ms, ms / instances) for (name, count), ms in times.items()),
)
