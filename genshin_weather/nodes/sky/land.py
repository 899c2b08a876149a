"""Tells the trees and buildings of an HDRI from its sky."""

from ..builder.groups import shader_group
from ..builder.sockets import Socket, Value
from ..builder.trees import ShaderTree


def is_land(color: Socket, overhead: Value, rise: Socket) -> Socket:
    """Sky and cloud are about as bright in blue as the top of the picture. Land is darker or warmer."""
    is_cool = (color.z / color.x.max(color.y).max(1e-6)).smoothstep(0.62, 0.85)
    is_sky = (color.z / overhead).smoothstep(0.25, 0.6) * is_cool
    is_sky = is_sky.max((color.largest() / overhead).smoothstep(2.0, 3.5))
    return 1 - is_sky * (rise > 0.0)


@shader_group("Weather Land in Picture")
def land_in_picture(tree: ShaderTree) -> None:
    """Where a world's picture shows trees and buildings."""
    color = tree.color_input("Color", "The picture")
    overhead = tree.input("Overhead", "Float", "How bright its top is, in blue", default_value=1.0)
    rise = tree.node("ShaderNodeTexCoord")["Generated"].normalized().z
    tree.output("Land", is_land(color, overhead, rise), "1 where the picture shows no sky")
