"""The zip, installed in a clean profile."""

import bpy
import pytest
import stage

import genshin_weather as gw
import launch

pytestmark = pytest.mark.render

SCRIPT = """
import sys, bpy
assert not bpy.data.node_groups and "shapely" not in sys.modules
import bl_ext.user_default.genshin_weather as gw
bpy.ops.genshin_weather.add_weather(weather="Thunderstorm")
scene = bpy.context.scene
scene.frame_end = gw.strikes(scene)[0].frame
scene.frame_start = scene.frame_end - 1
"""


def test_the_installed_zip_puts_a_storm_on_a_users_file_and_renders_it(yard, tmp_path):
    script, blend = tmp_path / "storm.py", tmp_path / "yard.blend"
    profile = launch.profile_with_extension(tmp_path / "profile")
    bpy.ops.wm.save_as_mainfile(filepath=str(blend))
    script.write_text(SCRIPT)
    launch.run_app("-b", blend, "--python", script, "-o", f"{tmp_path}/clip/", "-a", profile=profile)
    (_, storm), (_, flash) = sorted(stage.frames_in(tmp_path / "clip").items())
    assert stage.brightness(storm[-20:]) < 0.5 * stage.brightness(stage.render(yard)[-20:])
    assert stage.brightness(flash) > 1.4 * stage.brightness(storm)


def test_the_installed_zips_command_finds_its_own_shapely(tmp_path):
    profile = launch.profile_with_extension(tmp_path / "profile")
    gw.add_weather(scene := bpy.context.scene, "areas")
    gw.add_area(scene, "Marsh", [(-50, -50), (50, -50), (50, 50), (-50, 50)], ["fog"])
    bpy.ops.wm.save_as_mainfile(filepath=str(blend := tmp_path / "marsh.blend"))
    assert "Marsh" in launch.run_app("-c", "genshin_weather", "forecast", blend, profile=profile)
