"""Rendered video."""

import bpy
import clips
import pytest
import stage
from snapshot import differences, snapshot

import genshin_weather as gw
import launch
from genshin_weather.blender import compat
from genshin_weather.scene.output import clip
from genshin_weather.scene.sync import updates
from hearing import likeness, read_wav

pytestmark = pytest.mark.render


def check_sound(video, wav):
    score, lag = likeness(clips.sound_of(video), read_wav(wav))
    assert score > 0.8
    # AAC leads in with 1,024 samples at 48 kHz, which not every Blender tells a player to skip.
    assert abs(lag) < 0.025


def test_the_button_renders_a_draft_with_sound_and_leaves_the_settings(scene, tmp_path):
    clips.tiny_storm(scene)
    scene.render.resolution_x, scene.render.filepath = 130, "//mine/"
    gw.write_sound(scene, tmp_path / "storm.wav")
    updates.update_sound(scene)
    before, path = snapshot(), tmp_path / 'l\'été "#1".mp4'
    bpy.ops.genshin_weather.render_clip(filepath=str(path), quality="DRAFT")
    after = snapshot()
    assert [each for each in differences(before, after) if ".render." in each or ".eevee." in each] == []
    assert sorted(tmp_path.iterdir()) == [path, tmp_path / "storm.wav"]
    assert b"avc1" in path.read_bytes()
    assert clips.video_of(path) == (66, 18, 6)
    assert clips.brightest(clips.frames_of(path, tmp_path / "frames")) == 2
    check_sound(path, tmp_path / "storm.wav")


def test_the_strip_changes_no_pixel_and_the_weather_moves_through_a_scene_strip(scene, tmp_path):
    clips.tiny_storm(scene, frames=4)
    silent = stage.render_range(scene, tmp_path / "silent")
    updates.update_sound(scene)
    sounding = stage.render_range(scene, tmp_path / "sounding")
    assert max(stage.difference(silent[frame], sounding[frame]) for frame in silent) == 0

    edit = bpy.data.scenes.new("Edit")
    edit.frame_end = 4
    strips = compat.strips_in(edit.sequence_editor_create())
    strips.new_scene("Its Sound", scene, 1, 1).scene_input = "SEQUENCER"
    strips.new_scene("Its Picture", scene, 2, 1)
    clip.set_size(edit, 64, 36)
    clip.set_video(edit)
    # The render itself must notice this.
    scene.genshin_weather.seed, edit.render.filepath = 5, str(tmp_path / "edit.mp4")
    bpy.ops.render.render(animation=True, scene=edit.name)
    assert clips.brightest(clips.frames_of(tmp_path / "edit.mp4", tmp_path / "frames")) == 2
    gw.write_sound(scene, tmp_path / "storm.wav")
    check_sound(tmp_path / "edit.mp4", tmp_path / "storm.wav")


@pytest.mark.only_in("4.3")
def test_in_a_window_the_sound_keeps_up_and_every_way_to_render_has_the_weather(tmp_path):
    launch.run_window(stage.HERE / "in_window_clip.py", tmp_path)
    check_sound(tmp_path / "button.mp4", tmp_path / "button.wav")
    check_sound(tmp_path / "job.mp4", tmp_path / "job.wav")
    frames = stage.frames_in(tmp_path / "viewport")
    assert clips.brightest(frames[number] for number in sorted(frames)) == 2
    assert not list(tmp_path.glob(".*"))
