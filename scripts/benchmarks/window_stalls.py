"""The longest that the add-on holds a window up while it redraws the map after an edit in a forest."""

import bpy

import genshin_weather as gw
from benchmarks.measure import milliseconds
from benchmarks.scenes import forest_scene
from genshin_weather.scene.sync import stages, timer, updates
from toolchain.inside import window


def steps() -> window.Steps:
    """The timer's work is called from here, and the 3D view is closed, so that nothing else is timed."""
    window.view_area().type = "TEXT_EDITOR"
    gw.add_weather(scene := forest_scene(), "rain")
    yield 1.0
    yield from window.until(lambda: not updates.is_stale(scene, *stages.PICTURE, stages.SOUND))
    hut = scene.objects["Hut"]
    for edit in ("Moving", "Moving", "Moving", "Adding", "Deleting"):
        if edit == "Adding":
            scene.collection.objects.link(hut := hut.copy())
        hut.location.x += 3
        if edit == "Deleting":
            bpy.data.objects.remove(hut)
        slices = [milliseconds(scene.view_layers[0].update)]
        while updates.is_stale(scene, *stages.PICTURE, stages.SOUND):
            slices.append(milliseconds(lambda: timer.work_on(scene)))
        print(f"{edit} a hut and then each slice take {[round(each) for each in slices]} ms.")
        yield 1.0


window.run(steps())
