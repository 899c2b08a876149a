"""A viewport frame in each kind of weather, beside the same scene with none, and what an edit costs."""

from functools import partial

import genshin_weather as gw
from benchmarks.matrix import Case, cases, print_matrix
from benchmarks.measure import milliseconds, table
from benchmarks.scenes import SCENES
from benchmarks.viewport import frame_time
from toolchain.inside import window

FRAMES = range(3, 6)


def steps() -> window.Steps:
    ratios: dict[Case, float] = {}
    rows = []
    for size, build in SCENES.items():
        bare = yield from frame_time(scene := build())
        changes, sliders, compiles = [], [], []
        for case in cases(scene, size):
            _, sky, weather = case
            # The first weather under each sky comes with the sky's own change.
            if weather == "sunny":
                gw.add_weather(scene, weather)
                yield 1.0
                yield from window.warmed_up(scene)
            count = window.shader_count()
            changes.append(milliseconds(partial(gw.add_weather, scene, weather)))
            ratios[case] = (yield from frame_time(scene, FRAMES)) / bare
            scene.genshin_weather.wind_scale += 0.01
            sliders.append(milliseconds(scene.view_layers[0].update))
            window.redraw()
            if window.shader_count() > count:
                compiles.append(f"{weather}, {sky.lower()} sky")
        rows.append((size, bare, max(changes), max(sliders), "; ".join(compiles) or "None"))
    print_matrix("A viewport frame, against one with no weather", ratios)
    head = "Scene", "A frame with no weather, ms", "Slowest change of weather, ms", "Slowest slider step, ms"
    table("Edits", (*head, "Edits that compiled a shader"), rows)


window.run(steps())
