"""The Flash group."""

from ..builder.groups import shader_group
from ..builder.trees import ShaderTree
from ..common.flash_color import flash_color
from ..common.state import state_input


@shader_group("Weather Flash")
def flash(tree: ShaderTree) -> None:
    """The cold light of a strike, strongest on the bolt's side of a surface."""
    color, level = tree.color_input("Color", "The surface's colour"), state_input(tree, "Flash")
    facing = tree.normal_input().dot(state_input(tree, "Flash Direction")).ramp(-0.2, 0.5) * 0.7 + 0.3
    tree.output("Light", color * flash_color(tree) * (facing * level), "Light to add to the surface", "Color")
