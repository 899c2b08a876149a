"""Drips, which fall from the points of a mesh and splash where they land."""

import math
from typing import NamedTuple

from ...core import uniforms as u
from ..builder.groups import geometry_group, inner_group, placed_material
from ..builder.sockets import Socket
from ..builder.switches import ALL_DEPTH, NEAR_DEPTH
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
# How far a drip goes sideways for each unit down: for each square of the wind's speed, and at most.
_DRAG, _MOST_LEAN = 0.009, 0.9
# A string: its beads to a second, its speed as it leaves, and its greatest length.
_BEADS, _LEAVING, _LONGEST = 19.0, 0.45, 3.5


class _Drip(NamedTuple):
    """What a drop and its splash must agree on."""

    # Where it hangs, the same moved as far aside as it has drifted, and where its ground is read.
    rim: Socket
    site: Socket
    landing: Socket
    # The way that it falls, for each unit down.
    course: Socket
    # In metres, how far it has to fall. In seconds, how long that takes and how long ago it let go.
    drop: Socket
    falling: Socket
    seconds: Socket
    swelling: Socket
    shown: Socket
    # How wide it is drawn, and the share of that which is true.
    width: Socket
    thin: Socket


@inner_group("Weather Drip")
def _course(tree: ShaderTree) -> None:
    """Where a drip is in its fall."""
    eye, scale = tree.call(view), tree.uniform(u.SCALE)
    rank, random = tree.attribute(CORNER)["Vector"].z, tree.attribute(LAYOUT)["Vector"].y
    rim = tree.from_object(tree.attribute(SITE)["Vector"])
    landing = rim + tree.attribute(TO_GROUND)["Vector"]
    # Each pixel works out the time too, and a filtered read can fail where all of them read one place.
    drop = rim.z / scale - sample_map(tree, landing, "Closest")["Color"].x
    falling = (drop.min(_FURTHEST) * (2 / _GRAVITY)).sqrt()
    # Its rate goes by its rank, since a shelter's height changes. From a high eave it needs twice the time.
    rate = random * 0.32 + 0.57
    rate = rate / ((falling + _HANGING + LIFE_SECONDS * 0.4 > 1 / rate) + 1.0)
    seconds = (
        (cycles(tree, rate) + (random * 53.0).fract()).fract() * period(tree) / cycles_in_period(tree, rate)
    )
    # It hangs and swells before it lets go.
    seconds, swelling = (seconds - _HANGING).max(0.0), (seconds / _HANGING).min(1.0)
    shown = (rank < tree.uniform(u.DRIPS) * 0.75) * (drop > 0.1)
    # No two leave quite straight, or their rings would make a target.
    drift = (rank * (97.0, 211.0, 0.0)).fract() - (0.5, 0.5, 0.0)
    # Nor from one place: of two that write the same depth, EEVEE draws the clear one as black.
    rim = rim + drift * (scale * 0.02)
    # The wind's pull grows with the square of its speed. The map has no walls to keep that out of a room.
    wind = tree.uniform(u.WIND) * (1.0, 1.0, 0.0) * (1 - tree.uniform(u.INDOORS))
    lean = wind * (wind.length() * _DRAG + _DRAG).min(_MOST_LEAN / wind.length())
    flown = seconds.min(falling)
    site = rim + (drift * 0.2 + lean * (flown * (_GRAVITY / 2))) * (flown * scale)
    width = (scale * _WIDTH).max(half_frame(eye, rim) * eye["Pixel"] * 1.5)
    thin = (scale * _WIDTH / width) ** 0.75
    found = _Drip(
        rim, site, landing, lean - (0.0, 0.0, 1.0), drop, falling, seconds, swelling, shown, width, thin
    )
    for name, value in found._asdict().items():
        tree.output(name.title(), value, "For the drop and its splash")


def _drip(tree: ShaderTree) -> _Drip:
    course = tree.call(_course)
    return _Drip(*(course[name.title()] for name in _Drip._fields))


def _end(tree: ShaderTree, drip: _Drip, position: Socket, solid: Socket) -> None:
    # EEVEE places it once for depth and once for colour, and draws black where the two round differently.
    position = tree.math("SNAP", position, tree.uniform(u.SCALE) / 2048)
    drop_surface(tree, position, (solid * (drip.thin * 5.0).min(1.0)).clamp())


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
    beads = (1 - along * along - across * across).max(0.0).sqrt() * luck.z.ramp(0.25, 0.95) * 0.9
    thread = (1 - across * across * 2.2).max(0.0) * seconds.ramp(0.26, 0.03) * 0.7
    return (beads * seconds.ramp(0.65, 0.1).max(0.35)).max(thread)


@placed_material("Weather Drips", NEAR_DEPTH)
def _falling(tree: ShaderTree) -> None:
    drip, scale, corner = _drip(tree), tree.uniform(u.SCALE), tree.attribute(CORNER)["Vector"]
    seconds, width, is_near = drip.seconds, drip.width, drip.thin**4.0
    side = drip.course.cross(ray_to(tree.call(view), drip.rim)).normalized()
    fallen = (seconds * seconds * (_GRAVITY / 2) + _WIDTH * 2) * scale
    length = (seconds * (1 - is_near * 0.45) * (_SHUTTER * _GRAVITY) * scale).min(fallen) + width * 1.5
    streak = side * (corner.x * width * 0.87) - drip.course * (corner.y * length * 1.5)
    streak = (
        drip.site - tree.vector(z=fallen) + streak * (drip.shown * (seconds < drip.falling) * drip.swelling)
    )
    # From close by a bright bead leads, and draws a thin thread behind it.
    thread = corner.y.ramp(0.16, 0.42) * is_near
    bead = taper_of(corner * tree.vector(thread * 1.3 + 1.0, 1.0)) * (1.15 - thread * 0.7)
    # It is brightest at the edge that it leaves, so that a row of them reads as hanging from there.
    bead = bead * (1 - seconds.ramp(0.15, 0.45) * is_near * 0.55)

    pours = tree.attribute(POURS)["Vector"].x * tree.uniform(u.RAIN).sqrt() - (corner.z * 29.0).fract()
    # A string is drawn in the wide half of its triangle.
    reach = drip.drop.min(_LONGEST)
    down = corner.y * reach * 2.0
    string = drip.rim + (side * (corner.x * width * 3.4) + drip.course * (down * scale)) * drip.shown
    poured = _string(tree, corner.x * 7.2, down, (corner.z * 512.0).floor() / 512.0) * (down < reach)
    poured = poured * (pours * 12.0).min(1.0) * down.ramp(_LONGEST, 2.0)
    # What is drawn wider than it is gets fainter.
    _end(tree, drip, tree.mix(pours > 0.0, streak, string), tree.mix(pours > 0.0, bead, poured) * drip.thin)


@placed_material("Weather Drip Splashes", ALL_DEPTH)
def _landed(tree: ShaderTree) -> None:
    drip, is_crown = _drip(tree), tree.attribute(LAYOUT)["Vector"].z > 0.5
    floor, slope = ground_under(tree, drip.landing)
    spot = tree.vector(drip.site.x, drip.site.y, floor.max(drip.site.z - tree.uniform(u.SCALE) * _FURTHEST))
    age = (drip.seconds - drip.falling) / LIFE_SECONDS
    lands = (age > 0.0) * (age < 1.0) * is_ground(tree, floor) * (drip.drop < _FURTHEST)
    # A ring for every drop of a string would be a scribble.
    lands = lands * ((tree.attribute(CORNER)["Vector"].z * 77.0).fract() < 0.4).max(is_crown)
    slope = slope * (slope.length() < 1.5)
    offset, shape = splash(tree, tree.call(view), spot, slope, age.clamp(), is_crown, 1.7)
    # From far off a splash is no more than a drop.
    solid = shape * (drip.thin * 1.8).min(tree.mix(is_crown, 1.6, 0.24))
    _end(tree, drip, spot + offset * (drip.shown * lands), solid)


@geometry_group("Weather Drips")
def drips(tree: Tree) -> None:
    """Drops that fall from each point, with their rings and crowns."""
    points = tree.input("Geometry", "Geometry", "The points that drip")
    copies = tree.node(
        "GeometryNodeDuplicateElements", inputs={"Geometry": points, "Amount": _DROPS_TO_A_SITE}
    )
    at_points(tree, copies[0], (_landed.get(), _landed.get(), _falling.get()))
