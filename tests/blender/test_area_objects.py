"""Areas in a scene, and presets of the user's own."""

import json
from dataclasses import replace

import bpy
import numpy as np
import pytest
import stage
from snapshot import differences, snapshot

import genshin_weather as gw
from genshin_weather.core import uniforms as u
from genshin_weather.core.formats.presets import resolve
from genshin_weather.scene.areas import areas
from genshin_weather.scene.data import library
from genshin_weather.ui import status

OPS = bpy.ops.genshin_weather


def square(x, y, half=50):
    return [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)]


@pytest.fixture(autouse=True)
def own_presets(tmp_path, monkeypatch):
    monkeypatch.setattr(library, "folder", lambda: tmp_path / "presets")


def test_a_catalogue_name_brings_its_weathers_when_added_or_renamed(scene):
    obj = gw.add_area(scene, "dragonspine", square(0, 0))
    gw.add_weather(scene)
    assert (gw.weather_at(scene, 1).area, gw.weather_at(scene, 1).precipitation) == ("dragonspine", "snow")
    obj.name = "Tsurumi Island"
    assert gw.weather_at(scene, 1).name == "fog"
    scene.view_layers[0].objects.active = obj
    OPS.pick_area(entry=(long := "Fontaine Research Institute of Kinetic Energy Engineering Region"))
    assert (gw.weather_at(scene, 1).area, gw.weather_at(scene, 1).cloud_coverage) == (long, 0.38)


def test_edits_to_an_outline_show_on_the_next_frame(scene):
    gw.add_weather(scene)
    obj = gw.add_area(scene, "Mine", square(0, 0), ["thunderstorm", "snow"])

    def share():
        scene.frame_set(scene.frame_current + 1)
        return stage.uniform(scene, u.SHARE)

    assert share() == 1
    obj.location.x = 80
    assert share() == 0
    obj.data.splines[0].points[0].co = (-400, -50, 0, 1)
    assert share() == 1
    obj.genshin_weather.start_with = "snow"
    assert share() == 0.5
    bpy.data.objects.remove(obj)
    assert share() == 0


def test_an_area_made_from_a_curve_starts_with_the_weather_on_screen(scene):
    gw.add_weather(scene)
    gw.add_area(scene, "Wide", square(0, 0, 500), ["sandstorm"])
    bpy.ops.curve.primitive_bezier_circle_add(radius=20)
    circle = bpy.context.object
    OPS.curve_to_area()
    now = gw.weather_at(scene, 1)
    assert (now.area, now.name) == (circle.name, "sandstorm")
    assert np.hypot(*areas.outline_of(bpy.context.object)[0][:, :2].T) == pytest.approx(20, rel=0.01)


def test_the_panel_lists_the_forecast_and_says_what_rules(scene):
    gw.add_area(scene, "Meadow", square(0, 0), ["rain"])
    gw.add_weather(scene)
    gw.key_weather(scene, "fog", 100)
    gw.strike(scene, 40)
    gw.strikes(scene)
    forecast = status.known_forecast(scene)
    assert status.events(forecast, 1, 250) == [
        (1, "Rain", "In Meadow"),
        (40, "Strike", ""),
        (100, "Fog", "Keyed on frame 100"),
    ]
    assert "Overrides Meadow" in status.lines(forecast, 120)
    OPS.jump(frame=100)
    assert scene.frame_current == 100


def test_an_export_comes_back_exactly(scene, tmp_path):
    mine = gw.Weather('Mine "ø"', precipitation="sand", intensity=0.3)
    first = gw.add_area(scene, "Near", [(0.1, 0.2), (30.3, 0.7), (11.1, 40.9)], [mine, "fog"])
    first.genshin_weather.priority, first.genshin_weather.order, first.genshin_weather.start_with = (
        3,
        "WEIGHTS",
        "fog",
    )
    first.genshin_weather.weathers[0].weight = 2.5
    gw.add_area(scene, "Galesong Hill", square(60, 60, 1))
    gw.export_areas(scene, tmp_path / "out.geojson")
    other = bpy.data.scenes.new("Other")
    other.unit_settings.scale_length = 0.01
    for ours, back in zip(
        areas.area_objects(scene), gw.import_areas(other, tmp_path / "out.geojson"), strict=True
    ):
        a, b = areas.spec_of(scene, ours), areas.spec_of(other, back)
        assert replace(a, rings=[]) == replace(b, rings=[])
        assert sorted(map(tuple, a.rings[0])) == sorted(map(tuple, b.rings[0]))


def test_nothing_is_half_imported_or_half_added(scene, tmp_path):
    gw.add_weather(scene)
    geometry = {"type": "Polygon", "coordinates": [square(0, 0, 200)]}
    features = [
        {"type": "Feature", "geometry": geometry, "properties": {"weathers": name}}
        for name in ("Rain, fog", "frogs")
    ]
    (path := tmp_path / "bad.geojson").write_text(
        json.dumps({"type": "FeatureCollection", "features": features})
    )
    before = snapshot()
    with pytest.raises(gw.WeatherError, match=r"bad\.geojson: Area 'Area 2': Unknown weather 'frogs'"):
        gw.import_areas(scene, path)
    for outline in ([(0, 0), (1, 1), (2, 2)], [(0, 0), (1, float("inf")), (2, 0)], None, "abc"):
        with pytest.raises(gw.WeatherError, match="outline"):
            gw.add_area(scene, "Bad", outline)
    assert differences(before, snapshot()) == []


def test_removing_the_weather_keeps_the_areas_and_their_weathers(yard):
    gw.add_area(yard, "Earlier", square(500, 0), ["snow"])
    gw.add_weather(yard)
    gw.add_area(yard, "Later", square(0, 0), [gw.Weather("mine", cloud_coverage=0.77)])
    gw.remove_weather(yard)
    assert {"Earlier", "Later"} < set(yard.objects.keys())
    gw.add_weather(yard)
    assert (gw.weather_at(yard, 1).area, gw.weather_at(yard, 1).cloud_coverage) == ("Later", 0.77)


def test_an_edit_marks_the_weather_custom_and_a_saved_preset_travels_in_the_file(scene, tmp_path):
    gw.add_weather(scene, "rain")
    values = scene.genshin_weather.weather
    values.celsius, values.hectopascals = 20, 990
    assert (values.temperature, values.pressure) == pytest.approx((293.15, 99_000))
    assert gw.weather_at(scene, 1).name == "custom"
    OPS.save_preset(name='../Warm "Rain"')
    [file] = (tmp_path / "presets").iterdir()
    assert gw.load_weather(file) == replace(
        resolve("rain"), name='../Warm "Rain"', temperature=293.15, pressure=99_000
    )
    for name in ('../warm "rain"', "Rain"):
        with pytest.raises(RuntimeError, match=r"exists already|is taken"):
            OPS.save_preset(name=name)

    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
    file.unlink()
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "shot.blend"))
    gw.key_weather(bpy.context.scene, '../warm "rain"', 9)
    assert gw.weather_at(bpy.context.scene, 9).name == '../Warm "Rain"'


def test_one_broken_preset_leaves_the_others_working(scene):
    gw.save_weather(gw.Weather("Good", cloud_coverage=0.9))
    (library.folder() / "bad.toml").write_text("intensty = 1")
    gw.add_weather(scene, "good")
    [problem] = library.user_presets()[1]
    assert "bad.toml" in problem
    assert gw.weather_at(scene, 1).cloud_coverage == 0.9


def test_the_cycle_button_goes_through_every_weather(scene):
    seen = [OPS.cycle_weather() and gw.weather_at(scene, 1).name for _ in range(14)]
    assert (len(set(seen)), seen[0]) == (13, seen[-1])


def test_a_marker_cut_to_a_camera_a_kilometre_off_has_its_areas_weather_and_shelter_at_once(yard):
    stage.box(yard, (995, 2, 3), (1005, 8, 3.2))
    for frame, camera in ((1, yard.camera), (40, stage.add_camera(yard, (1000, 0, 2), (1000, 9, 2)))):
        yard.timeline_markers.new("Cut", frame=frame).camera = camera
    gw.add_area(yard, "Home", square(0, 0), ["rain"])
    gw.add_area(yard, "Dragonspine", square(1000, 0))
    gw.add_weather(yard)
    seen = []
    for frame in (39, 40):
        yard.frame_set(frame)
        seen.append([stage.uniform(yard, each) for each in (u.WETNESS, u.SNOW, u.SHARE)])
        assert stage.uniform(yard, u.MAP_CENTRE)[0] == pytest.approx(yard.camera.location.x, abs=5)
    assert seen == [[1, 0, pytest.approx(0.6)], [0, 1, 0.5]]


def fall_speeds(scene, frames, seconds_a_frame):
    heights = [scene.frame_set(frame) or stage.uniform(scene, u.TRAVEL)[2] for frame in frames]
    return -((np.diff(heights) + 100) % u.PERIODS[u.TRAVEL] - 100) / seconds_a_frame


@pytest.mark.parametrize(("fps", "base"), [(12, 1), (30, 1.001), (60, 1)])
def test_speeds_and_times_hold_at_any_frame_rate(scene, fps, base):
    gw.add_weather(scene, "rain")
    gw.key_weather(scene, "thunderstorm", 1)
    scene.render.fps, scene.render.fps_base = fps, base
    assert fall_speeds(scene, range(20, 26), base / fps) == pytest.approx(9, abs=0.01)
    assert gw.weather_at(scene, 1 + 5 * fps).intensity == pytest.approx(0.8, abs=0.002)


@pytest.mark.parametrize("first", [-300, 100_000])
def test_there_is_no_jitter_on_negative_or_very_late_frames(scene, first):
    gw.add_weather(scene, "thunderstorm")
    assert fall_speeds(scene, range(first, first + 8), 1 / 24) == pytest.approx(9, abs=0.02)


def test_time_stretching_slows_the_weather_with_the_animation(scene):
    gw.add_weather(scene, "rain")
    scene.render.frame_map_new = 400
    assert fall_speeds(scene, range(900, 909), 1 / 24 / 4) == pytest.approx(9, abs=0.02)


def test_extending_the_range_changes_no_earlier_frame(yard):
    stage.key(yard.camera, "location", {1: (0, 0, 2), 900: (30, 0, 2)})
    gw.add_weather(yard, "perpetual_storm")
    before = [gw.weather_at(yard, frame) for frame in range(1, 251)], gw.strikes(yard)
    yard.frame_end = 2000
    assert [gw.weather_at(yard, frame) for frame in range(1, 251)] == before[0]
    assert gw.strikes(yard)[: len(before[1])] == before[1] != gw.strikes(yard)


def test_the_users_drivers_can_read_the_weather(scene):
    gw.add_weather(scene, "clear")
    gw.key_weather(scene, "thunderstorm", 10, seconds=0)
    fireflies = stage.link(scene, "Fireflies")
    driver = fireflies.driver_add("hide_render").driver
    driver.expression, target = "var > 0.35", driver.variables.new().targets[0]
    target.id_type, target.id, target.data_path = "SCENE", scene, '["weather_rain"]'
    assert [scene.frame_set(frame) or fireflies.hide_render for frame in (9, 10)] == [False, True]
    scene.frame_set(frame := gw.strikes(scene)[0].frame)
    now = gw.weather_at(scene, frame)
    assert (scene["weather_flash"], scene["weather_wetness"], *scene["weather_wind"]) == pytest.approx(
        (1, now.wetness, *now.wind)
    )


def test_the_force_field_blows_cloth_downwind(scene):
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=6, y_subdivisions=6, size=1, rotation=(np.pi / 2, 0, 0))
    flag = bpy.context.object
    flag.vertex_groups.new(name="Pin").add(
        [each.index for each in flag.data.vertices if each.co.y > 0.49], 1, "ADD"
    )
    flag.modifiers.new("Cloth", "CLOTH").settings.vertex_group_mass = "Pin"
    swings = []
    for wind in (-8, 8):
        gw.add_weather(scene, gw.Weather("breeze", wind=(0, wind, 0)))
        scene.genshin_weather.wind_force = True
        flag.update_tag()
        for frame in range(1, 20):
            scene.frame_set(frame)
        blown = flag.evaluated_get(scene.view_layers[0].depsgraph)
        swings.append((blown.matrix_world @ blown.data.vertices[3].co).y)
    assert swings[0] < -0.3 < 0.3 < swings[1]
