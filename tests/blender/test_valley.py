"""The demo valley's shape, checked with rays cast at its meshes."""

from itertools import combinations, groupby

import bpy
import numpy as np
import pytest
import shapely
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from genshin_weather.blender.compat import action_curves
from genshin_weather.demo import layout
from genshin_weather.demo.areas import AREAS
from genshin_weather.demo.flight import FLIGHT_FRAMES
from genshin_weather.demo.valley import LAKE, build_valley

# The composed view of each area, in the order of the flight.
FLIGHT_STILLS = (37, 289, 481, 673, 865, 1081)

DOWN = Vector((0.0, 0.0, -1.0))


@pytest.fixture
def valley():
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    return build_valley()


def meshes(scene):
    return [obj for obj in scene.objects if obj.type == "MESH"]


def points_of(obj):
    points = np.empty(3 * len(obj.data.vertices), dtype=np.float32)
    obj.data.vertices.foreach_get("co", points)
    return points.reshape(-1, 3)


def surface_of(obj):
    return BVHTree.FromPolygons(points_of(obj).tolist(), [face.vertices[:] for face in obj.data.polygons])


def first_hits(scene, frame, columns=32, rows=18):
    """What the camera sees, as the point hit or None, at each of a grid of pixels."""
    scene.frame_set(frame)
    depsgraph = scene.view_layers[0].depsgraph
    matrix = scene.camera.evaluated_get(depsgraph).matrix_world
    top_right, _, bottom_left, _ = scene.camera.data.view_frame(scene=scene)
    for x in np.linspace(bottom_left.x, top_right.x, columns):
        for y in np.linspace(bottom_left.y, top_right.y, rows):
            ray = (matrix.to_3x3() @ Vector((x, y, top_right.z))).normalized()
            hit, point, *_ = scene.ray_cast(depsgraph, matrix.translation, ray)
            yield point if hit else None


def flight_of(scene):
    """The flight camera's place and rotation on each frame, from its keys."""
    data = scene.objects["Flight Camera"].animation_data
    curves = sorted(action_curves(data.action, data), key=lambda curve: (curve.data_path, curve.array_index))
    poses = np.array([[curve.evaluate(frame) for curve in curves] for frame in range(1, FLIGHT_FRAMES + 1)])
    return poses[:, :3], poses[:, 3:]


def test_the_seed_alone_decides_the_valley(valley):
    def shape(scene):
        return np.vstack([points_of(obj) for obj in meshes(scene)])

    assert np.array_equal(shape(valley), shape(build_valley(1)))
    assert not np.array_equal(shape(valley), shape(build_valley(-2)))


def test_existing_scenes_are_left_alone(valley):
    def contents(scenes):
        return [(scene.name, scene.camera, scene.world, scene.objects.keys()) for scene in scenes]

    scenes, active = list(bpy.data.scenes), bpy.context.scene
    before = contents(scenes)
    second = build_valley()
    assert contents(scenes) == before
    assert bpy.context.scene == active
    assert not set(second.objects) & set(valley.objects)


def test_sun_and_sky_are_left_to_the_weather(valley):
    assert valley.world is None
    assert [obj.data.type for obj in valley.objects if obj.type == "LIGHT"] == ["POINT"]


def test_it_is_light_enough_for_a_slow_machine(valley):
    assert sum(len(obj.data.loop_triangles) for obj in meshes(valley)) < 480_000
    assert len({obj.active_material for obj in meshes(valley)}) <= 8


def test_every_point_and_painted_value_is_finite(valley):
    for obj in meshes(valley):
        colors = np.empty(4 * len(obj.data.vertices), dtype=np.float32)
        obj.data.attributes["color"].data.foreach_get("color", colors)
        assert np.isfinite(points_of(obj)).all(), obj.name
        assert np.isfinite(colors).all(), obj.name


def test_the_roof_covers_the_floor_but_not_the_lowest_steps(valley):
    pavilion = surface_of(valley.objects["Pavilion"])
    ground = layout.PAVILION_GROUND

    def first_below(height, distance, angle):
        x, y = layout.PAVILION + distance * np.array([np.cos(angle), np.sin(angle)])
        return pavilion.ray_cast(Vector((x, y, height)), DOWN)[0].z - ground

    for angle in np.linspace(0.0, 6.0, 11):
        for distance in (0.3, 1.2, 2.1):
            assert first_below(50.0, distance, angle) > 3.5
            assert first_below(ground + 2.0, distance, angle) == pytest.approx(0.85, abs=0.03)
    assert first_below(50.0, 4.2, layout.PAVILION_TURN) < 0.5


def test_grass_is_rooted_in_dry_ground(valley):
    grass, ground = valley.objects["Grass"], surface_of(valley.objects["Ground"])
    sway = np.empty(len(grass.data.vertices), dtype=np.float32)
    grass.data.attributes["sway"].data.foreach_get("value", sway)
    roots = points_of(grass)[sway == 0.0][::50]
    heights = np.array([ground.ray_cast(Vector((x, y, 50.0)), DOWN)[0].z for x, y, _ in roots])
    assert heights.min() > 0.0
    assert np.percentile(np.abs(roots[:, 2] - heights), 95) < 0.1


def test_only_grass_and_flowers_let_rain_through(valley):
    assert {obj.name for obj in valley.objects if obj.get("genshin_weather_no_shelter")} == {
        "Grass",
        "Flowers",
    }


@pytest.mark.parametrize("frame", [1, 120])
def test_the_shot_has_room_for_clouds_and_ground_for_a_bolt(valley, frame):
    hits = list(first_hits(valley, frame))
    assert hits.count(None) / len(hits) >= 0.4
    assert sum(150.0 < point.length < 500.0 for point in hits if point) >= 10


def test_it_opens_on_the_valley_shot(valley):
    assert (valley.camera.name, valley.frame_start, valley.frame_end) == ("Valley Camera", 1, 120)


def test_the_lake_is_level_with_a_bed_under_it(valley):
    water, ground = valley.objects[LAKE], surface_of(valley.objects["Ground"])
    assert not points_of(water)[:, 2].any()
    for x, y, _, _ in layout.LAKE:
        above = Vector((x, y, 5.0))
        assert surface_of(water).ray_cast(above, DOWN)[1].z == pytest.approx(1.0)
        assert ground.ray_cast(above, DOWN)[0].z < -2.0


def test_areas_are_simple_outlines_that_do_not_overlap():
    outlines = [shapely.Polygon(area.outline) for area in AREAS]
    assert all(outline.is_valid and outline.exterior.is_ccw for outline in outlines)
    assert max(a.intersection(b).area for a, b in combinations(outlines, 2)) < 1e-6


def test_the_flight_visits_each_area_once_and_lingers_after_its_weather_has_changed(valley):
    places, _ = flight_of(valley)
    inside = np.array([shapely.contains_xy(shapely.Polygon(a.outline), *places.T[:2]) for a in AREAS])
    assert (inside.sum(axis=0) == 1).all()
    assert [index for index, _ in groupby(inside.argmax(axis=0))] == list(range(6))
    fps = valley.render.fps
    for visit, still in zip(inside, FLIGHT_STILLS, strict=True):
        assert visit.sum() >= 5 * fps
        assert visit[max(still - 1 - 3 * fps, 0) : still].all()
        assert np.linalg.norm(places[still] - places[still - 1]) * fps < 10.0


def test_the_flight_is_smooth_and_fits_a_fine_shelter_map(valley):
    places, rotations = flight_of(valley)
    fps = valley.render.fps
    assert np.linalg.norm(np.diff(places, 2, axis=0), axis=1).max() * fps**2 < 25.0
    assert np.degrees(np.abs(np.diff(rotations, axis=0))).max() * fps < 30.0
    assert np.ptp(places, axis=0).max() < 700.0


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_flight_touches_nothing_and_is_low_at_its_stills(seed):
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    valley = build_valley(seed)
    places = [Vector(place) for place in flight_of(valley)[0]]
    surfaces = {obj.name: surface_of(obj) for obj in meshes(valley)}
    for name, surface in surfaces.items():
        near = [frame for frame, place in enumerate(places, 1) if surface.find_nearest(place, 1.2)[0]]
        assert not near, name

    def altitude(place):
        above = Vector((place.x, place.y, 500.0))
        hits = [surfaces[name].ray_cast(above, DOWN)[0] for name in ("Ground", LAKE, "Peak", "Dunes")]
        return place.z - max(hit.z for hit in hits if hit)

    assert min(map(altitude, places)) > 2.0
    assert all(3.0 <= altitude(places[still - 1]) <= 15.0 for still in FLIGHT_STILLS)
