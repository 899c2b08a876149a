"""Answers each of a director's notes with real clicks and keys."""

import sys
from pathlib import Path

import bpy
import stage
from bpy_extras.view3d_utils import location_3d_to_region_2d
from hands import click, fill_in, key, point, scene, screenshot, settings, xdotool

import genshin_weather as gw
from genshin_weather.scene.data import keyed_values
from genshin_weather.scene.rig import layers
from genshin_weather.ui.timeline import place_of
from toolchain.inside import window

folder = Path(sys.argv[1])
# The rows of the folded panels, on the screen.
WEATHER, GROUND, LIGHTNING = 448, 501, 519
TARGET = 601


def wait(is_done, name):
    try:
        yield from window.until(is_done, 20)
        yield 0.8
    finally:
        screenshot(folder / f"{name}.png")


def on_screen(region, x, y):
    return round(region.x + x), round(window.window().height - region.y - y)


def in_view(place):
    region = window.region("WINDOW")
    return on_screen(
        region, *location_3d_to_region_2d(region, window.view_area().spaces.active.region_3d, place)
    )


def drag(start, end):
    yield from point(*start)
    yield from xdotool("mousedown", 1)
    yield from point((start[0] + end[0]) // 2, (start[1] + end[1]) // 2)
    yield from point(*end)
    yield from xdotool("mouseup", 1)


def begin():
    gw.register()
    bpy.context.preferences.view.ui_scale = 0.7
    stage.make_quick(scene())
    settings().particle_count, settings().sound = 500, False
    gw.add_weather(scene(), "rain")
    window.view_area().spaces.active.show_region_ui = True
    yield 1.0
    window.redraw()
    window.region("UI").active_panel_category = "Weather"
    window.region("UI").tag_redraw()
    yield 1.0


def trees():
    yield from click(900, GROUND)
    yield from wait(lambda: True, "ground")
    yield from click(950, GROUND + 20)
    yield from wait(lambda: scene().objects["Cube"].genshin_weather_bend == 1, "trees")
    yield from click(900, GROUND)


def petals():
    yield from click(900, 257)
    yield from wait(lambda: True, "menu")
    yield from key("p")
    yield from wait(lambda: [each.name for each in layers.among(scene().objects)] == ["Petals"], "petals")


def less_cloud():
    yield from point(950, 274)
    yield from key("i")
    yield from wait(lambda: "cloud_coverage" in keyed_values.curves_by_name(scene()), "keyed")
    scene().frame_set(30)
    yield from click(950, 274)
    yield from fill_in(0.3)
    yield from point(950, 274)
    yield from key("i")
    yield from wait(lambda: round(gw.weather_at(scene(), 30).cloud_coverage, 2) == 0.3, "cloud")
    assert (round(gw.weather_at(scene(), 1).cloud_coverage, 2), settings().weather.name) == (0.95, "rain")


def bolt():
    yield from click(990, 242)
    yield from wait(lambda: [each.frame for each in settings().strikes] == [30], "strike")
    settings().strikes[0].location = (3, 0, 0)
    yield from wait(lambda: True, "handle")
    yield from drag(in_view((3, 0, 0)), in_view((3, -3, 0)))
    yield from wait(lambda: settings().strikes[0].location.y < -1, "dragged")
    yield from click(900, LIGHTNING)
    yield from wait(lambda: True, "lightning")
    yield from click(1007, TARGET)
    yield from click(*in_view((0, 0, 0.5)))
    yield from wait(lambda: settings().strikes[0].location[:] == (0, 0, 1), "aimed")
    yield from click(900, LIGHTNING)


def timeline():
    gw.key_weather(scene(), "snow", 130, seconds=3)
    area = next(each for each in window.window().screen.areas if each.type == "DOPESHEET_EDITOR")
    region = next(each for each in area.regions if each.type == "WINDOW")
    with bpy.context.temp_override(window=window.window(), area=area, region=region):
        start, end = (on_screen(region, *place_of(bpy.context, frame)) for frame in (30, 90))
    yield from drag(start, end)
    yield from wait(lambda: abs(settings().strikes[0].frame - 90) <= 1, "timeline")
    assert (scene().frame_current, len(scene().timeline_markers)) == (30, 0)


def twos_and_loop():
    yield from click(900, WEATHER)
    yield from wait(lambda: True, "weather")
    for row, value in ((WEATHER + 21, 2), (WEATHER + 36, 48)):
        yield from click(950, row)
        yield from fill_in(value)
    yield from wait(lambda: (settings().step_frames, settings().loop_frames) == (2, 48), "loop")


def steps():
    for step in (begin, trees, petals, less_cloud, bolt, timeline, twos_and_loop):
        print(step.__name__)
        yield from step()


window.run(steps())
