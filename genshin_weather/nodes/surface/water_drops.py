"""Still beads, and runners that slide down and leave a trail: on glass, on skin and on the lens."""

import math

from ...core import uniforms as u
from ..builder.groups import shader_group
from ..builder.sockets import Socket
from ..builder.trees import Node, ShaderTree
from ..common.clock import cycles

# In metres: each layer of beads' cells, and a runner's lane, course and radius.
_CELLS = (0.0095, 0.021)
_LANE, _COURSE, _RADIUS = 0.06, 0.6, 0.0072
_BEAD_SECONDS, _RUN_SECONDS = 14.0, 5.0
_HALTS = 3


@shader_group("Weather Bead Layer")
def _beads(tree: ShaderTree) -> None:
    """One bead in each cell."""
    place, time = tree.input("Place", "Vector", "In cells"), tree.input("Clock", "Float", "In seconds")
    amount, place = (
        tree.input("Share", "Float", "Of cells with a bead"),
        tree.vector(place.dot((1.0, 0.37, 0.0)), place.y),
    )
    randoms = tree.white_noise(place.floor())
    age = (cycles(tree, 1 / _BEAD_SECONDS, time, least=0.0) + randoms.z * 37.0).fract()
    radius = (randoms.z**2.0 * 0.24 + 0.1) * age.ramp(1.0, 0.7)
    offset = (place.fract() - 0.5 - (randoms - 0.5) * (0.9 - radius * 2.0)) * (1.0, 1.0, 0.0)
    radius = radius * ((randoms.x * 53.0).fract() < amount * 0.8) + 1e-4
    # Each sags into a pear of its own, which leans one way or the other.
    across, up = offset.dot((1.0, -0.37, 0.0)) / radius, offset.y * 0.92 / radius
    pear = (across + up * (randoms.y - 0.5) * 0.5) * (up.min(1.0).max(-1.0) * randoms.z * 0.35 + 1.05)
    tree.output("Offset", tree.vector(pear, up), "From its middle, in radii")


def _runner(tree: ShaderTree, place: Socket, time: Socket, amount: Socket) -> tuple[Socket, Socket, Socket]:
    """The ways from a runner and from its trail, in their radii, and where it has wiped the beads away."""
    lane = place.x / _LANE
    course = place.y / _COURSE + (lane.floor() * 0.618).fract()
    randoms = tree.white_noise(tree.vector(lane.floor(), course.floor(), 7.0))
    phase = (cycles(tree, 1 / _RUN_SECONDS, time) + randoms.x).fract()
    # It gathers, lets go, and catches again.
    stride = phase * _HALTS + randoms.y
    slid = (stride.floor() + stride.fract().smoothstep(0.55, 1.0)) / (_HALTS + 1.0)
    above = (course.fract() - (0.97 - slid * 0.94)) * _COURSE
    wander = (place.y * (randoms.x * 14.0 + 9.0) + (place.y * 53.0).sin() * 0.5 + randoms.z * math.tau).sin()
    aside = (lane.fract() - 0.5 - wander * 0.13 - (randoms.y - 0.5) * 0.38) * _LANE
    size = (randoms.z < amount * 0.6) * (phase * 25.0).min(10.0 - phase * 10.0).min(1.0)
    size = size * ((randoms.x * 29.0).fract() * 0.5 + 0.6)
    head = tree.vector(aside, above * tree.mix(above > 0.0, 0.9, 0.45)) / (size * _RADIUS + 1e-6)
    behind = (above > 0.0) * (1 - above / 0.42).min(10.0 - course.fract() * 10.0).max(0.0)
    # A trail swells and narrows, and breaks into a string of beads as it thins.
    swell = (place.y * 170.0 + (place.y * 67.0).sin() * 2.5 + randoms.y * 40.0).sin()
    width = (behind * 0.3 + swell * (0.19 - behind * 0.1)).max(0.0) * behind.ramp(0.0, 0.15)
    trail = tree.vector(aside / (width * size * _RADIUS + 1e-6), swell * 0.3 - 0.3)
    wiped = (
        (abs(aside) / (size * _RADIUS + 1e-6)).ramp(2.2, 1.2) * behind.ramp(0.0, 0.35) * above.ramp(0.0, 0.03)
    )
    return head, trail, wiped


def _nearer(tree: ShaderTree, first: Socket, second: Socket) -> Socket:
    return tree.mix(first.dot(first) < 1.0, second, first)


@shader_group("Weather Water Drops")
def water_drops(tree: ShaderTree) -> None:
    """Beads and runners on a flat pattern, where Y is up."""
    place = tree.input("Place", "Vector", "Where in the pattern, in metres")
    time = tree.input("Time", "Float", "The weather's clock")
    amount = tree.factor_input("Beads", 1.0, "How many beads there are")
    head, trail, wiped = _runner(
        tree, place, time, tree.factor_input("Runners", 1.0, "How many runners there are")
    )
    small, large = (
        tree.call(_beads, Place=place / cell, Clock=time, Share=amount * (wiped < 0.05))[0] for cell in _CELLS
    )
    offset = _nearer(tree, _nearer(tree, head, trail), _nearer(tree, large, small))
    mask = offset.dot(offset) < 1.0
    tree.output("Offset", offset * mask, "The way from a drop's middle, in its radii")
    tree.output("Mask", mask, "1 in a drop")
    tree.output("Wiped", wiped, "1 in the clear track behind a runner")
    tree.output("Trail", (trail.dot(trail) < 1.0) * (head.dot(head) > 1.0), "1 in a runner's shallow trail")


def drops_at(tree: ShaderTree, place: Socket, amount: Socket, upright: Socket | float) -> Node:
    """Runners need rain, and beads outlast it."""
    runners = amount * tree.uniform(u.RAIN).sqrt() * upright
    return tree.call(water_drops, Place=place, Time=tree.uniform(u.CLOCK), Beads=amount, Runners=runners)


def rim_and_sparkle(offset: Socket) -> tuple[Socket, Socket]:
    """A drop is a lens: dark at its upper rim, with the sky gathered low in it and mirrored near its top."""
    rim = offset.length().ramp(0.55, 1.0) * offset.y.ramp(-0.7, 0.4)
    gathered = offset.length().ramp(0.35, 0.8) * offset.y.ramp(-0.25, -0.7) * 0.55
    return rim, gathered + (offset - (-0.3, 0.35, 0.0)).length().ramp(0.32, 0.14)


def lens_shader(tree: ShaderTree, offset: Socket, normal: Socket, side: Socket, up: Socket) -> Socket:
    """A drop that bends the view."""
    rim, sparkle = rim_and_sparkle(offset)
    bulge = (normal + (side * offset.x + up * offset.y) * 0.65).normalized()
    inputs = {"Color": 1.35 - rim * 0.75, "Roughness": 0.0, "IOR": 1.33, "Normal": bulge}
    light = tree.uniform(u.DROP_COLOR) * (sparkle * (1 + tree.uniform(u.EXTRA_LIGHT)) * 0.55)
    return tree.add_shaders(tree.node("ShaderNodeBsdfRefraction", inputs=inputs)[0], tree.emission(light))
