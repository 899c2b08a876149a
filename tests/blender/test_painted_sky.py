"""Painted clouds, cloud objects, the air and the light, on rendered pixels."""

from dataclasses import replace
from datetime import UTC, datetime

import bpy
import numpy as np
import pytest
import stage
from props import matte
from snapshot import differences, snapshot

import genshin_weather as gw
from genshin_weather.core.formats.presets import resolve
from genshin_weather.scene.materials.wiring import our_nodes
from genshin_weather.scene.sync import preview

render = pytest.mark.render
FAIR = gw.Weather("fair", cloud_coverage=0.45, cloud_thickness=1400, cloud_base=1400, wind=(8, 0, 0))


def cloudy(pixels):
    """Against the blue of the upper sky."""
    return pixels[..., 0] > 0.36 * pixels[..., 2]


def look_up(scene, heading=0.0):
    stage.aim(scene.camera, (0, 0, 2), (10 * np.sin(heading), 10 * np.cos(heading), 7))
    scene.camera.data.lens = 20


def sky_group(scene):
    gw.weather_at(scene, 1), gw.material_report(scene)
    return next(node.node_tree.name for node in our_nodes(scene.world.node_tree) if node.type == "GROUP")


def test_the_painted_sky_has_painted_clouds_in_viewport_and_render_and_the_others_a_march(scene, monkeypatch):
    gw.add_weather(scene, "clear")
    kinds = []
    for is_preview in (False, True):
        monkeypatch.setattr(preview, "is_on", lambda shown=is_preview: shown)
        for scene.genshin_weather.sky in ("PAINTED", "PHYSICAL"):
            kinds.append(sky_group(scene).partition(", ")[2])
    assert kinds == ["Painted", "Volumetric", "Painted", "Layered"]


def test_a_saved_scene_keeps_its_kind_of_cloud():
    bpy.ops.wm.open_mainfile(filepath=str(stage.HERE / "format_2.blend"))
    assert (bpy.context.scene.genshin_weather.viewport_clouds, sky_group(bpy.context.scene)) == (
        "LAYERED",
        "Weather Sky, Layered",
    )


@render
def test_more_cover_hides_more_sky_and_the_cloud_seed_changes_only_the_clouds(scene):
    look_up(scene)
    shares = []
    for coverage in (0.0, 0.3, 0.65, 1.0):
        gw.add_weather(scene, replace(FAIR, cloud_coverage=coverage))
        seen = []
        for scene.genshin_weather.cloud_seed in range(3):
            seen.append(cloudy(stage.render(scene, 1))[:60])
        shares.append(np.mean(seen))
        assert coverage in {0, 1} or (seen[0] != seen[1]).mean() > 0.05
    assert shares == [0, pytest.approx(0.2, abs=0.15), pytest.approx(0.6, abs=0.17), 1]
    gw.add_weather(scene, "thunderstorm")
    before = gw.strikes(scene), gw.weather_at(scene, 77)
    scene.genshin_weather.cloud_seed = 9
    assert before[0]
    assert (gw.strikes(scene), gw.weather_at(scene, 77)) == before


@render
@pytest.mark.only_in("5.2")
def test_clouds_drift_grow_and_dissolve_with_no_pop(scene):
    look_up(scene)
    gw.add_weather(scene, FAIR)
    scene.genshin_weather.speed = 20
    frames = [stage.render(scene, frame)[:60, :, 0] for frame in range(1, 80, 3)]
    steps = np.abs(np.diff(frames, axis=0)).mean(axis=(1, 2))
    assert steps.max() < 2.2 * np.median(steps)
    assert np.abs(frames[0] - frames[-1]).mean() > 2.5 * np.median(steps)


@render
def test_clouds_are_lit_from_the_suns_side_and_crisp_through_a_long_lens(scene):
    look_up(scene)
    gw.add_weather(scene, FAIR)
    scene.genshin_weather.sun_shafts, scene.genshin_weather.cloud_seed = 0, 4
    pictures = []
    for scene.genshin_weather.time_of_day in (9, 15):
        pictures.append(stage.render(scene, 1)[:66])
    mask = cloudy(pictures[0]) & cloudy(pictures[1])
    morning = (pictures[0] - pictures[1])[..., 0]
    right_edges, left_edges = (mask & ~np.roll(mask, side, axis=1) for side in (-3, 3))
    # The camera faces north, so the morning's sun is on the right.
    assert morning[right_edges].mean() > morning[left_edges].mean() + 0.1
    scene.camera.data.lens = 135
    sharpest = 0
    for heading in (0.0, 0.3, 0.6):
        stage.aim(scene.camera, (0, 0, 2), (np.sin(heading), np.cos(heading), 2.25))
        sharpest = max(sharpest, np.percentile(np.abs(np.diff(stage.render(scene)[..., 0], axis=0)), 99.5))
    assert sharpest > 0.2


@render
@pytest.mark.parametrize("clip_end", [20_000, 300])
def test_a_cloud_stands_where_it_is_put_even_past_the_clip_end(scene, clip_end):
    look_up(scene)
    scene.camera.data.clip_end = clip_end
    gw.add_weather(scene, "sunny")
    before = stage.render(scene, 1)
    cloud = gw.add_cloud(scene, (-700, 2000, 1000), 800)
    changed = np.abs(stage.render(scene) - before)[..., 0] > 0.1
    assert changed[stage.pixel_of(scene, (-700, 2000, 1100))]
    assert not changed[:, 85:].any()
    stage.key(cloud, "location", {1: (-700, 2000, 1000), 9: (700, 2000, 1000)})
    assert not (np.abs(stage.render(scene, 9) - before)[..., 0] > 0.1)[:, :75].any()
    cloud.data.vertices[0].co = (-1.75, 0, 0.1)
    assert stage.light_at(scene, stage.render(scene) - before, (-700, 2000, 1080), 0) > 0.05


@render
@pytest.mark.only_in("4.3")
def test_a_cloud_throws_a_shadow_takes_the_hours_light_and_shelters_nothing(yard):
    yard.eevee.use_shadows, yard.camera.data.clip_end = True, 5000
    stage.aim(yard.objects["Sun"], (0, 0, 1), (0, 0, 0))
    stage.aim(yard.camera, (0, -500, 150), (0, 0, 100))
    gw.add_weather(yard, "sunny")
    before = stage.render(yard, 1)
    gw.add_cloud(yard, (100, 0, 150), 200)
    after = stage.render(yard)
    ratios = [stage.light_at(yard, after / before, (x, 0, 0)) for x in (100, -150)]
    assert ratios == [pytest.approx(0.45, abs=0.25), pytest.approx(1, abs=0.03)]
    yard.genshin_weather.time_of_day = 0
    assert stage.light_at(yard, stage.render(yard) / after, (100, 0, 190)) < 0.35
    assert not gw.object_report(yard)


def test_clouds_stay_unseen_without_the_weather_and_come_back_with_it(yard):
    def faces():
        yard.view_layers[0].update()
        return len(cloud.evaluated_get(yard.view_layers[0].depsgraph).data.polygons)

    gw.add_weather(yard, "clear")
    cloud = gw.add_cloud(yard, (0, 900, 400), 300)
    counts = [faces()]
    for yard.genshin_weather.enabled in (False, True):
        counts.append(faces())
    gw.remove_weather(yard)
    assert (faces(), len(cloud.data.vertices) > 5, len(cloud.modifiers)) == (0, True, 0)
    gw.add_weather(yard, "rain")
    assert [*counts, faces()] == [counts[0], 0, counts[0], counts[0]] != [0] * 4


@pytest.mark.parametrize("size", [0, -1, float("nan"), "big"])
def test_a_cloud_of_no_size_is_refused(yard, size):
    gw.add_weather(yard, "clear")
    before = snapshot()
    with pytest.raises(gw.WeatherError, match="size must be"):
        gw.add_cloud(yard, (0, 0, 100), size)
    assert differences(before, snapshot()) == []


def oiled(color):
    (paint := matte(color)).genshin_weather.water = 0
    return paint


def black_wall(scene, distance, left, height, width=0.2):
    paint = oiled((0, 0, 0))
    scene.camera.data.clip_end = 9000
    stage.box(scene, (left * distance, distance, 0), ((left + width) * distance, distance + 1, height), paint)
    return (left + 0.1) * distance, distance


@render
def test_a_clear_day_leaves_the_near_dark_and_turns_the_far_blue(scene):
    walls = [black_wall(scene, far, left, far * 0.1) for far, left in ((60, -0.4), (300, -0.1), (3000, 0.2))]
    gw.add_weather(scene, "clear")
    pixels = stage.render(scene, 1)
    near, middle, far = (stage.color_at(scene, pixels, (x, y, y * 0.05)) for x, y in walls)
    assert near.max() < 0.006
    assert middle[0] < 0.02
    assert far[2] > max(8 * middle[2], 2 * far[0])


@render
def test_a_thin_fog_leaves_the_sky_blue_and_a_deep_one_does_not(scene):
    look_up(scene)
    blues = []
    for height in (12, 120):
        gw.add_weather(scene, replace(resolve("fog"), fog_height=height, visibility=130, cloud_coverage=0))
        red, _, blue = stage.render(scene, 1)[:20, :, :3].mean(axis=(0, 1))
        blues.append(blue / red)
    assert blues[0] > 3.5 > 2.2 > blues[1]


@render
@pytest.mark.only_in("5.2")
def test_rain_puts_cloud_on_summits_and_its_banks_drift(scene):
    x, y = black_wall(scene, 400, -0.1, 120)
    stage.box(scene, (-500, -500, -1), (500, 500, 0))
    stage.aim(scene.camera, (0, 0, 2), (0, 400, 60))
    gw.add_weather(scene, replace(resolve("rain"), wind=(20, 0, 0)))
    stage.only(scene)
    first, later = (stage.render(scene, frame) for frame in (1, 200))
    scene.genshin_weather.haze_banks = 0
    plain = stage.render(scene, 1)
    assert stage.light_at(scene, first / plain, (x, y, 110)) > 1.6
    assert stage.light_at(scene, np.abs(first / later - 1), (x, y, 25), 4) > 0.03


@render
@pytest.mark.only_in("5.2")
def test_in_rain_a_range_beyond_the_visibility_is_a_darker_plane_over_a_pale_foot(scene):
    black_wall(scene, 3000, -0.4, 900, 0.8)
    stage.box(scene, (-500, -500, -1), (500, 500, 0))
    gw.add_weather(scene, "rain")
    stage.only(scene)
    shown = stage.render(scene, 1)
    scene.genshin_weather.haze_banks = 0
    ratio = shown / stage.render(scene)
    foot, slope = (
        np.mean([stage.light_at(scene, ratio, (x, 3000, z), 0) for x in range(-900, 901, 100)])
        for z in (20, 220)
    )
    assert slope < 0.85 < 0.9 < foot


@render
@pytest.mark.only_in("5.2")
def test_shafts_reach_down_in_front_of_the_land(scene):
    stage.aim(scene.camera, (0, 0, 2), (0, 10, 2.5))
    black_wall(scene, 900, -0.5, 300, 1.0)
    gw.add_weather(scene, "cloudy")
    scene.genshin_weather.north, scene.genshin_weather.time_of_day = np.pi, 12.5
    with_shafts = stage.render(scene, 1)
    scene.genshin_weather.sun_shafts = 0
    added = (with_shafts - stage.render(scene))[25:45, 10:150, 0]
    assert added.max() > 0.02
    assert added.std() > 0.4 * added.mean()


@render
def test_a_rainbow_follows_rain_opposite_a_low_sun_and_can_be_keyed(scene):
    scene.frame_end, settings = 2000, scene.genshin_weather
    gw.add_weather(scene, "rain")
    gw.key_weather(scene, "sunny", 10, seconds=1)
    stage.aim(stage.link(scene, "Sun", bpy.data.lights.new("Sun", "SUN")), (0, -10, 2.679), (0, 0, 0))
    # The sun is 15 degrees up, so the bow's top is at 26.5.
    stage.aim(scene.camera, (0, 0, 0), (0, 10, 4.986))
    stage.only(scene)
    after_rain, dry = (stage.render(scene, frame)[:, 80, :3] for frame in (60, 2000))
    # The shower behind it darkens the sky more toward the horizon.
    red, _, blue = (after_rain - dry)[35:55].argmax(axis=0) + 35
    assert (after_rain - dry).max() > 0.15
    assert 40 < red < 45 <= blue < 50
    settings.force_rainbow = 1
    assert stage.render(scene, 2000)[:, 80, :3] == pytest.approx(after_rain, abs=0.02)
    stage.key(scene, "genshin_weather.rainbow", {59: 1, 60: 0})
    assert stage.render(scene, 60)[:, 80, :3] == pytest.approx(dry, abs=0.02)


@render
def test_the_sky_is_darker_behind_a_rainbow_and_not_on_the_suns_side(scene):
    gw.add_weather(scene, "sunny")
    stage.aim(stage.link(scene, "Sun", bpy.data.lights.new("Sun", "SUN")), (0, -10, 2.679), (0, 0, 0))
    stage.only(scene)
    for ahead, least, most in ((10, 0.2, 0.6), (-10, 0.97, 1.03)):
        stage.aim(scene.camera, (0, 0, 0), (0, ahead, 1.5))
        seen = []
        for scene.genshin_weather.force_rainbow in (0, 1):
            seen.append(stage.brightness(stage.render(scene, 1)[40:50, 60:100]))
        assert least < seen[1] / seen[0] < most


@render
@pytest.mark.only_in("5.2")
def test_a_rainbow_stands_behind_what_is_near(scene):
    stage.aim(stage.link(scene, "Sun", bpy.data.lights.new("Sun", "SUN")), (0, -10, 2.679), (0, 0, 0))
    stage.aim(scene.camera, (0, 0, 0), (0, 10, 4.986))
    stage.box(scene, (-20, 25, 0), (0, 26, 30))
    gw.add_weather(scene, "sunny")
    stage.only(scene)
    plain = stage.render(scene, 1)
    scene.genshin_weather.force_rainbow = 1
    added = (stage.render(scene) - plain)[35:55, :, :3]
    on_wall, in_sky = np.ptp(added[:, (70, 90)], axis=0).max(axis=1)
    assert on_wall < 0.012 * in_sky


@render
@pytest.mark.only_in("5.2")
def test_rays_run_together_under_a_rainbow(scene):
    gw.add_weather(scene, "partly-cloudy")
    stage.aim(stage.link(scene, "Sun", bpy.data.lights.new("Sun", "SUN")), (0, -10, 2.679), (0, 0, 0))
    stage.aim(scene.camera, (0, 0, 0), (0, 10, 1))
    stage.only(scene)
    scene.genshin_weather.force_rainbow = 1
    added = []
    for scene.genshin_weather.sun_shafts in (0, 1):
        added.append(stage.render(scene, 1)[40:50, 40:120, 0])
    rays = (added[1] - added[0]).mean(axis=0)
    assert rays.max() > 0.01
    assert rays.min() < 0.3 * rays.max()


@render
def test_the_moon_has_a_size_and_a_phase(scene):
    stage.aim(scene.camera, (0, 0, 0), (0, -5.736, 8.192))
    scene.camera.data.lens = 100
    gw.add_weather(scene, "sunny")
    settings = scene.genshin_weather
    settings.time_of_day, lit = 0, []
    for settings.moon_size, settings.moon_phase in ((1, 0.5), (2, 0.5), (2, 0.25), (2, 0.75), (2, 0.0)):
        lit.append(stage.render(scene, 1)[..., 1] > 0.45)
    assert [mask.sum() / lit[1].sum() for mask in lit] == pytest.approx([0.25, 1, 0.5, 0.5, 0], abs=0.06)
    assert np.argwhere(lit[2])[:, 1].mean() > 85 > 75 > np.argwhere(lit[3])[:, 1].mean()
    gw.set_sun(scene, datetime(2026, 3, 19, 0, tzinfo=UTC), 35, 0)
    settings.moon_phase = 0.5
    assert (stage.render(scene)[..., 1] > 0.45).sum() < 0.05 * lit[1].sum()


@render
@pytest.mark.parametrize("view", ["Standard", "AgX"])
def test_sun_has_cool_readable_shadows_and_a_closed_sky_takes_colour_away(scene, view):
    stage.box(scene, (-99, -99, -1), (99, 99, 0), stage.principled())
    stage.box(scene, (-9, 2, 3), (-0.5, 12, 3.1), stage.principled())
    stage.box(scene, (2.5, 9, 0), (4, 11, 0.05), oiled((0.6, 0.05, 0.05)))
    scene.eevee.use_shadows, scene.view_settings.view_transform = True, view
    gw.add_weather(scene, "sunny")
    scene.genshin_weather.time_of_day = 12
    sunny = stage.render(scene, 1)
    sun, shade = (stage.color_at(scene, sunny, (x, 10, 0)) for x in (1.5, -3))
    assert shade[2] / shade[0] > 2 * sun[2] / sun[0]
    assert 0.2 < shade.mean() / sun.mean() < 0.6
    gw.add_weather(scene, "overcast")
    closed = stage.render(scene)
    assert stage.light_at(scene, closed, (1.5, 10, 0)) > 0.35 * sun.mean()
    reds = [stage.color_at(scene, pixels, (3.2, 10, 0.05), 0) for pixels in (sunny, closed)]
    assert reds[1][0] / reds[1][1] < 0.67 * reds[0][0] / reds[0][1]


@render
def test_a_pinker_sky_is_one_colour_and_leaves_the_land_alone(yard):
    gw.add_weather(yard, "clear")
    before = stage.render(yard, 1)
    yard.genshin_weather.tint_sky = (1, 0.5, 0.7)
    ratio = stage.render(yard) / before
    red, _, blue = ratio[:20, 100:, :3].mean(axis=(0, 1))
    assert red > 1.8 * blue
    assert stage.color_at(yard, ratio, (2, 8, 0)) == pytest.approx(1, abs=0.1)


@render
@pytest.mark.parametrize(
    ("weather", "form", "rows"),
    [
        ("sandstorm", "dust_wall", slice(0, 40)),
        ("sandstorm", "ground_drift", slice(40, 70)),
        ("snowstorm", "ground_drift", slice(40, 70)),
        ("perpetual_storm", "vortex", slice(0, 25)),
    ],
)
@pytest.mark.only_in("5.2")
def test_each_great_storm_has_a_form_of_its_own(yard, weather, form, rows):
    yard.camera.data.lens, yard.genshin_weather.auto_strikes = 20, False
    pictures = []
    for amount in (0.0, getattr(resolve(weather), form)):
        gw.add_weather(yard, replace(resolve(weather), **{form: amount}))
        pictures.append(stage.render(yard, 9)[rows, :, :3])
    assert (np.abs(pictures[1] / pictures[0] - 1).max(axis=2) > 0.1).mean() > 0.05


@render
@pytest.mark.only_in("5.2")
def test_a_sandstorms_dust_fills_the_near_air(scene):
    x, y = black_wall(scene, 25, -0.3, 6)
    seen = []
    for amount in (0.0, 1.0):
        gw.add_weather(scene, replace(resolve("sandstorm"), dust_wall=amount))
        stage.only(scene)
        seen.append(stage.light_at(scene, stage.render(scene, 2), (x, y, 3), 4))
    assert seen[1] > seen[0] + 0.02


def test_a_cloud_in_a_background_set_comes_back_with_the_weather(scene):
    gw.add_weather(scene, "clear")
    cloud = gw.add_cloud(scene, (0, 900, 300), 400)
    scene.background_set = bpy.data.scenes.new("Set")
    scene.collection.objects.unlink(cloud)
    scene.background_set.collection.objects.link(cloud)
    for scene.genshin_weather.enabled in (False, True):
        gw.weather_at(scene, 1)
        assert len(cloud.modifiers) == scene.genshin_weather.enabled
