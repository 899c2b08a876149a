"""The Shelter group."""

from ...core import uniforms as u
from ..builder.groups import inner_group, shader_group
from ..builder.switches import CABIN, ROOM, SLOTS, switched
from ..builder.trees import ShaderTree
from ..common.ground import sample_map, shade_in
from ..common.moving_shelter import clear_of_shelters, level_roof
from ..common.room import room

# In metres: the specks at a dry patch's edge, and the headroom from which something shelters.
_SPECK = 0.012
_HEADROOM = (0.1, 0.3)
# The same, over which a surface is taken for the ground.
_ON_THE_GROUND = (-0.3, -0.15)


@inner_group("Weather Exposure")
def exposure(tree: ShaderTree) -> None:
    """How open to the sky a surface is, by the ground map and the moving shelters."""
    position, normal = tree.geometry("Position"), tree.geometry("Normal")
    scale = tree.uniform(u.SCALE)
    # A wall looks a little way out from itself, or its own top would shelter it. The specks hide
    # the map's pixels, and read as the spatter at the edge of a real roof.
    specks = tree.white_noise((position / (scale * _SPECK) + 0.37).floor()) - 0.5
    # In a room it looks toward the eye as well, so that no speck comes through a thin wall.
    is_inside = tree.call(room, Position=position + normal * (scale * 0.04))["Inside"]
    inward = switched(tree, ROOM, (0.0, 0.0, 0.0), tree.geometry("Incoming") * (is_inside * 4.0), is_on=False)
    pixel = sample_map(tree, position, "Closest", normal * 2.2 + specks * 1.6 + inward)
    headroom = pixel["Color"].y - position.z / scale
    # Trees shade the ground round them and their own lower boughs.
    is_low = (headroom > -0.6).max(pixel["Color"].x - position.z / scale > 0.6)
    exposed = headroom.smoothstep(*_HEADROOM, 1.0, 0.0) * (1 - shade_in(pixel) * is_low)
    exposed = exposed * switched(tree, CABIN, 1.0, 1 - is_inside, is_on=False)
    exposed, is_clear = exposed * normal.z.ramp(-0.6, -0.1), clear_of_shelters(tree, position)
    tree.output("Exposure", exposed * is_clear, "1 in the open and 0 under a roof")
    # A passing umbrella keeps its bearer dry, and leaves the ground as wet or white as it was.
    is_ground = switched(tree, SLOTS[0], 1.0, headroom.ramp(*_ON_THE_GROUND).max(is_clear), is_on=False)
    tree.output("Lasting", exposed * is_ground, "The same, for water and snow that lie")
    tree.output("Crown", (shade_in(pixel) > 0.05) * (headroom < -0.6), "1 in a tree's crown")


@shader_group("Weather Shelter")
def shelter(tree: ShaderTree) -> None:
    """How open to the sky a surface is, under the weather's roofs and one of your own."""
    centre = tree.input(
        "Roof Center", "Vector", "The middle of a level roof", subtype="TRANSLATION", default_value=(0, 0, 2)
    )
    size = tree.input("Roof Size", "Vector", "Its width in X and Y; zero for no roof", subtype="TRANSLATION")
    is_box = 1 - tree.factor_input("Round", 0.0, "1 for a disc and 0 for a box")
    sides = {"Sides": size * (0.5, 0.0, 0.0), "Last": size.y * 0.5, "Box": is_box}
    own = tree.call(level_roof, Position=tree.geometry("Position"), Center=centre, **sides)[0]
    tree.output("Exposure", own * tree.call(exposure)["Exposure"], "1 in the open and 0 under a roof")
