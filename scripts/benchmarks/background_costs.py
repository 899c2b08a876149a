"""What the weather costs the processor and the disk, each against the same work without it."""

import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import bpy

import genshin_weather as gw
from benchmarks.measure import table
from benchmarks.scenes import forest_scene, tiled_scene
from genshin_weather.scene.sync import updates
from toolchain.blender import running
from toolchain.process import Show

Row = tuple[str, float, float]


def seconds(work: Callable[[], Any]) -> float:
    """Of the processor, on all its cores."""
    start = time.process_time()
    work()
    return time.process_time() - start


def launch() -> float:
    report = "import time; print('CPU', time.process_time())"
    return float(
        running().run_app("-b", "--python-expr", report, show=Show.NOTHING).split("CPU ")[1].split()[0]
    )


def still() -> float:
    """The second, so that no shader is left to compile."""
    bpy.ops.render.render()
    return seconds(bpy.ops.render.render)


def stills() -> list[Row]:
    scene, bare = tiled_scene(300, 300), still()
    rows = []
    for weather in ("clear", "rain"):
        gw.add_weather(scene, weather)
        rows.append((f"A still with 300 materials, {weather}, s", still(), bare))
    return rows


def frame_change() -> Row:
    def median() -> float:
        return 1000 * statistics.median(seconds(partial(scene.frame_set, frame)) for frame in range(2, 40))

    scene = tiled_scene(20_000, 1)
    bare = median()
    gw.add_weather(scene, "thunderstorm")
    return "A frame change among 20,000 objects, ms", median(), bare


def moved() -> Row:
    gw.add_weather(scene := forest_scene(), "rain")
    whole = seconds(partial(updates.rebuild, scene))
    scene.objects["Hut"].location.x += 3
    return "Moving a hut among 200,000 trees, s", seconds(partial(updates.update_scene, scene)), whole


def megabytes_added() -> float:
    sizes, scene = [], tiled_scene(1, 1)
    scene.frame_end = 7200
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(2):
            bpy.ops.wm.save_as_mainfile(
                filepath=str(path := Path(folder, "size.blend")), copy=True, compress=False
            )
            sizes.append(path.stat().st_size / 1e6)
            gw.add_weather(scene, "thunderstorm")
    return sizes[1] - sizes[0]


gw.register()
start = launch()
rows = [
    (f"{name}, s", seconds(partial(gw.add_weather, tiled_scene(count, count), "thunderstorm")), start)
    for name, count in (("The first add_weather", 1), ("With 500 materials", 500), ("With 4,000", 4000))
]
rows += [*stills(), frame_change(), moved()]
table("Costs", ("Work", "Takes", "Against", "Ratio"), ((*row, row[1] / row[2]) for row in rows))
print(f"\nFive minutes of storm add {megabytes_added():.1f} MB to an uncompressed file.")
