"""The discs and boxes that shelter what moves."""

from ...core.uniforms import SHELTER_BLOCKS, Uniform
from ..builder.groups import rare_group, shader_group
from ..builder.sockets import Socket
from ..builder.switches import SLOTS, switched
from ..builder.trees import ShaderTree


@shader_group("Weather Level Roof")
def level_roof(tree: ShaderTree) -> None:
    """Takes what is under one disc or box from an exposure. Its half sides, seen from above, are A and B."""
    offset = tree.input("Position", "Vector", "A point") - tree.input("Center", "Vector", "The roof's")
    sides, last = (
        tree.input("Sides", "Vector", "A's X and Y, and B's X"),
        tree.input("Last", "Float", "B's Y"),
    )
    across, along = sides * (1.0, 1.0, 0.0), tree.vector(sides.z, last)
    area = across.cross(along).z
    place = abs(tree.vector(offset.cross(along).z, across.cross(offset).z) / area)
    is_box = tree.factor_input("Box", 0.0, "1 for a box and 0 for a disc")
    reach = (place.length() * (1 - is_box)).max(place.x.max(place.y))
    # Rain spreads as it falls, so the edge is softer the further under the roof it is.
    blur = (offset.z / abs(area).sqrt() * -0.24).min(0.6).max(0.06)
    clear = ((reach - 1.04) / (blur * 1.5) + 1.0).clamp().max(offset.z > 0.0).max(abs(area) < 1e-12)
    tree.output("Exposure", clear * tree.factor_input("Exposure", 1.0, "Without this roof"), "0 under it")


@rare_group("Weather Moving Shelters", SLOTS[0])
def _moving_shelters(tree: ShaderTree) -> None:
    """Whether a point is clear of the scene's moving shelters."""
    position = tree.input("Position", "Vector", "A point in the world")
    exposure: Socket | float = 1.0
    for slot, blocks in enumerate(SHELTER_BLOCKS):
        (centre, is_box), (sides, rest) = (
            (tree.rare_value(Uniform(block, 0, 3)), tree.rare_value(Uniform(block, 3))) for block in blocks
        )
        roof = tree.call(
            level_roof,
            Position=position,
            Center=centre,
            Sides=sides,
            Last=rest,
            Box=is_box,
            Exposure=exposure,
        )
        exposure = last = switched(tree, SLOTS[slot], exposure, roof[0], is_on=False)
    tree.output("Exposure", last, "1 in the open and 0 under a shelter")


def clear_of_shelters(tree: ShaderTree, position: Socket) -> Socket:
    return switched(
        tree, SLOTS[0], 1.0, tree.call(_moving_shelters, Position=position)["Exposure"], is_on=False
    )
