"""Measures the light that the user has given their scene."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from bpy.types import ID, Image, Node, Object, Scene, World

from ...blender import compat
from ...blender.animation import curves_of
from ...core.arrays import Array
from ...core.channels.render_settings import SceneLight
from ...core.color import luminance
from ...nodes.common.images import read_pixels
from ..materials import outputs
from ..materials.walker import Walker

# By what tells images apart, a few hundred of their pixels. Reading a large HDRI takes a second.
_samples: dict[object, Array] = {}


def _peak(owner: object, data: ID, name: str) -> float:
    """A value, or the highest of its keys, so that it is the same on every frame."""
    curves = curves_of(data)
    path = curves and owner.path_from_id(name)  # type: ignore[attr-defined]
    keys = [key.co.y for curve in curves if curve.data_path == path for key in curve.keyframe_points]
    return max(keys, default=getattr(owner, name))


def _upper_half(image: Image) -> Array:
    """A spread of its pixels, from the horizon up."""
    key = image.session_uid, image.filepath, image.size[:], image.is_dirty
    if key not in _samples:
        width, height = image.size
        has_pixels = width and image.channels == 4
        pixels = (
            read_pixels(image)[height // 2 :: height // 32 + 1, :: width // 48 + 1, :3]
            if has_pixels
            else np.ones((1, 1, 3))
        )
        _samples[key] = pixels.copy() if image.is_float else pixels**2.2
    return _samples[key]


def overhead_blue(image: Image) -> float:
    rows = _upper_half(image)
    return float(np.median(rows[len(rows) // 2 :, :, 2]))


def picture_of(world: World | None, engine: str = "EEVEE") -> tuple[Node | None, list[Node]]:
    """A world's one Environment Texture, if it has no other texture, and all the nodes that it shows."""
    output = outputs.users_output(world.node_tree, engine) if world and compat.uses_nodes(world) else None
    nodes = list(Walker().upstream(output.inputs[0], ())) if output else []
    textures = [node for node in nodes if node.type.startswith("TEX_") and node.type != "TEX_COORD"]
    is_picture = len(textures) == 1 and textures[0].type == "TEX_ENVIRONMENT" and textures[0].image
    return textures[0] if is_picture else None, nodes


def land_picture(scene: Scene, engine: str) -> Any:
    """The HDRI whose trees and buildings stand in front of the weather's clouds."""
    picture, _ = picture_of(scene.world, engine)
    is_shown = picture and scene.genshin_weather.sky == "SCENE" and picture.id_data == scene.world.node_tree
    return picture if is_shown else None


def _sky_brightness(world: World | None) -> float | None:
    """None unless it is one Background with a plain colour or picture."""
    picture, nodes = picture_of(world)
    backgrounds = [node for node in nodes if node.type == "BACKGROUND"]
    if len(backgrounds) != 1 or backgrounds[0].inputs[1].is_linked:
        return None
    color, strength = backgrounds[0].inputs[:2]
    if color.is_linked and not (picture and color.links[0].from_node == picture):
        return None
    colors = _upper_half(picture.image).reshape(-1, 3) if picture else np.array([color.default_value[:3]])
    return float(np.percentile(luminance(colors), 70)) * _peak(strength, strength.id_data, "default_value")


def measure(scene: Scene, suns: Iterable[Object], has_lamps: bool) -> SceneLight:
    sun = max((_peak(obj.data, obj.data, "energy") for obj in suns), default=0.0)
    return SceneLight(
        sun, _sky_brightness(scene.world), _peak(scene.view_settings, scene, "exposure"), has_lamps
    )
