"""What a new user does from the README, with real clicks and keys, beginning with the zip."""

import sys
from pathlib import Path

import bpy
import stage
from hands import choose_file, click, fill_in, front_region, key, point, scene, screenshot, settings, windows

from toolchain.inside import window

folder, package = map(Path, sys.argv[1:])
EXTENSION = "bl_ext.user_default.genshin_weather"


def placed(in_4_3, in_5_2):
    """For the buttons of Blender's own that have moved."""
    return in_4_3 if bpy.app.version < (5, 0) else in_5_2


def areas():
    return [obj for obj in scene().objects if obj.type == "CURVE"]


def press(x, y):
    yield from click(x, y, window.region("UI"))


def wait(is_done):
    try:
        yield from window.until(is_done, 90)
    finally:
        screenshot(folder / "last.png")


def install():
    yield from point(600, 400)
    yield from key("ctrl+comma")
    yield from click(57, placed(164, 195), (yield from front_region("PREFERENCES", "NAVIGATION_BAR", "UI")))
    page = yield from front_region("PREFERENCES", "WINDOW")
    yield from click(page.width - 19, 18, page)
    yield from click(page.width - 124, 141, page)
    yield from choose_file(package)
    yield from wait(lambda: EXTENSION in bpy.context.preferences.addons and not windows()[-1].modal_operators)
    # With no window manager there is no button to close a window with.
    with bpy.context.temp_override(window=windows()[-1]):
        bpy.ops.wm.window_close()
    assert not bpy.data.node_groups
    assert "shapely" not in sys.modules


def add_weather():
    stage.make_quick(scene())
    scene().eevee.taa_samples, scene().world.probe_resolution = 1, "128"
    settings().particle_count = 2000
    yield from point(500, 500)
    yield from key("n")
    yield from wait(lambda: window.region("UI").width > 200)
    yield 0.5
    yield from press(270, placed(173, 252))
    yield from press(190, 130)
    yield from wait(lambda: settings().weather.name == "thunderstorm")
    yield from window.shaders_ready()
    assert window.view_area().spaces.active.shading.type == "RENDERED"
    assert "shapely" not in sys.modules
    # Software OpenGL is slow to draw that view.
    window.view_area().spaces.active.shading.type = "SOLID"


def draw_area():
    # Smaller, so that Places, Areas and Draw Area all fit in this window.
    bpy.context.preferences.view.ui_scale = 0.7
    yield 1.0
    for row in (537, 594, 616):
        yield from click(920, row)
        yield 0.6
        screenshot(folder / "last.png")
    for corner in ((200, 300), (620, 330), (640, 600), (160, 560)):
        yield from click(*corner, window.region("WINDOW"))
    yield from key("Return")
    yield from wait(areas)
    [area] = areas()
    assert bpy.context.object == area
    assert (len(area.data.splines[0].points), area.genshin_weather.start_with) == (4, "thunderstorm")
    yield from (0.5, 0.1)
    screenshot(folder / "area.png")
    yield from key("ctrl+z")
    yield from wait(lambda: not areas())
    yield from key("ctrl+shift+z")
    yield from wait(areas)
    bpy.context.preferences.view.ui_scale = 1.0
    yield 1.0


def key_change_and_strike():
    yield from click(placed(804, 737), 735)
    yield from fill_in(40)
    yield from wait(lambda: scene().frame_current == 40)
    yield from press(190, 268)
    yield from wait(lambda: [each.frame for each in settings().strikes] == [40])
    yield from press(60, 268)
    yield from press(60, 505)
    yield from wait(
        lambda: [(each.frame, each.weather.name) for each in settings().changes] == [(40, "snow")]
    )


def save_and_reopen():
    scene().frame_start, scene().frame_end = 39, 40
    yield from point(500, 500)
    yield from key("ctrl+s")
    yield from choose_file(folder / "walk.blend")
    yield from wait((folder / "walk.blend").exists)
    before = scene().session_uid
    yield from point(500, 500)
    yield from key("ctrl+o")
    yield from choose_file(folder / "walk.blend")
    yield from wait(lambda: scene().session_uid != before)
    yield 1.0
    gw = sys.modules[EXTENSION]
    assert (gw.weather_at(scene(), 40).flash, gw.weather_at(scene(), 300).name, len(areas())) == (
        1,
        "snow",
        1,
    )


def render_clip():
    yield from press(90, 428)
    yield from choose_file(folder / "walk.mp4")
    yield from wait((folder / "walk.mp4").exists)


def steps():
    for step in (install, add_weather, draw_area, key_change_and_strike, save_and_reopen, render_clip):
        print(step.__name__)
        yield from step()


window.run(steps())
