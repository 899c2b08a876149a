"""The Wet Darkening group."""

from ..builder.groups import shader_group
from ..builder.trees import ShaderTree
from ..common.state import state_input

MAX_DARKENING = 1 / 3
_WET_ROUGHNESS = 0.3


@shader_group("Weather Wet Darkening")
def wet_darkening(tree: ShaderTree) -> None:
    """Water fills a surface's pores, so less light scatters back and more of it mirrors."""
    color = tree.color_input("Color", "The dry colour")
    roughness = tree.factor_input("Roughness", 0.5, "The dry roughness")
    wetness = state_input(tree, "Wetness")
    # The strongest channel darkens least, so a wet colour is richer too.
    purity = (color - color.x.min(color.y).min(color.z)) / color.x.max(color.y).max(color.z)
    darkening = (1 - purity * 0.3) * (wetness * MAX_DARKENING)
    tree.output("Color", color * (1 - darkening), "The wet colour", "Color")
    tree.output("Roughness", roughness * tree.mix(wetness, 1.0, _WET_ROUGHNESS), "The wet roughness")
