"""The Flash group."""

from ..core import uniforms as u
from ..core.color import FLASH_COLOR
from .builder import ShaderTree, shader_group


@shader_group("Weather Flash")
def flash(tree: ShaderTree) -> None:
    """The cold light of a strike, strongest on the bolt's side of a surface."""
    color = tree.color_input("Color", "The surface's colour")
    facing = tree.normal_input().dot(tree.uniform(u.FLASH_DIRECTION)).smoothstep(-0.3, 0.6, 0.3, 1.0)
    light = color * FLASH_COLOR * (facing * tree.uniform(u.FLASH))
    tree.output("Light", light, "Light to add to the surface", "Color")
