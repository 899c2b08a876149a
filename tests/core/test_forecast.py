from dataclasses import replace

import numpy as np
import pytest
from shots import forecast

from genshin_weather import Weather
from genshin_weather.core import uniforms
from genshin_weather.core.channels import Stage, make_channels
from genshin_weather.core.keyframes import keyframes
from genshin_weather.core.presets import presets
from genshin_weather.core.weather import WEATHER_SETTINGS

STAGE = Stage(1280, 0, 1, 1, False)


def random_changes(random, last):
    names = list(presets())
    frames = np.sort(random.choice(np.arange(2, last), 8, replace=False))
    return [(int(frame), str(random.choice(names)), float(random.uniform(1, 12))) for frame in frames]


def test_a_change_follows_a_smoothstep():
    made = forecast(
        Weather("a", cloud_coverage=0.2), [(11, Weather("b", cloud_coverage=1.0), 10)], frames=(1, 300)
    )
    for frame, share in ((10, 0), (11, 0), (71, 0.15625), (131, 0.5), (191, 0.84375), (251, 1), (300, 1)):
        assert made.at(frame).cloud_coverage == pytest.approx(0.2 + 0.8 * share)


def test_a_change_begun_during_another_starts_where_that_had_reached():
    full, empty = Weather("full", cloud_coverage=1.0), Weather("empty")
    made = forecast(empty, [(1, full, 10), (121, empty, 10)], frames=(1, 400))
    assert made.at(121).cloud_coverage == pytest.approx(0.5)
    assert made.at(241).cloud_coverage == pytest.approx(0.25)


def test_a_change_of_no_duration_is_a_cut():
    made = forecast("clear", [(50, "thunderstorm", 0)])
    assert (made.at(49).intensity, made.at(50).intensity) == (0, 1)
    assert made.shot.frames[made.timeline.cuts].tolist() == [50]


def test_the_first_weather_is_set_at_once_with_the_ground_wet():
    now = forecast("thunderstorm").at(1)
    assert (now.name, now.precipitation, now.intensity, now.wetness) == ("thunderstorm", "rain", 1, 1)


def test_clear_storm_clear_comes_back_exactly():
    made = forecast("clear", [(24, "thunderstorm", 10), (600, "clear", 10)], frames=(1, 2400))
    assert made.at(600).wetness == 1
    assert 0 < made.at(1500).wetness < 1
    assert made.at(2300) == made.at(1)
    moving = {*uniforms.PERIODS}
    for uniform, (values, _) in make_channels(made, STAGE).items():
        assert uniform in moving or (values[made.row(2300)] == values[made.row(1)]).all(), uniform


@pytest.mark.parametrize("seed", range(8))
def test_any_blend_is_continuous_and_in_range(seed):
    made = forecast("clear", random_changes(np.random.default_rng(seed), 1500), frames=(1, 1500))
    for name, setting in WEATHER_SETTINGS.items():
        if not setting.choices:
            values = made.timeline[name]
            assert (values >= setting.low - 1e-9).all()
            assert (values <= setting.high + 1e-9).all()
            blended = 1 / values if setting.blend == "reciprocal" else values
            # No change is shorter than a second, and one kind of particle gives way to another in half that.
            assert np.abs(np.diff(blended, axis=0)).max() <= np.ptp(blended) * 3 / 24 + 1e-12
    assert made.wetness.min() >= 0
    assert made.wetness.max() <= 1


@pytest.mark.parametrize("seed", range(5))
def test_a_frame_does_not_depend_on_which_others_are_forecast(seed):
    changes = random_changes(np.random.default_rng(seed), 900)
    short, long = (
        forecast("thunderstorm", changes, frames=span, seed=seed) for span in ((-5, 700), (-900, 3000))
    )
    few, many = make_channels(short, STAGE), make_channels(long, STAGE)
    for uniform, (values, _) in few.items():
        assert (values[20:] == many[uniform][0][long.row(15) : long.row(701)]).all(), uniform


def test_drops_move_at_their_velocity_while_the_wind_changes():
    calm, gale = (Weather("w", precipitation="rain", intensity=1.0, wind=(speed, 0, 0)) for speed in (0, 20))
    channels = make_channels(forecast(calm, [(2000, gale, 2)], frames=(1, 2200)), STAGE)
    travel, velocity = channels[uniforms.TRAVEL][0], channels[uniforms.VELOCITY][0]
    assert np.diff(travel, axis=0) * 24 == pytest.approx(velocity[1:], abs=0.4)


def test_gusts_swell_and_veer_round_the_mean_wind():
    storm = presets()["thunderstorm"]
    wind = forecast(storm, frames=(1, 8000)).wind
    speed = np.linalg.norm(wind, axis=1) / np.linalg.norm(storm.wind)
    assert speed.min() < 0.7 < 1.3 < speed.max()
    assert wind.mean(axis=0) == pytest.approx(storm.wind, abs=0.2)
    assert (forecast(replace(storm, gusts=0.0)).wind == storm.wind).all()


def test_every_uniform_has_a_channel():
    declared = {value for value in vars(uniforms).values() if isinstance(value, uniforms.Uniform)}
    assert set(make_channels(forecast("rain"), STAGE)) == declared


def play(points, held, times):
    index = np.searchsorted(points[:, 0], times, side="right") - 1
    return np.where(held[index], points[index, 1], np.interp(times, *points.T))


@pytest.mark.parametrize("seed", range(5))
def test_keyframes_play_every_frame_back_and_wrap_without_a_sweep(seed):
    random = np.random.default_rng(seed)
    frames = np.arange(-50, 450)
    values = np.cumsum(np.repeat(random.uniform(-1, 3, 50), 10))
    points, held = keyframes(frames, values, np.zeros(500, bool), period=64.0)
    times = np.arange(-50, 449, 1 / 8)
    error = (play(points, held, times) - np.interp(times, frames, values) + 32) % 64 - 32
    assert np.abs(error).max() < 1e-3
    assert np.abs(points[:, 1]).max() < 36
    assert len(points) < 100


def test_a_jump_holds_for_the_whole_of_its_frame():
    values = np.array([0, 0, 0, 1, 0.5, 0, 0.0])
    points, held = keyframes(np.arange(7), values, np.ones(7, bool))
    for offset in (-0.45, 0, 0.45):
        assert play(points, held, np.arange(1, 6) + offset).tolist() == values[1:6].tolist()
