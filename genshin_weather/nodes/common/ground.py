"""Reads the ground map. `core.heightmap.ground` describes its layout."""

from ...core import uniforms as u
from ...core.heightmap.ground import PAGE_SIZE
from ...core.heightmap.pixels import COVER_STEP, STORED_VOID
from ..builder.groups import inner_group
from ..builder.sockets import Socket, Value
from ..builder.trees import Node, ShaderTree
from .images import ground_image
from .stand_alone import StandAloneTree


def in_tile(tree: ShaderTree, place: Socket) -> Socket:
    """Where in the image a place from -1 to 1 on this frame's page is."""
    half = tree.vector(tree.uniform(u.PAGE_HALF_U), tree.uniform(u.PAGE_HALF_V))
    return tree.vector(tree.uniform(u.PAGE_U), tree.uniform(u.PAGE_V)) + place * half


def is_ground(tree: ShaderTree, height: Socket) -> Socket:
    """0 for a height that was read where the scene has nothing."""
    return height > tree.uniform(u.SCALE) * (STORED_VOID / 2)


def sample_map(tree: ShaderTree, position: Socket, interpolation: str, nudge: Value | None = None) -> Node:
    """The map's pixel over `position`, or `nudge` pixels aside from there."""
    centre = tree.uniform(u.MAP_CENTRE)
    offset = position - centre
    place = offset / (abs(offset) + centre.z) * tree.uniform(u.MAP_STRETCH)
    if nudge is not None:
        place = place + tree.math("MULTIPLY", nudge, 2 / PAGE_SIZE)
    edge = 1 - 1 / PAGE_SIZE
    return tree.sample(ground_image(), in_tile(tree, place.min(edge).max(-edge)), interpolation, "EXTEND")


def shade_in(pixel: Node) -> Socket:
    """The share of what falls that trees catch over a pixel, which must be read unfiltered."""
    return (pixel["Color"].y / COVER_STEP).fract()


@inner_group("Weather Cover")
def cover(tree: ShaderTree) -> None:
    """What stops the rain over or under a point."""
    position = tree.input("Position", "Vector", "A point in the world")
    pixel, scale = sample_map(tree, position, "Closest"), tree.uniform(u.SCALE)
    tree.output("Height", pixel["Color"].y * scale, "The height of the highest roof or ground")
    under_tree = position.z < pixel["Color"].x * scale
    tree.output("Shade", shade_in(pixel) * under_tree, "The share that trees have caught on the way here")


def open_at(tree: ShaderTree, position: Socket) -> Socket:
    """1 where a point has no roof over it."""
    return position.z > tree.call(cover, Position=position)["Height"]


@inner_group("Weather Ground")
def ground(tree: ShaderTree) -> None:
    """The highest surface over or under a point."""
    pixel = sample_map(tree, tree.input("Position", "Vector", "A point in the world"), "Linear")
    height = pixel["Color"].x * tree.uniform(u.SCALE)
    tree.output("Height", height, "Its height; far below everything where there is none")
    tree.output("Slope", tree.vector(pixel["Color"].z, pixel["Alpha"]), "Its rise for each unit of X and Y")


def ground_under(tree: ShaderTree, position: Socket) -> tuple[Socket, Socket]:
    """The ground's height and slope. With no weather, a toolkit group has level ground of its own."""
    found = tree.call(ground, Position=position)
    if isinstance(tree, StandAloneTree):
        return tree.mix(tree.has_weather, tree.uniform(u.FOG_BASE), found["Height"]), found[
            "Slope"
        ] * tree.has_weather
    return found["Height"], found["Slope"]
