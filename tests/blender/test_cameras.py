"""Any camera: its lens, its clipping, its cuts and what it is attached to."""

import bpy
import numpy as np
import pytest
import stage
from props import matte

import genshin_weather as gw
from genshin_weather.core import uniforms as u


def follows_camera(scene, frame):
    scene.frame_set(frame)
    seen = scene.camera.evaluated_get(scene.view_layers[0].depsgraph).matrix_world.translation
    return stage.uniform(scene, u.CAMERA) == pytest.approx(np.array(seen), abs=1e-3)


def test_a_camera_added_later_is_followed(scene):
    bpy.data.objects.remove(scene.camera)
    gw.add_weather(scene, "thunderstorm")
    assert gw.strikes(scene)
    stage.add_camera(scene, (900, 50, 2), (890, 50, 2))
    assert follows_camera(scene, 7)
    assert 300 <= gw.strikes(scene)[0].location[0] <= 800


def test_a_parented_camera_is_followed_through_edits_to_its_parent(scene):
    gw.add_weather(scene, "rain")
    scene.camera.parent = dolly = stage.link(scene, "Dolly")
    stage.key(dolly, "location", {1: (0, 0, 0), 100: (80, 0, 0)})
    assert follows_camera(scene, 60)
    stage.key(dolly, "location", {100: (0, 300, 0)})
    assert follows_camera(scene, 61)
    dolly.rotation_euler.x = 1
    assert follows_camera(scene, 62)


def test_a_camera_on_a_path_is_followed_through_edits_to_the_path(scene):
    gw.add_weather(scene, "rain")
    curve = bpy.data.curves.new("Path", "CURVE")
    curve.dimensions, points = "3D", curve.splines.new("POLY").points
    points.add(1)
    points[1].co = (200, 0, 0, 1)
    constraint = scene.camera.constraints.new("FOLLOW_PATH")
    constraint.target, constraint.use_fixed_location = stage.link(scene, "Path", curve), True
    stage.key(scene.camera, constraint.path_from_id("offset_factor"), {1: 0, 100: 1})
    assert follows_camera(scene, 70)
    points[1].co = (0, -200, 0, 1)
    assert follows_camera(scene, 71)
    assert stage.uniform(scene, u.CAMERA)[1] < -100


def test_a_camera_that_is_driven_by_the_scene_or_hidden_is_followed(scene):
    scene["pace"] = 2.0
    driver = scene.camera.driver_add("location", 0).driver
    driver.type, variable = "SUM", driver.variables.new()
    variable.targets[0].id_type, variable.targets[0].id, variable.targets[0].data_path = (
        "SCENE",
        scene,
        '["pace"]',
    )
    for frame, pace in ((1, 0.0), (100, 50.0)):
        scene["pace"] = pace
        scene.keyframe_insert('["pace"]', frame=frame)
    gw.add_weather(scene, "rain")
    assert follows_camera(scene, 80)
    assert stage.uniform(scene, u.CAMERA)[0] > 30

    stage.key(stage.add_camera(scene), "location", {1: (0, 0, 0), 100: (0, 90, 0)})
    scene.camera.hide_viewport = True
    scene.frame_set(100)
    assert stage.uniform(scene, u.CAMERA) == pytest.approx([0, 90, 0])


def orthographic(scene):
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", 14
    stage.aim(scene.camera, (0, -40, 6), (0, 10, 2))


def shallow_focus(scene):
    scene.camera.data.dof.use_dof, scene.camera.data.dof.focus_distance = True, 8
    scene.eevee.taa_render_samples = 4


SETUPS = {
    "16 mm": lambda scene: setattr(scene.camera.data, "lens", 16),
    "200 mm": lambda scene: setattr(scene.camera.data, "lens", 200),
    "orthographic": orthographic,
    "depth of field": shallow_focus,
    "transparent film": lambda scene: setattr(scene.render, "film_transparent", True),
}


@pytest.mark.render
@pytest.mark.parametrize("name", SETUPS)
def test_rain_fog_and_bolts_show_with_a_clip_end_of_100_metres(scene, name):
    black = matte((0, 0, 0))
    stage.box(scene, (-90, -50, -1), (90, 50, 0), black)
    scene.camera.data.clip_end = 100
    SETUPS[name](scene)
    gw.add_weather(scene, "thunderstorm")
    strike = gw.strikes(scene)[0]

    stage.only(scene)
    air, flash = stage.render(scene, 2), stage.render(scene, strike.frame)
    stage.only(scene, "Precipitation", "Bolt")
    rain = np.abs(stage.render(scene, 2) - air).max(axis=2)
    assert all((part > 0.004).mean() > 0.08 for part in np.array_split(rain, 3, axis=1))
    stage.only(scene, "Bolt")
    bolt = (stage.render(scene, strike.frame) - flash)[..., :3].max(axis=2) > 0.15
    assert bolt.any(axis=1).sum() > stage.HEIGHT / 5

    stage.box(scene, (-90, 50, -9), (90, 51, 90), black)
    wall = stage.render(scene, 2)[20:30]
    gw.add_weather(scene, gw.Weather("thin", cloud_coverage=1.0, cloud_density=1.0, visibility=1e6))
    assert stage.brightness(wall) > 3 * stage.brightness(stage.render(scene, 2)[20:30])


@pytest.mark.render
def test_rain_reaches_the_subject_of_a_long_lens(scene):
    scene.camera.data.lens, scene.camera.data.clip_start, scene.camera.data.clip_end = 200, 80, 120
    scene.render.film_transparent = True
    gw.add_weather(scene, "thunderstorm")
    assert (stage.render(scene, 2)[..., 3] > 0.003).mean() > 0.05
