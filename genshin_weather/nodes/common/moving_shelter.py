"""The discs and boxes that shelter what moves."""

from ...core.uniforms import SHELTER_BLOCKS, Uniform
from ..builder.groups import shader_group
from ..builder.sockets import Socket, Value
from ..builder.switches import SLOTS, switched
from ..builder.trees import ShaderTree


def outside(
    tree: ShaderTree, position: Socket, centre: Socket, across: Socket, along: Socket, is_box: Value
) -> Socket:
    """0 under a roof whose half sides, seen from above, are `across` and `along`; 1 elsewhere."""
    offset, area = position - centre, across.cross(along).z
    place = abs(tree.vector(offset.cross(along).z, across.cross(offset).z) / area)
    reach = tree.mix(is_box, place.length(), place.x.max(place.y))
    return reach.smoothstep(0.92, 1.04).max(offset.z > 0.0).max(abs(area) < 1e-12)


@shader_group("Weather Moving Shelters")
def moving_shelters(tree: ShaderTree) -> None:
    """Whether a point is clear of the scene's moving shelters."""
    position = tree.input("Position", "Vector", "A point in the world")
    exposure: Socket | float = 1.0
    for slot, (place, sides) in enumerate(SHELTER_BLOCKS):
        a, b, c, d = (tree.uniform(Uniform(sides, index)) for index in range(4))
        centre, is_box = tree.uniform(Uniform(place, 0, 3)), tree.uniform(Uniform(place, 3))
        clear = outside(tree, position, centre, tree.vector(a, b), tree.vector(c, d), is_box)
        exposure = last = switched(tree, SLOTS[slot], exposure, clear * exposure, is_on=False)
    tree.output("Exposure", last, "1 in the open and 0 under a shelter")
