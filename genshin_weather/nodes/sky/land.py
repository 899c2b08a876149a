"""Tells the trees and buildings of an HDRI from its sky."""

from ..builder.groups import shader_group
from ..builder.trees import ShaderTree


@shader_group("Weather Land in Picture")
def land_in_picture(tree: ShaderTree) -> None:
    """Sky and cloud are about as bright in blue as the top of the picture. Land is darker or warmer."""
    color = tree.color_input("Color", "The picture")
    overhead = tree.input("Overhead", "Float", "How bright its top is, in blue", default_value=1.0)
    rise = tree.node("ShaderNodeTexCoord")["Generated"].normalized().z
    is_cool = (color.z / color.x.max(color.y).max(1e-6)).smoothstep(0.62, 0.85)
    is_sky = (color.z / overhead).smoothstep(0.25, 0.6) * is_cool
    is_sky = is_sky.max((color.largest() / overhead).smoothstep(2.0, 3.5))
    tree.output("Land", 1 - is_sky * (rise > 0.0), "1 where the picture shows no sky")
