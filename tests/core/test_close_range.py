"""Eaves, rooms, snow's edges and the light level, on seeded shapes."""

from dataclasses import replace

import numpy as np
import pytest
from shots import STAGE, channels, finish, forecast, ground_of, slab, still_shot

from genshin_weather.core import uniforms as u
from genshin_weather.core.channels import make_channels
from genshin_weather.core.channels.light_level import exposed_level, light_level
from genshin_weather.core.channels.render_settings import SceneLight
from genshin_weather.core.heightmap import eaves, rooms, solids
from genshin_weather.core.heightmap.drawing import drawing
from genshin_weather.core.heightmap.ground import VOID, Ground, fit_pages
from genshin_weather.core.heightmap.pixels import COVER_STEP, page_pixels
from genshin_weather.core.heightmap.snow_banks import snow_banks
from genshin_weather.core.heightmap.snow_edges import snow_edges
from genshin_weather.core.heightmap.snow_pillows import MOST_PILLOWS, snow_pillows
from genshin_weather.core.heightmap.still_water import mirrored_extent
from genshin_weather.core.heightmap.street import street_spot

QUADS = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])
ORIGIN = np.zeros((1, 3))


def box(low, high, without=()):
    """Its triangles' corners. The sides are -X, +X, -Y, +Y, the bottom and the top."""
    corners = np.array(
        [(x, y, z) for x in (low[0], high[0]) for y in (low[1], high[1]) for z in (low[2], high[2])], float
    )
    return corners[np.delete(QUADS, list(without), 0)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)]


def turned(points, angle):
    return points @ [[np.cos(angle), np.sin(angle), 0], [-np.sin(angle), np.cos(angle), 0], [0, 0, 1]]


def mapped(*shapes):
    corners = np.concatenate([box((-40, -40, -1), (40, 40, 0)), *shapes]).astype(np.float32)
    faces = np.arange(3 * len(corners)).reshape(-1, 3)
    solid = solids.Solid(corners.reshape(-1, 3), faces, np.eye(4, dtype=np.float32)[None], 0)
    pages = fit_pages(ORIGIN, bounds := solids.bounds_of([solid]), 1.0)
    return Ground(pages, bounds, finish(drawing([solid], pages[0]))[None]), corners


@pytest.mark.parametrize("seed", range(4))
def test_a_pitched_roof_drips_from_its_low_edge_whichever_way_it_faces(seed):
    angle, roof = np.random.default_rng(seed).uniform(0, 7), box((-3, -2, 3), (3, 2, 3.1))
    roof[..., 2] += 0.4 * roof[..., 1]
    sites = eaves.drips_near(mapped(turned(roof, angle))[0], ORIGIN, 1.0)
    sites = turned(sites[np.abs(sites[:, :2]).max(axis=1) < 10, :3], -angle)
    on_low_edge = np.abs(sites[:, 1] + 2) < 0.15
    assert 6 / 0.3 < on_low_edge.sum() < 6 / 0.08
    assert not (sites[:, 1] > 1.85)[np.abs(sites[:, 0]) < 2.8].any()
    assert on_low_edge.mean() > 0.6
    assert sites[on_low_edge, 2] == pytest.approx(2.3, abs=0.1)


def test_a_pitched_roof_pours_and_a_beam_only_drips():
    roof = box((-5, -2, 3), (-1, 2, 3.1))
    roof[..., 2] += 0.4 * roof[..., 1]
    sites = eaves.drips_near(mapped(roof, box((2, -3, 3), (2.25, 3, 3.1)))[0], ORIGIN, 1.0)
    x, y, pours = sites[:, [0, 1, 6]].T
    on_beam = np.abs(x - 2.1) < 0.5
    assert np.median(pours[(np.abs(x + 3) < 2) & (np.abs(y + 2) < 0.15)]) > 0.1
    assert on_beam.sum() > 10
    assert not pours[on_beam].any()


def test_a_kerb_does_not_drip():
    sites = eaves.drips_near(mapped(box((-3, -2, 0), (3, 2, 0.3)))[0], ORIGIN, 1.0)
    assert not (np.abs(sites[:, :2]).max(axis=1) < 10).any()


def rooms_of(*shapes, eyes=((0.5, 0.3, 1.6),)):
    ground, corners = mapped(*shapes)
    return finish(rooms.rooms_along(np.array(eyes), ground, lambda _: corners, 1.0))


@pytest.mark.parametrize("seed", range(4))
def test_a_room_is_found_with_its_size_and_turn(seed):
    random = np.random.default_rng(seed)
    angle, half = random.uniform(0, 7), np.array([*random.uniform(2, 9, 2), 3])
    [room] = rooms_of(turned(box(half * (-1, -1, 0), half), angle))
    inside = random.uniform((-0.98, -0.98, 0), 0.98, (200, 3)) * half
    assert (rooms.reach_in(room, turned(inside, angle)) < 1).all()
    beyond = np.array([(1.05, 0, 0.5), (0, -1.05, 0.5), (0, 0, 1.05)]) * half
    assert (rooms.reach_in(room, turned(beyond, angle)) > 1).all()


def test_a_porch_a_tunnel_mouth_and_a_walled_yard_are_no_rooms():
    low, high = (-3, -3, 0), (3, 3, 3)
    assert not rooms_of(box(low, high, without=(0, 1, 2)))
    assert not rooms_of(box(low, high, without=(2, 3)))
    assert not rooms_of(box(low, high, without=(5,)))
    assert not rooms_of(box((-3, -3, 3), (3, 3, 3.1)), box((-9, -9, 0), (9, 9, 3), without=(5,)))


def test_a_camera_that_walks_through_two_rooms_finds_both():
    eyes = np.linspace((-10, 0, 1.6), (10, 0, 1.6), 60)
    assert len(rooms_of(box((-9, -2, 0), (-4, 2, 3)), box((3, -2, 0), (8, 2, 3)), eyes=eyes)) == 2


def test_snow_swells_on_open_edges_alone_and_less_on_a_rail():
    table, rail, sheltered = (
        box((-3, -1, 0), (-1, 1, 1)),
        box((1, -1, 1), (1.05, 1, 1.05)),
        box((4, -1, 0), (5, 1, 1)),
    )
    ground, corners = mapped(table, rail, sheltered, box((3, -2, 3), (6, 2, 3.1)))
    edges = snow_edges(corners, ground, ORIGIN, 1.0)
    x, _, z = edges.points.T
    on_table, on_rail = (np.abs(x + 2) < 1.1) & (z == 1), (np.abs(x - 1) < 0.1) & (z > 1)
    assert 0.015 < edges.lifts[on_rail, 2].max() < edges.lifts[on_table, 2].max() / 2 < 0.13
    assert (edges.points + edges.lifts)[on_table, 0].min() < -3.02
    assert not ((x > 3.5) & (x < 5.5) & (z == 1)).any()


def test_a_post_on_a_rail_gets_one_dome_of_snow():
    ground, corners = mapped(box((0, -2, 0.7), (0.1, 2, 0.8)), box((-0.03, 0, 0), (0.13, 0.16, 0.95)))
    edges = snow_edges(corners, ground, ORIGIN, 1.0)
    cap = (edges.points + edges.lifts)[edges.points[:, 2] > 0.9]
    top = cap[cap[:, 2] > cap[:, 2].max() - 0.005]
    assert 1.0 < cap[:, 2].max() < 1.15
    assert np.abs(top[:, :2] - (0.05, 0.08)).max() < 0.03
    assert (cap[:, :2].min(axis=0) < (-0.04, -0.01)).all()
    assert (cap[:, :2].max(axis=0) > (0.14, 0.17)).all()


def test_clutter_nearby_leaves_snow_for_a_roof_further_off(monkeypatch):
    monkeypatch.setattr("genshin_weather.core.heightmap.snow_edges.MOST_SEGMENTS", 150)
    clutter = [box((x, y, 0), (x + 0.05, y + 0.05, 1)) for x in np.arange(2, 4, 0.2) for y in (-1, 0, 1)]
    ground, corners = mapped(*clutter, box((7, -1, 0), (9, 1, 3)))
    edges = snow_edges(corners, ground, ORIGIN, 1.0)
    assert len(edges.quads) == 150 * 6
    assert (edges.points[:, 2] == 3).sum() > 100


@pytest.mark.parametrize("seed", range(4))
def test_snow_banks_against_a_hut_and_never_in_it_or_under_a_wire(seed):
    angle = np.random.default_rng(seed).uniform(0, 7)
    hut, wire = box((2, -2, 0), (6, 2, 3), without=[4]), box((-6, -9, 5), (-5.85, 9, 5.1))
    ground, corners = mapped(turned(hut, angle), turned(wire, angle))
    banks = snow_banks(corners, ground, ORIGIN, 1.0)
    x, y, z = turned(banks.points + banks.lifts, -angle).T
    away = np.maximum(np.abs(x - 4), np.abs(y)) - 2
    assert 0.15 < z.max() < 0.55
    assert 0 < away[z > 0].min() < 0.35
    assert away.max() < 3.5
    assert z[away > 2.6].max(initial=0) <= 0
    sides = banks.points[banks.quads[:, 1:3]] - banks.points[banks.quads[:, :1]]
    assert (np.cross(sides[:, 0], sides[:, 1])[:, 2] > 0).all()


def test_snow_banks_on_no_hillside_and_on_no_ground_that_holds_none():
    hill = box((-20, -20, -1), (20, 20, 0))
    hill[..., 2] += 0.4 * (hill[..., 0] + 20) * (hill[..., 2] == 0)
    ground, corners = mapped(hill * (2, 2, 1))
    assert not len(snow_banks(corners, ground, ORIGIN, 1.0).quads)
    ground, _ = mapped(hut := box((2, -2, 0), (6, 2, 3)))
    assert not len(snow_banks(hut, ground, ORIGIN, 1.0).quads)


def test_snow_banks_past_their_budget_sink_away_with_distance(monkeypatch):
    monkeypatch.setattr("genshin_weather.core.heightmap.snow_banks.MOST_QUADS", 900)
    ground, corners = mapped(box((2, -35, 0), (6, 35, 3)))
    banks = snow_banks(corners, ground, ORIGIN, 1.0)
    away = np.linalg.norm(banks.points, axis=1)
    assert 600 < len(banks.quads) <= 900
    assert banks.lifts[away > away.max() - 0.2].max() < 0.02 < 0.15 < banks.lifts.max()


def test_a_crown_shades_in_part_with_a_soft_edge_and_leaves_a_roof_under_it_whole():
    ground, _ = mapped(box((-1, -1, 0), (1, 1, 2)))
    [page], [heights] = ground.pages, ground.heights
    crowns = np.where(np.hypot.outer(page.offsets(), page.offsets()) < 4, 7.0, VOID)
    cover = page_pixels(page, heights, 1.0, crowns)[..., 1]
    line = cover[page.locate(np.linspace((0, 0, 0), (6, 0, 0), 61))]
    shade = line / COVER_STEP % 1
    assert line[0] == pytest.approx(2, abs=0.04)
    assert line[20] == pytest.approx(0, abs=0.04)
    assert 0.4 < shade[20] < 0.8
    assert shade[-1] == 0
    assert np.abs(np.diff(shade)).max() < 0.12


def test_the_level_follows_an_exposure_only_where_the_light_calls_for_it():
    for sun in (1.0, 3.0, 5.0):
        assert exposed_level(SceneLight(sun * 64, 0.3 * 64, -6)) == 64
        assert exposed_level(SceneLight(sun, 0.3, -2)) == exposed_level(SceneLight(sun, 0.3, 2)) == 1
    assert exposed_level(SceneLight(3 / 64, 0.005, 6)) == 1 / 64
    night = SceneLight(0.0, 0.005)
    assert light_level(night, True, np.ones(1)) < 0.1 < light_level(night, False, np.ones(1))


def test_a_cut_or_a_leap_is_no_motion_of_the_eye():
    shot = still_shot(1, 30)
    shot.matrices[:, 0, 3] = np.arange(30) * 0.5 + 100 * (np.arange(30) >= 10) + 2 * (np.arange(30) >= 20)
    shot.cuts[20] = True
    speeds = shot.velocities(24)[:, 0]
    assert speeds[[10, 20]].tolist() == [0, 0]
    assert (np.delete(speeds, [10, 20]) == 12).all()


@pytest.mark.parametrize("seed", range(3))
def test_water_is_mirrored_only_if_it_is_level_open_and_seen_from_low_down(seed):
    level = np.random.default_rng(seed).uniform(0.2, 1.2)
    ground, _ = mapped(pool := box((-30, 2, 0), (30, 30, level)))
    water = np.where(ground.heights > 0.1, ground.heights, VOID)
    ground, low = replace(ground, water=water), still_shot(1, 2, pitch=-5)
    near, far = mirrored_extent(ground, low, 1.0)
    assert near[2] == far[2] == pytest.approx(level)
    assert (near[:2] < (-10, 2)).all()
    assert (far[:2] > (10, 20)).all()
    for shot in (still_shot(1, 2, pitch=30), still_shot(1, 2, pitch=-40, eye=(0, 0, 12))):
        assert mirrored_extent(ground, shot, 1.0) is None
    sloping = water + 0.02 * ground.pages[0].offsets()[:, None]
    assert mirrored_extent(replace(ground, water=sloping, heights=sloping), low, 1.0) is None
    walled, _ = mapped(pool, box((-30, 1, 0), (30, 25, 3)))
    assert mirrored_extent(replace(walled, water=water), low, 1.0) is None


@pytest.mark.parametrize("seed", range(3))
def test_a_small_thing_high_up_leaves_no_dry_patch(seed):
    angle = np.random.default_rng(seed).uniform(0, 7)
    shade, stool, canopy = (
        turned(box((-half, -half, z), (half, half, z + 0.05)), angle) + (x, 0, 0)
        for x, half, z in ((-3, 0.15, 4.5), (0, 0.15, 0.7), (3, 0.6, 4.5))
    )
    ground, _ = mapped(shade, stool, canopy)
    (page,) = ground.pages
    pixels = page_pixels(page, ground.heights[0], 1.0)[page.locate(np.array([(-3, 0), (0, 0), (3, 0)]))]
    assert pixels[:, 0] == pytest.approx((4.55, 0.75, 4.55))
    assert pixels[:, 1] == pytest.approx((0, 0.75, 4.55), abs=COVER_STEP)


def test_a_wire_over_an_eave_leaves_its_snow_edge_whole():
    ground, corners = mapped(box((-1, 1, 0), (1, 3, 2)), box((-5, 0.94, 9), (5, 1.06, 9.02)))
    x, y, z = snow_edges(corners, ground, ORIGIN, 1.0).points.T
    assert len(np.unique(x[(y == 1) & (z == 2)])) > 8


def test_mist_gathers_as_the_ground_gets_wet_and_keeps_out_from_under_a_wide_roof():
    def mist(roof, **options):
        ground = ground_of(slab((-300, -300), (300, 300), 0.0), slab((-roof, -roof), (roof, roof), 20.0))
        return channels(forecast("rain", ground=ground, **options))[u.MIST]

    assert mist(60).max() < 1e-6 < mist(3).min() <= mist(12).min()
    rising = mist(3, dry_start=True)
    assert (np.diff(rising) >= 0).all()
    assert rising[0] < 0.5 * rising[-1]


def leaf_cards(seed, middle, count=150):
    """Level squares, 0.6 m wide, in a crown 3 m wide."""
    places = np.random.default_rng(seed).uniform(-1.5, 1.5, (count, 1, 1, 3)) + middle
    return (box((-0.3, -0.3, 0), (0.3, 0.3, 0), without=range(5)) + places).reshape(-1, 3, 3)


@pytest.mark.parametrize("seed", range(3))
def test_pillows_lie_in_the_middle_of_leaf_cards_whatever_other_trees_there_are(seed):
    tree = leaf_cards(seed, (0, 6, 4))
    pillows = snow_pillows(tree, ORIGIN, 1.0)
    centres, middles = np.unique(pillows.points, axis=0), tree.reshape(-1, 6, 3).mean(axis=1)
    assert len(centres) > 20
    assert np.abs(centres[:, None] - middles).max(axis=2).min(axis=1).max() < 0.16
    assert 0.06 < pillows.lifts[:, 2].max() < 0.25
    wood = snow_pillows(np.concatenate([leaf_cards(9, (7, 3, 4)), tree]), ORIGIN, 1.0)
    assert np.array_equal(np.unique(wood.points[wood.points[:, 0] < 3], axis=0), centres)
    assert snow_pillows(tree * 100, ORIGIN, 100.0).lifts.max() == pytest.approx(
        pillows.lifts.max() * 100, rel=0.2
    )


def test_a_wood_gets_pillows_on_its_nearest_trees_and_a_far_tree_gets_none():
    trees = [leaf_cards(index, (index % 3 * 3, index // 3 * 3, 4), 600) for index in range(30)]
    centres = np.unique(snow_pillows(np.concatenate(trees), ORIGIN, 1.0).points, axis=0)
    assert len(centres) == MOST_PILLOWS
    assert centres[:, 1].max() < 15
    assert not len(snow_pillows(leaf_cards(0, (0, 60, 4)), ORIGIN, 1.0).quads)


def test_open_land_has_less_mist_than_a_street():
    def mist(*houses):
        ground = ground_of(slab((-300, -300), (300, 300), 0.0), *houses)
        return channels(forecast("rain", ground=ground))[u.MIST]

    street = mist(slab((-40, -60), (-5, 60), 9.0), slab((5, -60), (40, 60), 9.0))
    assert street.min() > 2 * mist().max() > 0


@pytest.mark.parametrize("wall", [4.0, 7.3, 25.0])
def test_a_streets_probe_stands_on_open_ground_short_of_the_houses(wall):
    floor, shot = slab((-40, -40), (40, 40), 0.0), still_shot(1, 9)
    street = ground_of(floor, slab((-9, wall), (9, wall + 8), 6.0))
    x, y, z = street_spot(street, shot, 1.0)
    assert (x, z) == pytest.approx((0, 0), abs=1e-6)
    assert min(wall - 2, 7.5) <= y < wall - 0.5
    assert street_spot(ground_of(floor), shot, 1.0) is None
    assert street_spot(street, still_shot(1, 9, eye=(0, 0, 5)), 1.0) is None


def test_drips_after_rain_are_no_brighter_in_a_filmic_view_than_water_is():
    made = forecast("rain", [(2, "clear", 0)])
    plain, filmic = (
        make_channels(made, STAGE._replace(filmic=each))[u.DROP_COLOR][0] for each in (False, True)
    )
    assert filmic[-1].mean() < 1.5 * plain[-1].mean()
