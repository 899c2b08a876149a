"""The pictures of what comes out: sound, a sheet, a farm's frame and a plate."""

import tempfile
import wave
from pathlib import Path

import bpy
import numpy as np

import genshin_weather as gw
from genshin_weather.blender import ownership
from genshin_weather.cli import sheet
from genshin_weather.demo.clip import stormy_valley
from genshin_weather.scene.output.clip import set_size
from pictures.studio import IMAGES, alone, join, still
from toolchain.blender import running

FRAME, WIDTH, HEIGHT = 30, 960, 200


def draw_waveform(wav: Path, path: Path) -> None:
    with wave.open(str(wav)) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), np.int16) / 32767
    peaks = np.array([abs(part).max() for part in np.array_split(samples, WIDTH)])
    is_inside = abs(np.linspace(-1, 1, HEIGHT))[:, None, None] < peaks[:, None]
    image = bpy.data.images.new("Sound", WIDTH, HEIGHT)
    image.pixels.foreach_set(np.where(is_inside, (0.6, 0.8, 1, 1), (0.1, 0.13, 0.2, 1)).astype("f").ravel())
    image.file_format = "JPEG"
    image.save(filepath=str(path))


with tempfile.TemporaryDirectory() as name:
    folder, scene = Path(name), alone(stormy_valley)
    scene.frame_end, scene.genshin_weather.auto_strikes = 240, False
    for frame in (FRAME, 150):
        gw.strike(scene, frame)
    gw.write_sound(scene, folder / "sound.wav")
    draw_waveform(folder / "sound.wav", IMAGES / "sound.jpg")

    here = still(scene, folder / "here.png", FRAME, (480, 270), 4)
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "farm.blend"))
    running().run_app("-b", folder / "farm.blend", "-o", folder / "farm##", "-f", FRAME)
    join([here, folder / f"farm{FRAME}.png"], 2, IMAGES / "farm.jpg")

    scene.render.film_transparent = True
    for obj in scene.objects:
        obj.is_holdout = not ownership.role_of(obj)
    still(scene, IMAGES / "plate.jpg", FRAME, (960, 540), 3)

    set_size(scene := alone(stormy_valley), 240, 135)
    scene.eevee.taa_render_samples = 3
    sheet.write(scene, FRAME, folder / "sheet.png", lambda _done, _total: None)
    join([folder / "sheet.png"], 1, IMAGES / "sheet.jpg")
