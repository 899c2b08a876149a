import math
from dataclasses import replace

import numpy as np
import pytest
from shots import PLAIN, forecast, ground_of, slab, still_shot

from genshin_weather import Weather
from genshin_weather.core.lightning.flashes import Strike
from genshin_weather.core.sound import mixer
from genshin_weather.core.sound.score import make_score
from genshin_weather.core.sound.spectra import HOP, RATE
from hearing import between, likeness, onset, read_wav, rms

STILL = Weather("still", temperature=293.15)
RAIN = Weather("downpour", precipitation="rain", intensity=1.0)


def play(made, first=0, last=191, stretch=1.0):
    return np.concatenate(list(mixer.blocks(make_score(made, first, last, stretch))))


def heard(weather, changes=(), last=191, **more):
    return play(forecast(weather, changes, frames=(-30, last + 120), **more), 0, last)


def thunder(x=0, y=200, shape=1, weather=STILL, **more):
    """Of a strike one second in."""
    return heard(weather, placed=[Strike(24, (x, y, 1.7), shape)], **more)


@pytest.mark.parametrize(("metres", "kelvin", "speed"), [(100, 293.15, 343.42), (1500, 243.15, 313.12)])
def test_thunder_comes_after_its_distance_over_the_speed_of_sound(metres, kelvin, speed):
    samples = thunder(y=metres, weather=Weather("air", temperature=kelvin))
    assert onset(samples) == pytest.approx(1 + metres / speed, abs=0.01)
    assert np.abs(between(samples, 0, 0.998 + metres / speed)).max() < 1e-4


@pytest.mark.parametrize("fps", [12, 29.97, 60])
def test_the_delay_is_in_seconds_and_metres_whatever_the_frame_rate_and_scale(fps):
    made = forecast(STILL, frames=(-70, 400), fps=fps, scale=100, placed=[Strike(12, (0, 34_342, 1.7), 1)])
    samples = play(made, 0, 179)
    assert onset(samples) == pytest.approx(12 / fps + 1, abs=0.01)
    assert len(samples) == round(180 / fps * RATE)


def test_slow_motion_and_time_stretching_hold_thunder_back():
    assert onset(thunder(y=343.42, speed=0.5)) == pytest.approx(3, abs=0.01)
    made = forecast(STILL, frames=(-30, 300), placed=[Strike(24, (0, 343.42, 1.7), 1)])
    assert onset(play(made, stretch=0.5)) == pytest.approx(4, abs=0.01)


def test_a_camera_that_flies_at_the_bolt_meets_its_thunder_sooner():
    shot = still_shot(-30, 311)
    shot.matrices[:, 1, 3] = (shot.frames - 24) / 24 * 100
    assert onset(thunder(y=443.42, shot=shot)) == pytest.approx(2, abs=0.01)


def test_every_automatic_strike_is_heard_over_the_rain():
    made = forecast("thunderstorm", frames=(-30, 1600))
    samples, speed = play(made, 0, 1439), 331.3 + 0.606 * (made.plan.first.temperature - 273.15)
    arrivals = [each.frame / 24 + math.dist(each.location, (0, 0, 1.7)) / speed for each in made.strikes]
    apart = [now for before, now in zip([-9, *arrivals], arrivals, strict=False) if before + 5 < now < 59]
    assert len(apart) >= 3
    for now in apart:
        assert rms(between(samples, now, now + 0.4), 0, 400) > 2.5 * rms(
            between(samples, now - 0.4, now), 0, 400
        )


def test_a_crack_gives_way_to_a_long_low_rumble():
    samples = thunder(y=100)
    crack, rumble = between(samples, 1.29, 1.5), between(samples, 5, 6)
    assert rms(crack, 1000) > 0.1 * rms(crack)
    assert rms(rumble, 0, 300) > 0.9 * rms(rumble) > 0.01


def test_far_thunder_is_duller_and_quieter():
    near, far = between(thunder(y=100), 1, 4), between(thunder(y=1000), 3.6, 6.6)
    assert rms(far) < 0.6 * rms(near)
    assert rms(far, 800) / rms(far) < 0.4 * rms(near, 800) / rms(near)


@pytest.mark.parametrize(("x", "louder"), [(-80, 0), (80, 1)])
def test_thunder_is_on_the_side_of_its_bolt(x, louder):
    samples = thunder(x)
    assert rms(samples[:, louder]) > 1.6 * rms(samples[:, 1 - louder])


def test_each_strike_and_each_seed_has_its_own_thunder():
    assert (thunder() == thunder()).all()
    assert likeness(thunder(), thunder(seed=2))[0] < 0.2
    two = heard(STILL, last=500, placed=[Strike(frame, (0, 200, 1.7), 1) for frame in (0, 240)])
    assert likeness(between(two, 0, 10), between(two, 10, 20))[0] < 0.2


def test_the_beds_follow_the_weather():
    gale, snow = Weather("gale", wind=(18, 0, 0)), Weather("snow", precipitation="snow", intensity=1)
    changes = [(48, replace(RAIN, intensity=0.2), 0), (96, RAIN, 0), (144, gale, 0), (192, snow, 0)]
    samples = heard(STILL, changes, last=239)
    still, drizzle, rain, wind, snowing = (between(samples, at + 0.2, at + 1.8) for at in range(0, 10, 2))
    assert rms(still) == rms(snowing) == 0
    assert rms(rain) > 2 * rms(drizzle) > 0.005
    assert rms(rain, 1000) > 0.8 * rms(rain)
    assert rms(wind, 0, 1000) > 0.8 * rms(wind) > 0.02


def test_a_roof_takes_the_hiss_and_water_nearly_everything():
    roof = ground_of(slab((-2000, -2000), (2000, 2000), 0.0), slab((-3, -3), (3, 3), 3.0))
    lake = replace(PLAIN, water=PLAIN.heights + 5)
    outside, sheltered, submerged = (heard(RAIN, ground=each) for each in (PLAIN, roof, lake))
    assert rms(sheltered, 4000) < 0.25 * rms(outside, 4000)
    assert rms(sheltered, 0, 600) > 0.7 * rms(outside, 0, 600)
    assert rms(submerged, 1000) < 0.05 * rms(outside, 1000)


def test_frozen_weather_and_a_volume_of_zero_are_silent():
    assert make_score(forecast("thunderstorm", freeze=True), 1, 100).is_silent
    assert make_score(forecast("thunderstorm", sound_volume=0.0), 1, 100).is_silent
    assert rms(heard(RAIN, sound_volume=0.5)) == pytest.approx(0.5 * rms(heard(RAIN)), rel=0.01)


def test_the_loudest_storm_does_not_clip():
    placed = [Strike(frame, (1, 2, 1.7), frame) for frame in range(0, 96, 9)]
    samples = heard(replace(RAIN, wind=(100, 100, 0)), placed=placed, sound_volume=2.0)
    assert 0.7 < np.abs(samples).max() <= mixer.CEILING
    assert (np.abs(samples) == np.abs(samples).max()).sum() < 20


def test_no_seam_cut_or_end_clicks():
    """Wind has no high notes, so any step in it would stand out."""
    samples = heard(
        Weather("gale", wind=(9, 0, 0)), [(50, STILL, 0), (100, Weather("gale", wind=(9, 0, 0)), 0)]
    )
    jerks = np.abs(np.diff(samples[:, 0], 3))
    nearby = np.sqrt(np.convolve(jerks**2, np.ones(321) / 321, "same"))
    assert (jerks <= 5.5 * nearby + 1e-6).all()
    assert not samples[[0, -1]].any()
    by_place = np.square(heard(RAIN, last=767)[:, 0]).reshape(-1, 8, HOP // 8).mean(axis=(0, 2))
    assert by_place.max() < 1.1 * by_place.min()


def test_nothing_loops():
    samples = heard(RAIN, last=24 * 60)
    assert likeness(between(samples, 2, 60), between(samples, 0, 2))[0] * np.sqrt(29) < 0.1


def test_a_frame_sounds_the_same_in_any_range():
    whole = play(forecast("thunderstorm", frames=(-30, 400)), 0, 239)
    part = play(forecast("thunderstorm", frames=(-300, 900)), 72, 119)
    assert np.abs(between(whole, 3.01, 4.99) - between(part, 0.01, 1.99)).max() < 1e-5


def test_the_stamp_changes_with_the_sound_and_with_nothing_else():
    def stamp(frames=(-30, 400), **options):
        return make_score(forecast("thunderstorm", frames=frames, **options), 1, 100).stamp()

    assert stamp() == stamp((-500, 2000), time_of_day=3.0)
    assert len({stamp(), stamp(seed=2), stamp(wind_scale=2.0), stamp(auto_strikes=False)}) == 4


def test_the_wav_holds_the_samples(tmp_path):
    made = forecast("thunderstorm", frames=(-30, 400))
    mixer.write_wav(make_score(made, 1, 48), tmp_path / "storm.wav")
    assert np.abs(read_wav(tmp_path / "storm.wav") - play(made, 1, 48)).max() < 1 / 32767
