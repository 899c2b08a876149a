"""The sky, and the user's sun."""

import bpy
import numpy as np
import pytest
import stage
from mathutils import Vector

import genshin_weather as gw


def shining_suns(scene):
    scene.frame_set(scene.frame_current)
    graph = scene.view_layers[0].depsgraph
    lights = [obj.evaluated_get(graph).data for obj in scene.objects if obj.type == "LIGHT"]
    return {
        each.name: each.energy * each.diffuse_factor
        for each in lights
        if each.type == "SUN" and each.energy * each.diffuse_factor
    }


def test_the_users_sun_is_dimmed_and_keeps_its_values_and_keys(yard):
    light, turn = bpy.data.lights["Sun"], yard.objects["Sun"].rotation_euler.copy()
    stage.key(light, "energy", {1: 3, 100: 5})
    gw.add_weather(yard, "clear")
    gw.key_weather(yard, "thunderstorm", 100, seconds=0)
    assert shining_suns(yard) == {"Sun": 3}
    yard.frame_set(100)
    assert 0.25 < shining_suns(yard)["Sun"] < 1
    assert (light.energy, yard.objects["Sun"].rotation_euler) == (5, turn)


def test_there_are_never_two_suns(scene):
    gw.add_weather(scene, "clear")
    assert list(shining_suns(scene)) == ["Weather Sun"]
    stage.link(scene, "Mine", bpy.data.lights.new("Mine", "SUN"))
    assert list(shining_suns(scene)) == ["Mine"]
    scene.genshin_weather.sun_follows_time = True
    assert list(shining_suns(scene)) == ["Weather Sun"]
    scene.genshin_weather.sun_follows_time = False
    assert list(shining_suns(scene)) == ["Mine"]
    bpy.data.objects.remove(scene.objects["Mine"])
    assert list(shining_suns(scene)) == ["Weather Sun"]


@pytest.mark.render
def test_the_disc_is_where_the_lamp_shines_from(scene):
    sun = stage.link(scene, "Mine", bpy.data.lights.new("Mine", "SUN"))
    gw.add_weather(scene, gw.Weather("cloudless"))
    for placed in ((3, 10, 2), (-2, 10, 1), None):
        toward = placed
        if placed is None:
            scene.genshin_weather.sun_follows_time, scene.genshin_weather.time_of_day = True, 17
            stage.aim(scene.camera, (0, 0, 0), (-10, 0, 1))
            scene.frame_set(1)
            toward = scene.objects["Weather Sun"].matrix_world.col[2].xyz
        else:
            stage.aim(sun, toward, (0, 0, 0))
        disc = np.argwhere(stage.render(scene)[..., 0] > 3).mean(axis=0)
        assert disc == pytest.approx(stage.pixel_of(scene, Vector(toward) * 1e4), abs=1.5)


@pytest.mark.render
def test_a_storm_turns_a_blue_sky_slate_with_relief_and_dims_the_ground(yard):
    yard.objects["Roof"].hide_render = True
    stage.aim(yard.camera, (0, 0, 1.7), (0, 10, 3.5))
    pictures = []
    for weather in ("clear", "thunderstorm"):
        gw.add_weather(yard, weather)
        stage.only(yard)
        pictures.append(stage.render(yard, 2)[..., :3])
    clear, storm = (each[:30] for each in pictures)
    assert (clear[..., 2] > 2 * clear[..., 0]).mean() > 0.3
    assert 0.02 < storm.mean() < 0.36 * clear.mean()
    assert storm.mean(axis=2).std() > 0.2 * storm.mean()
    assert 0.03 < pictures[1][-10:].mean() < 0.4 * pictures[0][-10:].mean()


@pytest.mark.render
@pytest.mark.only_in("5.2")
def test_a_world_with_a_sky_of_its_own_keeps_it_under_the_weather(yard):
    tree = yard.world.node_tree
    tree.links.new(
        tree.nodes.new("ShaderNodeTexChecker").outputs[0], stage.node_of(yard.world, "BACKGROUND").inputs[0]
    )
    before = stage.render(yard)
    gw.add_weather(yard, "clear")
    assert yard.genshin_weather.sky == "SCENE"
    assert stage.difference(before, stage.render(yard)) < 2e-3
    gw.add_weather(yard, "thunderstorm")
    assert stage.brightness(stage.render(yard)[:30, 90:]) < 0.6 * stage.brightness(before[:30, 90:])


@pytest.mark.render
@pytest.mark.only_in("4.3")
def test_under_a_closed_sky_the_users_sun_throws_hardly_any_shadow(yard):
    yard.eevee.use_shadows, yard.genshin_weather.auto_strikes = True, False
    stage.aim(yard.objects["Sun"], (1, 0, 1), (0, 0, 0))
    gw.add_weather(yard, "thunderstorm")
    stage.only(yard)
    # Both are under the roof, and the low sun reaches the first.
    pixels = stage.render(yard, 1)
    lit, shaded = (stage.light_at(yard, pixels, (x, 10, 0)) for x in (-1.5, -4.2))
    assert lit > shaded > 0.75 * lit
