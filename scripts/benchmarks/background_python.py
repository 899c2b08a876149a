"""The Python interface and the `apply` command."""

import tempfile
from functools import partial
from itertools import cycle
from pathlib import Path

import bpy

import genshin_weather as gw
from benchmarks.matrix import SKIES, WEATHERS, cases
from benchmarks.measure import milliseconds, table
from benchmarks.processes import blender, command
from benchmarks.scenes import SCENES

SAVE = "import bpy, sys; bpy.ops.wm.save_as_mainfile(filepath=sys.argv[-1], compress=True)"


def spread(times: list[float]) -> str:
    return f"{min(times):,.1f} to {max(times):,.1f}"


print(f"Enabling the add-on takes {milliseconds(gw.register):.0f} ms.")
calls, commands = [], []
with tempfile.TemporaryDirectory() as folder:
    plain, output = Path(folder, "plain.blend"), Path(folder, "output.blend")
    for size, build in SCENES.items():
        (scene := build()).view_layers[0].update()
        bpy.ops.wm.save_as_mainfile(filepath=str(plain))
        alone = milliseconds(partial(blender, plain, "--python-expr", SAVE, "--", output)) / 1000
        applied = []
        # Each weather once, with the skies in turn.
        for weather, scene.genshin_weather.sky in zip(WEATHERS, cycle(SKIES)):
            bpy.ops.wm.save_as_mainfile(filepath=str(plain))
            arguments = plain, "--weather", weather, "-o", output, "--force"
            applied.append(milliseconds(partial(command, "apply", *arguments)) / 1000)
        commands.append((size, alone, spread(applied)))

        first = milliseconds(partial(gw.add_weather, scene, "thunderstorm"))
        changes, queries = [], []
        for _, _, weather in cases(scene, size):
            changes.append(milliseconds(partial(gw.add_weather, scene, weather)))
            queries.append(milliseconds(partial(gw.weather_at, scene, 99)))
        calls.append(
            (size, first, spread(changes), spread(queries), milliseconds(partial(gw.remove_weather, scene)))
        )

table("Python, ms", ("Scene", "First add_weather", "Later ones", "weather_at", "remove_weather"), calls)
table("The command, s", ("Scene", "Blender opens and saves the file", "apply"), commands)
