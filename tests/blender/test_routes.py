"""Every way to render gives one picture, with the installed zip and the weather's settings as they come."""

import bpy
import numpy as np
import pytest
import stage

import genshin_weather as gw
import launch
from genshin_weather import cli

pytestmark = pytest.mark.render
RAIN, STRIKE = "0001.png", "0002.png"


@pytest.fixture(scope="module")
def profile(tmp_path_factory):
    return launch.profile_with_extension(tmp_path_factory.mktemp("profile"))


@pytest.mark.only_in("5.2")
def test_rain_and_a_strike_have_the_same_pixels_by_every_route(profile, tmp_path):
    launch.run_window(stage.HERE / "in_window_routes.py", tmp_path, profile=profile)
    blend = tmp_path / "storm.blend"
    launch.run_app("-b", blend, "-o", f"{tmp_path}/shell/", "-a", profile=profile)
    launch.run_app("-b", "-Y", blend, "-o", f"{tmp_path}/shell with no add-on/", "-a")
    assert cli.main(["render", str(blend), "-o", f"{tmp_path}/command/"], blender=bpy.app.binary_path) == 0
    bpy.ops.wm.open_mainfile(filepath=str(blend))
    bpy.context.scene.render.filepath = f"{tmp_path}/Python/"
    bpy.ops.render.render(animation=True)

    routes = [path for path in tmp_path.iterdir() if path.is_dir()]
    assert len(routes) == 8
    wanted = {name: stage.read(tmp_path / "Python" / name) for name in (RAIN, STRIKE)}
    assert stage.brightness(wanted[STRIKE]) > 1.2 * stage.brightness(wanted[RAIN]) > 0.1
    off = {
        (route.name, name): stage.difference(stage.read(route / name), pixels)
        for route in routes
        for name, pixels in wanted.items()
    }
    assert {route: most for route, most in off.items() if most > 1.5 / 255} == {}


def test_a_shell_renders_a_file_whose_camera_has_to_be_sampled_in_a_scratch_scene(profile, yard, tmp_path):
    target = stage.link(yard, "Target")
    stage.key(target, "location", {1: (0, 9, 1), 9: (5, 9, 2)})
    yard.camera.constraints.new("TRACK_TO").target = target
    gw.add_weather(yard, "thunderstorm")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "tracked.blend"))
    launch.run_app("-b", tmp_path / "tracked.blend", "-o", f"{tmp_path}/", "-f", 5, profile=profile)
    assert np.allclose(stage.frames_in(tmp_path)[5], stage.render(yard, 5), atol=1e-3)


def test_a_gltf_export_leaves_the_weathers_objects_out(profile, yard, tmp_path):
    gw.add_weather(yard, "thunderstorm")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "storm.blend"))
    export = "import bpy; bpy.ops.export_scene.gltf(filepath=bpy.path.abspath('//out.glb'))"
    launch.run_app("-b", tmp_path / "storm.blend", "--python-expr", export, profile=profile)
    exported = (tmp_path / "out.glb").read_bytes()
    assert (b'"Roof"' in exported, b"Weather" in exported) == (True, False)
