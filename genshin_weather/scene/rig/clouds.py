"""Clouds that the user places. Each is a mesh of loose vertices, which draws nothing without our modifier."""

from collections.abc import Iterable, Sequence

import bpy
import numpy as np
from bpy.types import Object, Scene

from ...blender import ownership
from ...core.sky.cloud_shape import puffs
from ...nodes.sky.cloud_object import RADIUS, cloud

_MARK = "genshin_weather_cloud"


def is_cloud(obj: Object) -> bool:
    return _MARK in obj


def add(scene: Scene, location: Sequence[float], size: float) -> Object:
    centres, radii = puffs(scene.genshin_weather.cloud_seed * 1000 + sum(map(is_cloud, scene.objects)))
    mesh = bpy.data.meshes.new("Cloud")
    mesh.from_pydata(centres.tolist(), [], [])
    mesh.attributes.new(RADIUS, "FLOAT", "POINT").data.foreach_set("value", radii.astype(np.float32))
    obj = bpy.data.objects.new("Cloud", mesh)
    obj[_MARK], obj.location, obj.scale = True, location, (size,) * 3
    scene.collection.objects.link(obj)
    set_drawn([obj], scene.genshin_weather.enabled)
    return obj


def set_drawn(objects: Iterable[Object], is_drawn: bool) -> None:
    """Gives the clouds among these objects our modifier, or takes it off."""
    for obj in objects:
        if is_cloud(obj) and obj.is_editable:
            ours = [
                modifier
                for modifier in obj.modifiers
                if ownership.role_of(getattr(modifier, "node_group", None)) == cloud.name
            ]
            if is_drawn and not any(modifier.type == "NODES" for modifier in obj.modifiers):
                obj.modifiers.new(cloud.name, "NODES").node_group = cloud.get()
            for modifier in () if is_drawn else ours:
                obj.modifiers.remove(modifier)
