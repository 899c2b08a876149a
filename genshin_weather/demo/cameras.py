"""The valley's two shots."""

from typing import Any

import bpy
from mathutils import Vector

from . import layout
from .terrain import Terrain

CLIP_END = 5000.0


def _camera(name: str, lens: float) -> Any:
    data = bpy.data.cameras.new(name)
    data.lens = lens
    data.clip_start = 0.3
    data.clip_end = CLIP_END
    return bpy.data.objects.new(name, data)


def _aim(camera: Any, eye: Vector, target: Vector) -> None:
    camera.location = eye
    camera.rotation_euler = (target - eye).to_track_quat("-Z", "Y").to_euler()


def valley_camera(terrain: Terrain, first_frame: int, last_frame: int) -> Any:
    """Drifts sideways over the grass, so that the foreground slides past the tree and the pavilion."""
    camera = _camera("Valley Camera", 26.0)
    eye = Vector(terrain.point(*layout.VIEWPOINT)) + Vector((0.0, 0.0, 1.45))
    for frame, shift in ((first_frame, (-0.7, 0.0, 0.0)), (last_frame, (0.8, 0.6, 0.05))):
        _aim(camera, eye + Vector(shift), eye + Vector((0.0, 60.0, 6.0)))
        camera.keyframe_insert("location", frame=frame)
        camera.keyframe_insert("rotation_euler", frame=frame)
    return camera


def pavilion_camera() -> Any:
    """Shows the dry floor beside the open steps, with the lake behind."""
    camera = _camera("Pavilion Camera", 28.0)
    x, y = layout.PAVILION
    ground = layout.PAVILION_GROUND
    _aim(
        camera, Vector((*layout.PAVILION_VIEWPOINT, ground + 2.7)), Vector((x - 1.4, y + 1.2, ground + 1.95))
    )
    return camera
