"""Sparks that rise toward a storm's vortex."""

import math

from ...blender.working_space import converted
from ...core import uniforms as u
from ..builder.groups import geometry_group, placed_material
from ..builder.switches import CABIN
from ..builder.trees import ShaderTree, Tree
from ..common.ground import open_at
from ..common.room import outside_room
from ..common.view import DESIGN_PIXEL, half_frame, view
from ..sky.vortex import VORTEX_COLOR
from .precipitation import drop_life
from .scatter import CORNER, HOME, LAYOUT, in_ellipse, scatter
from .window import edge_fade, window_depth, wrap

_BOXES = ((40.0, 1.0),)
# In metres, and metres a second. A spark is back at its place when the clock wraps.
_RADIUS, _RISE = 0.045, 1.0


@placed_material("Weather Sparks")
def _spark(tree: ShaderTree) -> None:
    eye, scale, home = tree.call(view), tree.uniform(u.SCALE), tree.attribute(HOME)["Vector"]
    corner, layout = (tree.attribute(name)["Vector"] for name in (CORNER, LAYOUT))
    life = drop_life(tree, u.AIR_TRAVEL)
    beat = (
        ((home * 70.0).floor() + 40.0) * (life.clock * math.tau / u.PERIODS[u.CLOCK]) + home * 977.0
    ).sin()
    gone = life.travel * (0.25, 0.25, 0.0) + tree.vector(z=life.clock * _RISE) + beat * 0.5
    width = layout.x * scale
    spot, place = wrap(
        home + gone / layout.x, eye["Eye"] + eye["Forward"] * window_depth(eye, width, layout.y), width
    )
    shown = (
        (tree.uniform(u.VORTEX) > corner.z)
        * open_at(tree, spot)
        * outside_room(tree, CABIN, spot)
        * edge_fade(place)
        * life.shown
    )
    frame = half_frame(eye, spot)
    radius = (
        (scale * _RADIUS).max(frame * (4 * DESIGN_PIXEL)).min(frame * 0.012) * (beat.x * 0.4 + 0.8) * shown
    )
    inside = in_ellipse(corner)
    position = spot + tree.from_camera(inside, "VECTOR") * radius
    glow = (1 - inside.length()).max(0.0) ** 3.0 * (1 + tree.uniform(u.EXTRA_LIGHT)) * 3.2
    tree.placed_surface(position, glow * converted([part**2 for part in VORTEX_COLOR]), tree.constant(0.0))


@geometry_group("Weather Sparks")
def sparks(tree: Tree) -> None:
    """Violet sparks that rise on the wind."""
    scatter(tree, _spark.get(), 1, _BOXES, 600)
