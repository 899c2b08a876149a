from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from shots import forecast, square, still_shot

from genshin_weather import Weather
from genshin_weather.core.forecast.areas import Area, Atlas, Climate
from genshin_weather.core.forecast.outlines import Lookup
from genshin_weather.core.formats.presets import presets, resolve
from genshin_weather.core.model import catalogue


def area(name, rings, *weathers, priority=0, **climate):
    return Area(name, rings, priority, Climate([resolve(each) for each in weathers], **climate))


def flight(xs, *areas, first="areas", changes=(), cuts=(), **options):
    shot = still_shot(1, len(xs))
    shot.matrices[:, 0, 3] = xs
    shot.cuts[[frame - 1 for frame in cuts]] = True
    return forecast(first, changes, shot=shot, atlas=Atlas(areas, resolve("clear")), **options)


def names(made, frames):
    return [(made.at(frame).area, made.at(frame).name) for frame in frames]


MEADOW, PEAK = area("Meadow", [square(0, 0, 100)], "rain"), area("Peak", [square(200, 0, 100)], "snow")


def test_holes_parts_size_and_priority_decide_which_outline_rules():
    outlines = [
        [square(0, 0, 50), square(0, 0, 10), square(200, 0, 5)],
        [square(30, 0, 5)],
        [square(-30, 0, 5)],
        [],
    ]
    points = np.array([(20, 0), (0, 0), (200, 0), (30, 0), (-30, 0), (100, 0)], float)
    assert Lookup(outlines, [0, 0, -1, 0]).at(points).tolist() == [0, -1, 0, 1, 0, -1]


@pytest.mark.parametrize("seed", range(4))
def test_the_lookup_agrees_with_plain_arithmetic_on_squares(seed):
    random = np.random.default_rng(seed)
    centres, halves, points = (
        random.uniform(-50, 50, (40, 2)),
        random.uniform(1, 25, 40),
        random.uniform(-70, 70, (900, 2)),
    )
    holds = np.abs(points[:, None] - centres).max(axis=2) < halves
    expected = np.where(holds.any(axis=1), np.where(holds, halves, np.inf).argmin(axis=1), -1)
    lookup = Lookup([[square(*centre, half)] for centre, half in zip(centres, halves, strict=True)], [0] * 40)
    assert (lookup.at(points) == expected).all()


def test_with_areas_unseen_entering_one_blends_to_its_weather_in_time_and_outside_is_clear():
    made = flight(np.arange(900) * 0.5 + 0.25, MEADOW, PEAK, transition_seconds=2, show_areas=False)
    assert names(made, (1, 200, 201, 600, 601)) == [
        *[("Meadow", "rain")] * 2,
        *[("Peak", "snow")] * 2,
        (None, "clear"),
    ]
    assert made.at(225).cloud_coverage == pytest.approx((0.95 + 0.94) / 2)
    assert made.at(249).precipitation == "snow"


def test_weathers_turn_in_list_order_and_start_again_on_each_entry():
    three = area("Three", [square(0, 0, 100)], "cloudy", "rain", "fog")
    made = flight(
        np.r_[np.zeros(400), np.linspace(0, 300, 50), np.linspace(300, 0, 200)], three, change_seconds=5
    )
    assert [made.at(frame).name for frame in (120, 121, 241, 361, 450, 640)] == [
        "cloudy",
        "rain",
        "fog",
        "cloudy",
        "clear",
        "cloudy",
    ]


def test_a_start_with_weather_that_is_not_listed_comes_only_once():
    odd = area("Odd", [square(0, 0, 100)], "fog", "rain", "snow", opens_once=True)
    made = flight(np.zeros(100), odd, change_seconds=1)
    assert [made.at(frame).name for frame in (1, 25, 49, 73)] == ["fog", "rain", "snow", "rain"]


def test_weights_pick_weathers_by_seeded_chance():
    weighted = area("Dice", [square(0, 0, 100)], "clear", "rain", "fog", weights=(3, 1, 0))
    picks = [
        [
            each.weather.name
            for each in flight(np.zeros(12_000), weighted, change_seconds=1, seed=seed).timeline.changes
        ]
        for seed in (1, 1, 2)
    ]
    assert picks[0] == picks[1] != picks[2]
    assert Counter(picks[0])["clear"] / len(picks[0]) == pytest.approx(0.75, abs=0.06)
    assert "fog" not in picks[0]


@pytest.mark.parametrize("seconds", [0.1, 1, 6])
def test_a_camera_wobbling_on_a_border_does_not_flicker(seconds):
    made = flight(100 - np.cos(np.arange(1500) / 24 / seconds * 2 * np.pi), MEADOW, PEAK)
    assert len(made.timeline.changes) == 1


def test_a_camera_that_stops_just_over_a_border_has_crossed_it():
    assert flight(np.minimum(99 + np.arange(400) / 50, 100.5), MEADOW, PEAK).at(60).area == "Peak"


@pytest.mark.parametrize("cuts", [(50,), ()])
def test_a_cut_or_a_leap_switches_at_once_with_the_ground_settled(cuts):
    made = flight(np.r_[np.zeros(49), np.full(200, 200)], MEADOW, PEAK, cuts=cuts)
    assert [(now.intensity, now.wetness, now.snow_cover) for now in map(made.at, (49, 50))] == [
        (0.6, 1, 0),
        (0.5, 0, 1),
    ]


def test_a_named_weather_overrides_areas_until_a_follow_areas_change():
    made = flight(np.arange(600) * 0.5, MEADOW, PEAK, changes=[(50, "fog", 1), (300, "areas", 1)])
    assert names(made, (49, 60, 250, 300)) == [
        ("Meadow", "rain"),
        ("Meadow", "fog"),
        ("Peak", "fog"),
        ("Peak", "snow"),
    ]
    assert [each.reason for each in made.timeline.changes] == ["In Meadow", "Keyed on frame 50", "In Peak"]


def test_a_regions_clear_day_is_a_floor_that_custom_values_ignore():
    region = area("Region", [square(0, 0, 100)], "clear", floor=Weather(cloud_coverage=0.42, visibility=9000))
    seen = {
        name: flight(np.zeros(9), region, first=weather).at(1)
        for name, weather in {
            "clear": "areas",
            "rain": "rain",
            "custom": replace(resolve("sunny"), name="custom"),
        }.items()
    }
    assert {name: (now.cloud_coverage, now.visibility) for name, now in seen.items()} == {
        "clear": (0.42, 9000),
        "rain": (0.95, resolve("rain").visibility),
        "custom": (0, 16_000),
    }


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("show_areas", "step"), [(False, 0.05), (True, 0.12)])
def test_a_wandering_cameras_weather_is_continuous_and_the_same_in_a_longer_forecast(seed, show_areas, step):
    xs = 100 + np.cumsum(np.repeat(np.random.default_rng(seed).normal(0, 0.5, 100), 20))
    short, long = (
        flight(xs[:count], MEADOW, PEAK, transition_seconds=2, show_areas=show_areas)
        for count in (1000, 2000)
    )
    assert [short.at(frame) for frame in range(1, 870, 7)] == [long.at(frame) for frame in range(1, 870, 7)]
    assert np.abs(np.diff(long.intensity)).max() < step


def test_the_catalogue_has_every_area_with_weathers_that_exist():
    entries = catalogue.entries().values()
    assert len(entries) == 76
    assert {name for entry in entries for name in entry.weathers} <= set(presets())
    assert catalogue.find(" DRAGONSPINE").weathers == ("snow", "snowstorm")
    assert catalogue.find("Liyue Harbor").weathers == ("clear",)
    assert catalogue.find("Galesong Hill").cloud_coverage == 0.42
