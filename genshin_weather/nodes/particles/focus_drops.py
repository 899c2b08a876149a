"""Drops round the camera's focus. The rest write no depth, so depth of field blurs them away."""

from ...core import uniforms as u
from ..builder.groups import geometry_group, placed_material
from ..builder.sockets import Socket
from ..builder.switches import ALL_DEPTH, NEAR_DEPTH
from ..builder.trees import Node, ShaderTree, Tree
from ..common.view import depth_of, half_frame, view
from .drop_light import drop_surface
from .precipitation import drop_life, fallen, in_open_air, streak_corner, taper_of
from .scatter import CORNER, LAYOUT, scatter
from .window import edge_fade, fitted_box, wrap

# In metres.
_BOX = 7.5
# How much of their distance from the focus the sharp drops keep.
_SQUEEZE = 0.09


def _head(tree: ShaderTree, eye: Node, is_sharp: bool) -> tuple[Socket, Socket]:
    """Where a drop is, and how much of it shows."""
    scale, focus = tree.uniform(u.SCALE), tree.uniform(u.FOCUS_DISTANCE)
    rank, random = tree.attribute(CORNER)["Vector"].z, tree.attribute(LAYOUT)["Vector"].y
    size = fitted_box(tree, eye["Slope"] * focus * 2.6 / scale, _BOX, random)
    home = fallen(tree, size) + (0.0 if is_sharp else 0.37)
    head, place = wrap(home, eye["Eye"] + eye["Forward"] * focus, size * scale)
    # A drop slides along its own ray to its depth, so the focus has many and they still cross the frame.
    depth = depth_of(eye, head)
    wanted = focus - abs(depth - focus) * _SQUEEZE if is_sharp else focus + (depth - focus) * 1.2
    head = eye["Eye"] + (head - eye["Eye"]) * (wanted / depth)
    falls = (rank < tree.uniform(u.FOCUS_SHARE) * 0.5) * (depth > focus * 0.3) * eye["Is Camera"]
    return head, falls * in_open_air(tree, head, rank) * edge_fade(place) * drop_life(tree).shown


def _draw(tree: ShaderTree, is_sharp: bool) -> None:
    eye, corner, focus = tree.call(view), tree.attribute(CORNER)["Vector"], tree.uniform(u.FOCUS_DISTANCE)
    head, shown = _head(tree, eye, is_sharp)
    least = half_frame(eye, head) * eye["Pixel"] * 1.8
    # The shortest are the plumpest, so that some read as drops and not as lines.
    stretch = (corner.z * 57.0).fract() ** 2.0
    width = (tree.uniform(u.DROP_WIDTH) * (stretch.ramp(0.2, 0.0) * 0.55 + 0.25)).max(least)
    length = tree.uniform(u.DROP_LENGTH).min(eye["Slope"] * focus * 0.6) * (stretch * 0.9 + 0.025)
    solid = taper_of(corner) * ((corner.z * 173.0).fract() ** 2.0 + 0.45) * tree.uniform(u.DROP_OPACITY)
    if is_sharp:
        solid = solid * 1.9
    else:
        # Each is drawn as wide as its blur would make it, and fainter for it.
        blurred = width * 2.0 + abs(focus - depth_of(eye, head)) * eye["Slope"] * 0.075
        width, solid = blurred, solid * taper_of(corner) * (width / blurred).sqrt() * 3.0
    drop_surface(tree, head + streak_corner(tree, eye, head, width, length) * shown, solid.clamp())


@placed_material("Weather Focus Drops", NEAR_DEPTH)
def _sharp(tree: ShaderTree) -> None:
    _draw(tree, is_sharp=True)


@placed_material("Weather Soft Drops", ALL_DEPTH)
def _soft(tree: ShaderTree) -> None:
    _draw(tree, is_sharp=False)


@geometry_group("Weather Focus Drops")
def focus_drops(tree: Tree) -> None:
    """Rain or snow that crosses the subject of a close-up."""
    scatter(tree, _sharp.get(), 1, ((_BOX, 1.0),), count=1100)


@geometry_group("Weather Soft Drops")
def soft_drops(tree: Tree) -> None:
    """Rain or snow before and behind the subject of a close-up."""
    scatter(tree, _soft.get(), 1, ((_BOX, 1.0),), count=1400)
