"""A frame is the same however it is reached."""

import shutil

import bpy
import numpy as np
import pytest
import stage

import genshin_weather as gw
import launch
from genshin_weather.core import uniforms as u


def eventful(scene):
    stage.key(scene.camera, "location", {1: (0, 0, 1.7), 600: (9, -4, 2)})
    gw.add_weather(scene, "rain")
    gw.key_weather(scene, "thunderstorm", 100)
    gw.key_weather(scene, "cloudy", 420)
    gw.strike(scene, 201)
    return scene


def arrive(scene, frames):
    bpy.ops.genshin_weather.rebuild()
    for frame in frames:
        scene.frame_set(frame)
    evaluated = scene.view_layers[0].depsgraph.scene_eval
    return [value for block in u.BLOCKS for value in evaluated[block]]


WAYS = ([1, 500], range(1, 501), range(900, 499, -1))


def test_jumping_stepping_and_going_backwards_reach_one_state(yard):
    jumped, played, backwards = (arrive(eventful(yard), way) for way in WAYS)
    assert played == pytest.approx(jumped, rel=1e-6, abs=1e-6)
    assert backwards == pytest.approx(jumped, rel=1e-6, abs=1e-6)
    assert 0 < stage.uniform(yard, u.SHARE) < 1


@pytest.mark.render
def test_jumping_stepping_and_going_backwards_give_one_picture(yard):
    pictures = []
    for way in WAYS:
        arrive(eventful(yard), way)
        pictures.append(stage.render(yard))
    assert max(stage.difference(pictures[0], each) for each in pictures) < 1e-3
    assert stage.difference(pictures[0], stage.render(yard, 501)) > 0.01


@pytest.mark.render
def test_a_farm_with_no_add_on_and_no_scripts_renders_the_pixels_of_a_full_run(yard, tmp_path):
    eventful(yard).frame_end = 202
    yard.genshin_weather.wind_scale = 2
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
    (farm := tmp_path / "farm").mkdir()
    shutil.copy(tmp_path / "shot.blend", farm)
    (check := tmp_path / "check.py").write_text(
        "import bpy\n"
        "owners = [*bpy.data.scenes, *bpy.data.objects, *bpy.data.lights]\n"
        "drivers = [d for each in owners if each.animation_data for d in each.animation_data.drivers]\n"
        "print('valid', all(d.is_valid and d.driver.is_valid for d in drivers), len(drivers) > 0)\n"
        "print('blocked', bpy.app.autoexec_fail, 'add-on', hasattr(bpy.types.Scene, 'genshin_weather'))\n"
    )
    chunk = ["-o", f"{farm}/", "-s", "200", "-e", "202", "-a"]
    output = launch.run_app("-b", "-Y", farm / "shot.blend", *chunk, "--python", check)
    assert "valid True True" in output
    assert "blocked False add-on False" in output

    # Every frame is evaluated on the way, though only the last few are worth drawing.
    for frame in range(1, 197):
        yard.frame_set(frame)
    yard.frame_start = 197
    full, chunk = stage.render_range(yard, tmp_path / "full"), stage.frames_in(farm)
    assert sorted(chunk) == [200, 201, 202]
    assert max(stage.difference(chunk[frame], full[frame]) for frame in chunk) < 1e-3
    assert stage.brightness(chunk[201]) > 1.3 * stage.brightness(chunk[200])


def key_retime_and_push_down(scene):
    """Opacity runs from 0 on frame 3 to 2 on frame 5."""
    stage.key(scene, "genshin_weather.drop_opacity", {1: 0, 20: 2})
    gw.weather_at(scene, 1)
    animation = scene.animation_data
    action, [curve] = animation.action, stage.compat.action_curves(animation.action, animation)
    for point, frame in zip(curve.keyframe_points, (3, 5), strict=True):
        point.co.x, point.interpolation = frame, "LINEAR"
    curve.update()
    animation.nla_tracks.new().strips.new("Pushed", 3, action)
    animation.action = None
    scene.frame_set(1)
    return curve


def test_a_keyed_setting_is_followed_into_the_nla_and_its_keys_are_untouched(scene, capfd):
    gw.add_weather(scene, "rain")
    scene.frame_set(1)
    usual = stage.uniform(scene, u.DROP_OPACITY)
    curve = key_retime_and_push_down(scene)
    for frame, share in ((2, 0), (4, 1), (5, 2)):
        scene.frame_set(frame)
        assert stage.uniform(scene, u.DROP_OPACITY) == pytest.approx(usual * share)
    assert [point.co[:] for point in curve.keyframe_points] == [(3, 0), (5, 2)]
    assert scene.animation_data.action is None
    # Blender prints this for each driver that a scratch scene leads to and cannot place.
    assert "find_node_operation" not in "".join(capfd.readouterr())


@pytest.mark.render
def test_each_frame_of_a_range_with_a_keyed_setting_matches_its_still(scene, tmp_path):
    scene.render.film_transparent, scene.frame_end = True, 5
    gw.add_weather(scene, "rain")
    key_retime_and_push_down(scene)
    clip = stage.render_range(scene, tmp_path)
    assert 0 == clip[3][..., 3].sum() < clip[4][..., 3].sum() < clip[5][..., 3].sum()
    assert max(stage.difference(clip[frame], stage.render(scene, frame)) for frame in (5, 1, 4)) < 1e-3


@pytest.mark.render
@pytest.mark.only_in("5.2")
def test_motion_blur_keeps_the_flash_and_smears_neither_a_cut_nor_a_wrap(yard):
    # Drops have fallen half of TRAVEL's period by this frame, so it wraps within the open shutter.
    wrap = 1 + round(u.PERIODS[u.TRAVEL] / 2 / 9 * 24)
    gw.add_weather(yard, "rain")
    gw.strike(yard, 10)
    gw.key_weather(yard, "clear", wrap + 9, seconds=0)
    yard.frame_set(wrap - 2)
    before = stage.uniform(yard, u.TRAVEL)[2]
    yard.frame_set(wrap + 2)
    assert stage.uniform(yard, u.TRAVEL)[2] - before > 3000

    frames = (9, 10, wrap, wrap + 1, wrap + 8, wrap + 9)
    yard.eevee.taa_render_samples = 5
    # The flash glints on a few rings, far brighter than a screen can show.
    sharp = [stage.render(yard, frame).clip(0, 1) for frame in frames]
    yard.render.use_motion_blur, yard.eevee.motion_blur_steps = True, 3
    blurred = [stage.render(yard, frame).clip(0, 1) for frame in frames]
    for a, b in zip(sharp, blurred, strict=True):
        assert stage.brightness(b) == pytest.approx(stage.brightness(a), rel=0.03)
        assert np.abs(a - b).mean() < 0.04 * stage.brightness(a)
    assert stage.brightness(blurred[1]) > 1.2 * stage.brightness(blurred[0])


@pytest.mark.render
def test_drops_are_in_the_same_places_on_both_sides_of_a_wrap(scene):
    scene.render.film_transparent = True
    gw.add_weather(scene, gw.Weather("w", precipitation="rain", intensity=1.0))
    scene.genshin_weather.drop_size = 6
    frames = range(5118, 5126)
    travel = [scene.frame_set(frame) or stage.uniform(scene, u.TRAVEL)[2] for frame in frames]
    wrap = frames[np.argmax(np.diff(travel)) + 1]
    before, after = stage.render(scene, wrap - 1, 0.97)[..., 3], stage.render(scene, wrap)[..., 3]
    assert np.corrcoef(before.ravel(), after.ravel())[0, 1] > 0.95
