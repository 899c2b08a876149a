from dataclasses import replace

import numpy as np
import pytest
from shots import STAGE, forecast

from genshin_weather import Weather
from genshin_weather.core import uniforms
from genshin_weather.core.channels import make_channels
from genshin_weather.core.channels.keyframes import keyframes
from genshin_weather.core.formats.presets import presets
from genshin_weather.core.model.weather import WEATHER_SETTINGS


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
    assert made.ground_cover.wetness.min() >= 0
    assert made.ground_cover.wetness.max() <= 1


@pytest.mark.parametrize("seed", range(5))
def test_a_frame_does_not_depend_on_which_others_are_forecast(seed):
    changes = random_changes(np.random.default_rng(seed), 900)
    short, long = (
        forecast("thunderstorm", changes, frames=span, seed=seed) for span in ((-5, 700), (-900, 3000))
    )
    few, many = make_channels(short, STAGE), make_channels(long, STAGE)
    for uniform, (values, _) in few.items():
        assert (values[20:-30] == many[uniform][0][long.row(15) : long.row(671)]).all(), uniform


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
    usual = {uniform for uniform in declared if uniform.block not in uniforms.RARE_BLOCKS}
    assert set(make_channels(forecast("rain"), STAGE)) == usual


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


def test_where_the_kind_changes_the_old_fades_out_and_then_the_new_fades_in():
    made = forecast("rain", [(11, "snow", 10)], frames=(1, 300))
    seen = [(made.at(frame).precipitation, made.at(frame).intensity) for frame in (11, 71, 131, 191, 251)]
    assert seen == [("rain", 0.6), ("rain", 0.3), ("none", 0), ("snow", 0.25), ("snow", 0.5)]


def test_clouds_and_temperature_do_not_pick_what_falls():
    assert forecast("overcast").at(1).precipitation == "none"
    assert forecast(replace(presets()["rain"], temperature=240.0)).at(1).precipitation == "rain"


def test_the_ground_dries_to_exactly_zero_in_the_set_time():
    made = forecast("rain", [(100, "clear", 0)], frames=(1, 400), drying_seconds=10)
    assert made.at(99).puddles == 1
    assert made.at(219).wetness == pytest.approx(0.5)
    assert made.at(338).wetness > 0 == made.at(339).wetness == made.at(339).puddles


def test_snow_settles_and_melts():
    made = forecast("clear", [(10, "snow", 0), (1200, "sunny", 0)], frames=(1, 1500), melting_seconds=10)
    cover = [made.at(frame).snow_cover for frame in (9, 300, 600, 1199, 1319, 1440)]
    assert cover[0] == 0 < cover[1] < cover[2] < cover[3] == 1
    assert cover[4:] == [pytest.approx(0.5), 0]
    assert made.ground_cover.wetness.max() == 0


@pytest.mark.parametrize(("weather", "field"), [("rain", "wetness"), ("snow", "snow_cover")])
def test_a_clip_opens_settled_unless_a_dry_start_is_asked_for(weather, field):
    assert getattr(forecast(weather).at(1), field) == 1
    dry = forecast(weather, dry_start=True)
    assert getattr(dry.at(1), field) == 0 < getattr(dry.at(30), field) < 1


MOVING = (uniforms.TRAVEL, uniforms.CLOCK, uniforms.CLOUD_DRIFT, uniforms.WIND, uniforms.FLASH)


def test_freezing_holds_every_motion_at_the_chosen_second_but_not_the_time_of_day():
    running = forecast("thunderstorm")
    frame = running.strikes[0].frame
    frozen = forecast(
        "thunderstorm", freeze=True, freeze_seconds=(frame - 1) / 24, time_of_day=np.linspace(9, 17, 250)
    )
    live, still = make_channels(running, STAGE), make_channels(frozen, STAGE)
    for uniform in MOVING:
        assert (still[uniform][0] == live[uniform][0][running.row(frame)]).all()
    assert frozen.flash.min() == 1
    assert np.ptp(still[uniforms.SUN_DIRECTION][0], axis=0).max() > 1


def test_slow_motion_plays_the_same_weather_drawn_out():
    usual, slow = (
        forecast("thunderstorm", frames=(1, 401)),
        forecast("thunderstorm", frames=(1, 1601), speed=0.25),
    )
    quick, drawn = make_channels(usual, STAGE), make_channels(slow, STAGE)
    for uniform in MOVING[:4]:
        assert drawn[uniform][0][::4] == pytest.approx(quick[uniform][0], abs=0.01)
    assert [(each.frame - 1) / 4 + 1 for each in slow.strikes] == [each.frame for each in usual.strikes]
    assert (slow.flash > 0).sum() > 3 * (usual.flash > 0).sum()


def test_sped_up_weather_still_keeps_to_three_flashes_a_second():
    flash = forecast("perpetual_storm", frames=(1, 2000), speed=20).flash
    peaks = np.flatnonzero(np.diff(flash, prepend=0) > 0)
    assert (peaks[3:] - peaks[:-3]).min() >= 24
