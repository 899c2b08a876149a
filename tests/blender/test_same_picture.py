"""What must not change a picture: its size, the frame range, preferences, Simplify and the working space."""

from dataclasses import replace

import bpy
import numpy as np
import pytest
import stage

import genshin_weather as gw
import launch
from genshin_weather.blender import ownership, working_space
from genshin_weather.core import uniforms as u
from genshin_weather.core.formats.presets import presets, resolve
from genshin_weather.nodes.builder import groups
from genshin_weather.scene.sync import updates

render = pytest.mark.render


@pytest.fixture
def system():
    yield (preferences := bpy.context.preferences.system)
    preferences.gl_texture_limit = "CLAMP_OFF"


@render
@pytest.mark.parametrize("sky", ["PAINTED", "PHYSICAL"])
@pytest.mark.only_in("4.3")
def test_limit_size_changes_no_pixel_and_stays_as_the_user_set_it(yard, system, sky):
    yard.genshin_weather.sky = sky
    stage.key(yard.camera, "location", {1: (0, 0, 1.7), 200: (600, 0, 1.7)})
    gw.add_weather(yard, replace(resolve("rain"), cloud_coverage=0.6))
    full = stage.render(yard, 1)
    assert len(updates.get_forecast(yard).ground.pages) > 4
    assert max(max(image.size) for image in ownership.among(bpy.data.images)) <= 2048
    for limit in ("CLAMP_2048", "CLAMP_128"):
        system.gl_texture_limit = limit
        assert stage.difference(full, stage.render(yard)) == 0
        assert system.gl_texture_limit == limit


@render
def test_the_texture_limit_of_simplify_changes_no_pixel_in_cycles(yard):
    yard.render.engine, yard.cycles.samples, yard.cycles.use_denoising = "CYCLES", 1, False
    gw.add_weather(yard, "cloudy")
    full = stage.render(yard, 1)
    yard.render.use_simplify, yard.cycles.texture_limit_render = True, "128"
    assert stage.difference(full, stage.render(yard)) == 0
    assert yard.cycles.texture_limit_render == "128"


def test_the_ground_map_has_the_shapes_that_simplify_leaves_a_render(yard):
    yard.objects["Roof"].modifiers.new("Round", "SUBSURF").levels = 2
    gw.add_weather(yard, "rain")
    rounded = updates.update_scene(yard).ground.heights
    yard.render.use_simplify, yard.render.simplify_subdivision = True, 0
    assert np.array_equal(updates.update_scene(yard).ground.heights, rounded)
    assert yard.render.simplify_subdivision == 0
    yard.render.simplify_subdivision_render = 0
    assert not np.array_equal(updates.update_scene(yard).ground.heights, rounded)


@render
@pytest.mark.parametrize(("size", "lift"), [(1, 0), (100, 900)], ids=["metres", "centimetres, high up"])
def test_splashes_land_on_a_set_that_the_camera_is_not_over(scene, size, lift):
    scene.render.film_transparent, scene.unit_settings.scale_length = True, 1 / size
    scene.camera.data.clip_end, up = 100 * size, np.array((0, 0, lift))
    stage.box(scene, (up + (-5, -5, -1)) * size, (up + (5, 5, 0)) * size).is_holdout = True
    stage.aim(scene.camera, (up + (7.4, -6.9, 5)) * size, up * size)
    gw.add_weather(scene, "rain")
    stage.only(scene, "Splashes")
    seen = stage.render(scene, 30)[..., 3]
    assert (seen > 0.01).sum() > 100
    assert seen[:10].max() == 0


@pytest.mark.parametrize("weather", presets())
def test_no_value_of_a_frame_depends_on_where_the_range_ends(scene, weather):
    stage.box(scene, (-2000, -2000, -1), (2000, 2000, 0)).rotation_euler.x = -0.2
    stage.key(scene.camera, "location", {1: (0, 0, 1.7), 60: (0, 20, -2.3), 900: (0, 900, -178)})
    gw.add_weather(scene, weather)
    gw.key_weather(scene, "snow", 50, seconds=3)

    def values(end):
        scene.frame_end, found = end, []
        bpy.ops.genshin_weather.rebuild()
        for frame in (1, 30, 59, 60):
            scene.frame_set(frame)
            found += [scene[block][:] for block in u.BLOCKS]
        return np.concatenate(found), updates.get_forecast(scene).ground.heights

    for short, long in zip(values(60), values(900), strict=True):
        assert np.array_equal(short, long)


@render
@pytest.mark.parametrize(
    ("weather", "sky"), [("sandstorm", "PAINTED"), ("clear", "PAINTED"), ("clear", "PHYSICAL")]
)
def test_a_wider_working_space_shows_the_same_colours(yard, tmp_path, weather, sky):
    """Blender 4.3 has one working space, in which the add-on's colours must pass through untouched."""
    assert np.array_equal(working_space.matrix(), np.eye(3))
    yard.genshin_weather.sky, yard.genshin_weather.time_of_day = sky, 16
    if sky == "PHYSICAL":
        # The march takes the same colours, and is slow to compile for each space.
        yard.genshin_weather.render_clouds = "LAYERED"
    gw.add_weather(yard, weather)
    yard.render.image_settings.file_format, shown = "PNG", []
    # Only bytes are read back as they were shown.
    yard.render.image_settings.color_depth = "8"
    for space in ("Linear Rec.709", "ACEScg", "Linear Rec.2020") if bpy.app.version >= (5, 0) else ():
        if shown:
            bpy.ops.wm.set_working_color_space(working_space=space, convert_colors=True)
        yard.render.filepath = str(tmp_path / f"{space}.png")
        bpy.ops.render.render(write_still=True)
        shown.append(stage.read(yard.render.filepath))
        assert np.abs(shown[-1] - shown[0]).mean(axis=(0, 1)).max() < 0.01, space
        assert not [group.name for group in bpy.data.node_groups if not ownership.role_of(group)]
        assert all(map(ownership.is_current, groups.built()))


@render
@pytest.mark.parametrize("weather", ["rain", "snow", "sandstorm"])
@pytest.mark.only_in("4.3")
def test_particles_cover_as_much_of_a_small_picture_as_of_a_large_one(scene, weather):
    scene.render.film_transparent = True
    gw.add_weather(scene, weather)
    shares = []
    for width in (480, 1280, 3840) if weather == "rain" else (480, 1920):
        scene.render.resolution_x, scene.render.resolution_y = width, width * 9 // 16
        shares.append(stage.render(scene, 2)[..., 3].mean())
    assert 0.002 < max(shares) < 1.1 * min(shares)


@render
@pytest.mark.only_in("4.3")
def test_a_playing_camera_view_has_as_much_rain_as_the_render(tmp_path):
    launch.run_window(stage.HERE / "in_window_camera_view.py", tmp_path)
    played, rested, rendered = np.load(tmp_path / "light.npy")
    assert rendered > 0.01
    assert [played, rested] == pytest.approx([rendered] * 2, rel=0.15)
