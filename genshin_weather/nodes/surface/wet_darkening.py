"""The Wet Darkening group."""

from ...core import uniforms as u
from ..builder.groups import shader_group
from ..builder.sockets import Socket
from ..builder.switches import SPOTS, switched
from ..builder.trees import ShaderTree
from ..common.state import state_input
from .coat import WET_ROUGHNESS, Coat, effect
from .first_drops import first_drops

MAX_DARKENING = 1 / 3
# How much darker than that the most porous things and cloth get, and how dark skin does.
_POROUS, _CLOTH, _SKIN = 1.7, 1.7, 0.35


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
    wetness = (coat.open_wetness * coat.takes_water * (coat.is_land + coat.is_character)).min(1.0)
    place = (tree.geometry("Position") + coat.offset) / tree.uniform(u.SCALE)
    spots = tree.call(first_drops, Place=place, Wetness=wetness)
    is_near = (tree.node("ShaderNodeCameraData")["View Distance"] / tree.uniform(u.SCALE)).ramp(22.0, 9.0)
    shows = tree.uniform(u.SPOTS) * is_near * tree.geometry("Normal").z.ramp(0.3, 0.7)
    even, spotted = tree.vector(wetness), tree.vector(spots["Wetness"], spots["Glint"])
    shown = switched(tree, SPOTS, even, tree.mix(shows, even, spotted), is_on=False) * (1 - coat.cover)
    coat.wetness, coat.sheet = shown.x, coat.sheet.max(shown.y * 0.4)
    porous, color = coat.roughness.ramp(0.35, 0.85), coat.color
    on_character = tree.mix(coat.is_skin.max(coat.whiteness * 0.8), _CLOTH, _SKIN)
    # Leaves are rough but soak up nothing.
    on_land = tree.mix(porous * (1 - coat.greenness * 0.8), 1.0, _POROUS)
    depth = tree.mix(coat.is_character, on_land, on_character)
    # A fresh spot has not spread into the stone yet, so it is darker than soaked ground.
    fresh = ((coat.wetness - wetness) * (wetness * (wetness + 1.0) + 1.0)).max(0.0)
    coat.tint = coat.tint * _tint(color, (coat.wetness + fresh * 0.45) * depth)
    # Water soaks in before it stands on top, and on grass it never does.
    is_grass = coat.greenness * coat.is_land * (coat.roughness > 0.4)
    coat.gloss = (
        (coat.wetness * coat.open_wetness.ramp(0.4, 1.0) + fresh * 0.25)
        * (1 - porous * 0.25)
        * (1 - is_grass * 0.9)
    )
