"""The demo's cameras."""

from typing import Any

import bpy
import numpy as np
from bpy.types import Object
from mathutils import Vector

from ..blender.compat import action_curves
from . import layout
from .flight import FLIGHT_FRAMES, flight_poses
from .terrain import Terrain

CLIP_END = 5000.0
FRAMES_A_KEY = 6
# Radians of roll for each radian a frame of turn.
BANK = 4.0


def _camera(name: str, lens: float) -> Any:
    data = bpy.data.cameras.new(name)
    data.lens = lens
    data.clip_start = 0.3
    data.clip_end = CLIP_END
    return bpy.data.objects.new(name, data)


def _aim(camera: Object, eye: Vector, target: Vector) -> None:
    camera.location = eye
    camera.rotation_euler = (target - eye).to_track_quat("-Z", "Y").to_euler()


def aimed_camera(name: str, lens: float, eye: Vector, target: Vector) -> Any:
    _aim(camera := _camera(name, lens), eye, target)
    return camera


def _key(camera: Object, frame: int) -> None:
    camera.keyframe_insert("location", frame=frame)
    camera.keyframe_insert("rotation_euler", frame=frame)


def valley_camera(terrain: Terrain, first_frame: int, last_frame: int) -> Any:
    """Drifts sideways over the grass, so that the foreground slides past the tree and the pavilion."""
    camera = _camera("Valley Camera", 26.0)
    eye = Vector(terrain.point(*layout.VIEWPOINT)) + Vector((0.0, 0.0, 1.45))  # type: ignore[arg-type]
    for frame, shift in ((first_frame, (-0.7, 0.0, 0.0)), (last_frame, (0.8, 0.6, 0.05))):
        _aim(camera, eye + Vector(shift), eye + Vector((0.0, 60.0, 6.9)))
        _key(camera, frame)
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


def eave_camera(last_frame: int) -> Any:
    """Creeps up to the pavilion, whose lantern lights the drips from its eave."""
    camera, middle = _camera("Eave Camera", 42.0), Vector((*layout.PAVILION, layout.PAVILION_GROUND))
    for frame, away in ((1, (-4.6, -6.9, 2.0)), (last_frame, (-4.3, -6.8, 2.05))):
        _aim(camera, middle + Vector(away), middle + Vector((-0.9, 0.0, 2.75)))
        _key(camera, frame)
    return camera


def flight_camera() -> Any:
    """Flies through every area without a cut, and banks a little into its turns."""
    camera = _camera("Flight Camera", 24.0)
    poses = flight_poses()
    heading, pitch = np.radians(poses[:, 3:].T)
    bank = BANK * np.gradient(heading)
    for index in (*range(0, FLIGHT_FRAMES - 1, FRAMES_A_KEY), FLIGHT_FRAMES - 1):
        camera.location = poses[index, :3]
        camera.rotation_euler = (np.pi / 2 + pitch[index], bank[index], -heading[index])
        _key(camera, index + 1)
    # Otherwise the end keys are flat, and the camera lurches from rest and to it.
    for curve in action_curves(camera.animation_data.action, camera.animation_data):
        curve.extrapolation = "LINEAR"
        curve.update()
    return camera
