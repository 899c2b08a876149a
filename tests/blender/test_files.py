"""Adding and removing the weather, and saving it."""

import bpy
import numpy as np
import pytest
import stage
from snapshot import differences, snapshot

import genshin_weather as gw


def storm_and_remove(scene):
    gw.add_weather(scene, "clear")
    gw.key_weather(scene, "thunderstorm", 2, seconds=0)
    gw.strike(scene, 5)
    scene.frame_set(5)
    gw.remove_weather(scene)
    scene.frame_set(1)


def test_add_storm_remove_leaves_the_data_as_it_was(yard):
    stage.box(yard, (1, 5, 0), (2, 6, 1))
    stage.key(bpy.data.lights["Sun"], "energy", {1: 3, 9: 4})
    yard.frame_set(1)
    before = snapshot()
    storm_and_remove(yard)
    assert differences(before, snapshot()) == []
    assert not yard.is_property_set("genshin_weather")


def test_a_scene_with_no_world_and_no_sun_gets_neither_left_behind(scene):
    bpy.data.worlds.remove(scene.world)
    before = snapshot()
    storm_and_remove(scene)
    assert differences(before, snapshot()) == []


@pytest.mark.render
def test_add_storm_remove_leaves_the_render_as_it_was(yard):
    stage.box(yard, (1, 5, 0), (2, 6, 1))
    plain = bpy.data.materials.new("Plain")
    plain.diffuse_color = (0.7, 0.1, 0.1, 1)
    stage.box(yard, (-2, 5, 0), (-1, 6, 1), plain)
    before = stage.render(yard)
    storm_and_remove(yard)
    assert stage.difference(before, stage.render(yard)) == 0


def reopened(path):
    bpy.data.orphans_purge(do_recursive=True)
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    bpy.ops.wm.open_mainfile(filepath=str(path))
    return bpy.context.scene


def test_a_saved_scene_opens_with_its_forecast(yard, tmp_path):
    gw.add_weather(yard, "clear", seed=9)
    gw.key_weather(yard, "thunderstorm", 20, seconds=3)
    gw.strike(yard, 200)
    before = gw.strikes(yard), gw.weather_at(yard, 60)
    scene = reopened(tmp_path / "storm.blend")
    assert (gw.strikes(scene), gw.weather_at(scene, 60)) == before


@pytest.mark.render
def test_it_snows_in_a_file_that_was_saved_clear_and_purged(scene, tmp_path):
    scene.render.film_transparent = True
    gw.add_weather(scene, "clear")
    scene = reopened(tmp_path / "clear.blend")
    assert stage.render(scene)[..., 3].max() == 0
    gw.add_weather(scene, gw.Weather("snow", precipitation="snow", intensity=0.7))
    flakes = stage.render(scene)[..., 3]
    assert (flakes > 0.1).mean() > 0.02
    # Flakes are round, where rain is far longer than it is wide.
    across, down = (abs(flakes - np.roll(flakes, 1, axis)).sum() for axis in (1, 0))
    assert across / down < 1.4
