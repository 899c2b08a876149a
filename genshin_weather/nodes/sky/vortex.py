"""The spiral of a perpetual storm."""

import math

from ...blender.working_space import converted
from ...core import uniforms as u
from ..builder.groups import rare_group
from ..builder.sockets import Socket
from ..builder.switches import VORTEX, switched
from ..builder.trees import ShaderTree
from ..common.clock import cycles
from ..common.images import noise_image

VORTEX_COLOR = (0.62, 0.4, 1.0)
# How much flatter than wide it looks, and how long a turn takes.
_SQUASH, _TURN_SECONDS = 2.6, 70.0


@rare_group("Weather Vortex", VORTEX)
def _vortex(tree: ShaderTree) -> None:
    """A spiral of cloud that is lit from inside."""
    direction = tree.input("Direction", "Vector", "The unit vector away from the eye")
    tone = tree.input("Tone", "Float", "Of the clouds")
    centre = tree.uniform(u.VORTEX_CENTRE)
    offset = direction - centre
    # The outer rings hang lower, so that it is a funnel seen from below.
    offset = offset + tree.vector(z=offset.length() * 0.2)
    across = offset.dot(centre.cross((0.0, 0.0, 1.0)).normalized())
    up = offset.dot((0.0, 0.0, _SQUASH))
    radius = (offset * (1.0, 1.0, _SQUASH)).length()
    depth = tree.math("LOGARITHM", radius + 0.03, math.e)
    turn = tree.math("ARCTAN2", up, across) / math.tau + cycles(tree, 1 / _TURN_SECONDS, least=0.0)
    noise = tree.sample(noise_image(), tree.vector(turn + depth * 0.17, depth * 0.24))["Color"].dot(
        (0.0, 0.65, 0.35)
    )
    # Billows are as round in the eye as at the rim.
    lobes = tree.sample(noise_image(), tree.vector(turn, depth * 0.21))["Color"].y
    # Each arm has a crisp, lit inner edge and fades outward, until the next one overlaps it.
    arm = (turn * 3.0 + depth * 2.3 + noise * -0.25 + lobes * -0.55).fract()
    # An arm is a roll: it swells behind its edge, and its billows catch the light. The near side is in shade.
    lit = (arm * arm + (lobes - 0.55) * arm * 1.3).max(0.0) * arm.smoothstep(0.82, 1.0, 1.0, 0.12)
    lit = lit * (up / radius).scaled(-0.38, 0.85) * noise.ramp(-0.2, 0.8)
    share = radius.smoothstep(0.7, 1.4, 1.0, 0.0) * tree.uniform(u.VORTEX)
    glow = (radius * -4.0).exp() * (lit * 2.1 + 0.04) + (radius * radius * -170.0).exp() * 0.9
    glow = glow * tree.uniform(u.VORTEX) * converted(VORTEX_COLOR)
    tree.output("Tone", tree.mix(share, tone, lit * 0.95), "With the arms in it")
    tree.output("Glow", glow, "The light from inside")


def with_vortex(tree: ShaderTree, direction: Socket, tone: Socket) -> tuple[Socket, Socket]:
    """The clouds' tone with the spiral's arms in it, and the light from inside."""
    node = tree.call(_vortex, Direction=direction, Tone=tone)
    return switched(tree, VORTEX, tone, node["Tone"]), switched(tree, VORTEX, 0.0, node["Glow"])
