"""Runs Render Audio on the open file, and waits for it: `-- WAV RATE`."""

import struct
import sys
import time
from pathlib import Path

import bpy


def is_whole(wav):
    """The header gets its size last."""
    content = wav.read_bytes() if wav.exists() else b""
    return len(content) > 100 and struct.unpack_from("<I", content, 4)[0] == len(content) - 8


# Blender 5.2 mixes in a job, and the operator returns at once.
wav, rate = sys.argv[-2:]
bpy.ops.sound.mixdown(filepath=wav, container="WAV", codec="PCM", format="S16", mixrate=int(rate))
deadline = time.monotonic() + 60
while not is_whole(Path(wav)):
    assert time.monotonic() < deadline, "the mix was never finished"
    time.sleep(0.05)
