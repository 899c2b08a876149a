"""Focus, motion, characters and mist."""

import bpy
import numpy as np
import pytest
import stage
from props import backdrop, black, ground, matte, roles, unlit, weather
from stage import changed

import genshin_weather as gw
from genshin_weather.core import uniforms as u
from genshin_weather.demo.clip import rainy_street
from genshin_weather.nodes.surface.rest_position import REST_SIZE
from genshin_weather.scene.sync import updates
from genshin_weather.scene.sync.state import state_of

render = pytest.mark.render


@render
def test_drops_at_the_focus_stay_sharp_and_follow_a_focus_object(scene):
    backdrop(scene, 30)
    lens = scene.camera.data
    lens.lens, lens.dof.use_dof, lens.dof.aperture_fstop = 85, True, 1.0
    lens.dof.focus_object = stage.link(scene, "Subject", None, (0, 2.3, 1.7))
    scene.eevee.taa_render_samples = 4
    settings, sharp = weather(scene, "rain"), []
    for settings.focus_drops in (1, 0):
        sharp.append((np.abs(np.diff(stage.render(scene, 2)[..., 1], axis=1)) > 0.04).mean())
    assert sharp[0] > 0.02 > 5 * sharp[1]


@render
def test_rain_rakes_past_a_moving_camera(scene):
    scene.render.film_transparent = True
    stage.key(scene.camera, "location", {1: (0, 0, 1.7), 41: (30, 0, 1.7)})
    weather(scene, gw.Weather("w", precipitation="rain", intensity=1.0, wind=(0, 0, 0)))
    seen = stage.render(scene, 21)[..., 3]
    assert np.abs(np.diff(seen, axis=1)).mean() < 0.7 * np.abs(np.diff(seen, axis=0)).mean()


@render
def test_a_character_in_the_open_gets_darker_cloth_beads_and_spray(scene):
    scene.render.film_transparent = True
    stage.rig(scene, body := stage.box(scene, (-0.15, 0.7, 1.5), (0.15, 0.9, 1.76), unlit((0.1, 0.2, 0.5))))
    settings = weather(scene, "rain", particle_count=0)
    wet = stage.render(scene, 2)
    settings.beads = settings.spray = 0
    plain = stage.render(scene)
    body.genshin_weather_water = 0
    dry, cloth, above = stage.render(scene), np.s_[36:84, 50:110], np.s_[20:30, 50:110, 3]
    assert stage.brightness(plain[cloth]) < 0.75 * stage.brightness(dry[cloth])
    assert changed(wet, plain)[cloth].mean() > 0.01
    assert wet[above].max() > 0.1 > plain[above].max()


@render
@pytest.mark.only_in("5.2")
def test_spray_draws_no_outline_round_a_far_figure(scene):
    scene.render.film_transparent, scene.render.resolution_percentage = True, 400
    stage.rig(scene, stage.box(scene, (-1, 40, 0), (1, 42, 1.2), black()))
    settings = weather(scene, "rain", particle_count=0, drips=0)
    sprayed = stage.render(scene, 2)
    settings.spray = 0
    assert changed(sprayed, stage.render(scene), 0.03).sum() < 45


@render
@pytest.mark.parametrize("held", ["by a bone", "upside down"])
@pytest.mark.only_in("5.2")
def test_water_runs_down_a_prop_however_its_mesh_is_turned(scene, held):
    prop = stage.box(scene, (-0.15, 0.7, 1.5), (0.15, 0.9, 1.76), unlit((0.1, 0.2, 0.5)))
    prop.genshin_weather_kind = "CHARACTER"
    bpy.context.view_layer.objects.active = armature = stage.rig(scene, None)
    bpy.ops.object.mode_set(mode="EDIT")
    armature.data.edit_bones["Bone"].tail = (0, 0, 1)
    bpy.ops.object.mode_set(mode="OBJECT")
    stage.key(prop, "delta_location", {100: (0, 0, 0), 101: (1, 0, 0)})
    if held == "by a bone":
        prop.parent, prop.parent_type, prop.parent_bone = armature, "BONE", "Bone"
    else:
        prop.rotation_euler.x = np.pi
    scene.frame_set(2)
    prop.data.transform(prop.matrix_world.inverted())
    prop.data.update()
    weather(scene, "rain", particle_count=0, spray=0, drips=0)
    cloth = stage.render(scene, 2)[36:84, 50:110, 2]
    assert cloth.mean(axis=0).std() > 2 * cloth.mean(axis=1).std()
    *size, axis = prop[REST_SIZE]
    assert prop.matrix_world[2][int(axis) - 1] * size[int(axis) - 1] == pytest.approx(0.26)


@render
def test_what_is_white_on_a_wet_character_darkens_less_than_grey(scene):
    for x, shade in ((-0.2, 0.9), (0.2, 0.3)):
        stage.rig(scene, stage.box(scene, (x - 0.15, 2, 1.5), (x + 0.15, 2.2, 1.9), unlit((shade,) * 3)))
    weather(scene, "rain", particle_count=0, beads=0, spray=0)
    seen = stage.render(scene, 2)
    white, grey = (stage.light_at(scene, seen, (x, 2, 1.7)) for x in (-0.2, 0.2))
    assert white / 0.9 > 1.3 * grey / 0.3


@render
def test_mist_pales_the_far_end_of_a_street_while_rain_falls(scene):
    for x, y in ((-1, 4), (10, 45)):
        stage.box(scene, (x - y / 10, y, 0), (x + y / 10, y + 1, 9), black())
    settings = weather(scene, "rain", particle_count=0, drips=0)
    misty = stage.render(scene, 2)
    settings.mist = 0
    added = misty - stage.render(scene)
    near, far = (stage.light_at(scene, added, point) for point in ((-1, 4, 2), (10, 45, 2)))
    assert far > max(0.02, 50 * near)
    weather(scene, "overcast", mist=1)
    assert stage.uniform(scene, u.MIST) == 0


@render
def test_a_dark_floor_under_a_wide_roof_keeps_its_hue_while_snow_falls_outside(scene):
    ground(scene, matte((0.1, 0.05, 0.02)))
    stage.box(scene, (-60, -60, 30), (60, 60, 30.1))
    weather(scene, "snow", particle_count=0)
    red, _, blue = stage.color_at(scene, stage.render(scene, 2), (0, 25, 0), 0)
    assert red > 2 * blue


@render
def test_rain_by_day_has_a_sky_with_bright_and_dark_parts_and_a_storm_keeps_its_dark(scene):
    stage.aim(scene.camera, (0, 0, 2), (0, 10, 9))
    scene.genshin_weather.auto_strikes, ranges = False, []
    for name in ("rain", "thunderstorm"):
        gw.add_weather(scene, name)
        stage.only(scene)
        ranges.append(np.percentile(stage.render(scene, 2)[..., 1], (2, 98)))
    (dark, bright), (_, stormy) = ranges
    assert bright > 2 * max(dark, stormy)


@render
def test_a_panoramic_camera_has_rain_all_round(scene):
    scene.render.engine, scene.render.film_transparent = "CYCLES", True
    scene.cycles.samples, scene.cycles.use_denoising = 4, False
    scene.camera.data.type, scene.camera.data.panorama_type = "PANO", "EQUIRECTANGULAR"
    weather(scene, "rain")
    quarters = np.roll(stage.render(scene, 2)[20:70, :, 3], 20, axis=1).reshape(50, 4, 40).mean(axis=(0, 2))
    assert quarters.min() > 0.5 * quarters.max() > 0


def test_the_demo_street_has_lamps_an_umbrella_and_a_room():
    scene = rainy_street()
    assert [roles(scene).count(role) for role in ("Lamp Glow", "Drips", "Spray")] == [7, 2, 1]
    scene.camera = scene.objects["Window Camera"]
    updates.update_scene(scene)
    assert len(state_of(scene).forecast.ground.rooms) == 1
