"""The path of glitter that a low sun or moon lays on open water.

Smooth water would mirror it as one white slab. In the path the weather's film takes over: in dashes it is
rough and dim, so that the light keeps its colour, and between them it looks past the sun at the sky.
"""

from typing import NamedTuple

from ...core import uniforms as u
from ..builder.groups import rare_group
from ..builder.sockets import Socket
from ..builder.switches import GLITTER, switched
from ..builder.trees import ShaderTree
from ..common.clock import cycles
from ..common.images import noise_image
from .coat import Coat

# A dash's roughness, and the share of each colour that it mirrors.
DASH_ROUGHNESS, DASH_COLOR = 0.5, (0.12, 0.095, 0.06)
# How far the film's normal keeps from the one that would mirror the sun.
_CLEARANCE = 0.05


class Glitter(NamedTuple):
    path: Socket
    dash: Socket
    normal: Socket


@rare_group("Weather Glitter", GLITTER)
def _glitter(tree: ShaderTree) -> None:
    """Where water that is this smooth glitters."""
    amount, normal = tree.factor_input("Amount", 1.0, "1 on smooth water"), tree.normal_input()
    sun, incoming = tree.rare_value(u.SUN_DIRECTION), tree.geometry("Incoming")
    halfway, across = (sun + incoming).normalized(), incoming.dot(sun.cross((0.0, 0.0, 1.0)).normalized())
    # Ripples widen it, so it is never as thin as a low sun's true mirror image.
    off = tree.vector(across * 11.0, (sun.z - incoming.z) * 3.0).length() + (sun.dot(incoming) > 0.0) * 2.0
    off = off / (sun.z * 1.6 + 0.75)
    path = off.ramp(1.3, 0.9) * sun.z.ramp(0.55, 0.35) * tree.rare_value(u.SUN_VEIL).ramp(0.75, 0.4) * amount
    # Two patterns cross, so that the dashes twinkle and do not drift.
    place, time = tree.vector(across * 2.4, incoming.z.sqrt() * 17.0), cycles(tree, 0.02, least=0.0)
    first, second = (
        tree.sample(noise_image(), at, "Linear")["Color"].z
        for at in (place + time * (0.0, 1.0, 0.0), place * 1.7 - time * (0.0, 2.0, 0.0))
    )
    dash = (first + second - off * 0.62).ramp(0.8, 1.05) * path
    # Seen from low down, only a tilt toward the eye or away from it moves what is mirrored far enough.
    level = (incoming * (1.0, 1.0, 0.0)).normalized()
    tilt = (normal - halfway).dot(level)
    clear = normal + level * (tree.math("SIGN", tilt) * (_CLEARANCE - abs(tilt)).max(0.0) * path)
    tree.output("Masks", tree.vector(path, dash), "X is 1 in the path, and Y in a dash")
    tree.output("Normal", tree.mix(dash > 0.0, clear, halfway).normalized(), "For the film")


def glitter(tree: ShaderTree, coat: Coat) -> Glitter:
    amount = (
        coat.is_water * coat.is_on * coat.roughness.ramp(0.3, 0.18) * tree.uniform(u.REFLECTIONS).min(1.0)
    )
    node = tree.call(_glitter, Amount=amount, Normal=coat.normal)
    masks = switched(tree, GLITTER, 0.0, node["Masks"], is_on=False)
    return Glitter(masks.x, masks.y, switched(tree, GLITTER, coat.normal, node["Normal"], is_on=False))
