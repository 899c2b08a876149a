"""The panel, beside the live viewport."""

import subprocess

import bpy

import genshin_weather as gw
from pictures.studio import IMAGES
from toolchain.inside import window


def steps() -> window.Steps:
    gw.register()
    view = window.view_area().spaces.active
    view.show_region_ui, view.show_region_toolbar, view.show_gizmo, view.overlay.show_overlays = (
        True,
        False,
        False,
        False,
    )
    with window.in_view():
        bpy.ops.genshin_weather.open_demo()  # type: ignore[attr-defined]
    yield 0.5
    scene = window.window().scene
    scene.eevee.taa_samples, view.region_3d.view_camera_zoom = 3, 12
    view.region_3d.view_camera_offset = (0.1, 0.0)
    gw.key_weather(scene, "clear", 100)
    scene.frame_set(10)
    window.redraw()
    window.region("UI").active_panel_category = "Weather"
    window.region("UI").tag_redraw()
    yield from window.shaders_ready()
    yield 8.0
    subprocess.run(["import", "-window", "root", "-quality", "90", IMAGES / "panel.jpg"], check=True)


window.run(steps())
