import math

import bpy
import pytest
import stage
from snapshot import differences, snapshot

import genshin_weather as gw
from genshin_weather.core import uniforms as u
from genshin_weather.scene.sync.state import state_of
from genshin_weather.ui import status

OPS = bpy.ops.genshin_weather


def test_adding_again_changes_the_weather_and_makes_nothing_twice(yard):
    gw.add_weather(yard, "hail", seed=4)
    before = set(snapshot())
    gw.add_weather(yard, "RAIN")
    assert gw.weather_at(yard, 1).name == "rain"
    assert set(snapshot()) == before
    assert (yard.genshin_weather.seed, yard.genshin_weather.format_version) == (4, 4)


def test_a_change_takes_the_scenes_transition_time_until_it_has_its_own(scene):
    gw.add_weather(scene, "clear")
    gw.key_weather(scene, "thunderstorm", 10)
    assert gw.weather_at(scene, 130).intensity == pytest.approx(0.5)
    scene.genshin_weather.transition_seconds = 2
    assert gw.weather_at(scene, 34).intensity == pytest.approx(0.5)
    change = scene.genshin_weather.changes[0]
    change.frame, change.seconds = 40, 0
    assert [gw.weather_at(scene, frame).intensity for frame in (39, 40)] == [0, 1]


def test_the_frame_change_handler_keys_an_edit_with_no_other_call(scene):
    gw.add_weather(scene, "clear")
    gw.key_weather(scene, "thunderstorm", 10, seconds=2)
    gw.strike(scene, 5, (0, 200, 0))
    scene.frame_set(34)
    assert stage.uniform(scene, u.CLOUD_COVERAGE) == pytest.approx(0.63)
    scene.frame_set(5)
    assert stage.uniform(scene, u.FLASH) == 1
    scene.frame_set(5000)
    assert stage.uniform(scene, u.WIND) == pytest.approx(gw.weather_at(scene, 5000).wind)


def test_changing_frames_rewrites_nothing(yard):
    stage.key(yard.camera, "location", {1: (0, 0, 2), 50: (5, 0, 2)})
    stage.key(yard, "genshin_weather.drop_size", {1: 1, 50: 2})
    gw.add_weather(yard, "thunderstorm")
    before = dict(state_of(yard).versions)
    for frame in range(1, 60, 7):
        yard.frame_set(frame)
    assert state_of(yard).versions == before


def test_reading_the_camera_tells_no_other_handler_of_frames(scene):
    stage.key(scene.camera, "location", {1: (0, 0, 2), 50: (5, 0, 2)})
    told = []
    bpy.app.handlers.frame_change_post.append(lambda *_: told.append(1))
    gw.add_weather(scene, "thunderstorm")
    assert told == []
    scene.frame_set(2)
    assert told == [1]


def test_a_strike_can_be_pinned_moved_retimed_reshaped_and_deleted(yard):
    yard.frame_end = 1500
    gw.add_weather(yard, "thunderstorm")
    first, second, *rest = gw.strikes(yard)
    OPS.pin_strike(frame=first.frame)
    assert gw.strikes(yard)[0].location == pytest.approx(first.location)
    pinned = yard.genshin_weather.strikes[0]
    pinned.frame, pinned.location, pinned.shape = 3, (1, 250, 0), 7
    assert gw.strikes(yard) == [type(first)(3, (1, 250, 0), 7), second, *rest]
    OPS.delete_strike(frame=3)
    OPS.delete_strike(frame=second.frame)
    assert gw.strikes(yard) == rest
    OPS.restore_strikes()
    assert gw.strikes(yard) == [first, second, *rest]


def test_strike_now_lands_in_view_in_any_weather(yard):
    OPS.add_weather(weather="clear")
    yard.frame_set(30)
    OPS.strike_now()
    [strike] = gw.strikes(yard)
    row, column = stage.pixel_of(yard, strike.location)
    assert strike.frame == 30
    assert 0 < row < stage.HEIGHT
    assert 0 < column < stage.WIDTH


def test_a_weather_button_changes_what_rules_now_and_the_panel_says_why(scene):
    OPS.add_weather(weather="clear")
    scene.frame_set(20)
    OPS.key_change(weather="rain")
    scene.frame_set(80)
    OPS.add_weather(weather="thunderstorm")
    assert [gw.weather_at(scene, frame).name for frame in (1, 80)] == ["clear", "thunderstorm"]
    lines = status.lines(status.known_forecast(scene), 80)
    assert lines[:3] == ["Thunderstorm", "Keyed on frame 20", "25% of the way from Clear"]
    OPS.remove_change(index=0)
    assert gw.weather_at(scene, 80).name == "clear"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda scene: gw.add_weather(scene, "frogs"), "clear.*thunderstorm"),
        (lambda scene: gw.add_weather(scene, "rain", seed=-1), "seed must be a whole number from 0 to"),
        (lambda scene: gw.add_weather(None), "must be a Blender scene"),
        (lambda scene: gw.key_weather(scene, "frogs", 5), "clear.*thunderstorm"),
        (lambda scene: gw.key_weather(scene, "rain", math.nan), "frame must be a whole number from"),
        (lambda scene: gw.key_weather(scene, "rain", 5, seconds=-1), "seconds must be a number from 0 to"),
        (
            lambda scene: gw.key_weather(scene, "rain", 5, seconds=math.inf),
            "seconds must be a number from 0 to",
        ),
        (lambda scene: gw.strike(scene, 9, (0, math.nan, 0)), "location must be three numbers"),
        (lambda scene: gw.strike(scene, 55), "more than 3 flashes"),
        (lambda scene: gw.weather_at(scene, 900_000), "at most 300,000 frames"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(scene, call, message):
    gw.add_weather(scene, "cloudy")
    for frame in (50, 53, 58):
        gw.strike(scene, frame, (0, 300, 0))
    before = gw.strikes(scene), gw.weather_at(scene, 200)
    with pytest.raises(gw.WeatherError, match=message):
        call(scene)
    assert (gw.strikes(scene), gw.weather_at(scene, 200)) == before


def test_a_refused_first_weather_leaves_no_trace(yard):
    yard.frame_end = 1_000_000
    before = snapshot()
    with pytest.raises(gw.WeatherError, match="at most"):
        gw.add_weather(yard, "rain")
    with pytest.raises(RuntimeError, match="The known ones are"):
        OPS.add_weather(weather="frogs")
    with pytest.raises(gw.WeatherError, match="no weather"):
        gw.weather_at(yard, 1)
    assert differences(before, snapshot()) == []


def test_a_scene_from_a_newer_release_is_left_alone(scene):
    gw.add_weather(scene, "rain")
    scene.genshin_weather.format_version += 1
    for call in (gw.add_weather, gw.remove_weather, gw.strikes):
        with pytest.raises(gw.WeatherError, match="newer"):
            call(scene)


def test_the_demo_opens_as_a_new_scene_in_a_thunderstorm(yard):
    before = set(yard.objects)
    OPS.open_demo()
    [demo] = [each for each in bpy.data.scenes if each != yard]
    assert gw.weather_at(demo, 1).name == "thunderstorm"
    assert set(yard.objects) == before
