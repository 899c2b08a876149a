"""Render Audio, waited for. As a script it mixes the open file into the path after `--`."""

import struct
import sys
import time
from pathlib import Path

import bpy


def is_whole(wav):
    """The header gets its size last."""
    content = wav.read_bytes() if wav.exists() else b""
    return len(content) > 100 and struct.unpack_from("<I", content, 4)[0] == len(content) - 8


def write(wav, **options):
    """Blender 5.2 mixes in a job, and the operator returns at once."""
    bpy.ops.sound.mixdown(filepath=str(wav), container="WAV", codec="PCM", **options)
    deadline = time.monotonic() + 60
    while not is_whole(wav):
        assert time.monotonic() < deadline, "the mix was never finished"
        time.sleep(0.05)


if __name__ == "__main__":
    write(Path(sys.argv[-1]))
