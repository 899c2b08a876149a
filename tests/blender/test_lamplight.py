"""Lamps, night and the level of the light."""

from dataclasses import replace

import bpy
import numpy as np
import pytest
import stage
from props import backdrop, black, ground, hdri, lamp, roles, unlit, weather

import genshin_weather as gw
from genshin_weather.blender import ownership
from genshin_weather.core.formats.presets import resolve

render = pytest.mark.render


@render
def test_a_lamp_lights_what_falls_in_its_colour_and_most_from_behind(scene):
    backdrop(scene, 14)
    bulb = lamp(scene, "POINT", 600, (0, 9, 1.7))
    settings = weather(scene, "snow", time_of_day=0, lamp_glow=0)
    behind = stage.render(scene, 2)[..., :3].mean(axis=(0, 1))
    bulb.location = (0, -1, 1.7)
    before = stage.render(scene)[..., :3].mean(axis=(0, 1))
    settings.lamp_light = 0
    unlit_flakes = stage.render(scene)[..., :3].mean(axis=(0, 1))
    assert behind[0] > before[0] * 1.3
    assert behind[0] > 3 * unlit_flakes[0]
    assert (behind - unlit_flakes)[0] > 2 * (behind - unlit_flakes)[2]


@render
def test_night_rain_is_faint_away_from_lamps(scene):
    backdrop(scene, 14)
    lamp(scene, "POINT", 1, (0, -50, 1.7))
    settings = weather(scene, "rain", time_of_day=0, lamp_glow=0)
    with_lamps = stage.render(scene, 2)
    settings.lamp_light = 0
    without = stage.render(scene)
    settings.particle_count = 0
    bare = stage.render(scene)
    assert 0 < stage.brightness(with_lamps - bare) < 1.2 * stage.brightness(without - bare)


@render
def test_a_spot_glows_in_its_cone_more_in_thicker_haze_and_not_in_clear_air(scene):
    backdrop(scene, 25)
    spot, added = lamp(scene, "SPOT", 2000, (0, 12, 4)), {}
    for name, visibility in (("clear", 12_000), ("rain", 2400), ("fog", 130)):
        weather(scene, replace(resolve(name), visibility=visibility), time_of_day=0, particle_count=0)
        pictures = []
        for spot.data.energy in (2000, 0):
            pictures.append(stage.render(scene, 2))
        added[name], beside = (stage.light_at(scene, pictures[0] - pictures[1], (x, 12, 1.5)) for x in (0, 3))
        # Only the halo round the bulb reaches there.
        assert abs(beside) < 0.1 * added[name] + 1e-4
    assert added["fog"] > 1.5 * added["rain"] > 0.01 > 10 * abs(added["clear"])


@render
def test_the_rain_in_a_near_lamps_glow_falls_straight(scene):
    backdrop(scene, 25).genshin_weather_water = 0
    lamp(scene, "POINT", 5000, (1.5, 4, 7))
    weather(scene, "rain", time_of_day=0, wind_scale=0)
    stage.only(scene, "Lamp Glow")
    scene.render.resolution_percentage = 200
    red = stage.render(scene, 2)[..., 0]
    down, across = (np.abs(np.diff(red, axis=axis)).mean() for axis in (0, 1))
    assert across > 5 * down > 0


def test_each_lamp_has_a_glow_in_instances_too_for_as_long_as_it_is_wanted(scene):
    lamps = [lamp(scene, kind, 100, (0, 5, 3)) for kind in ("POINT", "SPOT", "AREA")]
    (posts := bpy.data.collections.new("Post")).objects.link(lamps[0])
    for x in (10, 20):
        post = stage.link(scene, "Post", None, (x, 0, 0))
        post.instance_type, post.instance_collection = "COLLECTION", posts
    settings = weather(scene, "fog")
    assert roles(scene).count("Lamp Glow") == 5
    glows = [obj for obj in scene.objects if ownership.role_of(obj) == "Weather Lamp Glow"]
    assert sorted(obj.matrix_world.translation.x for obj in glows) == [0, 0, 0, 10, 20]
    bpy.data.objects.remove(lamps[1])
    assert roles(scene).count("Lamp Glow") == 4
    settings.lamp_glow = 0
    assert "Lamp Glow" not in roles(scene)


@render
def test_night_dims_paint_which_lamps_light_again_and_leaves_lights(scene):
    stage.box(scene, (-2, 6, 0), (-0.5, 7, 3), unlit((0.6, 0.6, 0.6)))
    stage.box(scene, (0.5, 6, 0), (2, 7, 3), unlit((3, 3, 3)))
    stage.node_of(bpy.data.materials["Unlit.001"], "EMISSION").inputs[1].default_value = 3
    bulb, seen = lamp(scene, "POINT", 0, (-1.2, 4, 1.5)), []
    for hour, bulb.data.energy in ((14, 0), (0, 0), (0, 200)):
        weather(scene, "clear", time_of_day=hour)
        pixels = stage.render(scene, 2)
        seen.append([stage.color_at(scene, pixels, (x, 6, 1.5))[0] for x in (-1.2, 1.2)])
    day, night, lamplit = np.array(seen)
    assert night[0] < 0.3 * day[0]
    assert lamplit[0] > 3 * night[0]
    assert night[1] == pytest.approx(day[1], rel=0.02)


@render
@pytest.mark.only_in("4.3")
def test_sixty_four_times_the_light_at_six_stops_less_is_the_same_picture(yard):
    hdri(yard, np.full((8, 16, 3), (0.4, 0.55, 0.9)))
    # These limits of EEVEE's would change the bright scene with no weather too.
    yard.eevee.clamp_surface_indirect = yard.world.sun_threshold = 0
    weather(yard, "snowstorm")
    usual = stage.render(yard, 2)
    bpy.data.lights["Sun"].energy *= 64
    stage.node_of(yard.world, "BACKGROUND").inputs[1].default_value, yard.view_settings.exposure = 64, -6
    assert np.abs(stage.render(yard)[..., :3] / 64 - usual[..., :3]).mean() < 0.03 * stage.brightness(usual)


@render
@pytest.mark.only_in("5.2")
def test_clouds_fill_the_sky_of_an_hdri_and_leave_its_trees(scene):
    pixels = np.full((64, 128, 3), (0.2, 0.45, 1.0))
    pixels[:37] = (0.04, 0.1, 0.02)
    hdri(scene, pixels)
    stage.aim(scene.camera, (0, 0, 1.7), (0, 10, 4))
    weather(scene, "rain", particle_count=0)
    seen = stage.render(scene, 2)
    trees, sky = (stage.color_at(scene, seen, (0, 100, z), 4) for z in (14, 44))
    assert trees[1] > trees[0]
    assert trees.mean() < 0.5 * sky.mean()
    assert sky[2] < 3 * sky[0]


@render
@pytest.mark.only_in("4.3")
def test_an_unlit_colour_takes_the_hue_of_dusk_and_of_a_sandstorm(scene):
    stage.box(scene, (-1, 1, 1), (1, 2, 3), unlit((0.5, 0.5, 0.5)))

    def seen(name, **settings):
        weather(scene, name, particle_count=0, **settings)
        return stage.color_at(scene, stage.render(scene, 2), (0, 1, 1.7))

    assert seen("clear", time_of_day=12) == pytest.approx([0.5] * 3, abs=0.02)
    for red, _, blue in (seen("sandstorm"), seen("clear", time_of_day=17.5)):
        assert 0.45 > red > 1.25 * blue
    assert seen("clear", night_dimming=0) == pytest.approx([0.5] * 3, abs=0.02)


@render
@pytest.mark.parametrize("kind", ["SPOT", "POINT"])
def test_a_lamp_in_sight_draws_a_streak_toward_the_eye_on_wet_ground_alone(scene, kind):
    ground(scene, black())
    if kind == "SPOT":
        lamp(scene, kind, 900, (0, 25, 3)).data.spot_size = 0.6
    else:
        lamp(scene, kind, 200, (0, 25, 3))
    settings = weather(scene, "rain", time_of_day=0, particle_count=0)
    stage.only(scene, "Lamp Glow")
    wet = stage.render(scene, 2)[60:85, :, 0]
    assert wet[:, 76:84].mean() > 5 * wet[:, 30:60].mean()
    house = stage.box(scene, (-5, 15, 0), (5, 22, 6), black())
    assert stage.render(scene, 2)[66:85, 76:84, 0].mean() < 0.2 * wet[:, 76:84].mean()
    bpy.data.objects.remove(house)
    settings.dry_start = True
    assert stage.render(scene, 2)[60:85, 76:84, 0].mean() < 0.2 * wet[:, 76:84].mean()


@render
def test_a_bolt_lights_the_ground_that_it_hits(scene):
    ground(scene)
    stage.aim(scene.camera, (0, 0, 40), (0, 90, 0))
    weather(scene, "clear", time_of_day=0)
    gw.strike(scene, 5, (-25, 90, 0))
    stage.only(scene)
    pixels = stage.render(scene, 5)
    assert stage.light_at(scene, pixels, (-25, 88, 0)) > 3 * stage.light_at(scene, pixels, (35, 88, 0))
