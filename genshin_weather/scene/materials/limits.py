"""Whether EEVEE has room for the weather in a material. One that reads too much is drawn pink, or wrongly."""

from collections.abc import Iterable
from typing import NamedTuple

from bpy.types import Material, Node


class Limit(NamedTuple):
    what: str
    most: int
    # How many the whole weather adds, and fog alone.
    whole: int
    fog: int


# Ours are the noise, one image for all ramps, the ground map and the map of lasting snow.
IMAGES = Limit("images", 32, 4, 2)
OBJECT_ATTRIBUTES = Limit("object attributes", 8, 3, 2)
MESH_ATTRIBUTES = Limit("mesh attributes", 15, 1, 0)
# The images that Blender 5.2's EEVEE reads itself: usually, under Shader to RGB, and if blended.
_OWN, _OWN_TOON, _OWN_BLENDED = 2, 8, 10
_NAMED_LAYERS = {"UVMAP": "uv_map", "VERTEX_COLOR": "layer_name", "NORMAL_MAP": "uv_map", "TANGENT": "uv_map"}


def _counts(material: Material, nodes: list[Node]) -> dict[Limit, int]:
    reads = {
        (node.image, getattr(node, "extension", ""), node.interpolation == "Closest")  # type: ignore[attr-defined]
        for node in nodes
        if node.type in {"TEX_IMAGE", "TEX_ENVIRONMENT"}
    }
    own = _OWN_TOON if any(node.type == "SHADERTORGB" for node in nodes) else _OWN
    own = _OWN_BLENDED if material.surface_render_method == "BLENDED" else own
    named = {(node.attribute_type, node.attribute_name) for node in nodes if node.type == "ATTRIBUTE"}  # type: ignore[attr-defined]
    layers = {
        (node.type, getattr(node, _NAMED_LAYERS[node.type])) for node in nodes if node.type in _NAMED_LAYERS
    }
    return {
        IMAGES: own + sum(1 + (image.source == "TILED") for image, *_ in reads if image),
        OBJECT_ATTRIBUTES: sum(kind in {"OBJECT", "INSTANCER"} for kind, _ in named),
        MESH_ATTRIBUTES: len(layers) + sum(kind == "GEOMETRY" for kind, _ in named) + bool(reads),
    }


def shortage(material: Material, nodes: Iterable[Node]) -> tuple[str, bool]:
    """What these nodes leave too few of for the whole weather, if anything, and whether fog still fits."""
    counts = _counts(material, list(nodes))
    short = [limit for limit, count in counts.items() if count + limit.whole > limit.most]
    return " and ".join(limit.what for limit in short), all(
        counts[limit] + limit.fog <= limit.most for limit in short
    )
