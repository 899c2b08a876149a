"""Runs Render Audio on a .blend, a video or a sound, with no add-on: `SOURCE WAV RATE`."""

import struct
import sys
import time
from pathlib import Path

import bpy

from genshin_weather.blender import compat


def is_whole(wav):
    """The header gets its size last."""
    content = wav.read_bytes() if wav.exists() else b""
    return len(content) > 100 and struct.unpack_from("<I", content, 4)[0] == len(content) - 8


source, wav, rate = sys.argv[1:]
if source.endswith(".blend"):
    bpy.ops.wm.open_mainfile(filepath=source)
else:
    strip = compat.strips_in(bpy.context.scene.sequence_editor_create()).new_sound("Sound", source, 1, 1)
    bpy.context.scene.frame_end = compat.strip_range(strip).stop
# Blender 5.2 mixes in a job, and the operator returns at once.
bpy.ops.sound.mixdown(filepath=wav, container="WAV", codec="PCM", format="S16", mixrate=int(rate))
deadline = time.monotonic() + 60
while not is_whole(Path(wav)):
    assert time.monotonic() < deadline, "the mix was never finished"
    time.sleep(0.05)
