"""The demo valley's shape, checked with rays cast at its meshes."""

import bpy
import numpy as np
import pytest
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from genshin_weather.demo import layout
from genshin_weather.demo.valley import build_valley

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
    assert sum(len(obj.data.loop_triangles) for obj in meshes(valley)) < 360_000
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
