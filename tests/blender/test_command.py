"""The command line, with the Blender that it starts."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import bpy
import clips
import numpy as np
import pytest
import stage
from bpy_extras.object_utils import world_to_camera_view
from mathutils import Vector

import genshin_weather as gw
import launch
from genshin_weather import cli
from genshin_weather.blender import compat
from genshin_weather.core.formats.presets import presets
from genshin_weather.scene.output import sound_strip
from hearing import likeness, read_wav


@pytest.fixture
def folder(tmp_path):
    (path := tmp_path / 'l\'été "#1" $HOME {x}').mkdir()
    return path


@pytest.fixture
def command(capfd):
    def run(*args, status=0):
        capfd.readouterr()
        found = cli.main(list(map(str, args)), blender=bpy.app.binary_path)
        printed = capfd.readouterr()
        assert found == status, printed.err
        return printed

    return run


@pytest.fixture
def storm(scene, folder):
    clips.tiny_storm(scene, frames=3)
    return clips.save(folder / "orage #1.blend")


@pytest.mark.render
def test_the_extensions_command_renders_a_clip_and_runs_no_script(scene, folder, tmp_path):
    text = bpy.data.texts.new("startup.py")
    text.write(f"open({str(folder / 'ran')!r}, 'w')")
    text.use_module = True
    blend, clip = clips.save(folder / "scène #1.blend"), folder / "clip #1.mp4"
    before = blend.read_bytes()
    profile = launch.profile_with_extension(tmp_path / "profile")
    options = "--weather", "Rain", "--frames", "2-4", "--size", "64x36", "--quality", "draft"
    output = launch.run_app(
        "-y", "-c", "genshin_weather", "render", blend, *options, "-o", clip, profile=profile
    )
    assert "3/3, 0:00:00 left" in output
    assert clips.video_of(clip) == (64, 36, 3)
    assert clips.sound_of(clip).std() > 0.005
    assert (sorted(folder.iterdir()), blend.read_bytes()) == ([clip, blend], before)


@pytest.mark.render
def test_a_png_render_has_its_wav_and_resumes_where_it_was_stopped(storm, folder, command):
    frames = folder / "frames"
    # In a process of its own, to be stopped as a user stops it.
    program = "import sys; from genshin_weather.cli import main; sys.exit(main())"
    with subprocess.Popen(
        [sys.executable, "-c", program, "render", storm, "--frames", "1-500", "-o", frames],
        env=os.environ | {"BLENDER": bpy.app.binary_path},
        stderr=subprocess.PIPE,
        text=True,
    ) as child:
        assert any("3/500" in line for line in child.stderr)
        child.send_signal(signal.SIGINT)
        assert child.stderr.read().endswith("interrupted\n")
    assert child.returncode == 130
    assert {path.suffix for path in frames.iterdir()} == {".png"}

    first, second, third = (frames / f"000{number}.png" for number in (1, 2, 3))
    pixels, written = stage.read(third), second.stat().st_mtime_ns
    first.unlink()
    third.write_bytes(third.read_bytes()[:-40])
    assert "0002.png: exists already" in command("render", storm, "-o", frames, status=1).err
    assert "2/2" in command("render", storm, "-o", frames, "--resume").err
    assert (first.exists(), second.stat().st_mtime_ns) == (True, written)
    assert stage.difference(stage.read(third), pixels) < 0.005
    for option, cause in (("--seed=4", "seed"), ("--weather=snow", "weather"), ("--size=32x18", "size")):
        assert f"another {cause}," in command("render", storm, "-o", frames, "--resume", option, status=1).err
    assert second.stat().st_mtime_ns == written
    gw.write_sound(bpy.context.scene, folder / "own.wav")
    assert likeness(read_wav(frames / "sound.wav"), read_wav(folder / "own.wav")) == (pytest.approx(1), 0)
    bpy.context.scene.camera.data.lens += 1
    assert (
        "another scene file" in command("render", clips.save(storm), "-o", frames, "--resume", status=1).err
    )


def test_apply_frames_a_gltf_scene_and_saves_all_that_a_farm_needs(scene, folder, command):
    stage.box(scene, (40, -3, 0), (52, 3, 20), stage.principled())
    bpy.ops.export_scene.gltf(filepath=str(folder / "tour.glb"))
    (folder / "bruine.toml").write_text('precipitation = "rain"\nintensity = 0.25\n')
    gw.add_area(scene, "Mondstadt", [(0, 0), (9, 0), (9, 9)])
    gw.export_areas(scene, folder / "areas.geojson")
    (blend := folder / "out #1.blend").write_text("old")
    command(
        *(
            "apply",
            folder / "tour.glb",
            "--weather",
            folder / "bruine.toml",
            "--areas",
            folder / "areas.geojson",
        ),
        *("--time", "18:30", "--seed", 7, "--samples", 3, "--frames", "5-9", "-o", blend, "--force"),
    )
    assert len(list(folder.iterdir())) == 4
    bpy.ops.wm.open_mainfile(filepath=str(blend))
    scene = bpy.context.scene
    settings, [strip] = scene.genshin_weather, sound_strip.ours(scene)
    assert (settings.time_of_day, settings.seed, scene.eevee.taa_render_samples) == (18.5, 7, 3)
    assert (scene.frame_start, scene.frame_end, compat.strip_range(strip)) == (5, 9, range(5, 10))
    assert (gw.weather_at(scene, 5).intensity, "Mondstadt" in scene.objects) == (0.25, True)
    box = scene.objects["Box"]
    seen = [
        world_to_camera_view(scene, scene.camera, box.matrix_world @ Vector(at))[:2] for at in box.bound_box
    ]
    assert 0.4 < np.abs(np.array(seen) - 0.5).max() < 0.5


def test_forecast_prints_the_changes_and_strikes(scene, folder, command):
    gw.add_weather(scene, "clear")
    gw.key_weather(scene, "thunderstorm", 50, seconds=2)
    gw.strike(scene, 10, (0, 350, 1.7))
    blend = clips.save(folder / "day.blend")
    found = json.loads(command("forecast", blend, "--json").out)
    assert [(each["frame"], each["weather"]) for each in found["changes"]] == [
        (1, "clear"),
        (50, "thunderstorm"),
    ]
    assert [each["frame"] for each in found["strikes"]] == [each.frame for each in gw.strikes(scene)]
    lines = command("forecast", blend).out.splitlines()
    assert lines[2].endswith("Placed, at (0, 350, 2), 350 m away, thunder on frame 34")
    assert lines[3].split()[:2] == ["50", "thunderstorm"]


def test_forecast_answers_for_any_place(scene, folder, command):
    gw.add_weather(scene, "clear")
    stage.key(gw.add_storm(scene, "snow", (0, 0), 500), "location", {1: (-9000, 20, 0), 100: (-5000, 20, 0)})
    found = json.loads(command("forecast", clips.save(folder / "far.blend"), "--at=-5000,20", "--json").out)
    assert [(each["weather"], each["reason"]) for each in found["changes"]][1:] == [("snow", "Under Storm")]


@pytest.mark.render
@pytest.mark.only_in("5.2")
def test_the_sheet_has_a_different_tile_for_each_weather(storm, folder, command):
    command("sheet", storm, "-o", folder / "sheet #.png")
    sheet, columns = stage.read(folder / "sheet #.png"), int(np.ceil(np.sqrt(len(presets()))))
    corners = {name: (at // columns * 40, at % columns * 68) for at, name in enumerate(presets())}
    tiles = {name: sheet[top + 16 : top + 36, left : left + 64] for name, (top, left) in corners.items()}
    assert len({tile.tobytes() for tile in tiles.values()}) == len(presets())
    assert stage.brightness(tiles["thunderstorm"]) < 0.8 * stage.brightness(tiles["sunny"])
    red, _, blue, _ = tiles["sandstorm"].mean(axis=(0, 1))
    assert red > blue


@pytest.mark.parametrize(
    ("name", "weather", "cause"),
    [
        ("cut.blend", "rain", "not a readable Blender file"),
        ("cut.glb", "rain", "not a readable glTF file"),
        ("whole.blend", "frogs", "Unknown weather 'frogs'"),
    ],
)
def test_what_only_blender_can_refuse_gets_one_line_too(name, weather, cause, scene, folder, command):
    whole = clips.save(folder / "whole.blend").read_bytes()
    for each in ("cut.blend", "cut.glb", "clip.mp4"):
        Path(folder, each).write_bytes(whole[:2000])
    printed = command(
        "render", folder / name, "--weather", weather, "-o", folder / "clip.mp4", "--force", status=1
    )
    [line] = printed.err.splitlines()
    assert cause in line
    assert ((folder / "clip.mp4").read_bytes(), len(list(folder.iterdir()))) == (whole[:2000], 4)
