"""What the command line does before it starts a Blender."""

import json
from pathlib import Path

import pytest

from genshin_weather import cli
from genshin_weather.cli.arguments import parser
from genshin_weather.cli.frame_files import frame_files
from genshin_weather.core.formats.presets import presets
from genshin_weather.core.progress import bar, seconds_left


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("render gone.blend -o a.mp4", "gone.blend: No such file"),
        ("render old.mp4 -o a.mp4", "a scene is a .blend, .glb or .gltf file"),
        ("render in.blend -o a.mp4 --frames 48-1", "'48-1' ends before it starts"),
        ("render in.blend -o a.mp4 --frames 1-", "'1-' is not a range"),
        ("render in.blend -o a.mp4 --frames 1-9999999", "from 0 to 1048574"),
        ("render in.blend -o a.mp4 --size 1280", "'1280' is not a size"),
        ("render in.blend -o a.mp4 --size 641x360", "even numbers"),
        ("render in.blend -o a.mp4 --time 24:30", "not a time of day"),
        ("render in.blend -o a.mp4 --samples 0", "--samples: '0' is not"),
        ("render in.blend -o a.mp4 --weather bad.toml", "bad.toml: intensity must be"),
        ("render in.blend -o a.mp4 --areas gone.geojson", "gone.geojson: No such file"),
        ("render in.blend -o a.mp4 --resume", "needs PNG frames"),
        ("render in.blend -o a.avi", "must end in .mp4"),
        ("render in.blend -o old.mp4", "exists already; replace it with --force"),
        ("render in.blend -o gone/a.mp4", "Cannot write in"),
        ("render in.blend -o old.mp4/frames/", "Cannot write in"),
        ("apply in.blend -o ./in.blend --force", "never overwritten"),
        ("render in.blend -o frames/", "which is not a program"),
        ("sheet in.blend", "required: -o"),
        ("", "required: COMMAND"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(line, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    files = {"in.blend": "scene", "old.mp4": "clip", "bad.toml": "intensity = 7"}
    for name, text in files.items():
        Path(name).write_text(text)
    assert cli.main(line.split(), blender=str(tmp_path / "blender")) != 0
    printed, [error] = (each.splitlines() for each in capsys.readouterr())
    assert cause in error
    assert not printed
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("--frames=7", (7, 7)),
        ("--frames=0..9", (0, 9)),
        ("--time=18:30", 18.5),
        ("--time=6.25", 6.25),
        ("--size=64X36", (64, 36)),
    ],
)
def test_values_are_read_as_people_type_them(option, value):
    request = parser("test").parse_args(["render", "demo", "-o", "a.mp4", option])
    assert getattr(request, option[2:].partition("=")[0]) == value


@pytest.mark.parametrize(
    ("output", "frame", "sound"),
    [
        ("take #2", "take #2/0007.png", "take #2/sound.wav"),
        ("v1.2/", "v1.2/0007.png", "v1.2/sound.wav"),
        ("#1 shot_##.png", "#1 shot_07.png", "#1 shot.wav"),
        ("shot.PNG", "shot0007.PNG", "shot.wav"),
    ],
)
def test_frames_are_named_as_blender_names_them(output, frame, sound):
    files = frame_files(output)
    assert (files.path(7), files.sound) == (Path(frame).absolute(), Path(sound).absolute())


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (
            "echo 'Error: Out of GPU memory'; echo 'Blender quit'; exit 1",
            "status 1: Error: Out of GPU memory",
        ),
        (
            "echo 'EGL Error: EGL_BAD_MATCH'; echo 'Fra:1 Mem:9M'; kill -SEGV $$",
            "crashed (Segmentation fault)",
        ),
        ("echo 'Fra:1 Mem:9M'; kill -KILL $$", "was killed, perhaps for want of memory"),
    ],
)
def test_a_blender_that_fails_gets_one_line_with_the_cause_and_no_chatter(script, cause, tmp_path, capsys):
    (program := tmp_path / "blender").write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)
    assert cli.main(["render", "demo", "-o", str(tmp_path / "a.mp4")], blender=str(program)) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert line.endswith(cause)


def test_presets_lists_every_weather_without_a_blender(capsys):
    names = [weather.name for weather in presets().values()]
    assert cli.main(["presets"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()[1:]] == names
    assert cli.main(["presets", "--json"]) == 0
    assert [each["name"] for each in json.loads(capsys.readouterr().out)] == names


def test_the_time_left_leaves_out_the_slow_first_frame():
    assert seconds_left([0], 10) is None
    assert bar(3, 48, seconds_left([0, 30, 32, 34], 45)) == "[#-----------------------] 3/48, 0:01:30 left"
