"""What a new user does from the README, with real clicks and keys."""

import subprocess
import sys
from pathlib import Path

import bpy
import stage

import genshin_weather as gw
from genshin_weather.scene import areas, sync
from toolchain.inside import window

folder = Path(sys.argv[1])
# From the top left corner of the sidebar, with no weather yet.
THUNDERSTORM = (190, 130)


def xdotool(*words):
    subprocess.run(["xdotool", *map(str, words)], check=True)
    yield 0.4


def click(region, x, y):
    top = window.window().height - region.y - region.height
    for nudge in (2, 0):
        yield from xdotool("mousemove", region.x + x + nudge, top + y)
    yield from xdotool("click", 1)


def scene():
    return window.window().scene


def steps():
    gw.register()
    stage.make_quick(scene())
    scene().eevee.taa_samples, scene().world.probe_resolution = 1, "128"
    scene().genshin_weather.render_clouds, scene().genshin_weather.particle_count = "LAYERED", 2000
    window.view_area().spaces.active.show_region_ui = True
    yield 0.3
    window.redraw()
    window.region("UI").active_panel_category = "Weather"
    window.region("UI").tag_redraw()
    yield 0.5
    yield from click(window.region("UI"), *THUNDERSTORM)
    yield from window.until(lambda: scene().genshin_weather.format_version, 30)
    assert gw.weather_at(scene(), 1).name == "thunderstorm"
    yield from window.shaders_ready()

    with window.in_view():
        bpy.ops.genshin_weather.draw_area("INVOKE_DEFAULT")
    for corner in ((200, 300), (620, 330), (640, 600), (160, 560)):
        yield from click(window.region("WINDOW"), *corner)
    yield from xdotool("key", "Return")
    yield from window.until(lambda: areas.area_objects(scene()), 30)
    [area] = areas.area_objects(scene())
    assert (len(area.data.splines[0].points), area.genshin_weather.start_with) == (4, "thunderstorm")
    yield from window.shaders_ready()
    subprocess.run(["import", "-window", "root", folder / "area.png"], check=True)
    yield from xdotool("key", "ctrl+z")
    yield from window.until(lambda: not areas.area_objects(scene()), 30)
    yield from xdotool("key", "ctrl+shift+z")
    yield from window.until(lambda: areas.area_objects(scene()), 30)

    # A large scene's map is drawn while the interface runs on.
    with window.in_view():
        window.view_area().spaces.active.shading.type = "WIREFRAME"
        bpy.ops.mesh.primitive_grid_add(x_subdivisions=500, y_subdivisions=500, size=40, location=(0, 0, 9))
        bpy.context.object.hide_set(True)
    yield from window.until(lambda: sync.state_of(scene()).ground.heights.max() == 9, 60)
    bpy.data.objects.remove(scene().objects["Grid"])

    with window.in_view():
        scene().frame_set(40)
        bpy.ops.genshin_weather.key_change(weather="snow")
        bpy.ops.genshin_weather.strike_now()
        bpy.ops.wm.save_as_mainfile(filepath=str(folder / "walk.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(folder / "walk.blend"))
    yield 1.0
    assert gw.weather_at(scene(), 40).flash == 1
    assert gw.weather_at(scene(), 300).name == "snow"
    scene().frame_start, scene().frame_end = 39, 40
    stage.render_range(scene(), folder)


window.run(steps())
