"""A tiny storm, and what Blender reads back from its video and sound."""

import tempfile
from pathlib import Path

import bpy
import numpy as np
import stage

import genshin_weather as gw
import launch
from genshin_weather.blender import compat
from genshin_weather.core.sound.spectra import RATE
from hearing import read_wav


def tiny_storm(scene, frames=6):
    """Lightning on frame 2, and its thunder 0.1 s later."""
    scene.render.resolution_x, scene.render.resolution_y, scene.frame_end = 64, 36, frames
    scene.genshin_weather.particle_count = 5000
    gw.add_weather(scene, "thunderstorm")
    gw.strike(scene, 2, (-8, 33, 0))
    return scene


def save(path):
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    return path


def sound_of(path):
    """A sound file or a video, decoded by Blender's own player, or what Render Audio makes of a .blend."""
    with tempfile.TemporaryDirectory() as folder:
        # With no window, a Blender 5.2 never starts a second mix.
        launch.run_script(stage.HERE / "mixdown.py", path, wav := Path(folder, "mix.wav"), RATE)
        return read_wav(wav)


def video_of(path):
    """Its width, height and number of frames."""
    movie = bpy.data.movieclips.load(str(path))
    found = *movie.size, movie.frame_duration
    bpy.data.movieclips.remove(movie)
    return found


def frames_of(path, folder):
    """A video's frames, in order."""
    player = bpy.data.scenes.new("Player")
    render = player.render
    render.resolution_x, render.resolution_y, player.frame_end = video_of(path)
    render.image_settings.file_format = "OPEN_EXR"
    compat.strips_in(player.sequence_editor_create()).new_movie("Clip", str(path), 1, 1)
    frames = stage.render_range(player, folder)
    bpy.data.scenes.remove(player)
    return [frames[number] for number in sorted(frames)]


def brightest(frames):
    """Its number, from 1."""
    return np.argmax([stage.brightness(each) for each in frames]) + 1
