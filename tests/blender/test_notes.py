"""A director's notes: layers, keyed values, aimed strikes, twos, loops and plants."""

import bpy
import numpy as np
import pytest
import stage
from stage import changed

import genshin_weather as gw
import launch
from genshin_weather.blender import ownership
from genshin_weather.core import uniforms as u
from genshin_weather.core.model.layers import LAYER_KINDS
from genshin_weather.scene.data import library
from genshin_weather.scene.rig import layer_particles, strike_targets

render = pytest.mark.render


@pytest.fixture
def void(scene):
    """Only what falls is in the picture."""
    scene.render.film_transparent = True
    stage.box(scene, (-300, -300, -1), (300, 300, 0), stage.principled()).is_holdout = True
    gw.add_weather(scene, "sunny")
    return scene


@render
@pytest.mark.only_in("5.2")
def test_every_kind_of_layer_shows_and_moves(void):
    void.genshin_weather.time_of_day, void.render.resolution_percentage = 19.0, 200
    for kind in LAYER_KINDS:
        layer = gw.add_layer(void, kind)
        now, later = stage.render(void, 10), stage.render(void, 22)
        assert 5e-4 < (now[..., 3] > 0.01).mean() < 0.2, kind
        assert (np.abs(now - later)[..., 3] > 0.01).mean() > 5e-4, kind
        bpy.data.objects.remove(layer)
    assert not stage.render(void)[..., 3].any()


@render
def test_gusts_gather_petals_into_streams(void):
    void.render.resolution_percentage = 200
    stage.aim(void.camera, (0, 0, 50), (0, 10, 50))
    gw.add_layer(void, "petals", amount=2)
    seen = np.array([stage.render(void, frame)[..., 3] > 0.5 for frame in (1, 60, 120)])
    # A petal has one pixel that comes first in reading order.
    firsts = seen & ~np.any([np.roll(seen, shift, (1, 2)) for shift in ((0, 1), (1, -1), (1, 0), (1, 1))], 0)
    counts = firsts.reshape(3, 6, 30, 8, 40).sum(axis=(2, 4))
    # Strewn evenly, the two would be equal.
    assert counts.var(axis=(1, 2)).mean() > 3 * counts.mean() > 10


@render
@pytest.mark.only_in("5.2")
def test_petals_fall_with_rain_are_keyed_and_render_with_no_add_on(void, tmp_path):
    gw.add_weather(void, "rain")
    petals = gw.add_layer(void, "petals")
    stage.key(petals, "genshin_weather_layer.amount", {1: 2.0, 2: 2.0, 3: 0.0})
    stage.key(petals, "genshin_weather_layer.color", {1: (1, 0, 0), 2: (0, 1, 0)})
    stage.only(void, "Layer")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "petals.blend"))
    launch.run_app("-b", "-Y", tmp_path / "petals.blend", "-o", f"{tmp_path}/", "-f", "1..3")
    red, green, none = (pixels.sum(axis=(0, 1)) for _, pixels in sorted(stage.frames_in(tmp_path).items()))
    assert (red[0] > 3 * red[1], green[1] > 3 * green[0], none[3]) == (True, True, 0)
    assert (gw.weather_at(void, 2).precipitation, gw.weather_at(void, 2).snow_cover) == ("rain", 0)


@render
@pytest.mark.only_in("5.2")
def test_petals_keep_out_from_under_a_roof_and_take_lamplight(void):
    stage.box(void, (-200, -20, 9), (0, 200, 9.2)).is_holdout = True
    gw.add_weather(void, gw.Weather("calm"))
    void.genshin_weather.time_of_day = 0.0
    gw.add_layer(void, "petals", amount=2)
    dark = stage.render(void, 5)
    assert dark[40:, :65, 3].sum() == 0 < dark[40:, 90:, 3].sum() - 30
    # It reaches many petals, so that no one of them decides the result.
    lamp = stage.link(void, "Lamp", bpy.data.lights.new("Lamp", "POINT"), (2, 5, 2)).data
    lamp.energy, lamp.color = 1500, (1, 0, 0)
    stage.only(void, "Layer")
    red, _, blue = stage.render(void)[..., :3].sum(axis=(0, 1)) / dark[..., :3].sum(axis=(0, 1))
    assert red > 3 > 1.1 > blue


@render
def test_a_lamp_lights_petals_from_the_moons_side_and_from_the_other(void):
    gw.add_weather(void, gw.Weather("calm"))
    void.genshin_weather.time_of_day = 0.0
    gw.add_layer(void, "petals", amount=2)
    lamp = stage.link(void, "Lamp", bpy.data.lights.new("Lamp", "POINT"))
    lamp.data.energy, lamp.data.color = 2e6, (1, 0, 0)
    stage.only(void, "Layer")
    gw.weather_at(void, 1)
    void.frame_set(5)
    moon, reds = np.array(stage.uniform(void, u.SUN_DIRECTION)), []
    for lamp.location in (moon * 200, moon * -200):
        reds.append(stage.render(void, 5)[..., 0].sum())
    assert reds[1] == pytest.approx(reds[0], rel=0.4)


@render
@pytest.mark.parametrize("within", ["area", "tree"])
def test_a_layer_keeps_to_an_area_or_to_the_ground_round_a_tree(void, within):
    if within == "area":
        holder = gw.add_area(void, "Grove", [(0.5, 2), (9, 2), (9, 20), (0.5, 20)], ["clear"])
    else:
        (holder := stage.box(void, (1.5, 8, 3), (4.5, 11, 6))).is_holdout = True
    gw.add_layer(void, "leaves", amount=2, within=holder)
    seen = stage.render(void, 5)[..., 3]
    assert seen[:, :80].sum() == 0 < seen[30:, 85:].sum() - 10


@render
def test_a_layer_takes_the_shapes_and_materials_of_a_collection_and_follows_their_edits(void):
    collection = bpy.data.collections.new("Confetti")
    for color in ((1, 0, 0), (0, 1, 0)):
        shape = stage.box(void, (0, 0, 0), (0.1, 0.1, 0.01), stage.principled("Paper", color))
        void.collection.objects.unlink(shape)
        collection.objects.link(shape)
    layer = gw.add_layer(void, "leaves", source=collection)

    def counts():
        pixels = stage.render(void, 5)[..., :3]
        return [int((pixels[..., part] > 0.6 * pixels.sum(axis=2) + 0.02).sum()) for part in range(3)]

    red, green, blue = counts()
    assert min(red, green) > 20 > blue
    stage.socket_of(shape.active_material, "Base Color").default_value = (0, 0, 1, 1)
    red, green, blue = counts()
    assert min(red, blue) > 20 > green
    for obj in collection.objects:
        obj.data.clear_geometry()
    assert "no mesh with faces" in layer_particles.problem_of(layer)
    assert stage.render(void)[..., 3].sum() > 20
    gw.remove_weather(void)
    assert not [each for each in bpy.data.materials if ownership.COPY_OF in each]
    assert layer.genshin_weather_layer.collection == collection


def test_a_preset_saved_from_the_panel_brings_its_layers(void, tmp_path, monkeypatch):
    monkeypatch.setattr(library, "folder", lambda: tmp_path)
    bpy.ops.genshin_weather.add_layer(kind="ash")
    bpy.context.object.genshin_weather_layer.size = 3
    bpy.ops.genshin_weather.save_preset(name="Volcano")

    def drawn():
        gw.material_report(void)
        return sum(ownership.role_of(obj) == "Weather Layer" for obj in void.objects)

    assert drawn() == 1
    bpy.data.objects.remove(bpy.context.object)
    assert drawn() == 1
    gw.add_weather(void, "rain")
    assert drawn() == 0
    assert [(each.kind, each.size) for each in library.resolve(void, "volcano").layers] == [("ash", 3)]


def test_bad_notes_are_named_and_change_nothing(scene):
    gw.add_weather(scene, "rain")
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=40, y_subdivisions=40)
    count = len(bpy.data.objects)
    for call, cause in (
        (lambda: gw.add_layer(scene, "confetti"), "petals, leaves, fireflies"),
        (lambda: gw.add_layer(scene, "ash", amount=-1), "amount"),
        (lambda: gw.add_layer(scene, "ash", source=scene.camera), "no mesh with faces"),
        (lambda: gw.add_layer(scene, "ash", source=bpy.context.object), "at most 1,000"),
        (lambda: gw.add_layer(scene, "ash", within="Tree"), "Blender object"),
        (lambda: gw.strike(scene, 5, color=(1, 2)), "color"),
        (lambda: gw.strike(scene, 5, thikness=2), "thickness"),
        (lambda: gw.key_setting(scene, "cloud_cover", 0.5, 1, 9), "cloud_coverage"),
        (lambda: gw.key_setting(scene, "gusts", 7, 1, 9), "gusts must be"),
    ):
        with pytest.raises(gw.WeatherError, match=cause):
            call()
    assert (len(bpy.data.objects), len(scene.genshin_weather.strikes), scene.animation_data.action) == (
        count,
        0,
        None,
    )
    scene.genshin_weather.step_frames, scene.genshin_weather.loop_frames = 3, 4
    with pytest.raises(gw.WeatherError, match="too short"):
        gw.weather_at(scene, 1)
    scene.genshin_weather.loop_frames = 6
    assert gw.weather_at(scene, 1).name == "rain"


def test_a_field_shows_and_edits_the_ruling_weather_until_it_is_keyed(scene):
    gw.add_weather(scene, "rain")
    gw.key_weather(scene, "fog", 100, seconds=0)
    now = scene.genshin_weather.now
    assert now.visibility == 1800
    now.visibility = 900
    assert [gw.weather_at(scene, frame).visibility for frame in (1, 100)] == [900, 230]
    now.keyframe_insert("visibility", frame=1)
    now.visibility = 50
    now.keyframe_insert("visibility", frame=20)
    assert [gw.weather_at(scene, frame).visibility for frame in (1, 20, 100)] == [900, 50, 50]
    scene.animation_data.action = None
    assert [gw.weather_at(scene, frame).visibility for frame in (20, 100)] == [900, 230]
    assert now.visibility == 900


def test_less_cloud_from_here_to_here(scene):
    gw.add_weather(scene, "overcast")
    gw.key_weather(scene, "cloudy", 150, seconds=0)
    gw.key_setting(scene, "cloud_coverage", 0.25, 40, 80)
    gw.key_setting(scene, "haze_color", "#ff0000", 40, 80)
    found = [gw.weather_at(scene, frame).cloud_coverage for frame in (1, 40, 80, 120, 200)]
    assert found == [1, 0.25, 0.25, 1, library.resolve(scene, "cloudy").cloud_coverage]
    assert gw.weather_at(scene, 60).name == "overcast"


def test_a_strike_follows_its_target_and_outlasts_it(scene):
    gw.add_weather(scene, "sunny")
    tower = stage.box(scene, (-5, -5, 0), (5, 5, 60), name="Tower")
    stage.key(tower, "location", {1: (0, 200, 0), 30: (40, 250, 0)})
    gw.strike(scene, 30, tower)
    assert gw.strikes(scene)[0].location == (40, 250, 60)
    tower.scale.z = 2
    assert gw.strikes(scene)[0].location == (40, 250, 120)
    scene.genshin_weather.strikes[0].frame = 1
    assert gw.strikes(scene)[0].location == (0, 200, 120)
    bpy.data.objects.remove(tower)
    assert gw.strikes(scene)[0].location == (0, 200, 120)
    assert "'Tower' was deleted" in strike_targets.problem_of(scene.genshin_weather.strikes[0])


@render
@pytest.mark.only_in("5.2")
def test_a_bolt_has_a_colour_a_thickness_and_forks_or_is_a_sheet(yard):
    gw.add_weather(yard, "thunderstorm")
    yard.genshin_weather.auto_strikes, yard.genshin_weather.particle_count = False, 0
    gw.strike(yard, 5, (60, 250, 0), color=(1, 0.6, 0.1))
    added = stage.render(yard, 5) - stage.render(yard, 4)
    for part in (added[:20, 100:], added[60:]):
        assert part[..., 0].mean() > 1.5 * part[..., 2].mean() > 0
    yard.render.film_transparent, yard.genshin_weather.drips, cover = True, 0, []
    for looks in ({}, {"thickness": 4}, {"forks": 0}, {"is_sheet": True}):
        gw.strike(yard, 5, (60, 250, 0), **looks)
        cover.append(stage.render(yard, 5)[:38, 85:, 3].sum())
    plain, thick, bare, sheet = cover
    assert thick / 1.5 > plain > bare > sheet == 0
    assert gw.weather_at(yard, 5).flash == 1


@render
def test_the_ground_may_crackle_before_a_strike_and_glows_after_it(void):
    light = []
    for crackles in (False, True):
        gw.strike(void, 40, (0, 20, 0), crackles=crackles)
        light.append([stage.brightness(stage.render(void, frame)) > 1e-3 for frame in (10, 34, 57, 75)])
    assert light == [[False, False, True, False], [False, True, True, False]]


@render
def test_a_far_strike_leaves_no_blot_where_it_landed(void):
    void.camera.data.clip_end, light = 5000, []
    for distance in (300, 1800):
        gw.strike(void, 40, (0, distance, 0))
        light.append(stage.render(void, 55)[..., :3].max())
    assert light[0] > 0.02 > 10 * light[1]


@render
def test_on_twos_the_rain_holds_while_the_camera_moves(yard):
    gw.add_weather(yard, "rain")
    yard.genshin_weather.step_frames = 2
    first, second, third = (stage.render(yard, frame) for frame in (1, 2, 3))
    assert changed(first, second).mean() == 0 < changed(second, third).mean() - 0.01
    stage.key(yard.camera, "location", {1: (0, 0, 1.7), 2: (0.5, 0, 1.7)})
    assert changed(first, stage.render(yard, 2)).mean() > 0.01


@render
@pytest.mark.parametrize("weather", ["rain", "snow"])
@pytest.mark.only_in("5.2")
def test_a_loop_s_last_frame_leads_to_its_first_as_any_frame_does_to_the_next(yard, weather):
    """In very slow motion, whatever does not close would jump by far more than a frame's step."""
    stage.aim(yard.camera, (2, 0, 1), (1, 6, 0.3))
    gw.add_weather(yard, weather)
    gw.add_layer(yard, "petals")
    yard.genshin_weather.loop_frames, yard.render.fps, yard.frame_end = 4000, 2000, 4001
    last, again, first, second, middle = (stage.render(yard, frame) for frame in (4000, 4001, 1, 2, 2000))
    assert changed(again, first).mean() == 0
    assert (
        changed(last, first).mean()
        < 2 * changed(first, second).mean() + 0.002
        < 0.5 * changed(first, middle).mean()
    )


@render
def test_plants_bend_from_their_roots_and_stand_straight_when_the_weather_goes(scene):
    scene.render.film_transparent, leaves = True, stage.principled()
    tree, post = (stage.box(scene, (x - 0.2, 8, 0), (x + 0.2, 8.4, 4), leaves) for x in (-2, 2))
    straight = stage.render(scene)[..., 3]
    gw.add_weather(scene, gw.Weather("gale", wind=(15, 0, 0)))
    tree.select_set(True)
    assert bpy.ops.genshin_weather.bend_plants() == {"FINISHED"}
    now, later = (stage.render(scene, frame)[..., 3] for frame in (5, 15))

    def middle(seen, row):
        return np.flatnonzero(seen[row, :80] > 0.5).mean()

    assert middle(now, 12) - middle(straight, 12) > 2 > abs(middle(now, 74) - middle(straight, 74))
    assert (now != later).any()
    assert (now[:, 90:] == straight[:, 90:]).all()
    gw.remove_weather(scene)
    assert (stage.render(scene)[..., 3] == straight).all()
    assert (leaves.displacement_method, list(tree.keys()), list(post.keys())) == ("BUMP", [], [])


def test_moving_changes_and_strikes_keeps_their_order_and_the_users_markers(scene):
    scene.timeline_markers.new("Mine", frame=50)
    gw.add_weather(scene, "thunderstorm")
    for frame, name in ((150, "rain"), (200, "snow")):
        gw.key_weather(scene, name, frame)
    move, automatic = bpy.ops.genshin_weather.move_event, gw.strikes(scene)[0]
    move(kind="CHANGE", frame=150, to=220)
    move(kind="AUTOMATIC", frame=automatic.frame, to=automatic.frame + 9)
    with pytest.raises(RuntimeError, match="has a change already"):
        move(kind="CHANGE", frame=200, to=220)
    assert [(each.frame, each.weather.name) for each in scene.genshin_weather.changes] == [
        (200, "snow"),
        (220, "rain"),
    ]
    assert (gw.strikes(scene)[0].frame, gw.strikes(scene)[0].tick) == (automatic.frame + 9, None)
    assert [(each.name, each.frame) for each in scene.timeline_markers] == [("Mine", 50)]
