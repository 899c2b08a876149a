"""How fast ten minutes of sound is made, in how much memory, and what its strip adds to other work."""

import tempfile
import tracemalloc
from pathlib import Path
from typing import Any

import genshin_weather as gw
from benchmarks.measure import milliseconds, per_frame, table
from benchmarks.scenes import small_scene
from genshin_weather.scene.sync import updates

SECONDS = 600


def storm(weather: str) -> Any:
    scene = small_scene()
    scene.render.fps, scene.frame_end = 24, 24 * SECONDS
    gw.add_weather(scene, weather)
    return scene


def making(weather: str) -> tuple[str, float, float, float, float]:
    scene = storm(weather)
    packing = milliseconds(lambda: updates.update_sound(scene)) / 1000
    # Tracing slows the work, so it has a run of its own.
    with tempfile.TemporaryDirectory() as folder:
        tracemalloc.start()
        gw.write_sound(scene, wav := Path(folder, "storm.wav"))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return weather, packing, SECONDS / packing, peak / 1e6, wav.stat().st_size / 1e6


def other_work(scene: Any, is_on: bool) -> tuple[str, float, float, float]:
    scene.genshin_weather.sound = is_on
    updates.update_sound(scene)

    def edit() -> None:
        scene.genshin_weather.seed += 1
        gw.weather_at(scene, 1)

    edited = min(milliseconds(edit) for _ in range(5))
    asked = min(milliseconds(lambda: gw.weather_at(scene, 9)) for _ in range(50))
    return "on" if is_on else "off", edited, per_frame(scene, range(1, 200)), asked


table(
    "Ten minutes of sound, made and packed",
    ("Weather", "Seconds", "Times faster than it plays", "Peak memory to make it, MB", "Packed, MB"),
    map(making, ("thunderstorm", "perpetual_storm")),
)
long_storm = storm("thunderstorm")
table(
    "Other work on a ten-minute scene",
    ("Sound", "Edit, ms", "Frame change, ms", "Query, ms"),
    (other_work(long_storm, is_on) for is_on in (False, True)),
)
