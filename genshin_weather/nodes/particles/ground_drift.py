"""Ribbons of snow or sand that the wind curls along the ground and off crests."""

import math

from ...core import uniforms as u
from ..builder.groups import geometry_group, placed_material
from ..builder.switches import ROOM
from ..builder.trees import ShaderTree, Tree
from ..common.ground import ground_under, is_ground
from ..common.images import noise_image
from ..common.room import outside_room
from ..common.view import ray_to, view
from .drop_light import drop_surface
from .precipitation import drop_life
from .scatter import CORNER, HOME, LAYOUT, in_ellipse, scatter
from .window import edge_fade, window_depth, wrap

_BOXES = ((120.0, 0.45), (40.0, 0.32), (15.0, 0.23))
# A ribbon's half length and half height, as shares of its box.
_LENGTH, _HEIGHT = 0.07, 0.009


@placed_material("Weather Ground Drift")
def _ribbon(tree: ShaderTree) -> None:
    eye, scale, home = tree.call(view), tree.uniform(u.SCALE), tree.attribute(HOME)["Vector"]
    corner, layout = (tree.attribute(name)["Vector"] for name in (CORNER, LAYOUT))
    width, inside = layout.x * scale, in_ellipse(corner)
    centre = eye["Eye"] + eye["Forward"] * window_depth(eye, width, layout.y)
    life = drop_life(tree, u.AIR_TRAVEL)
    spot, place = wrap(home + life.travel * (0.75, 0.75, 0.0) / layout.x, centre, width)
    ground, _ = ground_under(tree, spot)
    shown = is_ground(tree, ground) * (tree.uniform(u.GROUND_DRIFT) > corner.z)
    size = width * (layout.y * 0.9 + 0.55)
    # Most hug the ground, and a few are thrown up.
    spot = tree.vector(spot.x, spot.y, ground * shown + size * _HEIGHT * (home.z**6.0 * 6.0 + 0.35))
    along = (tree.uniform(u.WIND) + tree.vector(z=(home.y * 31.0).fract() * 2.5 - 0.8)).normalized()
    up = ray_to(eye, spot).cross(along).normalized()
    position = spot + (along * (inside.x * _LENGTH) + up * (inside.y * _HEIGHT)) * (size * shown)

    phase = life.clock * (math.tau * 150 / u.PERIODS[u.CLOCK]) + corner.z * 91.0
    curl = inside.y + (inside.x * 4.0 - phase).sin() * 0.45
    strands = tree.sample(noise_image(), tree.vector(inside.x * 0.035, curl * 0.09) + home * 7.0, "Linear")
    here = tree.geometry("Position")
    # A small ribbon fades over a shorter way.
    span = width.min(scale * 40.0)
    clear_of_ground = ((here.z - ground_under(tree, here)[0]) / span).smoothstep(0.0, 0.0075)
    off_lens = ((here - eye["Eye"]).length() / span).smoothstep(0.06, 0.175)
    alpha = strands["Color"].z.smoothstep(0.48, 0.75, 0.0, 0.4) * (1 - inside.dot(inside)).max(0.0) ** 1.5
    alpha = (
        alpha
        * clear_of_ground
        * off_lens
        * life.shown
        * edge_fade(place * (1.0, 1.0, 0.0))
        * outside_room(tree, ROOM, here)
    )
    drop_surface(tree, position, (alpha * tree.uniform(u.DROP_OPACITY).min(1.0)).clamp())


@geometry_group("Weather Ground Drift")
def ground_drift(tree: Tree) -> None:
    """Ribbons of snow or sand along the ground."""
    scatter(tree, _ribbon.get(), 1, _BOXES, 310)
