"""Presses Thunderstorm in Solid view with every panel open, and takes pictures of the window."""

import sys
from pathlib import Path

import bpy
import stage
from hands import screenshot

import genshin_weather as gw
from genshin_weather.scene.sync.state import state_of
from genshin_weather.ui import layout
from toolchain.inside import window

folder = Path(sys.argv[1])


def picture(name):
    yield from window.shaders_ready()
    screenshot(folder / f"{name}.png")


def steps():
    for panel in layout.SubPanel.__subclasses__():
        panel.bl_options = set()
    gw.register()
    bpy.data.batch_remove(list(bpy.data.objects))
    scene, view = stage.yard(), window.view_area().spaces.active
    scene.eevee.taa_samples = 1
    view.show_region_ui, view.overlay.show_overlays = True, False
    # An eye of its own, far from the camera.
    view.region_3d.view_location, view.region_3d.view_distance = (300, 300, 2), 6
    view.region_3d.view_rotation = scene.camera.rotation_euler.to_quaternion()
    yield 0.3
    window.redraw()
    window.region("UI").active_panel_category = "Weather"
    with window.in_view():
        bpy.ops.genshin_weather.add_weather(weather="thunderstorm")
        scene.frame_set(200)
        bpy.ops.genshin_weather.key_change(weather="clear")
        bpy.ops.genshin_weather.strike_now()
        scene.frame_set(2)
    scene.genshin_weather.auto_strikes = False
    assert view.shading.type == "RENDERED"
    yield from picture("rain")
    scene.genshin_weather.intensity_scale = 0
    yield from picture("none")
    scene.genshin_weather.changes[0].frame, scene.genshin_weather.changes[0].seconds = 1, 0
    yield from picture("clear")

    # The world is tagged, and its probe rebuilt, only on frames whose light has changed.
    scene.genshin_weather.changes[0].frame, scene.genshin_weather.changes[0].seconds = 20, 1
    yield 1.0
    tagged = []
    bpy.app.handlers.frame_change_post.append(
        lambda scene, graph: graph.id_type_updated("WORLD") and tagged.append(scene.frame_current)
    )
    for frame in range(3, 70):
        scene.frame_set(frame)
    assert 3 < len(tagged) <= 25, tagged
    assert 20 < min(tagged) < max(tagged) <= 45, tagged

    # Playing shows each frame's own weather, and works nothing out again.
    view.shading.type = "WIREFRAME"
    yield 2.0
    before, played = dict(state_of(scene).versions), {}
    bpy.app.handlers.frame_change_post.append(
        lambda scene, graph: played.update({scene.frame_current: graph.scene_eval["weather_wetness"]})
    )
    scene.frame_set(15)
    with window.in_view():
        bpy.ops.screen.animation_play()
    yield from window.until(lambda: len(played) > 20, 60)
    with window.in_view():
        bpy.ops.screen.animation_cancel()
    assert state_of(scene).versions["keys"] == before["keys"]
    assert all(abs(gw.weather_at(scene, frame).wetness - wet) < 1e-4 for frame, wet in played.copy().items())

    # Another shader is followed with no query.
    tree = bpy.data.materials["Paint"].node_tree
    for kind in ("ShaderNodeBsdfGlass", "ShaderNodeBsdfDiffuse"):
        shader = tree.nodes.new(kind).outputs[0]
        tree.links.new(shader, tree.get_output_node("ALL").inputs[0])
        yield from window.until(lambda shader=shader: len(shader.links) == 2, 30)

    # A large scene's map is drawn while the interface runs on.
    with window.in_view():
        view.shading.type = "WIREFRAME"
        bpy.ops.mesh.primitive_grid_add(x_subdivisions=500, y_subdivisions=500, size=40, location=(0, 0, 9))
        bpy.context.object.hide_set(True)
    yield from window.until(lambda: state_of(scene).ground_map.ground.heights.max() == 9, 60)


window.run(steps())
