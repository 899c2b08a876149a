"""Reads the ground map. `core.ground` describes its layout."""

from ..core import uniforms as u
from ..core.ground import PAGE_SIZE
from .builder import Node, ShaderTree, shader_group
from .images import ground_image
from .sockets import Socket, Value


def sample_map(tree: ShaderTree, position: Socket, interpolation: str, nudge: Value | None = None) -> Node:
    """The map's pixel over `position`, or `nudge` pixels aside from there."""
    centre = tree.uniform(u.MAP_CENTRE)
    offset = position - centre
    place = offset / (abs(offset) + centre.z) * tree.uniform(u.MAP_STRETCH)
    if nudge is not None:
        place = place + tree.math("MULTIPLY", nudge, 2 / PAGE_SIZE)
    edge = 1 - 1 / PAGE_SIZE
    half = tree.vector(tree.uniform(u.PAGE_HALF_U), tree.uniform(u.PAGE_HALF_V))
    middle = tree.vector(tree.uniform(u.PAGE_U), tree.uniform(u.PAGE_V))
    return tree.sample(ground_image(), middle + place.min(edge).max(-edge) * half, interpolation, "EXTEND")


@shader_group("Weather Ground")
def ground(tree: ShaderTree) -> None:
    """The highest surface over or under a point."""
    pixel = sample_map(tree, tree.input("Position", "Vector", "A point in the world"), "Linear")
    tree.output("Height", pixel["Color"].x, "Its height; far below everything where there is none")
    tree.output("Slope", tree.vector(pixel["Color"].z, pixel["Alpha"]), "Its rise for each unit of X and Y")
