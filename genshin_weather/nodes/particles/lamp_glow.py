"""The halo or cone that a lamp makes in haze.

It is drawn on a few slices across the view, each of which adds the light that is scattered between it and
the next. So what stands in the glow hides the part behind it, and it costs only the pixels that it covers.
"""

import math
from itertools import pairwise

import numpy as np

from ...core import uniforms as u
from ...core.arrays import Array
from ..builder.groups import placed_material
from ..builder.sockets import Socket
from ..builder.switches import CYCLES, ROOM, switched
from ..builder.trees import Node, ShaderTree
from ..common.clock import life_of
from ..common.ground import ground_under, is_ground, open_at
from ..common.room import outside_room
from ..common.view import depth_of, half_frame, view

# A glow's custom properties: the lamp's colour and whether it is hidden; and its power, the width of its
# cone or 0 for none, its blend and its influence on volumes.
COLOR, LAMP = "gw_lamp_color", "gw_lamp"
# On each vertex: which corner it is; and its slice's near and far depth, in radii from the lamp.
CORNER, _SLICE = "gw_corner", "gw_slice"
_CUTS = (-1.0, -0.16, 0.1, 1.0)
# In metres: the largest glow, the least size of a bulb, and the nearest that a slice comes to the eye.
_FURTHEST, _BULB, _NEAREST = 9.0, 0.14, 0.4
# In metres: the cells of what falls through a glow. Sixty-four of either course divide TRAVEL's period.
_LANE, _STREAK_COURSE, _FLAKE_COURSE = 0.06, 0.75, 0.1875
# Scattered light, for each watt and each unit of haze.
_GAIN = 1 / 380
# The share of a spot's reach that the halo round its bulb has.
_HALO = 0.25


def slices() -> tuple[dict[str, Array], Array]:
    """The attributes and faces of a glow's mesh. The last face is for the lamp's streak on wet ground."""
    corners = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)] * len(_CUTS)
    depths = np.repeat([*((*pair, 0) for pair in pairwise(_CUTS)), (0, 0, 0)], 4, axis=0)
    return {CORNER: np.array(corners), _SLICE: depths}, np.arange(len(corners)).reshape(-1, 4)


def lamp_settings(tree: ShaderTree) -> tuple[Node, Node]:
    color, given = (
        tree.node("ShaderNodeAttribute", attribute_type="OBJECT", attribute_name=name)
        for name in (COLOR, LAMP)
    )
    return color, given


def _corner(
    tree: ShaderTree, eye: Node, axis: Socket, spread: Socket, radius: Socket, near: Socket, far: Socket
) -> Socket:
    """A slice stands at its near depth, and covers all of the glow that is seen between there and `far`."""
    corner, lamp = tree.attribute(CORNER)["Vector"], tree.from_object((0.0, 0.0, 0.0))
    seen = tree.to_camera(lamp)
    leaning = (tree.to_camera(lamp + axis) - seen) * corner
    reaches = (
        (tree.math("ARCCOSINE", way) - spread).max(0.0).cos().max(_HALO) for way in (leaning.x, leaning.y)
    )
    outward = (seen * corner + tree.vector(*reaches) * radius) * (1.0, 1.0, 0.0)
    shrunk = outward * tree.mix(eye["Width"] > 0.0, near / far, 1.0)
    return tree.from_camera(outward.max(shrunk) * corner + tree.vector(z=near))


def is_outdoors(tree: ShaderTree, lamp: Socket) -> Socket:
    """A street lamp is under its own shade, so the sky is looked for round it."""
    a, b, c = (
        open_at(tree, lamp + tree.uniform(u.SCALE) * (math.cos(turn), math.sin(turn), 0.0))
        for turn in (0.3, 2.4, 4.5)
    )
    return (a + b + c > 0.0) * outside_room(tree, ROOM, lamp)


def _falling(tree: ShaderTree, eye: Node, lamp: Socket, layer: Socket) -> Socket:
    """Streaks or flakes too small and many to be particles, on an upright sheet through the lamp."""
    scale, velocity = tree.uniform(u.SCALE), tree.uniform(u.VELOCITY)
    way, ray = (lamp - eye["Eye"]) * (1.0, 1.0, 0.0), -tree.geometry("Incoming")
    ahead, start = way.normalized(), tree.geometry("Position") - lamp
    side, aside = ahead.cross((0.0, 0.0, 1.0)), start - ray * (start.dot(ahead) / ray.dot(ahead).max(0.1))
    # From under the lamp the sheet is seen edge on, and the particles show well enough.
    faces_eye = ray.dot(ahead).ramp(0.3, 0.6) * (way.length() / scale).ramp(1.5, 4.0)
    lean = (velocity.dot(side) / velocity.z.min(-0.5)).max(-3.0).min(3.0)
    lane = (aside.dot(side) - aside.z * lean) / (scale * _LANE) + layer * 31.7
    is_streak = tree.uniform(u.DROP_LENGTH) > tree.uniform(u.DROP_WIDTH) * 3.0
    course = tree.mix(is_streak, _FLAKE_COURSE, _STREAK_COURSE)
    life = life_of(tree, (lane.floor() * 0.377).fract(), tree.uniform(u.TRAVEL))
    height = (aside.z / scale - life.travel.z) / course + (lane.floor() * 0.618).fract()
    row = tree.math("FLOORED_MODULO", height.floor(), 64.0)
    randoms = tree.white_noise(tree.vector(lane.floor(), row))
    # Far off, a streak is widened to a pixel and thinned by as much.
    width = (half_frame(eye, lamp) * eye["Pixel"] / (scale * _LANE) * 0.6).max(0.12)
    place = tree.vector(
        (lane.fract() - 0.3 - randoms.x * 0.4) / width,
        (height.fract() - 0.5) * tree.mix(is_streak, 16.0, 2.6),
    )
    falls = (randoms.y < tree.uniform(u.SHARE) * 0.8) * randoms.z * width.smoothstep(0.4, 0.9, 1.0, 0.0)
    return (1 - place.dot(place)).max(0.0) * falls * faces_eye * life.shown * (0.12 / width).sqrt()


@placed_material("Weather Lamp Glow")
def glow_material(tree: ShaderTree) -> None:
    eye, scale, lamp = tree.call(view), tree.uniform(u.SCALE), tree.from_object((0.0, 0.0, 0.0))
    color, given = lamp_settings(tree)
    watts, cone, blend = given["Vector"].x, given["Vector"].y, given["Vector"].z
    is_cone = cone > 0.0
    power = watts * given["Alpha"] * (1 - color["Alpha"]) * tree.mix(is_cone, 1.0, 2.2)
    power = power.max(0.0) * tree.uniform(u.LAMP_GLOW) * _GAIN / scale
    # It ends where it is faint beside the haze.
    faint = (tree.uniform(u.HAZE_COLOR).y * 0.1 + 0.002) * (1 + tree.uniform(u.EXTRA_LIGHT))
    radius = (power * tree.mix(is_cone, 1.2, math.pi) / faint).min(scale * _FURTHEST)
    cuts, nearest = tree.attribute(_SLICE)["Vector"], (scale * _NEAREST).max(tree.uniform(u.CLIP_START) * 1.1)
    near, far = ((depth_of(eye, lamp) + cut * radius).max(nearest) for cut in (cuts.x, cuts.y))
    shown = (far > near) * is_outdoors(tree, lamp)
    axis = tree.from_object((0.0, 0.0, -1.0), "VECTOR").normalized()
    spread = tree.mix(is_cone, math.pi, cone * 0.5)
    position = tree.mix(shown, lamp, _corner(tree, eye, axis, spread, radius, near, far))

    # Seen from the lamp, the ray sweeps an angle, and the light gathered is that angle over their distance.
    start, ray = tree.geometry("Position"), -tree.geometry("Incoming")
    floor = ground_under(tree, start)[0]
    length = (far - near) / ray.dot(eye["Forward"])
    to_floor = (start.z - floor) / (-ray.z).max(1e-4)
    length = tree.mix(is_ground(tree, floor) * (to_floor > 0.0), length, length.min(to_floor))
    along = (start - lamp).dot(ray)
    aside = start - lamp - ray * along
    miss = (aside.dot(aside) + (scale * _BULB) ** 2.0).sqrt()
    first, last = (tree.math("ARCTAN2", end, miss) for end in (along, along + length))
    # The cone cuts a range out of that angle, round the direction that is nearest to its axis.
    facing = tree.vector(axis.dot(aside) / miss, axis.dot(ray))
    middle, edge = tree.math("ARCTAN2", facing.y, facing.x), (cone * 0.5).cos()
    half = tree.mix(is_cone, 7.0, tree.math("ARCCOSINE", (edge / facing.length().max(1e-4)).min(1.0)))
    swept = (last.min(middle + half) - first.max(middle - half)).max(0.0)
    soft = tree.mix(is_cone, 1.0, facing.length().smoothstep(edge, tree.mix(blend * 0.25 + 0.75, edge, 1.0)))
    # A little spills from the bulb, even a spot's, and makes a halo round it.
    spilt = (last - first) * (scale * _BULB / miss) * tree.mix(is_cone, 5.0, 0.55)
    spilt = spilt * (1 - (miss / (radius * _HALO)) ** 2.0 * is_cone).max(0.0) ** 2.0
    gathered = swept * soft * (0.62 + _falling(tree, eye, lamp, cuts.x) * 8.5) + spilt
    fade = (1 - (miss / radius) ** 2.0).max(0.0) ** 2.0
    thinned = (-tree.uniform(u.FOG_DENSITY) * 0.5 * near).exp()
    # A slice faces the camera, so only its rays may meet it, and those that smooth glass has barely bent.
    path = tree.node("ShaderNodeLightPath")
    is_bent = path["Is Transmission Ray"] * path["Is Singular Ray"] * (path["Diffuse Depth"] < 0.5)
    is_bent = is_bent * (ray.dot(eye["Forward"]) > 0.3)
    is_seen = switched(tree, CYCLES, tree.is_camera_ray(), tree.is_camera_ray().max(is_bent), is_on=False)
    is_seen = is_seen * outside_room(tree, ROOM, start)
    light = color["Vector"] * (power * gathered / miss * fade * thinned * is_seen)
    tree.placed_surface(position, light, tree.constant(0.0))
