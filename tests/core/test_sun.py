from datetime import UTC, datetime, timedelta, timezone

import numpy as np
import pytest
from shots import forecast

from genshin_weather import WeatherError, sun_position
from genshin_weather.core import uniforms as u
from genshin_weather.core.channels import RenderSettings, make_channels
from genshin_weather.core.sky.palette import palette_files
from genshin_weather.core.sky.physical import sky_pixels

SVALBARD = {"use_place": True, "latitude": 78.22, "longitude": 15.63, "month": 6, "day": 21, "time_zone": 2.0}


def day(weather="clear", physical=False, count=1441, **options):
    made = forecast(
        weather, frames=(1, count), time_of_day=np.linspace(0, 24, count), auto_strikes=False, **options
    )
    channels = make_channels(
        made, RenderSettings(1280, [0], (1, 1), False, sky_pixels() if physical else None)
    )
    return {uniform: values for uniform, (values, _) in channels.items()}


def test_the_sun_matches_the_worked_example_of_nrels_solar_position_algorithm():
    when = datetime(2003, 10, 17, 12, 30, 30, tzinfo=timezone(timedelta(hours=-7)))
    assert sun_position(when, 39.742476, -105.1786) == pytest.approx((39.872, 194.340), abs=0.02)


@pytest.mark.parametrize("latitude", [-60, 0, 35, 66])
def test_the_solstice_sun_peaks_at_the_tilt_of_the_earth(latitude):
    noon = max(
        sun_position(datetime(2030, 6, 21, 12, minute, tzinfo=UTC), latitude, 0)[0] for minute in range(5)
    )
    assert noon == pytest.approx(90 - abs(latitude - 23.436), abs=0.02)


def test_the_sun_does_not_set_on_svalbard_in_june_and_the_sky_stays_lit():
    channels = day(**SVALBARD)
    assert channels[u.SUN_DIRECTION][:, 2].min() > 0.19
    assert channels[u.STARS].max() < 0.01


def test_the_scenes_sun_is_the_computed_one_turned_to_its_north():
    elevation, azimuth = np.radians(sun_position(datetime(2026, 6, 21, 7, tzinfo=UTC), 78.22, 15.63))
    expected = np.array([np.sin(azimuth), np.cos(azimuth), np.tan(elevation)]) * np.cos(elevation)
    assert day(**SVALBARD)[u.SKY_SUN][540] == pytest.approx(expected, abs=1e-6)
    assert day(**SVALBARD, north=np.pi / 2)[u.SUN_DIRECTION][540] == pytest.approx(
        [-expected[1], expected[0], expected[2]]
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sun_position(datetime(2026, 1, 1), 0, 0), "time zone"),
        (
            lambda: sun_position(datetime(2026, 1, 1, tzinfo=UTC), 91, 0),
            "latitude must be a number from -90 to 90",
        ),
        (lambda: sun_position(datetime(900, 1, 1, tzinfo=UTC), 0, 0), "year must be"),
        (lambda: day(use_place=True, month=2, day=30), "day must be from 1 to 28 in 2026-02"),
    ],
)
def test_an_impossible_moment_or_place_is_refused(call, message):
    with pytest.raises(WeatherError, match=message):
        call()


SKIES = [{"palette": name} for name in palette_files()] + [
    {"physical": True, "sky": "PHYSICAL"},
    SVALBARD | {"month": 2},
]


@pytest.mark.parametrize("options", SKIES, ids=range(len(SKIES)))
@pytest.mark.parametrize("weather", ["clear", "thunderstorm", "sandstorm"])
def test_a_day_has_no_pops_and_a_readable_night(weather, options):
    channels = day(weather, **options)
    light = channels[u.SUN_DIRECTION] * channels[u.SUN_STRENGTH]
    for values in (
        channels[u.ZENITH_COLOR],
        channels[u.HAZE_COLOR],
        channels[u.CLOUD_LIT],
        channels[u.CLOUD_SHADE],
    ):
        assert np.abs(np.diff(np.sqrt(values), axis=0)).max() < 0.05
        assert values.max(axis=1).min() > 0.001
    assert np.abs(np.diff(light, axis=0)).max() < 0.12
    assert np.abs(np.diff(channels[u.CLOUD_LIGHT], axis=0)).max() < 0.2
    assert channels[u.HAZE_COLOR][0].sum() < channels[u.HAZE_COLOR][720].sum() * 0.6


def test_there_are_three_palettes_of_different_character():
    noons = [day(palette=name)[u.HAZE_COLOR][720] for name in palette_files()]
    assert len({tuple(np.argsort(each)) for each in noons}) > 1
    assert len(noons) >= 3


def test_the_physical_sky_gives_the_lamp_a_white_noon_and_a_red_weak_sunset():
    channels = day(physical=True, sky="PHYSICAL")
    noon, sunset = channels[u.SUN_COLOR][[720, 1065]]
    assert noon[2] > 0.7 > 0.2 > sunset[2]
    assert channels[u.SUN_STRENGTH][1065] < 0.6 * channels[u.SUN_STRENGTH][720]
    assert channels[u.GLOW_COLOR][1065, 0] > 0.1


def test_shafts_fade_as_the_rain_comes():
    dry, wet = (day(weather, sun_shafts=1.0)[u.SHAFTS][720] for weather in ("partly-cloudy", "thunderstorm"))
    assert dry > 0.5
    assert wet == 0
