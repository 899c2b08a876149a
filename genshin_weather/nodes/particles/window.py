"""Keeps particles near the eye without moving them.

Each particle repeats through the world on a lattice, and only the copy inside a window is drawn.
The window slides with the eye, mostly in front of it, so particles stay where they are in the world.
"""

from ..builder.sockets import Socket
from ..builder.trees import Node, Tree

# Up to this slope, about a 45 mm lens, the window starts at the eye.
_WIDE_SLOPE = 0.4


def window_depth(eye: Node, width: Socket, random: Socket) -> Socket:
    """How far ahead a window's centre is. A long lens spreads windows out, to reach its subject."""
    reach = (_WIDE_SLOPE / eye["Slope"] - 1).max(0.0)
    return width * (0.4 + reach * random * 0.8)


def fitted_box(tree: Tree, wanted: Socket, usual: float, random: Socket) -> Socket:
    """The usual width, doubled or halved to about the wanted one, so that it divides the period of TRAVEL.

    Each particle changes its box at another width, so a zoom or a focus pull does not pop.
    """
    doublings = (tree.math("LOGARITHM", wanted / usual, 2.0) + (random * 17.0).fract()).floor()
    return tree.math("POWER", 2.0, doublings.min(3.0)) * usual


def wrap(home: Socket, centre: Socket, size: Socket) -> tuple[Socket, Socket]:
    """The copy of `home`, given in boxes, that is nearest to `centre`, and where in the window it is."""
    place = (home - centre / size + 0.5).fract() - 0.5
    return centre + place * size, place


def edge_fade(place: Socket) -> Socket:
    """0 at a window's edge, where a particle leaves for the other side."""
    return abs(place).largest().smoothstep(0.38, 0.5, 1.0, 0.0)
