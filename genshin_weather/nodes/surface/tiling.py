"""Hides that a pattern on the ground repeats."""

from ..builder.sockets import Socket


def out_of_line(place: Socket) -> Socket:
    """Bends a place, given in tiles, so that no two tiles lie in a row. The first tile hardly moves."""
    waves = place.tree.vector(place.dot((0.43, 1.07, 0.0)), place.dot((-0.89, 0.31, 0.0)))
    bends = 1 - waves.cos()
    return (bends * bends).scaled(0.12, place)
