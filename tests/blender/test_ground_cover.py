"""Snow, sand, puddles and water, on rendered pixels."""

from dataclasses import replace

import bpy
import numpy as np
import pytest
import stage

import genshin_weather as gw
from genshin_weather.core.formats.presets import resolve
from genshin_weather.nodes.builder.groups import write_material
from genshin_weather.nodes.common.state import call_with_weather
from genshin_weather.nodes.surface.wind_sway import wind_sway

pytestmark = pytest.mark.render
DRY = gw.Weather("dry", visibility=1e6)


def falling(kind):
    return replace(DRY, precipitation=kind, intensity=1.0)


def test_snow_lies_on_what_faces_up_and_is_open_to_the_sky():
    scene = stage.yard(paint := stage.principled(color=(0.1, 0.1, 0.1)))
    stage.aim(scene.camera, (0, 0, 2.5), (0, 6, 0.5))
    stage.box(scene, (1, 8, 0), (3, 9, 2), paint)
    gw.add_weather(scene, DRY)
    bare = stage.render(scene, 2)
    gw.add_weather(scene, falling("snow"))
    stage.only(scene)
    snowy = stage.render(scene)
    gains = [
        stage.light_at(scene, snowy, at) / stage.light_at(scene, bare, at)
        for at in ((2, 6, 0), (-2, 6, 0), (2, 8, 1))
    ]
    assert gains[0] > 4
    # The others are bare, and take only the light that the snow throws back.
    assert 1 < gains[1] < gains[2] < 1.5


def test_an_area_that_always_snows_keeps_its_cover_from_outside():
    scene = stage.yard(stage.principled(color=(0.1, 0.1, 0.1)))
    scene.camera.data.clip_end = 2000
    stage.aim(scene.camera, (0, 0, 120), (0, 400, 0))
    gw.add_area(scene, "Dragonspine", [(20, 300), (200, 300), (200, 500), (20, 500)])
    gw.add_area(scene, "Sometimes", [(-20, 300), (-200, 300), (-200, 500), (-20, 500)], ["snow", "clear"])
    gw.add_weather(scene, DRY)
    seen = stage.render(scene, 1)
    assert stage.light_at(scene, seen, (100, 400, 0)) > 4 * stage.light_at(scene, seen, (-100, 400, 0))


@pytest.mark.only_in("5.2")
def test_a_sandstorm_turns_the_air_ochre_and_only_rain_splashes(yard):
    gw.add_weather(yard, "sandstorm")
    red, green, blue = stage.render(yard, 2)[35:44, 90:, :3].mean(axis=(0, 1))
    assert red > 1.2 * green > 2 * blue
    for weather, splashes in (("sandstorm", False), ("snow", False), ("rain", True)):
        gw.add_weather(yard, weather)
        stage.only(yard)
        without = stage.render(yard)
        stage.only(yard, "Splashes")
        assert (stage.difference(without, stage.render(yard)) > 0) == splashes


def test_flakes_sway_each_on_its_own_and_a_snowstorm_drives_them_level(scene):
    scene.render.film_transparent = True
    gw.add_weather(scene, "snowstorm")
    streaks = stage.render(scene, 2)[..., 3]
    across, down = (np.abs(np.diff(streaks, axis=axis)).sum() for axis in (1, 0))
    assert down > 1.3 * across

    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", 8
    gw.add_weather(scene, falling("snow"))
    scene.genshin_weather.particle_count = 600
    first, later = (stage.render(scene, frame)[..., 3].sum(axis=0) for frame in (2, 14))
    assert max(np.corrcoef(first, np.roll(later, shift))[0, 1] for shift in range(-8, 9)) < 0.6


def moving_share(scene):
    """The share of each half of the lower frame that changes from one frame to another."""
    stage.only(scene)
    change = np.abs(stage.render(scene, 2) - stage.render(scene, 9))[45:].max(axis=2) > 0.003
    return change[:, :70].mean(), change[:, 90:].mean()


def test_puddles_gather_on_flat_open_ground_and_ring_in_the_rain(yard):
    stage.aim(yard.camera, (0, 2, 2.8), (0, 9, 0))
    yard.camera.data.lens = 16
    yard.objects["Roof"].scale, yard.objects["Roof"].location.y = (5, 5, 1), -25
    gw.add_weather(yard, falling("rain"))
    covered, puddled = moving_share(yard)
    assert covered == 0
    assert 0.004 < puddled < 0.5
    yard.objects["Ground"].rotation_euler.x = 0.35
    yard.objects["Ground"].location.z = -2.2
    assert moving_share(yard) == (0, 0)


def test_rain_rings_water_and_under_it_the_waters_haze_wins(scene):
    stage.box(scene, (-90, -90, -6), (90, 90, -5), stage.principled(color=(0.1, 0.1, 0.1)))
    lake = stage.box(
        scene, (-90, -90, -0.01), (90, 90, 0), stage.principled(color=(0, 0.05, 0.1), roughness=0.05)
    )
    stage.aim(scene.camera, (0, 0, 1.5), (0, 3, 0))
    gw.add_weather(scene, falling("rain"))
    puddles = sum(moving_share(scene))
    gw.mark_water(lake)
    assert sum(moving_share(scene)) > max(0.5, 1.6 * puddles)

    stage.key(scene.camera, "location", {10: (0, 0, 1.5), 20: (0, 0, -2), 30: (0, 0, 1.5)})
    assert [gw.weather_at(scene, frame).underwater for frame in (10, 20, 30)] == [False, True, False]
    haze = stage.render(scene, 20)
    stage.only(scene, "Precipitation", "Splashes")
    assert stage.difference(haze, stage.render(scene)) == 0
    red, green, blue = haze[:10, :, :3].mean(axis=(0, 1))
    assert min(green, blue) > 3 * red
    assert stage.difference(stage.render(scene, 30), haze) > 0.1


def test_waving_water_still_has_a_level(scene):
    sea = stage.box(scene, (-1, -1, 0), (1, 1, 0.1))
    sea.modifiers.new("Wave", "WAVE")
    gw.mark_water(sea)
    scene.camera.location.z = -1
    gw.add_weather(scene, "rain")
    assert gw.weather_at(scene, 1).underwater


def test_the_wind_sways_the_users_plants(scene):
    def write(tree):
        tree.surface(
            tree.emission(1.0), Displacement=call_with_weather(tree, wind_sway, Reach=2.0)["Displacement"]
        )

    leaf = write_material(bpy.data.materials.new("Leaf"), write)
    leaf.displacement_method, leaf.max_vertex_displacement, scene.render.film_transparent = (
        "DISPLACEMENT",
        3,
        True,
    )
    stage.box(scene, (-0.2, 8, 1.5), (0.2, 8.1, 2), leaf)
    columns = []
    for speed in (-9, 0, 9):
        gw.add_weather(scene, replace(resolve("clear"), wind=(speed, 0, 0)))
        columns.append(np.argwhere(stage.render(scene, 2)[..., 3] > 0.5)[:, 1].mean())
    assert columns[0] + 4 < columns[1] < columns[2] - 4


def test_hail_bounces_off_the_ground(scene):
    scene.render.film_transparent = True
    stage.box(scene, (-30, -30, -1), (30, 30, 0)).is_holdout = True
    # From just over the ground, only what has left it shows above the horizon.
    stage.aim(scene.camera, (0, 0, 0.11), (0, 9, 0.11))
    over_horizon = {}
    for weather in ("hail", "rain"):
        gw.add_weather(scene, weather)
        stage.only(scene, "Splashes")
        over_horizon[weather] = sum(stage.render(scene, frame)[:43, :, 3].sum() for frame in (2, 5, 8))
    assert over_horizon["hail"] > 10 * over_horizon["rain"] + 1
