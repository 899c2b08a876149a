"""Storms, fronts, areas seen from outside and fog banks, on rendered pixels."""

import math
from functools import partial

import bpy
import numpy as np
import pytest
import stage
from props import hdri

import genshin_weather as gw
import launch
from genshin_weather.blender import ownership
from genshin_weather.blender.animation import our_drivers
from genshin_weather.core.uniforms import RARE_BLOCKS

render = pytest.mark.render
changed = partial(stage.changed, by=0.04)
LEFT, RIGHT = np.s_[34:52, 20:55], np.s_[34:52, 105:140]


@pytest.fixture
def plain(scene):
    """Level land under the sun. The horizon is on row 57."""
    stage.box(scene, (-20_000, -20_000, -1), (20_000, 20_000, 0), stage.principled(color=(0.1, 0.25, 0.05)))
    stage.aim(scene.camera, (0, 0, 20), (0, 1000, 100))
    scene.camera.data.clip_end = 30_000
    gw.add_weather(scene, "sunny")
    scene.genshin_weather.auto_strikes = False
    return scene


@render
@pytest.mark.only_in("5.2")
def test_a_far_storm_is_a_tower_over_a_curtain_whatever_the_clip_and_with_no_add_on(plain, tmp_path):
    before = stage.render(plain, 1)
    storm = gw.add_storm(plain, "thunderstorm", (-1700, 7000), 1000)
    after = stage.render(plain, 1)
    curtain, tower = (stage.pixel_of(plain, (-1700, 7000, z)) for z in (150, 1700))
    assert stage.brightness(after[curtain]) < 0.6 * stage.brightness(before[curtain])
    assert after[tower][0] > 2 * before[tower][0]
    assert not changed(before, after)[:, 110:].any()
    plain.camera.data.clip_end = 100
    assert changed(after, stage.render(plain))[:52].mean() < 0.01

    plain.camera.data.clip_end = 30_000
    stage.key(storm, "location", {1: (-1700, 7000, 0), 9: (1700, 7000, 0)})
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "far.blend"))
    launch.run_app("-b", "-Y", tmp_path / "far.blend", "-o", f"{tmp_path}/", "-f", "1,9")
    start, end = (pixels for _, pixels in sorted(stage.frames_in(tmp_path).items()))
    assert changed(after, start).mean() < 0.02
    assert changed(before, end)[:, :50].sum() == 0 < changed(before, end)[:, 110:].mean() - 0.1


@render
@pytest.mark.only_in("4.3")
def test_a_far_curtain_darkens_toward_its_cloud_with_no_bands_across_it(plain):
    plain.camera.data.lens = 135
    stage.aim(plain.camera, (0, 0, 20), (0, 6000, 350))
    gw.add_storm(plain, "thunderstorm", (0, 7000), 1500)
    stage.only(plain)
    steps = np.diff(stage.render(plain, 1)[15:65, 50:110, 2].mean(axis=1))
    assert -steps.clip(max=0).sum() < 0.05 * steps.sum()


@render
@pytest.mark.only_in("4.3")
def test_at_a_storms_edge_its_deck_shows_over_the_curtain(plain):
    stage.aim(plain.camera, (0, 0, 20), (0, 1000, 500))
    gw.add_storm(plain, "thunderstorm", (0, 1060), 1000)
    stage.only(plain, "Storm Cloud")
    at_edge = stage.render(plain, 1)[:30]
    bpy.data.objects.remove(plain.objects["Storm"])
    gw.add_weather(plain, "thunderstorm")
    stage.only(plain)
    deck = stage.render(plain)[:30]
    assert np.corrcoef(at_edge[..., 2].ravel(), deck[..., 2].ravel())[0, 1] > 0.7


@render
@pytest.mark.only_in("4.3")
def test_after_rain_mist_lies_far_off_and_low_down(plain):
    wall = stage.box(plain, (-400, 600, 0), (400, 601, 200), stage.principled(color=(0.01, 0.01, 0.01)))
    gw.add_weather(plain, "rain")
    gw.key_weather(plain, "sunny", 5, seconds=0)
    stage.only(plain)
    seen = []
    for plain.genshin_weather.haze_banks in (0, 1):
        pixels = stage.render(plain, 10)
        places = ((x, wall.bound_box[0][1], z) for z in (5, 150) for x in range(-200, 201, 50))
        seen.append(np.reshape([stage.light_at(plain, pixels, place, 0) for place in places], (2, -1)))
    low, high = (seen[1] - seen[0]).mean(axis=1)
    assert low > 0.05 > 5 * abs(high)


@render
def test_a_curtain_hides_the_land_behind_it_and_not_the_land_before_it(plain):
    for x, y in ((-250, 1500), (250, 5000)):
        stage.box(
            plain, (x - y / 30, y, 0), (x + y / 30, y + 1, y / 22), stage.principled(color=(0.9, 0.02, 0.02))
        )
    before = stage.render(plain, 1)
    gw.add_storm(plain, "thunderstorm", (0, 3500), 1200)
    after = stage.render(plain)
    near, far = (
        np.divide(*(stage.color_at(plain, pixels, (x, y, y / 35))[0] for pixels in (after, before)))
        for x, y in ((-250, 1500), (250, 5000))
    )
    assert near > 0.85 > 0.4 > far


@render
@pytest.mark.parametrize(("weather", "sign"), [("rain", -1), ("snow", 1)])
def test_the_land_is_shaded_under_a_storm_and_wet_or_white_behind_it_for_a_time(plain, weather, sign):
    stage.aim(plain.camera, (0, -900, 1500), (0, 0, 0))
    settings = plain.genshin_weather
    settings.drying_seconds = settings.melting_seconds = 8
    before = stage.render(plain, 1)
    stage.key(gw.add_storm(plain, weather, (0, 0), 150), "location", {1: (-600, 0, 0), 25: (600, 0, 0)})
    stage.only(plain)

    def change(pixels, x, y):
        return math.log(
            stage.color_at(plain, pixels, (x, y, 0))[1] / stage.color_at(plain, before, (x, y, 0))[1]
        )

    passed, dried = stage.render(plain, 26), stage.render(plain, 240)
    assert sign * change(passed, 0, 0) > 0.15 > 0.02 > abs(change(passed, 0, 350))
    assert abs(change(dried, 0, 0)) < 0.03
    assert weather == "snow" or change(dried, 600, 0) < -0.3


@render
@pytest.mark.only_in("4.3")
def test_under_a_storms_cloud_a_face_out_of_the_sun_is_not_darkened_twice_and_the_light_is_blue(plain):
    stage.aim(plain.camera, (0, -400, 60), (0, 0, 40))
    stage.aim(stage.link(plain, "Sun", bpy.data.lights.new("Sun", "SUN")), (3, -3, 1), (0, 0, 0))
    bpy.data.lights["Sun"].energy, plain.genshin_weather.sky = 5, "SCENE"
    stage.box(plain, (-50, -50, 0), (50, 50, 100), stage.principled()).rotation_euler.z = math.pi / 4
    before = stage.render(plain, 1)
    gw.add_storm(plain, gw.Weather("dry", cloud_coverage=1), (0, 0), 250)
    (lit, shaded), (lit_under, shaded_under) = (
        [stage.color_at(plain, pixels, (x, -35, 40)) for x in (35, -35)]
        for pixels in (before, stage.render(plain))
    )
    assert lit_under[0] / shaded_under[0] < 0.5 * lit[0] / shaded[0]
    assert lit_under[2] / lit_under[0] > 1.2 * lit[2] / lit[0]


@render
@pytest.mark.only_in("4.3")
def test_a_storms_shadow_shows_through_the_haze_on_black_land(plain):
    stage.socket_of(plain.objects["Box"].active_material, "Base Color").default_value = (0, 0, 0, 1)
    stage.socket_of(plain.objects["Box"].active_material, "Specular IOR Level").default_value = 0
    stage.aim(plain.camera, (0, 0, 400), (0, 2500, 0))
    before = stage.render(plain, 1)
    gw.add_storm(plain, "overcast", (0, 2500), 500)
    stage.only(plain)
    after = stage.render(plain, 1)
    under, beside = (
        stage.light_at(plain, after, (x, 2300, 0)) / stage.light_at(plain, before, (x, 2300, 0))
        for x in (0, 1100)
    )
    assert under < 0.8 < 0.95 < beside


@render
@pytest.mark.only_in("4.3")
def test_a_far_storm_flickers_inside_and_its_bolt_hardly_lights_the_set(plain):
    plain.genshin_weather.auto_strikes = True
    gw.add_storm(plain, "thunderstorm", (0, 6000), 1000)
    frame = gw.strikes(plain)[0].frame
    dark, lit = stage.render(plain, frame - 1), stage.render(plain, frame)
    assert (lit - dark)[20:44, :, 2].max() > 0.15
    assert (lit - dark)[48:56, :, 2].max() > 0.2
    assert stage.brightness(lit[70:]) < 1.05 * stage.brightness(dark[70:])


@render
@pytest.mark.parametrize("sky", ["PAINTED", "SCENE"])
@pytest.mark.only_in("4.3")
def test_a_front_darkens_its_own_side_of_the_sky_first(plain, sky):
    stage.node_of(plain.world, "BACKGROUND").inputs[0].default_value = (0.3, 0.5, 0.9, 1)
    plain.genshin_weather.sky, plain.genshin_weather.render_clouds = sky, "PAINTED"
    gw.key_weather(plain, "thunderstorm", 1, seconds=10, from_azimuth=90)
    pixels = stage.render(plain, 90)
    assert stage.brightness(pixels[RIGHT]) < 0.6 * stage.brightness(pixels[LEFT])


@render
@pytest.mark.only_in("4.3")
def test_a_sandstorm_comes_as_a_wall_under_a_blue_sky(plain):
    gw.key_weather(plain, "sandstorm", 1, seconds=10, from_azimuth=0)
    red, _, blue, _ = stage.render(plain, 12).transpose(2, 0, 1)
    assert (red[48:55] > blue[48:55]).mean() > 0.95
    assert (blue[:4] > 1.5 * red[:4]).all()


@render
@pytest.mark.only_in("4.3")
def test_an_area_is_seen_from_outside_unless_that_is_switched_off(plain):
    gw.add_area(plain, "Gale", [(-3000, 2000), (-400, 2000), (-400, 4500), (-3000, 4500)], ["thunderstorm"])
    gw.add_weather(plain, "areas")
    shares = []
    for plain.genshin_weather.show_areas in (True, False):
        pixels = stage.render(plain, 1)
        shares.append(stage.brightness(pixels[LEFT]) / stage.brightness(pixels[RIGHT]))
    assert shares[0] < 0.5 < 0.75 < shares[1]


@render
@pytest.mark.parametrize("engine", ["EEVEE", "CYCLES"])
def test_a_fog_bank_hides_what_is_in_it_and_leaves_the_rest_clear(plain, engine):
    if engine == "CYCLES":
        plain.render.engine, plain.cycles.samples, plain.cycles.use_denoising = engine, 2, False
    for x in (-80, 80):
        stage.box(plain, (x - 30, 300, 0), (x + 30, 301, 20), stage.principled(color=(0, 0, 0)))
    before = stage.render(plain, 1)
    bank = gw.add_fog_bank(plain, (-80, 250, 10), (120, 200, 40))
    after = stage.render(plain)
    assert stage.light_at(plain, after - before, (-80, 300, 10)) > 0.3
    assert stage.brightness(after[:, 90:]) == pytest.approx(stage.brightness(before[:, 90:]), rel=0.01)
    assert not changed(before, after)[:45].any()
    stage.key(bank, "genshin_weather_place.strength", {1: 1.0, 5: 0.0})
    assert abs(stage.light_at(plain, stage.render(plain, 5) - before, (-80, 300, 10))) < 0.02


@render
def test_cycles_has_room_for_four_storms_and_four_banks_under_volumetric_clouds(plain):
    plain.render.engine, plain.cycles.samples, plain.cycles.use_denoising = "CYCLES", 2, False
    gw.add_weather(plain, "clear")
    plain.genshin_weather.render_clouds = "VOLUMETRIC"
    before = stage.render(plain, 1)
    for index in range(4):
        gw.add_storm(plain, "thunderstorm", (-1500 - 300 * index, 7000), 800)
        gw.add_fog_bank(plain, (-60, 300 + 40 * index, 0), (60, 60, 20))
    after = stage.render(plain)
    assert changed(before, after)[:52, :70].mean() > 0.2
    assert after[:52, :70, :3].min() > 0.01
    for part in (np.s_[:52, 120:], np.s_[60:, 120:]):
        assert stage.brightness(after[part]) == pytest.approx(stage.brightness(before[part]), rel=0.05)


@render
@pytest.mark.only_in("4.3")
def test_a_storm_stands_behind_the_trees_of_an_hdri_however_that_is_turned(scene):
    pixels = np.full((64, 128, 3), (0.2, 0.45, 1.0))
    pixels[:48, :64] = (0.04, 0.1, 0.02)
    tree, picture = scene.world.node_tree, hdri(scene, pixels)
    (mapping := tree.nodes.new("ShaderNodeMapping")).name = 'A "turn"'
    tree.links.new(tree.nodes.new("ShaderNodeTexCoord").outputs[0], mapping.inputs[0])
    tree.links.new(mapping.outputs[0], picture.inputs[0])
    stage.key(mapping.inputs["Rotation"], "default_value", {1: (0, 0, 0), 2: (0, 0, math.pi)})
    gw.add_weather(scene, "sunny")
    gw.add_storm(scene, "rain", (0, 7000), 1000)
    before_trees, in_the_open = (
        stage.color_at(scene, stage.render(scene, f), (0, 7000, 1700)) for f in (1, 2)
    )
    assert before_trees == pytest.approx((0.04, 0.1, 0.02), abs=0.02)
    assert in_the_open[0] > 0.3 * in_the_open[2] > 0.05
    gw.remove_weather(scene)
    assert not bpy.data.materials
    assert picture.image.users == 1


@render
def test_a_lake_mirrors_a_storms_tower_or_in_blender_5_the_sky_but_never_black(plain):
    water = plain.objects["Box"]
    water.data.materials[0] = stage.principled("Water", (0.01, 0.02, 0.03), 0.05)
    stage.aim(plain.camera, (0, 0, 2), (0, 10, 0.5))
    gw.mark_water(water)
    gw.add_storm(plain, "thunderstorm", (-1700, 7000), 1000)
    plain.eevee.taa_render_samples = 2
    pixels = stage.render(plain, 1)
    tower, sky = (stage.color_at(plain, pixels, (x, 7000, -1900), 3) for x in (-1700, 2500))
    assert tower[0] > (1.4 if bpy.app.version < (5, 0) else 0.9) * sky[0]


def test_a_script_sees_each_edit_of_a_storm(plain):
    storm = gw.add_storm(plain, "rain", (-4000, 0), 1000)

    def here():
        return gw.weather_at(plain, 1).intensity

    assert (here(), gw.weather_at(plain, 1, (-4000, 0)).intensity) == (0, 0.6)
    storm.scale.x = 9000
    assert here() == 0.6
    storm.genshin_weather_place.strength = 0.5
    assert here() == pytest.approx(0.3)
    storm.genshin_weather_place.weather.intensity = 1
    assert here() == 0.5
    storm.hide_render = True
    assert here() == 0
    storm.hide_render, storm.hide_viewport = False, True
    assert here() == 0.5
    storm.parent = stage.link(plain, "Carrier")
    stage.key(storm.parent, "location", {1: (0, 9000, 0), 10: (0, 0, 0)})
    assert (here(), gw.weather_at(plain, 10).intensity) == (0, 0.5)
    bpy.data.objects.remove(storm)
    assert gw.weather_at(plain, 10).intensity == 0


def test_a_scene_pays_for_storms_only_while_it_has_some_and_keeps_them_when_the_weather_goes(plain):
    def cost():
        gw.material_report(plain)
        clouds = [obj for obj in plain.objects if ownership.role_of(obj) == "Weather Storm Cloud"]
        return len(our_drivers(plain)), len(RARE_BLOCKS.intersection(plain.keys())), len(clouds)

    none = cost()
    assert none[1:] == (0, 0)
    assert not bpy.data.node_groups["Weather Curtains"].nodes
    storm = gw.add_storm(plain, "rain", (0, 4000), 1000)
    one = cost()
    assert one[0] > none[0]
    for plain.genshin_weather.enabled in (False, True):
        assert cost() == (one if plain.genshin_weather.enabled else (0, 0, 0))
    storm.hide_render = True
    assert cost() == none
    storm.hide_render = False
    assert cost() == one
    gw.remove_weather(plain)
    assert not RARE_BLOCKS.intersection(plain.keys())
    assert not [obj for obj in bpy.data.objects if ownership.role_of(obj)]
    gw.add_weather(plain, "sunny")
    assert gw.weather_at(plain, 1, (0, 4000)).name == "rain"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda scene: gw.add_storm(scene, "rain", (0, 0), 0), "radius"),
        (lambda scene: gw.add_storm(scene, "rain", (0, 0), math.nan), "radius"),
        (lambda scene: gw.add_storm(scene, "rain", (math.inf, 0), 5), "location"),
        (lambda scene: gw.add_storm(scene, "rain", "ab", 5), "location"),
        (lambda scene: gw.add_storm(scene, "rian", (0, 0), 5), "rain"),
        (lambda scene: gw.add_storm(scene, "areas", (0, 0), 5), "weather of its own"),
        (lambda scene: gw.add_fog_bank(scene, (0, 0, 0), (5, -1, 5)), "size"),
        (lambda scene: gw.key_weather(scene, "rain", 5, from_azimuth=math.nan), "from_azimuth"),
        (lambda scene: gw.weather_at(scene, 1, (0, math.nan, 0)), "location"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(scene, call, cause):
    gw.add_weather(scene, "sunny")
    count = len(bpy.data.objects)
    with pytest.raises(gw.WeatherError, match=cause):
        call(scene)
    assert (len(bpy.data.objects), len(scene.genshin_weather.changes)) == (count, 0)


def test_the_buttons_put_a_storm_and_a_bank_in_view(plain):
    for add in (bpy.ops.genshin_weather.add_fog_bank, bpy.ops.genshin_weather.add_storm):
        assert add() == {"FINISHED"}
        assert stage.pixel_of(plain, bpy.context.object.location)[1] in (79, 80)
    bpy.ops.genshin_weather.storm_weather(weather="snow")
    assert gw.weather_at(plain, 1, bpy.context.object.location).precipitation == "snow"


@render
@pytest.mark.only_in("4.3")
def test_a_scene_in_centimetres_has_the_same_storm_bank_and_petals(plain):
    pictures = []
    for scale in (1, 100):
        plain.genshin_weather.scale, plain.camera.data.clip_end = scale, 30_000 * scale
        plain.camera.location.z, plain.camera.data.clip_start = 20 * scale, 0.5 * scale
        plain.objects["Box"].scale = (scale,) * 3
        added = (
            gw.add_storm(plain, "rain", (-900 * scale, 5000 * scale), 900 * scale),
            gw.add_fog_bank(plain, (60 * scale, 300 * scale, 0), (100 * scale, 100 * scale, 40 * scale)),
            gw.add_layer(plain, "petals"),
        )
        pictures.append(stage.render(plain, 5))
        bpy.data.batch_remove(added)
    assert changed(*pictures).mean() < 0.02 < 0.1 < changed(pictures[1], stage.render(plain)).mean()
