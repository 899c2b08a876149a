"""Drips, which fall from the points of a mesh and splash where they land."""

import math

from ...core import uniforms as u
from ..builder.groups import geometry_group, placed_material
from ..builder.sockets import Socket
from ..builder.switches import NEAR_DEPTH
from ..builder.trees import ShaderTree, Tree
from ..common.clock import cycles, cycles_in_period, period
from ..common.ground import ground_under, is_ground, sample_map
from ..common.view import half_frame, ray_to, view
from .drop_light import drop_surface
from .precipitation import taper_of
from .scatter import CORNER, LAYOUT, at_points
from .splashes import LIFE_SECONDS, splash

# On each point: where it hangs, in its object's space; the way to where the ground under it is read;
# and the chance that a drop from there is a whole string in heavy rain.
SITE, TO_GROUND, POURS = "gw_site", "gw_to_ground", "gw_pours"
_DROPS_TO_A_SITE = 3
# In metres and seconds.
_GRAVITY, _WIDTH, _SHUTTER, _FURTHEST = 9.81, 0.0095, 0.037, 14.0
_HANGING = 0.2
# A string: its beads to a second, its speed as it leaves, and its greatest length.
_BEADS, _LEAVING, _LONGEST = 19.0, 0.45, 3.5


def _string(tree: ShaderTree, across: Socket, fallen: Socket, random: Socket) -> Socket:
    """How solid a thread is that breaks into beads. `across` is in its half widths and `fallen` in metres."""
    seconds = ((fallen * (2 * _GRAVITY) + _LEAVING**2).sqrt() - _LEAVING) / _GRAVITY
    count = (seconds + random) * _BEADS - cycles(tree, _BEADS)
    bead = tree.math("FLOORED_MODULO", count.floor(), cycles_in_period(tree, _BEADS))
    luck = tree.white_noise(tree.vector(bead, random))
    # It whips a little, and its beads scatter.
    across = across + (
        (luck.x - 0.5) * 3.2 + ((seconds + random) * 9.0 - cycles(tree, 1.5) * math.tau).sin() * 1.3
    ) * seconds.ramp(0.03, 0.45)
    along = (count.fract() - 0.62) / tree.mix(count.fract() > 0.62, 0.6, 0.16) / (luck.y * 0.5 + 0.55)
    beads = (1 - along * along - across * across).max(0.0).sqrt() * luck.z.ramp(0.15, 0.8) * 1.2
    thread = (1 - across * across * 2.2).max(0.0) * seconds.ramp(0.24, 0.03) * 0.75
    return (beads * seconds.ramp(0.75, 0.1).max(0.4)).max(thread)


@placed_material("Weather Drips", NEAR_DEPTH)
def _material(tree: ShaderTree) -> None:
    eye, scale = tree.call(view), tree.uniform(u.SCALE)
    corner, layout = tree.attribute(CORNER)["Vector"], tree.attribute(LAYOUT)["Vector"]
    site = tree.from_object(tree.attribute(SITE)["Vector"])
    landing = site + tree.attribute(TO_GROUND)["Vector"]
    floor, slope = ground_under(tree, landing)
    # Each pixel works out the time too, and a filtered read can fail where all of them read one place.
    drop = site.z / scale - sample_map(tree, landing, "Closest")["Color"].x
    falling = (drop.min(_FURTHEST) * (2 / _GRAVITY)).sqrt()
    # Its rate goes by its rank, since a shelter's height changes. From a high eave it needs twice the time.
    rate = layout.y * 0.32 + 0.57
    rate = rate / ((falling + _HANGING + LIFE_SECONDS * 0.4 > 1 / rate) + 1.0)
    seconds = (
        (cycles(tree, rate) + (layout.y * 53.0).fract()).fract() * period(tree) / cycles_in_period(tree, rate)
    )
    # It hangs and swells before it lets go.
    seconds, swelling = (seconds - _HANGING).max(0.0), (seconds / _HANGING).min(1.0)
    shown = (corner.z < tree.uniform(u.DRIPS) * 0.75) * (drop > 0.1)

    pours = tree.attribute(POURS)["Vector"].x * tree.uniform(u.RAIN).sqrt() - (corner.z * 29.0).fract()
    is_string, reach = pours > 0.0, drop.min(_LONGEST)

    # No two leave quite straight, or their rings would make a target.
    drift = (corner.z * (97.0, 211.0, 0.0)).fract() - (0.5, 0.5, 0.0)
    rim, site = site, site + drift * (seconds.min(falling) * scale * 0.2)
    head = site - tree.vector(z=(seconds * seconds * (_GRAVITY / 2) + _WIDTH * 2) * scale)
    width = (scale * _WIDTH).max(half_frame(eye, rim) * eye["Pixel"] * 1.5)
    side = ray_to(eye, rim).cross((0.0, 0.0, 1.0)).normalized()
    thin = (scale * _WIDTH / width) ** 0.75
    shutter = _SHUTTER * (1 - thin**4.0 * 0.45)
    length = (seconds * shutter * _GRAVITY * scale).min(site.z - head.z) + width * 1.5
    streak = head + (side * (corner.x * width * 0.87) + tree.vector(z=corner.y * length * 1.5)) * (
        shown * (seconds < falling) * swelling
    )
    # A string is drawn in the wide half of its triangle.
    string = rim + (side * (corner.x * width * 3.4) - tree.vector(z=corner.y * reach * scale * 2.0)) * shown
    spot, age = (
        tree.vector(site.x, site.y, floor.max(site.z - scale * _FURTHEST)),
        (seconds - falling) / LIFE_SECONDS,
    )
    lands = (age > 0.0) * (age < 1.0) * is_ground(tree, floor) * (drop < _FURTHEST)
    # A ring for every drop of a string would be a scribble.
    lands = lands * ((corner.z * 77.0).fract() < 0.4).max(layout.z > 0.5)
    offset, shape = splash(tree, eye, spot, slope * (slope.length() < 1.5), age.clamp(), layout.z > 0.5, 1.7)
    is_streak = layout.z > 1.5
    position = tree.mix(is_streak, spot + offset * (shown * lands), tree.mix(is_string, streak, string))
    # EEVEE places it once for depth and once for colour, and draws black where the two round differently.
    position = tree.math("SNAP", position, scale / 2048)
    # What is drawn wider than it is gets fainter, and from far off a splash is no more than a drop.
    # From close by a bright bead leads, and draws a thin thread behind it.
    thread = corner.y.ramp(0.16, 0.42) * thin**4.0
    bead = taper_of(corner * tree.vector(thread * 1.3 + 1.0, 1.0)) * (1.15 - thread * 0.7)
    # It is brightest at the edge that it leaves, so that a row of them reads as hanging from there.
    bead = bead * (1 - seconds.ramp(0.15, 0.45) * thin**4.0 * 0.55)
    fallen = corner.y * reach * 2.0
    poured = _string(tree, corner.x * 7.2, fallen, (corner.z * 512.0).floor() / 512.0) * (fallen < reach)
    bead = tree.mix(is_string, bead, poured * (pours * 12.0).min(1.0) * fallen.ramp(_LONGEST, 2.0))
    solid = tree.mix(is_streak, shape * (thin * 1.8).min(tree.mix(layout.z > 0.5, 1.6, 0.13)), bead * thin)
    drop_surface(tree, position, (solid * (thin * 5.0).min(1.0)).clamp())


@geometry_group("Weather Drips")
def drips(tree: Tree) -> None:
    """Drops that fall from each point, with their rings and crowns."""
    points = tree.input("Geometry", "Geometry", "The points that drip")
    copies = tree.node(
        "GeometryNodeDuplicateElements", inputs={"Geometry": points, "Amount": _DROPS_TO_A_SITE}
    )
    at_points(tree, copies[0], _material.get(), 3)
