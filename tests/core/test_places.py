"""Storms, fronts, areas seen from outside and fog banks, in the forecast."""

import numpy as np
import pytest
from shots import PLAIN, channels, forecast, ground_of, slab, square, still_shot

from genshin_weather import Weather
from genshin_weather.core import uniforms as u
from genshin_weather.core.forecast.areas import Area, Atlas, Climate
from genshin_weather.core.forecast.outlines import Lookup
from genshin_weather.core.forecast.places import Oval, Placed
from genshin_weather.core.formats.presets import presets, resolve
from genshin_weather.core.sound.score import thunder_of


def storm(weather, x, y=0.0, radius=1000.0, count=480, **more):
    matrices = np.tile(np.diag([radius, radius, radius, 1.0]), (count, 1, 1))
    matrices[:, 0, 3], matrices[:, 1, 3] = x, y
    return Placed("Storm", weather and resolve(weather), matrices, np.ones(count), **more)


def sunny_with(*storms, **more):
    return forecast("sunny", frames=(1, len(storms[0].strength)), storms=storms, **more)


def half_way(values):
    """The first row on which they have come half of the way to their extreme."""
    moved = np.abs(values - values[0])
    return int(np.argmax(moved > moved.max() / 2))


def test_the_wind_rises_the_light_goes_and_then_the_drops_come_and_they_stop_first():
    made = sunny_with(storm("thunderstorm", np.linspace(-3000, 3000, 480)))
    for way in (np.s_[:], np.s_[::-1]):
        wind, cloud, drops = (
            half_way(each[way]) for each in (made.mean_wind[:, 0], made.cloud_coverage, made.falling)
        )
        assert wind + 5 < cloud < drops - 5
    assert [made.at(frame).name for frame in (1, 240, 480)] == ["sunny", "thunderstorm", "sunny"]
    assert [change.reason for change in made.timeline.changes[1:]] == ["Under Storm", "Storm has passed"]
    assert (made.at(240).intensity, made.at(480).intensity, made.at(1).wetness) == (1, 0, 0)
    assert 0.5 < made.at(480).wetness < 1
    assert not made.cover_outside.wetness.any()


def test_any_place_has_a_forecast_of_its_own():
    made = sunny_with(storm("snow", np.linspace(-3000, 3000, 480), 5000))
    assert not made.intensity.any()
    there = made.for_place((-3000.0, 5000.0, 0.0))
    assert (there.at(1).precipitation, there.at(480).precipitation) == ("snow", "none")
    assert there.at(1).snow_cover > there.at(480).snow_cover > 0


def test_a_storm_that_is_left_alone_rides_its_wind():
    made = sunny_with(storm("rain", 0, 5000, drift=1.0), wind_turn=np.pi / 2)
    way = np.diff(made.places[0].oval.centre[[0, 240]], axis=0)[0]
    assert way == pytest.approx(np.array([-0.8, 2.0]) * 2 * 10)


@pytest.mark.parametrize("seed", range(4))
def test_an_oval_is_what_a_sphere_covers_from_above_however_it_is_turned(seed):
    random = np.random.default_rng(seed)
    matrix, ball = np.vstack([random.normal(size=(3, 4)), (0, 0, 0, 1)]), random.normal(size=(4000, 3))
    points = ball / np.linalg.norm(ball, axis=1, keepdims=True) @ matrix[:3, :3].T + matrix[:3, 3]
    oval = Oval.of_sphere(np.tile(matrix, (4000, 1, 1)))
    assert np.linalg.norm(oval.to_disc(points), axis=1).max() == pytest.approx(1, abs=1e-3)
    assert oval.from_disc(oval.to_disc(points)) == pytest.approx(points[:, :2])


@pytest.mark.parametrize("radius", [0.0, 1e-9, 1e8])
def test_a_storm_of_any_size_gives_finite_values(radius):
    made = sunny_with(storm("thunderstorm", 0, radius=radius, count=48))
    assert all(np.isfinite(values).all() for values in channels(made).values())
    assert made.at(1).intensity == (radius > 1)


def test_a_far_storm_has_its_own_bolts_a_faint_flash_and_late_thunder_from_its_side():
    made = sunny_with(storm("thunderstorm", 3000, 3000, count=2400))
    assert len(made.strikes) > 5
    assert all(np.hypot(x - 3000, y - 3000) < 1000 for x, y, _ in (each.location for each in made.strikes))
    assert made.bolt.max() == 1 > 20 * made.flash.max() > 0
    thunder = thunder_of(made, made.strikes[0])
    assert thunder.seconds - made.strikes[0].frame / 24 == pytest.approx(thunder.metres / 344, rel=0.02)
    assert thunder.metres > 3000
    assert thunder.pan.min() > 0.5


@pytest.mark.parametrize("seed", range(3))
def test_four_storms_together_flash_no_more_than_three_times_a_second(seed):
    made = sunny_with(
        *(storm("perpetual_storm", x, 4000, count=2400) for x in (-3000, -1000, 1000, 3000)), seed=seed
    )
    found = channels(made)
    light = np.max([found[slot.flicker] for slot in u.PLACE_SLOTS], axis=0)
    rises = np.diff(light) > 0.05
    assert np.convolve(rises, np.ones(24)).max() <= 3
    assert rises.sum() > 2.5 * len(made.strikes) - 20


def test_of_six_storms_four_show_and_none_pops_as_the_camera_turns():
    shot, turns = still_shot(1, 480), np.linspace(0, 2 * np.pi, 480)
    spin = np.array([[np.cos(turns), -np.sin(turns)], [np.sin(turns), np.cos(turns)]]).transpose(2, 0, 1)
    shot.matrices[:, :2, :3] = spin @ shot.matrices[:, :2, :3]
    ring = [(-np.sin(turn) * (5000 + turn * 99), np.cos(turn) * 5000) for turn in np.arange(6) * np.pi / 3]
    found = channels(sunny_with(*(storm("rain", *place) for place in ring), shot=shot))
    shown = np.array(
        [
            sum(
                found[slot.cloud] * (np.abs(found[slot.centre][:, :2] - place).max(axis=1) < 1)
                for slot in u.PLACE_SLOTS
            )
            for place in ring
        ]
    )
    assert ((shown > 0).sum(axis=0) == 4).all()
    assert np.abs(np.diff(shown)).max() < 0.1
    assert (shown[np.arange(6), np.arange(6) * 80] == 1).all()


def test_a_scene_keys_only_the_slots_that_it_uses():
    blocks = {uniform.block for uniform in channels(sunny_with(storm("rain", 0, 4000)))} & u.RARE_BLOCKS
    assert blocks == {uniform.block for uniform in (*u.PLACE_SLOTS[0], u.LEAN, u.PER_NEAR)}


@pytest.mark.parametrize(("first", "then"), [("sunny", "thunderstorm"), ("thunderstorm", "sunny")])
@pytest.mark.parametrize("north", [0.0, np.pi / 2])
def test_a_front_passes_the_camera_half_way_and_its_own_side_sooner(first, then, north):
    made = forecast(first, [(1, then, 10, 270)], north=north)
    assert made.at(121).intensity == pytest.approx(0.5, abs=0.01)
    west = 1000 * np.array([-np.cos(north), -np.sin(north), 0])
    sooner, later = (made.for_place(tuple(side * west)) for side in (1, -1))
    assert half_way(sooner.intensity) + 30 < 120 < half_way(later.intensity) - 30
    assert (made.at(1).intensity, made.at(241).intensity) == (
        resolve(first).intensity,
        resolve(then).intensity,
    )
    # The storm is on the west while it comes, and on the east while it goes.
    assert (channels(made)[u.PLACE_SLOTS[0].centre][60 if then != "sunny" else 180] @ west > 0) == (
        then != "sunny"
    )


def test_a_front_that_is_cut_short_does_not_pop():
    made = forecast("sunny", [(1, "thunderstorm", 10, 0), (105, "fog", 5)])
    assert np.abs(np.diff(made.cloud_coverage)).max() < 0.1
    assert np.abs(np.diff(channels(made)[u.PLACE_SLOTS[0].cloud][20:])).max() < 0.15


@pytest.mark.parametrize(
    "wet", [name for name, each in presets().items() if each.intensity and each.cloud_coverage > 0.8]
)
def test_in_a_plain_change_nothing_falls_from_an_open_sky_and_the_easing_is_kept(wet):
    made = forecast("clear", [(1, wet, 10), (300, "clear", 10)], frames=(1, 600))
    assert made.cloud_coverage[made.falling > 0].min() > 0.65
    assert not made.ground_cover.wetness[:100].any()
    assert made.at(121).intensity == pytest.approx(resolve(wet).intensity / 2)
    assert made.falling[260] == resolve(wet).intensity


def test_a_sun_shower_still_falls():
    shower = Weather("shower", cloud_coverage=0.1, precipitation="rain", intensity=0.4)
    made = forecast("sunny", [(1, shower, 10)])
    assert made.falling[120] > 0.15
    assert made.falling[-1] == 0.4


def walk(xs, *areas, **options):
    shot = still_shot(1, len(xs))
    shot.matrices[:, 0, 3] = xs
    found = [Area(name, [ring], 0, Climate([resolve(name)])) for name, ring in areas]
    return forecast(
        "areas", options.pop("changes", ()), shot=shot, atlas=Atlas(found, resolve("clear")), **options
    )


def test_areas_blend_over_their_border_s_width_with_no_gap_between_neighbours():
    xs = np.arange(0.0, 400.0)
    made = walk(xs, ("rain", square(0, 0, 100)), ("thunderstorm", square(200, 0, 100)))
    assert made.intensity[[85, 100, 115, 285, 300, 315]] == pytest.approx([0.6, 0.8, 1, 1, 0.5, 0])
    assert made.cloud_coverage[:285].min() == pytest.approx(0.95)


def test_a_narrow_area_has_its_whole_weather_in_its_middle():
    assert walk(np.zeros(10), ("rain", square(0, 0, 4))).at(1).intensity == 0.6


def test_an_area_is_drawn_only_while_it_is_followed_shown_and_not_overhead():
    gale, cloud = ("thunderstorm", square(0, 3000, 1000)), u.PLACE_SLOTS[0].cloud
    assert channels(walk(np.zeros(99), gale, changes=[(50, "fog", 1)]))[cloud][[0, 90]].tolist() == [1, 0]
    assert cloud not in channels(walk(np.zeros(9), gale, show_areas=False))
    assert cloud not in channels(walk(np.zeros(9), ("thunderstorm", square(0, 0, 1000))))


def test_an_outline_s_oval_has_its_place_and_its_lie():
    ring = square(0, 0, 1) * (300, 50) @ np.array([[0.8, 0.6], [-0.6, 0.8]]) + (40, 70)
    centre, spread = Lookup([[ring[::-1]]], [0]).spread(0)
    squares, axes = np.linalg.eigh(spread)
    assert centre == pytest.approx((40, 70))
    assert np.sqrt(squares) == pytest.approx(np.array([50, 300]) * 2 / 3**0.5)
    assert abs(axes[:, 1] @ (0.8, 0.6)) == pytest.approx(1)


def test_a_fog_bank_shortens_the_view_only_inside_it():
    made = forecast("sunny", frames=(1, 480), banks=[storm(None, 0, 500, radius=100)])
    assert made.at(1).visibility == 16_000
    assert made.for_place((0.0, 500.0, 0.0)).at(1).visibility < 150


def test_fog_lies_on_the_set_and_its_base_can_be_keyed():
    hill = ground_of(slab((-2000, -2000), (2000, 2000), 0.0), slab((-20, -20), (20, 20), 60.0))
    on_hill = forecast("fog", shot=still_shot(1, 9, eye=(0, 0, 61.7)), ground=hill, fog_base=np.arange(9.0))
    assert channels(on_hill)[u.FOG_BASE] == pytest.approx(60 + np.arange(9))
    in_the_air = forecast("fog", shot=still_shot(1, 9, eye=(0, 0, 300)), ground=PLAIN)
    assert not channels(in_the_air)[u.FOG_BASE].any()


def test_further_frames_change_nothing():
    xs = np.linspace(-4000, 4000, 960)
    short, long = (
        channels(sunny_with(storm("thunderstorm", xs[:count], 800, count=count))) for count in (600, 960)
    )
    assert all(np.allclose(values[:480], long[uniform][:480]) for uniform, values in short.items())
