"""The sound in a scene."""

import bpy
import clips
import pytest
from snapshot import differences, snapshot

import genshin_weather as gw
from genshin_weather.blender import compat
from genshin_weather.scene.output import clip, sound_strip
from genshin_weather.scene.sync import updates
from hearing import between, likeness, onset, read_wav, rms


def packed(scene):
    [strip] = sound_strip.ours(scene)
    return strip.sound.packed_file.data


def add_title(scene, channel):
    length = {"length": 9} if bpy.app.version >= (5, 0) else {"frame_end": 10}
    strips = compat.strips_in(scene.sequence_editor_create())
    return strips.new_effect("Title", "TEXT", channel=channel, frame_start=1, **length)


def test_a_saved_file_has_the_wav_packed_and_removal_leaves_no_trace(scene, tmp_path):
    scene.sequence_editor_clear()
    scene.frame_start, scene.frame_end = 5, 28
    gw.add_weather(scene, "rain")
    gw.write_sound(scene, tmp_path / "rain.wav")
    assert len(read_wav(tmp_path / "rain.wav")) == 32_000
    bpy.ops.wm.open_mainfile(filepath=str(clips.save(tmp_path / "rain.blend")))
    scene = bpy.context.scene
    [strip] = compat.all_strips(scene)
    assert compat.strip_range(strip) == range(5, 29)
    assert packed(scene) == (tmp_path / "rain.wav").read_bytes()
    gw.remove_weather(scene)
    assert (scene.sequence_editor, len(bpy.data.sounds), len(scene.keys())) == (None, 0, 0)


def test_the_users_strips_stay_and_one_switch_turns_the_sound_off(scene):
    scene.frame_end, title = 12, add_title(scene, 3)
    gw.add_weather(scene, "rain")
    updates.update_sound(scene)
    [strip], before = sound_strip.ours(scene), packed(scene)
    assert strip.channel == 4
    strip.volume, scene.genshin_weather.seed = 0.5, 2
    updates.update_sound(scene)
    assert packed(scene) != before
    assert (sound_strip.ours(scene)[0].volume, len(bpy.data.sounds)) == (0.5, 1)
    scene.genshin_weather.sound = False
    updates.update_sound(scene)
    assert (compat.all_strips(scene), title.channel, len(bpy.data.sounds)) == ([title], 3, 0)


def test_a_clip_that_stops_short_leaves_no_file_and_the_settings_as_they_were(scene, tmp_path):
    scene.render.resolution_x, scene.frame_step = 161, 2
    before, path = snapshot(), tmp_path / "{frame} #1" / "clip.mp4"
    path.parent.mkdir()
    with pytest.raises(gw.WeatherError, match="stopped after 0 of 250"), clip.prepared(scene, path, True):
        planned = scene.render.frame_path()
    assert planned.startswith(str(path.parent))
    assert planned.endswith(".mp4")
    assert differences(before, snapshot()) == []
    assert not list(path.parent.iterdir())


def test_sound_is_made_only_when_it_is_needed_and_has_changed(scene, tmp_path):
    gw.add_weather(scene, "thunderstorm")
    scene.frame_set(9)
    gw.weather_at(scene, 20)
    assert not bpy.data.sounds
    clips.save(tmp_path / "storm.blend")
    made = bpy.data.sounds[0].session_uid
    scene.genshin_weather.time_of_day, scene.frame_start, scene.frame_end = 3, 200, 202
    scene.frame_set(-400)
    clips.save(tmp_path / "storm.blend")
    assert [each.session_uid for each in bpy.data.sounds] == [made]


def test_blenders_own_mix_has_the_thunder_on_time(scene, tmp_path):
    scene.frame_start, scene.frame_end = 10, 81
    gw.add_weather(scene, gw.Weather("still", temperature=293.15))
    gw.strike(scene, 34, (0, 343.42, 1.7))
    assert onset(clips.sound_of(clips.save(tmp_path / "strike.blend"))) == pytest.approx(2, abs=0.01)


def test_a_camera_that_steps_under_the_roof_hears_it(yard, tmp_path):
    gw.add_weather(yard, "rain")
    gw.write_sound(yard, tmp_path / "outside.wav")
    yard.camera.location = (-3, 8, 1.7)
    bpy.ops.genshin_weather.write_sound(filepath=str(tmp_path / "under.wav"))
    outside, under = (read_wav(tmp_path / f"{name}.wav") for name in ("outside", "under"))
    assert rms(under, 4000) < 0.25 * rms(outside, 4000)
    with pytest.raises(gw.WeatherError, match="exists already"):
        gw.write_sound(yard, tmp_path / "outside.wav")
    assert (read_wav(tmp_path / "outside.wav") == outside).all()


def test_a_copied_scene_gets_its_own_sound_and_a_deleted_strip_comes_back(scene):
    gw.add_weather(scene, "rain")
    updates.update_sound(scene)
    before, copy = packed(scene), scene.copy()
    gw.add_weather(copy, "sandstorm")
    updates.update_sound(copy)
    assert packed(scene) == before != packed(copy)
    gw.remove_weather(copy)
    compat.strips_in(scene.sequence_editor).remove(sound_strip.ours(scene)[0])
    updates.update_sound(scene)
    assert (packed(scene), len(bpy.data.sounds)) == (before, 1)


@pytest.mark.render
def test_with_no_audio_in_blender_the_clip_is_silent_and_the_wav_is_whole(scene, tmp_path, monkeypatch):
    clips.tiny_storm(scene, frames=3)
    gw.write_sound(scene, tmp_path / "with.wav")
    monkeypatch.setattr(compat, "HAS_AUDIO", False)
    clips.save(tmp_path / "storm.blend")
    gw.render_clip(scene, tmp_path / "clip.mp4")
    gw.write_sound(scene, tmp_path / "without.wav")
    assert not bpy.data.sounds
    assert clips.video_of(tmp_path / "clip.mp4") == (64, 36, 3)
    assert b"mp4a" not in (tmp_path / "clip.mp4").read_bytes()
    with_audio, without = (read_wav(tmp_path / f"{name}.wav") for name in ("with", "without"))
    assert likeness(between(with_audio, 0, 1), without) == (pytest.approx(1), 0)
