"""A camera that shows the whole of a scene which has none."""

import math
from typing import Any

import bpy
import numpy as np
from bpy.types import Object, Scene
from mathutils import Euler

from ...core.arrays import transformed
from ..data import store
from ..rig import clouds, objects
from ..sync import contents

_LENS_MM, _SENSOR_MM = 28.0, 36.0
# From the front right, and low enough to leave sky for the bolts.
_TURN = Euler((math.radians(79), 0.0, math.radians(32)))
# The share of the frame that the scene may fill.
_FILL = 0.88
_DRAWN = {"MESH", "CURVE", "SURFACE", "META", "FONT", "CURVES", "POINTCLOUD", "VOLUME"}


def _corners(scene: Scene) -> Any:
    """Of the box round each thing that is drawn, instances included."""
    layer = contents.view_layers_of(scene)[0]
    layer.update()
    boxes = []
    for instance in layer.depsgraph.object_instances:
        obj = instance.object
        if obj.type in _DRAWN and not obj.hide_render and not (objects.is_ours(obj) or clouds.is_cloud(obj)):
            boxes.append(transformed(np.array(obj.bound_box), np.array(instance.matrix_world)))
    return np.concatenate(boxes) if boxes else np.zeros((1, 3))


def add_camera(scene: Scene) -> Object:
    corners, render, axes = _corners(scene), scene.render, np.array(_TURN.to_matrix())
    middle = (corners.min(axis=0) + corners.max(axis=0)) / 2
    seen = (corners - middle) @ axes
    sides = np.array(
        [render.resolution_x * render.pixel_aspect_x, render.resolution_y * render.pixel_aspect_y]
    )
    slopes = _FILL * _SENSOR_MM / 2 / _LENS_MM * sides / sides.max()
    distance = float((seen[:, 2:] + np.abs(seen[:, :2]) / slopes).max()) or 10 * store.scale_of(scene)

    data = bpy.data.cameras.new("Camera")
    data.lens, data.sensor_width = _LENS_MM, _SENSOR_MM
    data.clip_start, data.clip_end = distance / 200, max(4 * distance, 1000 * store.scale_of(scene))
    camera = bpy.data.objects.new(data.name, data)
    camera.location, camera.rotation_euler = middle + axes[:, 2] * distance, _TURN
    scene.collection.objects.link(camera)
    return camera
