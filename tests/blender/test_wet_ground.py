"""First drops, reflections and trees."""

import bpy
import lookalikes as like
import numpy as np
import pytest
import stage
from props import black, ground, lamp, roles, unlit, weather

import genshin_weather as gw
from genshin_weather.core import uniforms as u
from genshin_weather.scene.sync import updates

render = pytest.mark.render


@render
def test_rain_begins_as_spots_that_join_up(scene):
    ground(scene)
    stage.aim(scene.camera, (0, 0, 1.2), (0, 0.01, 0))
    weather(scene, "rain", dry_start=True, particle_count=0)
    dry, spotted, wet = (stage.render(scene, frame)[..., 1] for frame in (1, 20, 140))
    is_spot = spotted < 0.7 * dry
    assert 0.03 < is_spot.mean() < 0.4
    assert (spotted > 0.95 * dry).mean() > 0.5
    assert (wet < 0.8 * dry).all()


@render
@pytest.mark.parametrize("toon", [False, True])
def test_wet_ground_mirrors_the_scene_and_grass_hardly_does(scene, toon):
    def paint(color):
        return unlit(color) if toon else stage.principled(color=color)

    floor = ground(scene)
    stage.box(scene, (-4, 10, 0), (4, 11, 3), sign := unlit((1, 0, 0)))
    stage.node_of(sign, "EMISSION").inputs[1].default_value = 4
    stage.aim(scene.camera, (0, 0, 0.6), (0, 10, 0.6))
    weather(scene, "rain", particle_count=0, drips=0)
    # A reflection shows the sample before it.
    scene.eevee.taa_render_samples, redness = 4, []
    for floor.data.materials[0] in (paint((0.1, 0.1, 0.1)), paint((0.04, 0.16, 0.02))):
        red, _, blue = stage.render(scene, 2)[58:72, 50:110, :3].mean(axis=(0, 1))
        redness.append(red - blue)
    assert redness[0] > 0.12
    assert redness[1] < 0.6 * redness[0]


def lake(scene):
    water = ground(scene, stage.principled("Water", (0.01, 0.02, 0.03), 0.05))
    stage.aim(scene.camera, (0, 0, 0.6), (0, 2, 0))
    weather(scene, "rain", particle_count=0, drips=0)
    gw.mark_water(water)
    return water


@render
def test_still_water_mirrors_what_is_above_the_frame(scene):
    stage.box(scene, (-4, 10, 3), (4, 11, 5), sign := unlit((1, 0, 0)))
    stage.node_of(sign, "EMISSION").inputs[1].default_value = 4
    lake(scene)
    scene.eevee.taa_render_samples = 2
    assert stage.pixel_of(scene, (0, 10, 3))[0] < 0
    red, _, blue = stage.color_at(scene, stage.render(scene, 2), (0, 10, -4), 4)
    assert red > 2 * blue


@render
def test_water_is_bluer_where_one_looks_down_into_it(scene):
    lake(scene)
    stage.aim(scene.camera, (0, 0, 0.6), (0, 1.4, 0))
    scene.camera.data.lens = 18
    pixels = stage.render(scene, 2)
    far, near = (pixels[rows, :, :3].mean(axis=(0, 1)) for rows in (slice(14, 20), slice(60, 90)))
    assert near[2] / near[0] > 1.3 * far[2] / far[0]


@render
def test_a_low_sun_glitters_gold_on_still_water_and_is_no_white_slab(scene):
    lake(scene)
    weather(scene, "sunny", time_of_day=17.3)
    updates.update_scene(scene)
    scene.frame_set(2)
    x, y, _ = stage.uniform(scene, u.SUN_DIRECTION)
    stage.aim(scene.camera, (0, 0, 2), (x, y, 2))
    scene.render.resolution_percentage = 200
    first, later = (stage.render(scene, frame)[95:, :, :3] for frame in (2, 40))
    path, aside = first[:, 150:170], first[:, 40:60]
    assert (first.min(axis=2) > 1).mean() < 0.001
    assert path[..., 0].mean() > 1.3 * max(aside[..., 0].mean(), path[..., 2].mean())
    twinkles = stage.changed(first, later, 0.1)
    assert twinkles[:, 150:170].mean() > 0.1 > twinkles[:, :100].mean() * 50


@render
def test_a_lake_mirrors_a_closed_sky_with_no_rain(scene):
    lake(scene)
    weather(scene, "overcast")
    stage.aim(scene.camera, (0, 0, 2), (0, 1, 2))
    pixels = stage.render(scene, 2)
    assert stage.brightness(pixels[52:60]) > 0.4 * stage.brightness(pixels[30:38])


@render
def test_a_street_rings_between_its_puddles(scene):
    ground(scene, stage.principled(color=(0.05, 0.05, 0.05), roughness=0.5))
    stage.aim(lamp(scene, "POINT", 300, (0, 0, 0)), (0, 5, 2), (0, 0, 0))
    stage.aim(scene.camera, (0, 0, 1), (0, 1.7, 0))
    weather(scene, "rain", particle_count=0, drips=0, lamp_glow=0)
    first, later = (stage.render(scene, frame) for frame in (2, 8))
    assert stage.changed(first, later, 0.01)[:60, 50:110].mean() > 0.08


@render
@pytest.mark.only_in("4.3")
def test_from_above_puddles_are_no_pale_patches(scene):
    ground(scene, stage.principled(color=(0.12, 0.12, 0.12)))
    stage.aim(scene.camera, (0, 0, 20), (0, 3, 0))
    weather(scene, "rain", particle_count=0)
    dark, pale = np.percentile(stage.render(scene, 2)[..., 1], (10, 90))
    assert pale < 1.3 * dark


def test_the_waters_probe_comes_only_where_it_is_right_and_goes_with_the_weather(scene):
    water = lake(scene)
    assert "Water Probe" in roles(scene)
    water.data.materials.clear()
    assert "Water Probe" in roles(scene)
    waves = water.modifiers.new("Waves", "WAVE")
    assert "Water Probe" not in roles(scene)
    water.modifiers.remove(waves)
    own = stage.link(scene, "Probe", bpy.data.lightprobes.new("Probe", "PLANE"))
    assert "Water Probe" not in roles(scene)
    bpy.data.batch_remove([own, own.data])
    assert "Water Probe" in roles(scene)
    gw.remove_weather(scene)
    assert not bpy.data.lightprobes


@render
@pytest.mark.only_in("5.2")
def test_a_lake_mirrors_an_unlit_gltf_figure(scene):
    figure = stage.box(scene, (-4, 10, 3), (4, 11, 5), like.unlit_gltf())
    figure.genshin_weather_kind = "CHARACTER"
    lake(scene)
    scene.eevee.taa_render_samples = 2
    with_figure = stage.render(scene, 2)
    figure.location.x = 100
    assert np.abs(stage.color_at(scene, with_figure - stage.render(scene), (0, 10, -4), 4)).max() > 0.04


@render
@pytest.mark.only_in("5.2")
def test_a_lake_mirrors_a_plant_that_bends_in_its_own_colour(scene):
    plant = stage.box(scene, (-4, 10, 0), (4, 11, 5), red := unlit((1, 0, 0)))
    stage.node_of(red, "EMISSION").inputs[1].default_value = 4
    lake(scene)
    gw.bend_plants([plant])
    scene.eevee.taa_render_samples = 2
    red, _, blue = stage.color_at(scene, stage.render(scene, 2), (0, 10, -4), 4)
    assert red > 2 * blue


def street_with_figure(scene):
    ground(scene, stage.principled(color=(0.02, 0.02, 0.02), roughness=0.3))
    stage.box(scene, (-30, 16, 0), (30, 17, 20), black())
    figure = stage.box(scene, (-0.8, 4, 1.75), (0.8, 4.1, 2.3), black())
    figure.genshin_weather_kind = "CHARACTER"
    weather(scene, "rain", particle_count=0, drips=0, spray=0, mist=0)
    return figure


@render
@pytest.mark.only_in("5.2")
def test_a_wet_street_mirrors_the_houses_that_a_figure_hides_and_not_the_sky(scene):
    street_with_figure(scene)
    scene.eevee.taa_render_samples = 2
    pixels = stage.render(scene, 2)
    behind, beside = (stage.light_at(scene, pixels, (x, 7, 0), 4) for x in (0, 2.4))
    assert behind < 1.5 * beside


def test_a_streets_probe_needs_a_figure_and_wet_ground_and_goes_with_the_weather(scene):
    figure = street_with_figure(scene)
    assert "Street Probe" in roles(scene)
    own = stage.link(scene, "Probe", bpy.data.lightprobes.new("Probe", "SPHERE"))
    assert "Street Probe" not in roles(scene)
    bpy.data.batch_remove([own, own.data])
    for figure.genshin_weather_kind, name in (("SCENERY", "rain"), ("CHARACTER", "snow")):
        gw.add_weather(scene, name)
        assert "Street Probe" not in roles(scene)
    gw.add_weather(scene, "rain")
    assert "Street Probe" in roles(scene)
    gw.remove_weather(scene)
    assert not bpy.data.lightprobes


def test_ray_tracing_is_borrowed_only_for_water_and_given_back(yard):
    settings = weather(yard, "clear")
    for name, settings.reflections, is_on in (("clear", 1, False), ("rain", 1, True), ("rain", 0, False)):
        gw.add_weather(yard, name)
        assert yard.eevee.use_raytracing == is_on
    settings.reflections = 1
    updates.update_scene(yard)
    gw.remove_weather(yard)
    assert (yard.eevee.use_raytracing, yard.eevee.fast_gi_distance) == (False, 0)
    yard.eevee.use_raytracing = True
    weather(yard, "rain")
    assert yard.eevee.fast_gi_distance == 0
    gw.remove_weather(yard)
    assert yard.eevee.use_raytracing


@render
def test_a_tree_lets_some_rain_through(scene):
    ground(scene)
    stage.box(scene, (-6, 4, 5), (-1.5, 12, 7), name="OakLeaves")
    stage.box(scene, (1.5, 4, 5), (6, 12, 7), name="Street Tree House")
    stage.aim(scene.camera, (0, -3, 4), (0, 8, 0))
    weather(scene, "rain", particle_count=0, reflections=0, drips=0)
    pixels = stage.render(scene, 2)
    tree, road, house = (stage.light_at(scene, pixels, (x, 8, 0)) for x in (-3.7, 0, 3.7))
    assert road * 1.15 < tree < house / 1.1
    assert [(line.object, line.kind) for line in gw.object_report(scene)] == [("OakLeaves", "TREE_CROWN")]
