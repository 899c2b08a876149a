"""Splashes: a widening ring and a small crown, on the highest surface."""

from ...core import uniforms as u
from ..builder.groups import geometry_group, placed_material, shader_group
from ..builder.sockets import Socket
from ..builder.switches import ALL_DEPTH, CABIN
from ..builder.trees import Node, ShaderTree, Tree
from ..common.clock import cycles, cycles_in_period
from ..common.ground import ground_under, is_ground
from ..common.moving_shelter import clear_of_shelters
from ..common.room import outside_room
from ..common.stand_alone import StandAloneTree
from ..common.view import DESIGN_PIXEL, half_frame, ray_to, view
from .bounce import pellet
from .drop_light import drop_surface
from .scatter import CORNER, HOME, LAYOUT, in_ellipse, scatter
from .window import edge_fade, window_depth, wrap

LIFE_SECONDS = 0.35
_BOXES = ((32.0, 0.46), (12.0, 0.43), (5.0, 0.11))
# In metres.
_RING_RADIUS = 0.075
_CROWN_RADIUS = 0.042
_LIFT = 0.012
_STEEPEST, _RIM = 1.5, 90.0


def _landing(tree: ShaderTree, eye: Node, life: Socket) -> tuple[Socket, Socket, Socket]:
    """Where this life of a splash lands, the slope there, and how much of it shows."""
    layout, scale = tree.attribute(LAYOUT)["Vector"], tree.uniform(u.SCALE)
    # From a height, the window starts where the bottom of the frame meets the ground.
    below, rise = ground_under(tree, eye["Eye"])
    # At the scene's rim a read is part ground and part void, which shows as a cliff.
    below = tree.mix(is_ground(tree, below) * (rise.length() < _RIM), tree.uniform(u.FOG_BASE), below)
    dip = (eye["Slope"] * 0.56 - eye["Forward"].z).max(0.05)
    start = ((eye["Eye"].z - below) / dip).max(0.0).min(scale * 80.0)
    width = (layout.x * scale).max(eye["Width"] * 2.5)
    depth = tree.mix(
        eye["Width"] > 0.0, start * 0.8 + window_depth(eye, width, layout.y), tree.uniform(u.FOCUS)
    )

    lives = cycles_in_period(tree, 1 / LIFE_SECONDS)
    home = tree.white_noise(tree.attribute(HOME)["Vector"] + tree.math("FLOORED_MODULO", life, lives))
    spot, place = wrap(home, eye["Eye"] + eye["Forward"] * depth, width)
    height, slope = ground_under(tree, spot)
    share = tree.uniform(u.RAIN).max(tree.uniform(u.BOUNCE) > 0.0).min(tree.uniform(u.SHARE))
    falls = share > tree.attribute(CORNER)["Vector"].z
    lands = is_ground(tree, height) * (slope.length() < _STEEPEST)
    spot = tree.vector(spot.x, spot.y, height * lands)
    in_the_open = clear_of_shelters(tree, spot) * outside_room(tree, CABIN, spot)
    return spot, slope, falls * lands * in_the_open * edge_fade(place * (1.0, 1.0, 0.0))


@shader_group("Weather Crown")
def _crown(tree: ShaderTree) -> None:
    """A fan of jets that break into droplets, each of which flies its own distance and sinks."""
    inside = tree.input("Place", "Vector", "In the unit circle, whose lowest point is the crown's foot")
    age, random = (
        tree.factor_input("Age", 0.0, "The share of its life"),
        tree.factor_input("Random", 0.0, "Its own"),
    )
    outward = inside + tree.vector(y=1.0 + age * age * abs(inside.x) * 1.2)
    reach, lean = outward.length() / 1.8, tree.math("ARCTAN2", outward.x, outward.y)
    # Each is thrown to one side, and its jets are unevenly spaced.
    fan = lean * 3.1 + (lean * 2.0 + random * 70.0).sin() * 0.9 + random * 40.0
    luck = (fan.floor() ** 2.0 * 0.377).fract()
    front = (age * 1.9).min(1.0).sqrt() * (
        luck * luck * 0.6 + 0.36 + lean * (random - 0.5) * 0.3 - abs(lean) * 0.1
    )
    # A jet is a spike from the foot at first, and then draws up into its droplet.
    behind = (front - reach) / tree.mix(reach < front, 0.036, (0.62 - age * 1.9).max(0.045))
    aside = fan.fract() - 0.35 - (luck * 17.0).fract() * 0.3
    jet = tree.vector(aside * (reach * 11.0 + 1.6), behind).length().smoothstep(0.3, 1.0, 1.0, 0.0)
    # No two crowns have the same jets. Each is clear water, and only its droplet catches the light.
    jet = jet * (luck * 43.0).fract().ramp(0.05, 0.5) * (front - reach).scaled(-9.0, 1.2).max(0.22)
    solid = jet * (abs(lean) < 0.85) * age.smoothstep(0.3, 0.75, 1.6, 0.0) * (inside.length() < 1.0)
    tree.output("Solid", solid, "How solid it is there")


def crown(tree: ShaderTree, inside: Socket, age: Socket, random: Socket) -> Socket:
    return tree.call(_crown, Place=inside, Age=age, Random=random)[0]


def splash(
    tree: ShaderTree, eye: Node, spot: Socket, slope: Socket, age: Socket, is_crown: Socket, size: float = 1.0
) -> tuple[Socket, Socket]:
    """The way from its spot to this corner of a ring or a crown, and how solid that is."""
    corner, scale = tree.attribute(CORNER)["Vector"], tree.uniform(u.SCALE)
    inside, random = in_ellipse(corner), (corner.z * 91.0).fract()
    radius = tree.mix(is_crown, _RING_RADIUS * size, _CROWN_RADIUS * size) * scale * (0.7 + random * 0.6)
    radius = radius.max(half_frame(eye, spot) * (2 * DESIGN_PIXEL))
    lying = inside + tree.vector(z=inside.dot(slope))
    across = ray_to(eye, spot).cross((0.0, 0.0, 1.0)).normalized()
    standing = across * inside.x + tree.vector(z=inside.y + 1.0)
    ring = abs(inside.length() - age.sqrt() * 0.82).smoothstep(0.0, 0.09, 0.42, 0.0) * (1 - age) ** 1.5
    # Only the sides of a ring that face toward the eye and away from it catch the sky.
    ring = ring * (1.45 - inside.normalized().dot(across) ** 2.0)
    # Most crowns are faint, and there is no ring until there is water to carry it.
    jets = crown(tree, inside, age, random) * ((corner.z * 37.0).fract() ** 2.0 * 1.3 + 0.55)
    if not isinstance(tree, StandAloneTree):
        ring = ring * tree.uniform(u.WETNESS).smoothstep(0.3, 0.8)
    offset = tree.mix(is_crown, lying, standing) * radius + tree.vector(z=scale * _LIFT)
    return offset, tree.mix(is_crown, ring, jets)


@placed_material("Weather Splashes", ALL_DEPTH)
def splash_material(tree: ShaderTree) -> None:
    eye, corner, layout = tree.call(view), tree.attribute(CORNER)["Vector"], tree.attribute(LAYOUT)["Vector"]
    lives = cycles(tree, 1 / LIFE_SECONDS) + (layout.y * 53.0).fract()
    spot, slope, shown = _landing(tree, eye, lives.floor())
    age, bounces = lives.fract(), tree.uniform(u.BOUNCE) > 0.0
    offset, shape = splash(tree, eye, spot, slope, age, layout.z)
    hop, solid = pellet(tree, eye, spot, in_ellipse(corner), age, corner.z + layout.z * 0.37)
    position = spot + tree.mix(bounces, offset, hop + tree.vector(z=tree.uniform(u.SCALE) * _LIFT)) * shown
    drop_surface(
        tree, position, (tree.mix(bounces, shape, solid) * tree.uniform(u.DROP_OPACITY) * 0.9).clamp()
    )


@geometry_group("Weather Splashes")
def splashes(tree: Tree) -> None:
    """Rings and crowns where the rain lands."""
    scatter(tree, splash_material.get(), 2, _BOXES)
