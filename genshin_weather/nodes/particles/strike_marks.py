"""Where a bolt lands: a glow, sparks that fly, and the arcs that crackle there before it."""

import math

import numpy as np

from ...core import uniforms as u
from ...core.arrays import Array
from ...core.channels.lightning import CRACKLE_SECONDS, MARK_SECONDS
from ...core.color import from_hex
from ..builder.groups import placed_material
from ..builder.sockets import Socket
from ..builder.trees import ShaderTree
from ..common.flash_color import flash_color
from ..common.images import noise_image
from ..common.view import DESIGN_PIXEL, half_frame, ray_to, view

GLOW_COLOR = from_hex("9d84ff")
# On each vertex: its corner, and its quad's number. The first lies on the ground, and the next stands on it.
MARK = "gw_mark"
_SPARKS = 70
# In metres, and in half widths of the frame: the least radius of the marks.
_RADIUS, _LEAST_RADIUS = 2.6, 0.05
# In metres. Any larger, sparks would fly over the hills.
_MOST_RADIUS = 11.0
# Half widths of the frame, in metres, over which the arcs fade out, and all of the marks.
_ARCS_END, _MARKS_END = (100.0, 50.0), (750.0, 400.0)


def marks() -> tuple[Array, Array]:
    corners = [(x, y, quad) for quad in range(_SPARKS + 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    return np.array(corners, float), np.arange(len(corners)).reshape(-1, 4)


def _arcs(tree: ShaderTree, place: Socket, age: Socket) -> Socket:
    """Thin, crooked lines, which jump to another pattern a dozen times a second."""
    noise = tree.sample(noise_image(), place * 0.16 + (age * 12.0).floor() * (0.37, 0.61, 0.0), "Linear")[
        "Color"
    ]
    return abs(noise.z - 0.5).smoothstep(0.0, 0.016, 1.0, 0.0) * noise.y.smoothstep(0.4, 0.55)


@placed_material("Weather Strike Marks")
def marks_material(tree: ShaderTree) -> None:
    eye, foot, age = tree.call(view), tree.uniform(u.BOLT_FOOT), tree.uniform(u.STRIKE_AGE)
    mark = tree.attribute(MARK)["Vector"]
    quad, corner = (mark.z + 0.5).floor(), mark * (1.0, 1.0, 0.0)
    frame, ray, is_spark, has_struck = half_frame(eye, foot), ray_to(eye, foot), quad > 1.5, age > -1e-4
    scale = tree.uniform(u.SCALE)
    radius = (scale * _RADIUS).max(frame * _LEAST_RADIUS).min(scale * _MOST_RADIUS)
    side = ray.cross((0.0, 0.0, 1.0)).normalized()
    # The standing one is a little nearer than the foot, or what is struck would hide it.
    standing = side * corner.x + side.cross(ray) * corner.y - ray * 0.6
    sheet = tree.mix(quad, corner + (0.0, 0.0, 0.03), standing) * radius

    randoms = tree.white_noise(tree.vector(quad, (tree.uniform(u.BOLT_HEIGHT) * 0.1).floor()))
    turn, flown = randoms.x * math.tau, (age + 0.04).max(0.0)
    thrown = tree.vector(turn.cos(), turn.sin(), randoms.y * 1.3 + 0.35) * (randoms.z * 3.2 + 1.0)
    slowed, pull = flown / (flown * 1.6 + 0.55), tree.vector(z=flown * -1.6)
    heading = (thrown * 0.55 / (flown * 1.6 + 0.55) ** 2.0 + pull * 2.0).normalized()
    width = (radius * 0.014).max(frame * (1.6 * DESIGN_PIXEL))
    spark = (
        (thrown * slowed + pull * flown) * radius
        + heading * (corner.y * radius * 0.11)
        + heading.cross(ray).normalized() * (corner.x * width)
    )
    position = foot + tree.mix(is_spark, sheet, spark * has_struck) * tree.uniform(u.STRIKE_MARKS)

    inward, left = (1 - corner.length()).max(0.0), (1 - age / MARK_SECONDS).clamp()
    gathering = (1 + age / CRACKLE_SECONDS).clamp()
    ring = abs(inward - 0.08 - gathering * 0.25).smoothstep(0.0, 0.04, 0.6, 0.0) * (quad < 0.5)
    crackle = (_arcs(tree, corner, age) * inward.sqrt() * 2.2 + ring + inward * inward * 0.5) * (
        gathering * 0.8 + 0.2
    )
    # Far off, the arcs would be a scribble, and all of it a blot that shows through the rain.
    is_near = (frame / scale).ramp(*_ARCS_END)
    glow = tree.mix(
        has_struck,
        crackle,
        (inward**3.0 * 4.0 + _arcs(tree, corner, age) * inward * is_near * 2.0) * left**3.0,
    )
    power = tree.mix(is_spark, glow, inward * 7.0 * (left * (randoms.y + 0.6) - 0.35).clamp())
    power = power * (frame / scale).ramp(*_MARKS_END)
    light = (flash_color(tree, GLOW_COLOR) + power * 0.07) * power * (1 + tree.uniform(u.EXTRA_LIGHT))
    tree.placed_surface(position, light, (power * 0.3).clamp())
