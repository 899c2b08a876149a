from dataclasses import replace

import numpy as np
import pytest
from shots import NOTHING, PLAIN, forecast, ground_of, slab, still_shot

from genshin_weather.core.formats.presets import presets
from genshin_weather.core.lightning import strike_placement
from genshin_weather.core.lightning.bolt import SHAPE_COUNT, bolt_shape
from genshin_weather.core.lightning.flashes import Strike

STORM = presets()["thunderstorm"]


def peaks(flash):
    return np.flatnonzero(np.diff(flash, prepend=0) > 0)


@pytest.mark.parametrize("rate", [3, 8, 18])
def test_strikes_come_at_the_weathers_rate_with_poisson_gaps(rate):
    minutes = 400 / rate
    made = forecast(replace(STORM, strikes_per_minute=rate), frames=(1, int(minutes * 60 * 8)), fps=8)
    assert len(made.strikes) == pytest.approx(400, rel=0.14)
    gaps = np.diff([strike.frame for strike in made.strikes]) / 8
    # Past the quiet that follows a strike, gaps are exponential: their spread equals their mean.
    assert gaps.std() == pytest.approx(gaps.mean() - gaps.min(), rel=0.2)


def test_strikes_stand_100_to_600_metres_off_and_mostly_in_view():
    made = forecast(STORM, frames=(1, 20_000))
    feet = np.array([strike.location for strike in made.strikes])
    distance = np.linalg.norm(feet - (0, 0, 1.7), axis=1)
    assert 100 <= distance.min() < 200
    assert 450 < distance.max() <= 600
    assert (feet[:, 2] == 0).all()
    assert 0.65 < (np.abs(feet[:, 0]) < feet[:, 1] * 18 / 35).mean() < 0.95


@pytest.mark.parametrize("seed", range(12))
def test_a_storms_first_strike_comes_within_three_seconds_and_in_view(seed):
    for first, changes, begins in (("thunderstorm", (), 1), ("clear", [(100, "thunderstorm", 0)], 100)):
        strike = next(each for each in forecast(first, changes, seed=seed).strikes if each.frame >= 1)
        assert begins <= strike.frame <= begins + 72
        assert abs(strike.location[0]) < strike.location[1] * 18 / 35


def test_an_edit_at_one_time_leaves_other_strikes_alone():
    whole = forecast(STORM, frames=(1, 9000)).strikes
    broken = forecast(STORM, [(3000, "clear", 5), (4000, STORM, 5)], frames=(1, 9000)).strikes
    outside = [[each for each in found if not 3000 < each.frame < 4400] for found in (whole, broken)]
    assert outside[0] == outside[1]
    assert not [each for each in broken if 3100 < each.frame < 4000]


def test_the_seed_picks_the_strikes():
    assert (
        forecast(STORM, seed=5).strikes == forecast(STORM, seed=5).strikes != forecast(STORM, seed=6).strikes
    )


def test_automatic_strikes_can_be_switched_off():
    assert forecast(STORM, auto_strikes=False).flash.max() == 0


@pytest.mark.parametrize("fps", [12, 24, 29.97, 60])
def test_a_strike_peaks_on_its_frame_and_has_two_or_three_fading_pulses(fps):
    counts = set()
    for shape in range(12):
        made = forecast("clear", placed=[Strike(20, (0, 300, 0), shape)], fps=fps)
        levels = made.flash[peaks(made.flash)]
        assert made.at(20).flash == 1
        assert (np.diff(levels) < 0).all()
        assert made.flash[made.row(20 + round(fps)) :].max() == 0
        counts.add(len(levels))
    assert counts == {2, 3}


@pytest.mark.parametrize("seed", range(10))
def test_there_are_never_more_than_three_flashes_in_a_second(seed):
    random = np.random.default_rng(seed)
    placed = [Strike(int(frame), (0, 300, 0), int(frame)) for frame in random.integers(1, 600, 40)]
    fps = float(random.choice([12, 24, 60]))
    made = forecast(replace(STORM, strikes_per_minute=30), frames=(1, 3000), placed=placed, fps=fps)
    found = peaks(made.flash)
    assert len(found) > 40
    assert (found[3:] - found[:-3]).min() >= fps


@pytest.mark.parametrize("lens", [16, 35, 200])
def test_the_bolt_is_sized_to_show_whole(lens):
    shot = still_shot(1, 250, lens)
    view, location = shot.view(1), np.array(forecast(STORM, shot=shot).strikes[0].location)
    foot, height = strike_placement.stand(view, PLAIN, location, 1.0)
    assert view.sees(np.array([foot, foot + (0, 0, height)])).all()
    assert view.project(foot + (0, 0, height))[1] > 0.6


@pytest.mark.parametrize("pitch", [0, -30])
def test_with_no_ground_the_bolt_runs_out_of_the_frame(pitch):
    shot = still_shot(1, 250, pitch=pitch)
    location = np.array(forecast(STORM, shot=shot, ground=NOTHING).strikes[0].location)
    assert shot.view(1).sees(location)
    assert shot.view(1).project(strike_placement.stand(shot.view(1), NOTHING, location, 1.0)[0])[1] < -1


def test_a_strike_in_view_avoids_what_would_hide_it():
    ground = ground_of(slab((-900, -900), (900, 900), 0), slab((-900, 40), (0, 60), 80))
    assert all(forecast(STORM, ground=ground, seed=seed).strikes[0].location[0] > 0 for seed in range(8))


@pytest.mark.parametrize("shape", range(SHAPE_COUNT))
def test_a_bolt_runs_from_cloud_to_ground_with_forks_that_fade(shape):
    main, *forks = bolt_shape(shape)
    assert (main.points[0, 2], main.points[-1].tolist()) == (1, [0, 0, 0])
    assert len(main.points) > 24
    assert len(forks) >= 3
    joints = np.concatenate([each.points for each in (main, *forks)])
    for fork in forks:
        assert (joints == fork.points[0]).all(axis=1).sum() >= 2
        assert 0 == fork.strength[-1] < fork.strength[0] < 1
        assert fork.points[:, 2].min() > 0
