"""Splashes: a widening ring and a small crown, on the highest surface."""

from ...core import uniforms as u
from ..builder.groups import geometry_group, placed_material
from ..builder.sockets import Socket
from ..builder.trees import Node, ShaderTree, Tree
from ..common.ground import ground_under, is_ground
from ..common.moving_shelter import moving_shelters
from ..common.view import DESIGN_PIXEL, half_frame, ray_to, view
from .bounce import pellet
from .scatter import CORNER, HOME, LAYOUT, in_ellipse, scatter
from .window import edge_fade, window_depth, wrap

LIFE_SECONDS = 0.35
_BOXES = ((32.0, 0.6), (12.0, 0.4))
# In metres.
_RING_RADIUS = 0.075
_CROWN_RADIUS = 0.045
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

    lives = round(u.PERIODS[u.CLOCK] / LIFE_SECONDS)
    home = tree.white_noise(tree.attribute(HOME)["Vector"] + tree.math("FLOORED_MODULO", life, float(lives)))
    spot, place = wrap(home, eye["Eye"] + eye["Forward"] * depth, width)
    height, slope = ground_under(tree, spot)
    share = tree.uniform(u.RAIN).max(tree.uniform(u.BOUNCE) > 0.0).min(tree.uniform(u.SHARE))
    falls = share > tree.attribute(CORNER)["Vector"].z
    lands = is_ground(tree, height) * (slope.length() < _STEEPEST)
    spot = tree.vector(spot.x, spot.y, height * lands)
    in_the_open = tree.call(moving_shelters, Position=spot)["Exposure"]
    return spot, slope, falls * lands * in_the_open * edge_fade(place * (1.0, 1.0, 0.0))


def _crown(tree: ShaderTree, inside: Socket, age: Socket) -> Socket:
    """A fan of jets that break into droplets as they rise."""
    outward = inside + (0.0, 1.0, 0.0)
    reach, lean = outward.length() / 1.7, tree.math("ARCTAN2", outward.x, outward.y)
    jets = (lean * 17.0).cos().smoothstep(0.25, 0.95) * abs(lean).smoothstep(0.8, 1.1, 1.0, 0.0)
    front = (age * 2.2).min(1.0).sqrt() * (0.85 - abs(lean) * 0.2)
    flying = abs(reach - front).smoothstep(0.0, (0.5 - age * 1.1).max(0.12), 1.0, 0.0)
    return (
        jets * flying * age.smoothstep(0.2, 0.6, 2.0, 0.0) * inside.length().smoothstep(0.85, 1.0, 1.0, 0.0)
    )


@placed_material("Weather Splashes")
def splash_material(tree: ShaderTree) -> None:
    eye, corner, layout = tree.call(view), tree.attribute(CORNER)["Vector"], tree.attribute(LAYOUT)["Vector"]
    lives = tree.uniform(u.CLOCK) / LIFE_SECONDS + (layout.y * 53.0).fract()
    spot, slope, shown = _landing(tree, eye, lives.floor())
    inside, is_crown, scale = in_ellipse(corner), layout.z, tree.uniform(u.SCALE)
    radius = tree.mix(is_crown, _RING_RADIUS, _CROWN_RADIUS) * scale * (0.7 + (corner.z * 91.0).fract() * 0.6)
    radius = radius.max(half_frame(eye, spot) * (2 * DESIGN_PIXEL))
    lying = inside + tree.vector(z=inside.dot(slope))
    across = ray_to(eye, spot).cross((0.0, 0.0, 1.0)).normalized()
    standing = across * inside.x + tree.vector(z=inside.y + 1.0)
    age, bounces = lives.fract(), tree.uniform(u.BOUNCE) > 0.0
    hop, solid = pellet(tree, eye, spot, inside, age, corner.z + is_crown * 0.37)
    offset = tree.mix(bounces, tree.mix(is_crown, lying, standing) * radius, hop)
    position = spot + offset * shown + tree.vector(z=scale * 0.012)

    ring = abs(inside.length() - age.sqrt() * 0.82).smoothstep(0.0, 0.14, 1.0, 0.0) * (1 - age) ** 1.5
    shape = tree.mix(bounces, tree.mix(is_crown, ring, _crown(tree, inside, age)), solid)
    alpha = (shape * tree.uniform(u.DROP_OPACITY) * 0.7).clamp()
    tree.placed_surface(position, tree.uniform(u.DROP_COLOR) * alpha, alpha)


@geometry_group("Weather Splashes")
def splashes(tree: Tree) -> None:
    """Rings and crowns where the rain lands."""
    scatter(tree, splash_material.get(), 2, _BOXES)
