"""Makes packed images and sounds small, with Blender's own encoders."""

import tempfile
from pathlib import Path

import bpy
from bpy.types import Image

from . import compat
from .scratch import scratch_scene

_KILOBITS = 56
# Blender packs a float image with no compression, and so at this many bytes a pixel or more.
_RAW_PIXEL = 16


def repack(image: Image) -> None:
    """Packs a float image again as a zipped EXR, which loses nothing."""
    packed = image.packed_file
    if not (packed and packed.size > 100_000 and packed.size >= _RAW_PIXEL * image.size[0] * image.size[1]):
        return
    with scratch_scene() as scene, tempfile.TemporaryDirectory() as folder:
        settings = scene.render.image_settings
        settings.file_format, settings.color_mode = "OPEN_EXR", "RGBA"
        settings.color_depth, settings.exr_codec = "32", "ZIP"
        image.save_render(str(path := Path(folder, "image.exr")), scene=scene)
        content = path.read_bytes()
    image.pack(data=content, data_len=len(content))


def write_vorbis(wav: Path, ogg: Path, rate: int) -> None:
    """Some builds of 4.3 have no `aud`."""
    if not compat.CAN_WAIT_FOR_MIXDOWN:
        import aud

        formats = aud.CHANNELS_STEREO, aud.FORMAT_FLOAT32, aud.CONTAINER_OGG, aud.CODEC_VORBIS
        aud.Sound(str(wav)).write(str(ogg), rate, *formats, _KILOBITS * 1000)  # type: ignore[call-arg]
        return
    with scratch_scene() as scene, bpy.context.temp_override(scene=scene, view_layer=scene.view_layers[0]):
        strip = compat.strips_in(scene.sequence_editor_create()).new_sound("Sound", str(wav), 1, 1)
        scene.frame_end, sound = compat.strip_range(strip).stop, strip.sound
        try:
            bpy.ops.sound.mixdown(
                filepath=str(ogg), container="OGG", codec="VORBIS", bitrate=_KILOBITS, mixrate=rate
            )
        finally:
            scene.sequence_editor_clear()
            bpy.data.sounds.remove(sound)
