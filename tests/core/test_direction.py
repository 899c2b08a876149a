"""Steps, loops, keyed values, placed strikes and layers, in the forecast."""

from dataclasses import replace

import numpy as np
import pytest
from shots import PLAIN, channels, forecast, still_shot

from genshin_weather import Weather, WeatherError, load_weather
from genshin_weather.core import uniforms as u
from genshin_weather.core.forecast.forecast import make_forecast
from genshin_weather.core.forecast.overrides import Override
from genshin_weather.core.formats.presets import resolve, save_weather
from genshin_weather.core.lightning import flashes
from genshin_weather.core.lightning.flashes import Strike
from genshin_weather.core.model.layers import LAYER_KINDS, Layer
from genshin_weather.core.sound import mixer
from genshin_weather.core.sound.score import make_score
from genshin_weather.core.sound.spectra import RATE

MOVING = u.TRAVEL, u.AIR_TRAVEL, u.CLOUD_DRIFT, u.CLOCK, u.WIND


def test_on_threes_all_motion_holds_and_no_flash_is_stepped_over():
    made = forecast("rain", step_frames=3, placed=[Strike(11, (0, 300, 0), 1)])
    found, smooth = channels(made), channels(forecast("rain"))
    for uniform in MOVING:
        assert (found[uniform] == np.repeat(smooth[uniform][::3], 3, axis=0)[:250]).all()
    assert made.at(11).flash == 1


@pytest.mark.parametrize(("loop", "speed"), [(48, 1.0), (101, 0.4), (7000, 1.0)])
def test_a_loop_repeats_exactly_and_its_patterns_have_no_seam(loop, speed):
    found = channels(forecast("thunderstorm", frames=(1, 2 * loop + 60), loop_frames=loop, speed=speed))
    for uniform in (*MOVING, u.FLASH, u.BOLT_FOOT, u.LOOP_FALL):
        assert found[uniform][:loop] == pytest.approx(found[uniform][loop : 2 * loop])
    for uniform in (u.TRAVEL, u.AIR_TRAVEL, u.CLOUD_DRIFT, u.WIND):
        steps = np.linalg.norm(np.diff(found[uniform], axis=0), axis=1)
        assert steps[loop - 1] <= 1.01 * steps[: loop - 1].max()
    assert 0 <= found[u.CLOCK].min() < found[u.CLOCK].max() < 140
    assert found[u.LOOP_FALL][loop - 1] == pytest.approx(found[u.LOOP_WAY][0], rel=2 / loop, abs=0.4)


@pytest.mark.parametrize("loop", [6, 24, 30, 50])
def test_no_loop_flashes_more_than_three_times_a_second(loop):
    placed = [Strike(frame, (0, 300, 0), frame) for frame in (2, 5, 22)]
    flash = forecast("perpetual_storm", frames=(-47, 400), loop_frames=loop, placed=placed).flash
    assert np.convolve(np.diff(flash) > 0, np.ones(24)).max() <= 3
    assert flash.any() == (loop >= 24)


def test_a_loop_s_sound_repeats_with_no_gap_or_click():
    made = forecast("thunderstorm", frames=(1, 400), loop_frames=72)
    samples = np.concatenate(list(mixer.blocks(make_score(made, 1, 216))))
    lap = 3 * RATE
    assert (samples[:lap] == samples[lap : 2 * lap]).all()
    seam, rest = samples[lap - 240 : lap + 240], samples[lap - RATE // 4 : lap + RATE // 4]
    assert seam.std() == pytest.approx(rest.std(), rel=0.6)
    assert np.abs(np.diff(seam, axis=0)).max() <= np.abs(np.diff(samples[1 : lap - 1], axis=0)).max()


def test_a_loop_too_short_for_its_step_is_refused():
    with pytest.raises(WeatherError, match="loop of 5 frames is too short"):
        forecast("rain", loop_frames=5, step_frames=3)


def keyed(name, frames, values):
    made = forecast("rain", [(150, "thunderstorm", 1)])
    override = Override(np.interp(made.shot.frames, frames, values), frames[0], frames[-1])
    return make_forecast(replace(made.plan, overrides={name: override}), still_shot(1, 250), PLAIN)


def test_a_keyed_value_wins_over_every_weather_and_the_rain_goes_on():
    made = keyed("cloud_coverage", (10, 20), (0.5, 0.2))
    assert [made.at(frame).cloud_coverage for frame in (1, 15, 250)] == pytest.approx([0.5, 0.35, 0.2])
    assert made.falling[[0, -1]].tolist() == [0.6, 1]


def test_an_end_key_with_the_weather_s_own_value_hands_it_back():
    made = keyed("visibility", (10, 20, 30), (1800, 100, 1800))
    assert [made.at(frame).visibility for frame in (1, 20, 100, 250)] == [1800, 100, 1800, 1600]


@pytest.mark.parametrize("seed", range(6))
def test_placed_strikes_remove_no_automatic_one(seed):
    before = forecast("perpetual_storm", frames=(1, 2000), seed=seed).strikes
    frames = np.add.outer([each.frame for each in before[::2]], [0, 7, -5][: seed % 3 + 1]).ravel().tolist()
    made = forecast(
        "perpetual_storm",
        frames=(1, 2000),
        seed=seed,
        placed=[Strike(frame, (0, 9, 0), 1) for frame in frames],
    )
    assert [each.tick for each in made.strikes if each.tick is not None] == [each.tick for each in before]
    assert len(made.strikes) == len(before) + len(frames)
    assert np.convolve(np.diff(made.flash) > 0, np.ones(24)).max() <= flashes.MAX_FLASHES_A_SECOND


def test_a_weather_s_layers_come_with_it_and_fireflies_wait_for_a_dry_dusk():
    summer = replace(
        resolve("clear"), name="summer", layers=[Layer("fireflies"), {"kind": " Petals", "amount": 2}]
    )
    day, night = (channels(forecast("clear", [(10, summer, 2)], time_of_day=hour)) for hour in (12, 20))
    flies, petals = (slot.share for slot in u.LAYER_SLOTS[:2])
    assert day[petals][[0, 33, 100]] == pytest.approx([0, 0.5, 1])
    assert (day[flies][100], night[flies][100]) == (0, 0.5)
    assert not channels(forecast(replace(resolve("rain"), layers=summer.layers), time_of_day=20))[flies].any()


def test_layers_come_back_from_a_preset(tmp_path):
    weather = Weather("spring", layers=[Layer(kind, 0.5, 2.0) for kind in LAYER_KINDS])
    assert load_weather(save_weather(weather, tmp_path, False)) == weather


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[layers]]\nkind = "confetti"', "known ones are petals, leaves"),
        ('[[layers]]\nkind = "ash"\namont = 1', "Did you mean 'amount'"),
        ('[[layers]]\nkind = "ash"\nsize = -1', "size must be"),
        ('layers = "ash"', "list of at most 16"),
        ("layers = [3]", "a table with a kind"),
    ],
)
def test_a_bad_layer_in_a_preset_is_named(tmp_path, text, cause):
    (path := tmp_path / "bad.toml").write_text(text)
    with pytest.raises(WeatherError, match=cause):
        load_weather(path)
