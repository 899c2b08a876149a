"""Keeps patterns on what moves or deforms."""

from ..builder.sockets import Socket
from ..builder.switches import MOVING, switched
from ..builder.trees import ShaderTree

# A moving object's custom property: its size along its own axes, and which of them points up, from 1 to 3.
# The size along that axis is negative if it points down.
REST_SIZE = "genshin_weather_rest_size"


def pattern_offset(tree: ShaderTree) -> Socket:
    """What to add to a point's position to have it on the undeformed mesh, standing at the origin."""
    size = tree.node("ShaderNodeAttribute", attribute_type="OBJECT", attribute_name=REST_SIZE)
    own, axis = tree.node("ShaderNodeTexCoord")["Generated"] * size["Vector"], size["Alpha"]
    rest = tree.mix(axis > 1.5, tree.vector(own.y, own.z, own.x), tree.vector(own.z, own.x, own.y))
    offset = (tree.mix(axis > 2.5, rest, own) - tree.geometry("Position")) * (axis > 0.5)
    return switched(tree, MOVING, (0.0, 0.0, 0.0), offset, is_on=False)
