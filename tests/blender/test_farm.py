"""A saved file on a farm that has no add-on."""

import shutil

import clips
import numpy as np
import pytest
import stage

import genshin_weather as gw
import launch
from hearing import likeness, read_wav

pytestmark = pytest.mark.render


def test_flamencos_chunks_match_one_render_and_the_sound_lines_up(yard, tmp_path):
    stage.key(yard.camera, "location", {1: (0, 0, 1.7), 6: (1, 1, 1.7)})
    clips.tiny_storm(yard)
    gw.key_weather(yard, "rain", 3, seconds=0.2)
    gw.write_sound(yard, tmp_path / "storm.wav")
    (tmp_path / "farm").mkdir()
    blend = shutil.move(clips.save(tmp_path / "storm.blend"), tmp_path / "farm")
    whole = stage.render_range(yard, tmp_path / "whole")

    # The command of Flamenco's Simple Blender Render job. Its `-y` is the default, and `-Y` is stricter.
    for scripts, chunk in (("-y", "4..6"), ("-Y", "1..3")):
        launch.run_app(
            *("-b", scripts, blend, "--render-output", tmp_path / "chunks" / "######"),
            *("--render-format", "OPEN_EXR", "--render-frame", chunk),
        )
    chunks = stage.frames_in(tmp_path / "chunks")
    assert sorted(chunks) == sorted(whole) == [1, 2, 3, 4, 5, 6]
    assert max(stage.difference(chunks[frame], whole[frame]) for frame in whole) < 1e-3

    wav = read_wav(tmp_path / "storm.wav")
    score, lag = likeness(clips.sound_of(blend)[: len(wav)], wav)
    assert (score > 0.95, lag) == (True, pytest.approx(0, abs=0.001))
    # The rain that follows is about as bright as the flash, but comes slowly.
    flash = np.argmax(np.diff([stage.brightness(chunks[frame]) for frame in sorted(chunks)])) + 2
    # The bolt is 34 m away, which is 2.4 frames.
    by_frame = np.array([np.abs(part).max() for part in np.array_split(wav, 6)])
    assert (flash, np.argmax(by_frame > 0.5 * by_frame.max()) + 1) == (2, 4)
