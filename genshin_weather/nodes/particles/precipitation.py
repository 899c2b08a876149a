"""Rain, snow and sand: one instancer, and the material that places and draws its particles."""

import math

from ...core import uniforms as u
from ..builder.groups import geometry_group, placed_material
from ..builder.sockets import Socket
from ..builder.switches import ALL_DEPTH, CABIN, ROOM, switched
from ..builder.trees import Node, ShaderTree, Tree
from ..common.clock import Life, life_of
from ..common.ground import cover, open_at
from ..common.moving_shelter import clear_of_shelters
from ..common.room import outside_room, room
from ..common.stand_alone import StandAloneTree
from ..common.view import DESIGN_PIXEL, half_frame, ray_to, view
from .drop_light import drop_surface
from .scatter import CORNER, HOME, LAYOUT, in_ellipse, scatter
from .window import edge_fade, fitted_box, window_depth, wrap

# The main box is 60 x 60 x 30 m. Smaller ones inside it put more drops where each can be seen.
# Every width, eight times over, divides the period of TRAVEL.
_BOXES = ((60.0, 0.57), (20.0, 0.385), (7.5, 0.045))
# In metres: under a roof that is higher, rain blows in no further.
_HIGHEST_BLOW = 4.0
# EEVEE's rays through a refracting pane miss most of a thin streak, so from indoors each is this much larger.
_FROM_INDOORS = 1.7
# The least width of a particle, in frames' half widths and in pixels.
_LEAST_WIDTH, _LEAST_PIXELS = 1.7 * DESIGN_PIXEL, 1.2
# The width, in the same, at which it is half as solid.
_SOFT_WIDTH = 0.02


def _widths(tree: ShaderTree, eye: Node, position: Socket) -> tuple[Socket, Socket]:
    """The width that a particle has in the picture at any size, and the one that is drawn at this size."""
    frame = half_frame(eye, position)
    seen = tree.uniform(u.DROP_WIDTH).max(frame * _LEAST_WIDTH)
    return seen, seen.max(frame * eye["Pixel"] * _LEAST_PIXELS)


def drop_life(tree: ShaderTree, travel: u.Uniform = u.TRAVEL) -> Life:
    return life_of(tree, (tree.attribute(LAYOUT)["Vector"].y * 211.0).fract(), tree.uniform(travel))


def fallen(tree: ShaderTree, size: Socket) -> Socket:
    """Where a particle has got to, in boxes of that `size` in metres."""
    home, random = tree.attribute(HOME)["Vector"], tree.attribute(LAYOUT)["Vector"].y
    # Speeds differ in eighths, so each particle is back at its place when TRAVEL wraps.
    speed = ((random * 37.0).fract() * 3.0).floor() / 8.0 + 0.875
    beats = (home * 60.0).floor() + 45.0
    sway = (beats * (drop_life(tree).clock * (math.tau / u.PERIODS[u.CLOCK])) + home * 977.0).sin()
    return home + (drop_life(tree).travel * speed + sway * (1.0, 1.0, 0.3) * tree.uniform(u.SWAY)) / size


def in_open_air(tree: ShaderTree, point: Socket, rank: Socket | float) -> Socket:
    """Whether a drop gets to a point. Under a roof, that is asked where it passed the roof's height."""
    over = tree.call(cover, Position=point)
    headroom = (over["Height"] - point.z).max(0.0).min(tree.uniform(u.SCALE) * _HIGHEST_BLOW)
    is_open = open_at(tree, point - tree.scene_value(u.SLANT) * headroom)
    is_open = (
        is_open * (tree.math("FRACT", rank * 311.0) + 1e-3 > over["Shade"]) * outside_room(tree, CABIN, point)
    )
    if isinstance(tree, StandAloneTree):
        is_open = tree.mix(tree.has_weather, point.z > tree.uniform(u.FOG_BASE), is_open)
    # A long streak must not reach in through a wall either.
    tail = tree.uniform(u.VELOCITY).normalized() * tree.uniform(u.DROP_LENGTH) * (-2.6 * _FROM_INDOORS)
    crossing = tree.call(room, Position=point, Ray=tail)
    # The map is too coarse to say on which side of a wall a point is, so it is asked a step further in.
    inward = (
        (tree.from_camera((0.0, 0.0, 0.0)) - point).normalized() * tree.uniform(u.SCALE) * (0.4, 0.4, 0.0)
    )
    stays_out = tree.mix(crossing["Inside"], crossing["Share"] < 1e-6, open_at(tree, point + inward))
    is_open = is_open * switched(tree, ROOM, 1.0, stays_out, is_on=False)
    return is_open * clear_of_shelters(tree, point)


def streak_corner(tree: ShaderTree, eye: Node, head: Socket, width: Socket, length: Socket) -> Socket:
    """The way from a particle's head to this corner of its triangle."""
    corner, ray, back = (
        tree.attribute(CORNER)["Vector"],
        ray_to(eye, head),
        -tree.uniform(u.VELOCITY).normalized(),
    )
    side = back.cross(ray).normalized()
    # Seen along its path a streak is a dot, so it is always at least as long as it is wide.
    tail = back * length + ray.cross(side) * width
    return side * (corner.x * width * 3**0.5 / 2) + tail * (corner.y * 1.5)


def taper_of(corner: Socket) -> Socket:
    """How solid a streak is at a point of its triangle."""
    inside = in_ellipse(corner)
    return (1 - inside.dot(inside)).max(0.0) * (1.15 - corner.y * 0.6)


def _position(tree: ShaderTree, eye: Node) -> tuple[Socket, Socket]:
    """Where the particle's head is, and how much of it shows."""
    layout, rank, scale = (
        tree.attribute(LAYOUT)["Vector"],
        tree.attribute(CORNER)["Vector"].z,
        tree.uniform(u.SCALE),
    )
    # An orthographic view has no near and far, so its boxes are fitted to its frame.
    is_flat = eye["Width"] > 0.0
    width = tree.mix(is_flat, layout.x, fitted_box(tree, eye["Width"] * 3.5 / scale, _BOXES[0][0], layout.y))
    depth = tree.mix(is_flat, window_depth(eye, width * scale, layout.y), tree.uniform(u.FOCUS))
    size = width * (1.0, 1.0, 0.5)
    head, place = wrap(fallen(tree, size), eye["Eye"] + eye["Forward"] * depth, size * scale)

    # Gusts gather the rain into sheets, which ride the wind.
    air = (head / scale - tree.uniform(u.TRAVEL)) * (math.tau / u.PERIODS[u.TRAVEL])
    sheet = (air.dot((230.0, 97.0, 90.0)).sin() + air.dot((-83.0, 151.0, 30.0)).sin()).smoothstep(-0.7, 1.2)
    share = tree.uniform(u.SHARE) * (1 - tree.uniform(u.SHEETS) * sheet * 1.2)
    falls = ((share - rank) * 30.0).clamp()
    off_lens = (half_frame(eye, head) / scale).smoothstep(0.35, 1.1).max(is_flat)
    return head, falls * in_open_air(tree, head, rank) * off_lens * edge_fade(place) * drop_life(tree).shown


@placed_material("Weather Precipitation", ALL_DEPTH)
def precipitation_material(tree: ShaderTree) -> None:
    eye, corner = tree.call(view), tree.attribute(CORNER)["Vector"]
    head, shown = _position(tree, eye)
    random = (corner.z * 91.0).fract()
    size = (1 + tree.uniform(u.DROP_VARIETY) * (random * random * 2.6 - 1)) * shown
    indoors = tree.call(room, Position=eye["Eye"], Ray=eye["Forward"] * tree.uniform(u.SCALE))["Share"]
    size = size * switched(tree, ALL_DEPTH, 1.0, tree.mix(indoors, 1.0, _FROM_INDOORS), is_on=False)
    _, width = _widths(tree, eye, head)
    position = head + streak_corner(tree, eye, head, width, tree.uniform(u.DROP_LENGTH)) * size

    seen, drawn = _widths(tree, eye, tree.geometry("Position"))
    # Thin streaks lose less opacity than they gain width, or the far ones would add up to nothing.
    solid = (tree.uniform(u.DROP_WIDTH) / seen).sqrt()
    # Most drops are faint and a few catch the light.
    solid = solid * (0.3 + (corner.z * 57.0).fract() ** 3.0 * 1.4)
    # A flake by the lens would be a white disc.
    solid = solid / (1 + (seen / half_frame(eye, tree.geometry("Position")) / _SOFT_WIDTH) ** 2.0)
    alpha = (taper_of(corner) * solid * tree.uniform(u.DROP_OPACITY)).clamp()
    # What a small picture adds to a particle's area it takes from its opacity, so as much is covered.
    length = tree.uniform(u.DROP_LENGTH)
    alpha = alpha * (seen * (seen + length) / (drawn * (drawn + length)))
    drop_surface(tree, position, alpha)


@geometry_group("Weather Precipitation")
def precipitation(tree: Tree) -> None:
    """Rain, snow or sand round whichever eye is looking."""
    scatter(tree, precipitation_material.get(), 1, _BOXES)
