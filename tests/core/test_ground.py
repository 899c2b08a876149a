import numpy as np
import pytest
from shots import finish, ground_of, slab

from genshin_weather.core.heightmap import patches, solids
from genshin_weather.core.heightmap.domes import domes_among
from genshin_weather.core.heightmap.ground import MAX_PAGES, VOID, WHOLE, fit_pages
from genshin_weather.core.heightmap.raster import raise_heights


def brute_force(xs, ys, corners):
    heights = np.full((len(ys), len(xs)), VOID)
    points = np.stack([*np.meshgrid(xs, ys), np.ones(heights.shape)], axis=-1)
    for triangle in corners:
        weights = points @ np.linalg.inv(np.column_stack([triangle[:, :2], np.ones(3)]))
        heights = np.where(
            (weights >= 0).all(axis=-1), np.maximum(heights, weights @ triangle[:, 2]), heights
        )
    return heights


@pytest.mark.parametrize("seed", range(6))
def test_the_map_holds_the_highest_triangle_over_each_sample(seed):
    random = np.random.default_rng(seed)
    xs, ys = np.sort(random.uniform(-5, 5, 60)), np.sort(random.uniform(-5, 5, 45))
    corners = random.uniform(-6, 6, (50, 1, 3)) + random.normal(size=(50, 3, 3)) * random.uniform(
        0, 3, (50, 1, 1)
    )
    heights = np.full((45, 60), VOID, np.float32)
    raise_heights(heights, xs, ys, corners.reshape(-1, 3), np.arange(150).reshape(-1, 3))
    assert heights == pytest.approx(brute_force(xs, ys, corners), abs=1e-3)


def test_the_map_is_fitted_to_the_camera_and_not_to_the_terrain():
    terrain, roof = slab((-20_000, -20_000), (20_000, 20_000), 0), slab((5002, 3002), (5003, 3003), 2)
    ground = ground_of(terrain, roof, at=[(5000, 3000, 0)])
    points = np.array([[5002.15, 3002.5], [5001.85, 3002.5], [5002.5, 3002.85], [5002.5, 3003.15]])
    assert ground.height(0, points).tolist() == [2, 0, 2, 0]


def test_a_long_flight_gets_pages_along_its_path():
    path = np.linspace((0, 0, 0), (600, 200, 0), 300)
    roofs = [slab(point[:2] + 2, point[:2] + 5, 3) for point in path[::30]]
    ground = ground_of(slab((-900, -900), (900, 900), 0), *roofs, at=path)
    assert 1 < len(ground.pages) <= MAX_PAGES
    for point in path[::30]:
        assert ground.height(ground.page_at(point), point + [[2.7, 3, 0], [1.3, 3, 0]]).tolist() == [3, 0]


def test_a_small_move_of_the_camera_keeps_the_page():
    bounds = np.array([[-500.0, -500, 0], [500, 500, 9]])
    assert fit_pages(np.array([[0.1, 0.2, 0]]), bounds, 1) == fit_pages(np.array([[0.6, -0.4, 0]]), bounds, 1)


def test_every_copy_of_a_mesh_is_drawn_mirrored_or_not():
    matrices = np.tile(np.eye(4), (3, 1, 1))
    matrices[:, 0, 3], matrices[:, 2, 3], matrices[1, 0, 0] = (-4, 0, 4), (1, 2, 3), -1
    ground = ground_of(slab((0, 0), (1, 1), 0, matrices))
    assert ground.height(0, np.array([[-3.5, 0.5], [-0.5, 0.5], [4.5, 0.5], [0.5, 0.5]])).tolist() == [
        1,
        2,
        3,
        VOID,
    ]


def ball(radius, height=0.0, lowest=-np.pi / 2):
    turn, up = np.meshgrid(np.linspace(0, 2 * np.pi, 25) + 0.1, np.linspace(lowest, np.pi / 2, 13))
    points = np.stack([np.cos(turn) * np.cos(up), np.sin(turn) * np.cos(up), np.sin(up)], -1).reshape(-1, 3)
    corner = (np.arange(12)[:, None] * 25 + np.arange(24)).reshape(-1, 1)
    faces = np.concatenate([corner + (0, 1, 26), corner + (0, 26, 25)])
    vertices = (points * radius + (0, 0, height)).astype(np.float32)
    return solids.Solid(vertices, faces, np.eye(4, dtype=np.float32)[None], 0)


@pytest.mark.parametrize(
    ("solid", "is_self_lit", "is_dome"),
    [
        (ball(900), False, True),
        (ball(900, lowest=0), False, True),
        (ball(80, lowest=0), True, True),
        (ball(80, lowest=0), False, False),
        (ball(900, height=100, lowest=0), False, False),
        (slab((-300, -300), (300, 300), 200), True, False),
    ],
    ids=["sphere", "half", "small and painted", "a domed hall", "a canopy", "a flat roof"],
)
def test_only_a_sky_that_comes_down_all_round_is_a_dome(solid, is_self_lit, is_dome):
    solid.name, solid.is_self_lit = "Over", is_self_lit
    found = domes_among([slab((-30, -30), (30, 30), -0.1), solid], np.array([1, 2, 1.7]), 1.0)
    assert found == [solid] * is_dome


@pytest.mark.parametrize("seed", range(5))
def test_drawing_only_what_an_edit_touched_gives_the_whole_maps_pixels(seed):
    random, copies = np.random.default_rng(seed), ball(1.5, 3)
    copies.matrices = np.tile(copies.matrices, (60, 1, 1))
    copies.matrices[:, :2, 3], copies.is_crown = random.uniform(-25, 25, (60, 2)), seed % 2 == 0
    ground, hut = slab((-90, -90), (90, 90), 0), slab(corner := random.uniform(-20, 20, 2), corner + 3, 2)
    moved = np.eye(4)
    moved[:3, 3] = random.uniform(-9, 9, 3)
    before, after = [ground, copies, hut], [ground, copies.with_copies({7: moved}), ball(2, 1)]
    hut.shape = 1
    [page] = fit_pages(np.zeros((1, 3)), solids.bounds_of(before), 1.0)
    pixels, wanted = (finish(patches.pixels_in(each, page, WHOLE, 1.0)) for each in (before, after))
    windows = patches.windows_over(page, patches.changed_boxes(before, after))
    assert WHOLE not in windows
    assert not np.array_equal(pixels, wanted)
    for window in windows:
        pixels[window] = finish(patches.pixels_in(after, page, window, 1.0))
    assert np.array_equal(pixels, wanted)
