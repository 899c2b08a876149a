"""A pellet that hops away from where it lands, in place of a splash."""

import math

from ...core import uniforms as u
from ..builder.sockets import Socket
from ..builder.trees import Node, ShaderTree
from ..common.view import DESIGN_PIXEL, half_frame, ray_to

# The share of its life that the first hop takes, and the share of that hop's height that the second reaches.
_FIRST_HOP, _SECOND_HEIGHT = 0.68, 0.22


def pellet(
    tree: ShaderTree, eye: Node, spot: Socket, inside: Socket, age: Socket, random: Socket
) -> tuple[Socket, Socket]:
    """Where its corner is, from the spot, and how solid it is. `random` is its own random number."""
    first, second = age / _FIRST_HOP, (age - _FIRST_HOP) / (1 - _FIRST_HOP)
    hop = (first * (1 - first)).max(second * (1 - second) * _SECOND_HEIGHT) * 4.0
    turn, reach = (random * 61.0).fract() * math.tau, tree.uniform(u.BOUNCE) * (0.4 + (random * 29.0).fract())
    radius = (tree.uniform(u.DROP_WIDTH) * 0.55).max(half_frame(eye, spot) * (1.5 * DESIGN_PIXEL))
    across = (ray := ray_to(eye, spot)).cross((0.0, 0.0, 1.0)).normalized()
    corner = (across * inside.x + across.cross(ray) * inside.y) * radius
    offset = tree.vector(turn.cos() * age, turn.sin() * age, hop) * reach + corner
    return offset, inside.length().smoothstep(0.7, 1.0, 1.0, 0.0) * age.smoothstep(0.85, 1.0, 1.0, 0.0)
