import json
import re
import tomllib
import zipfile
from pathlib import Path
from textwrap import dedent

import bpy
import pytest

import launch
from toolchain import platforms
from toolchain.errors import ToolError
from toolchain.project import MANIFEST


@pytest.fixture
def script(tmp_path):
    def write(code):
        path = tmp_path / "script.py"
        path.write_text(dedent(code))
        return path

    return write


def test_a_script_gets_a_fresh_blender_of_the_same_kind(script, tmp_path):
    path = script("""
        import importlib.util, json, os, pathlib, sys
        import bpy, shapely
        pathlib.Path(os.environ["REPORT"]).write_text(json.dumps({
            "args": sys.argv[1:],
            "blender": [bpy.app.version_string, bpy.app.binary_path],
            "online": bpy.app.online_access,
            "importable": bool(importlib.util.find_spec("genshin_weather")),
            "imported": "genshin_weather" in sys.modules,
            "area": shapely.box(0, 0, 2, 3).area,
            "profile": bpy.utils.user_resource("CONFIG", create=True),
        }))
    """)
    launch.run_script(path, "two words", "--", 3, env={"REPORT": str(tmp_path / "report")})

    report = json.loads((tmp_path / "report").read_text())
    assert not Path(report.pop("profile")).exists()
    assert report == {
        "args": ["two words", "--", "3"],
        "blender": [bpy.app.version_string, bpy.app.binary_path],
        "online": False,
        "importable": True,
        "imported": False,
        "area": 6,
    }


def test_an_exception_in_a_handler_fails_the_script(script):
    path = script("""
        import bpy
        bpy.app.handlers.frame_change_pre.append(lambda *_: 1 / 0)
        bpy.context.scene.frame_set(2)
    """)
    with pytest.raises(ToolError, match="ZeroDivisionError"):
        launch.run_script(path)


@pytest.mark.parametrize(
    ("code", "message"),
    [("raise KeyError('lost')", "lost"), ("import sys; sys.exit(7)", "status 7"), ("exit('why')", "why")],
)
def test_a_script_that_stops_badly_fails(script, code, message):
    with pytest.raises(ToolError, match=message):
        launch.run_script(script(code))


def test_the_app_cannot_import_the_checkout():
    with pytest.raises(ToolError, match="No module named 'genshin_weather'"):
        launch.run_app("-b", "--python-expr", "import genshin_weather")


def test_a_kept_profile_remembers_preferences(tmp_path):
    limit = "bpy.context.preferences.edit.undo_steps"
    save = f"import bpy; {limit} = 77; bpy.ops.wm.save_userpref()"
    read = ("-b", "--python-expr", f"import bpy; print('steps', {limit})")
    launch.run_app("-b", "--python-expr", save, profile=tmp_path)
    assert "steps 77" in launch.run_app(*read, profile=tmp_path)
    assert "steps 77" not in launch.run_app(*read)


def test_a_window_runs_timers_and_an_exception_there_fails_it(script):
    path = script("""
        import bpy

        def later():
            raise RuntimeError(f"background is {bpy.app.background}")

        bpy.app.timers.register(later, first_interval=0.1)
    """)
    with pytest.raises(ToolError, match=r"(?s)status 1.*RuntimeError: background is False"):
        launch.run_window(path)


def test_the_zip_is_named_for_its_platform_and_bundles_shapely_and_one_library():
    file = launch.built_zip()

    assert file.name == f"genshin_weather-{MANIFEST['version']}-{platforms.host().replace('-', '_')}.zip"
    with zipfile.ZipFile(file) as archive:
        names = archive.namelist()
    assert {"__init__.py", "blender_manifest.toml"} <= set(names)
    wheels = sorted(name.split("-")[:3:2] for name in names if name.endswith(".whl"))
    assert wheels == [["wheels/shapely", f"cp3{minor}"] for minor in range(11, 16)]
    blends = sorted(name.split("/")[0] for name in names if ".blend" in name)
    assert blends == ["node_groups", "ready_made"]


def test_the_zip_keeps_the_rules_of_the_extensions_platform():
    with zipfile.ZipFile(launch.built_zip()) as archive:
        files = {file.filename: file for file in archive.infolist()}
        code = "".join(archive.read(name).decode() for name in files if name.endswith(".py"))
        manifest = tomllib.loads(archive.read("blender_manifest.toml").decode())
    assert not re.search(
        r"""sys\.path|["']pip["']|ensurepip|Thread\(|Executor|multiprocessing|urlopen""", code
    )
    assert not [name for name in files if name.endswith(".pyc")]
    assert "SPDX:CC0-1.0" in manifest["license"]
    assert any("shapely" in line for line in manifest["copyright"])
    # The zip for blender.org has only the wheels that its builds can use.
    unofficial = [name for name in files if re.search(r"-cp31[245]-", name)]
    assert launch.built_zip().stat().st_size - sum(files[name].compress_size for name in unofficial) < 10e6
