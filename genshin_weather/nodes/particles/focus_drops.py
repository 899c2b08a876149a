"""Drops round the camera's focus. The rest write no depth, so depth of field blurs them away."""

from ...core import uniforms as u
from ..builder.groups import geometry_group, placed_material
from ..builder.switches import NEAR_DEPTH
from ..builder.trees import ShaderTree, Tree
from ..common.view import depth_of, half_frame, view
from .drop_light import drop_surface
from .precipitation import drop_life, fallen, in_open_air, streak_corner, taper_of
from .scatter import CORNER, LAYOUT, scatter
from .window import edge_fade, wrap

# The box is this wide in metres, or that doubled or halved, so that it divides the period of TRAVEL.
_BOX = 7.5
# The share of the drops that are sharp, and how much of their distance from the focus those keep.
_SHARP, _SQUEEZE = 0.4, 0.09


@placed_material("Weather Focus Drops", NEAR_DEPTH)
def _material(tree: ShaderTree) -> None:
    eye, scale, focus = tree.call(view), tree.uniform(u.SCALE), tree.uniform(u.FOCUS_DISTANCE)
    corner, random = tree.attribute(CORNER)["Vector"], tree.attribute(LAYOUT)["Vector"].y
    frame = eye["Slope"] * focus
    # Each drop changes its box at another distance, so a focus pull does not pop.
    doublings = (tree.math("LOGARITHM", frame * 2.6 / scale / _BOX, 2.0) + (random * 17.0).fract()).floor()
    size = tree.math("POWER", 2.0, doublings.min(3.0)) * _BOX
    head, place = wrap(fallen(tree, size), eye["Eye"] + eye["Forward"] * focus, size * scale)
    # A drop slides along its own ray to its depth, so the focus has many and they still cross the frame.
    depth, is_sharp = depth_of(eye, head), random < _SHARP
    wanted = tree.mix(is_sharp, focus + (depth - focus) * 1.2, focus - abs(depth - focus) * _SQUEEZE)
    head = eye["Eye"] + (head - eye["Eye"]) * (wanted / depth)
    falls = (corner.z < tree.uniform(u.FOCUS_SHARE) * 0.5) * (depth > focus * 0.3) * eye["Is Camera"]
    shown = falls * in_open_air(tree, head, corner.z) * edge_fade(place) * drop_life(tree).shown

    # Blur thins a streak out, so those off the focus are drawn wider.
    least = half_frame(eye, head) * eye["Pixel"] * tree.mix(is_sharp, 2.8, 1.8)
    width = (tree.uniform(u.DROP_WIDTH) * ((corner.z * 91.0).fract() * 0.22 + 0.16)).max(least)
    width = width + (focus - wanted).max(0.0) * eye["Slope"] * (1 - is_sharp) * 0.045
    length = tree.uniform(u.DROP_LENGTH).min(frame * 0.75) * ((corner.z * 57.0).fract() * 0.7 + 0.25)
    position = head + streak_corner(tree, eye, head, width, length) * shown
    solid = ((corner.z * 173.0).fract() ** 2.0 + 0.45) * tree.mix(is_sharp, 0.55, 1.5)
    drop_surface(tree, position, (taper_of(corner) * tree.uniform(u.DROP_OPACITY) * solid).clamp())


@geometry_group("Weather Focus Drops")
def focus_drops(tree: Tree) -> None:
    """Rain or snow that crosses the subject of a close-up."""
    scatter(tree, _material.get(), 1, ((_BOX, 1.0),), count=900)
