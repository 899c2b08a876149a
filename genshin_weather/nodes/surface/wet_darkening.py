"""The Wet Darkening group."""

from ...core import uniforms as u
from ..builder.groups import shader_group
from ..builder.sockets import Socket
from ..builder.trees import ShaderTree
from ..common.state import state_input
from .coat import WET_ROUGHNESS, Coat, effect

MAX_DARKENING = 1 / 3
_CHARACTER_WETNESS = 0.4


def _tint(color: Socket, wetness: Socket) -> Socket:
    """The strongest channel darkens least, so a wet colour is richer too."""
    purity = (color - color.x.min(color.y).min(color.z)) / color.x.max(color.y).max(color.z)
    return 1 - (1 - purity * 0.3) * (wetness * MAX_DARKENING)


@shader_group("Weather Wet Darkening")
def wet_darkening(tree: ShaderTree) -> None:
    """Water fills a surface's pores, so less light scatters back and more of it mirrors."""
    color = tree.color_input("Color", "The dry colour")
    roughness = tree.factor_input("Roughness", 0.5, "The dry roughness")
    wetness = state_input(tree, "Wetness")
    tree.output("Color", color * _tint(color, wetness), "The wet colour", "Color")
    tree.output("Roughness", roughness * tree.mix(wetness, 1.0, WET_ROUGHNESS), "The wet roughness")


@effect(u.WETNESS)
def soak(tree: ShaderTree, coat: Coat) -> None:
    takes = coat.takes_water * (coat.is_land + coat.is_character * _CHARACTER_WETNESS)
    coat.wetness = (tree.uniform(u.WETNESS) * takes).min(1.0) * (1 - coat.cover)
    coat.tint = coat.tint * _tint(coat.color, coat.wetness)
