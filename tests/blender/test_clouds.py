"""Clouds and skies, on rendered pixels."""

from dataclasses import replace
from datetime import datetime, timedelta, timezone

import bpy
import numpy as np
import pytest
import stage

import genshin_weather as gw
from genshin_weather.nodes.builder.trees import ShaderTree
from genshin_weather.nodes.common.images import ground_image, sky_image

FAIR = gw.Weather("fair", cloud_coverage=0.45, cloud_density=0.0, cloud_thickness=1000, visibility=1e6)


@pytest.fixture
def upward(scene):
    """Over a red sky of the scene's own, whatever is not red is cloud."""
    stage.aim(scene.camera, (0, 0, 2), (0, 10, 14))
    scene.camera.data.lens = 14
    stage.node_of(scene.world, "BACKGROUND").inputs[0].default_value = (50, 0, 0, 1)
    gw.add_weather(scene, FAIR)
    scene.genshin_weather.sky = "SCENE"
    return scene


def cloud_mask(scene, frame=1):
    return stage.render(scene, frame)[..., 0] < 25


def overlap(a, b):
    return (a & b).sum() / (a | b).sum()


@pytest.mark.render
@pytest.mark.parametrize("quality", ["LAYERED", "VOLUMETRIC"])
@pytest.mark.only_in("5.2")
def test_coverage_is_the_share_of_the_sky_that_is_hidden(upward, quality):
    upward.genshin_weather.render_clouds = quality
    shares = []
    for coverage in (0.001, 0.5, 1.0):
        seen = []
        for seed in range(6 if coverage == 0.5 else 1):
            gw.add_weather(upward, replace(FAIR, cloud_coverage=coverage), seed=seed)
            seen.append(cloud_mask(upward)[:60].mean())
        shares.append(np.mean(seen))
    assert shares == [0, pytest.approx(0.5, abs=0.12), 1]


@pytest.mark.render
@pytest.mark.only_in("5.2")
def test_both_qualities_show_one_pattern_which_the_seed_changes(upward):
    gw.add_weather(upward, replace(FAIR, cloud_coverage=0.6))
    upward.genshin_weather.render_clouds = "LAYERED"
    layered = cloud_mask(upward)
    upward.genshin_weather.render_clouds = "VOLUMETRIC"
    marched = cloud_mask(upward)
    upward.genshin_weather.seed = 5
    assert 0.98 > (layered == marched).mean() > 0.75
    assert (cloud_mask(upward) == marched).mean() < 0.65


@pytest.mark.render
def test_clouds_ride_the_wind_and_show_parallax(upward):
    upward.camera.rotation_euler = (np.pi, 0, 0)

    def shift(a, b):
        return max(range(-30, 31), key=lambda right: overlap(np.roll(a, right, axis=1), b))

    gw.add_weather(upward, replace(FAIR, cloud_coverage=0.6, wind=(10, 0, 0)))
    start = cloud_mask(upward)
    assert shift(start, cloud_mask(upward, 200)) > 5
    upward.camera.location.x = 400
    # 400 m under clouds about 2 km up, through a 14 mm lens.
    assert shift(start, cloud_mask(upward)) == pytest.approx(-400 / 2000 * 14 / 36 * stage.WIDTH, abs=3)


@pytest.mark.render
def test_lightning_lights_the_clouds_near_the_bolt(scene):
    stage.aim(scene.camera, (0, 0, 2), (0, 10, 5))
    scene.camera.data.lens = 16
    gw.add_weather(scene, "overcast")
    gw.strike(scene, 5, (-200, 300, 0))
    stage.only(scene)
    added = (stage.render(scene, 5) - stage.render(scene, 4))[:50, :, :3]
    assert added[:, 10:60].mean() > 3 * added[:, 110:].mean() > 0


@pytest.mark.render
def test_clouds_throw_moving_shadows(yard):
    yard.camera.data.clip_end, yard.objects["Ground"].scale = 9000, (9, 9, 1)
    stage.aim(yard.camera, (0, 0, 1000), (0, 1, 0))
    yard.camera.data.lens = 8
    gw.add_weather(yard, replace(FAIR, wind=(10, 0, 0)))
    first, later = (stage.render(yard, frame)[..., 0] for frame in (1, 200))
    assert np.percentile(first, 5) < 0.65 * np.percentile(first, 95)
    assert (np.abs(first - later) > 0.1 * first.max()).mean() > 0.1


@pytest.mark.render
def test_stars_and_the_moon_show_at_night_until_clouds_hide_them(scene):
    stage.aim(scene.camera, (0, 0, 0), (0, -5.7, 8.2))
    scene.render.resolution_x, scene.render.resolution_y = 320, 180
    gw.add_weather(scene, "sunny")
    scene.genshin_weather.time_of_day = 0
    night = stage.render(scene, 1)[..., :3]
    assert night[85:95, 155:165].mean() > 0.5
    assert (night[:, :100, 0] > 0.15).sum() > 10
    assert 0.01 < np.median(night[..., 2]) < 0.15
    gw.add_weather(scene, "overcast")
    assert stage.render(scene)[..., :3].max() < 0.3


@pytest.mark.render
def test_the_physical_sky_is_blue_at_noon_and_red_round_a_real_sunset(scene):
    stage.aim(scene.camera, (0, 0, 0), (-10, 0, 2.6))
    gw.add_weather(scene, "sunny")
    scene.genshin_weather.sky = "PHYSICAL"
    seen = []
    for hour in (12, 18):
        gw.set_sun(scene, datetime(2026, 3, 20, hour, tzinfo=timezone(timedelta(hours=1))), 48, 15)
        seen.append(stage.render(scene, 1)[..., :3])
    assert 0.1 < seen[0].mean() < 0.9
    assert seen[0][:20, :, 2].mean() > 2 * seen[0][:20, :, 0].mean()
    assert seen[1][70:82, :, 0].mean() > 2 * seen[1][70:82, :, 2].mean()


@pytest.mark.render
def test_sun_shafts_add_light_toward_the_sun(scene):
    stage.aim(scene.camera, (0, 0, 0), (-10, -2.5, 3))
    gw.add_weather(scene, FAIR)
    scene.genshin_weather.time_of_day = 16.3
    without = stage.render(scene, 1)
    scene.genshin_weather.sun_shafts = 1
    added = (stage.render(scene) - without)[..., 0]
    assert added.min() > -1e-3
    assert added.max() > 0.1
    assert added.std() > 0.5 * added.mean()


@pytest.mark.render
def test_a_worlds_own_volume_is_kept_and_a_missing_world_is_made(yard):
    tree = ShaderTree(yard.world.node_tree)
    mist = tree.node("ShaderNodeVolumeAbsorption", (1, 0.2, 0.2), 0.05)[0]
    tree.feed(stage.node_of(yard.world, "OUTPUT_WORLD").inputs[1], mist)
    gw.add_weather(yard, "cloudy")
    red, _, blue = stage.color_at(yard, stage.render(yard, 1), (9, 40, 0))
    # Without the volume, the haze there is three times as blue as it is red.
    assert red > blue
    yard.world = None
    gw.weather_at(yard, 1)
    yard.world.probe_resolution = "128"
    assert stage.brightness(stage.render(yard)[:30, 100:]) > 0.2


def test_the_physical_table_is_packed_and_the_sky_adds_little_to_a_file(scene, tmp_path, monkeypatch):
    scene.genshin_weather.sky = "PHYSICAL"
    gw.add_weather(scene, "cloudy")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "sky.blend"), compress=False)
    assert (tmp_path / "sky.blend").stat().st_size - ground_image().packed_file.size < 25e6
    monkeypatch.setattr(
        "genshin_weather.nodes.common.images.sky_pixels", lambda: pytest.fail("worked out again")
    )
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "sky.blend"))
    gw.weather_at(bpy.context.scene, 1)
    assert sky_image().packed_file.size > 1e6


@pytest.mark.render
@pytest.mark.parametrize("sky", ["PAINTED", "PHYSICAL", "SCENE"])
def test_cycles_has_room_on_its_stack_for_each_sky(scene, sky, capfd):
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
    scene.genshin_weather.sky, scene.genshin_weather.particle_count = sky, 0
    gw.add_weather(scene, "cloudy")
    assert stage.brightness(stage.render(scene, 1)[:30]) > 0.1
    assert "stack" not in "".join(capfd.readouterr())
