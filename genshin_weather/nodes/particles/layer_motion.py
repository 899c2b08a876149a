"""Where each petal, leaf or firefly of a layer is, and how it is turned."""

import math
from typing import NamedTuple

import numpy as np

from ...core import uniforms as u
from ...core.arrays import Array
from ...core.model.layers import LayerKind
from ..builder.groups import geometry_group, shader_group
from ..builder.sockets import Socket, Value
from ..builder.trees import Node, ShaderTree, Tree
from ..common.clock import life_of
from ..common.ground import cover, ground_under, is_ground
from ..common.view import half_frame, view
from .precipitation import in_open_air
from .scatter import HOME, LAYOUT, store
from .window import edge_fade, window_depth, wrap

# Where a vertex is in its own particle.
LOCAL = "gw_local"
# In metres. Doubled or halved, it divides the period of travel.
BOX = 7.5
# The shares of a layer that are in a box of half and of a quarter the width, where they are seen best.
_NEARER = (0.6, 0.17)
# In radians a metre: one wave in 480 m, which divides the period of travel.
_ONE_WAVE = math.tau / u.PERIODS[u.TRAVEL] * 8.0
# How many streams there are in 480 m along each axis: side by side, and one over another.
_STREAM_WAVES = (-17.0, 41.0, 0.0), (0.0, 0.0, 60.0)


class Confines(NamedTuple):
    """`middle` is in the space of the layer's parent, and `outline` runs round that in the world's."""

    middle: tuple[float, ...]
    outline: Array
    # Of the thing that it falls from, or 0 for an area.
    height: float

    def box(self, scale: float) -> tuple[float, float, float] | None:
        """A box that holds it all and reaches the ground, in metres, unless it is too large to fill."""
        sides = 2 * float(abs(self.outline).max()) / scale, max(self.height / scale, 1.5 * BOX)
        width, height = (BOX * 2.0 ** math.ceil(math.log2(max(side * 1.25, 1.0) / BOX)) for side in sides)
        return (width, width, height) if width <= 8 * BOX and self.height else None


@geometry_group("Weather Layer")
def layer_geometry(tree: Tree) -> None:
    """Many of one shape, shrunk to a speck until their material places them."""
    shape = tree.input("Geometry", "Geometry", "One particle")
    count, seed = (
        tree.input("Count", "Int", "How many", min_value=0),
        tree.input("Seed", "Int", "Picks their places"),
    )
    shape = store(tree, shape, LOCAL, tree.node("GeometryNodeInputPosition")[0])
    points = tree.node("GeometryNodePoints", count)[0]
    # Its rank goes by its index, so the same ones show however many there are.
    rank = (tree.node("GeometryNodeInputIndex")[0] + 0.5) / tree.input(
        "Most", "Int", "The count at the highest amount"
    )
    for name, stream in ((HOME, 0.0), (LAYOUT, 1.0)):
        random = tree.node(
            "FunctionNodeRandomValue", inputs={"Seed": seed * 2.0 + stream}, data_type="FLOAT_VECTOR"
        )
        points = store(
            tree,
            points,
            name,
            random[0] * (1.0, 1.0, 0.0) + tree.vector(z=rank) if name == LAYOUT else random[0],
        )
    copies = tree.node(
        "GeometryNodeInstanceOnPoints", inputs={"Points": points, "Instance": shape, "Scale": 1e-3}
    )
    tree.output("Geometry", tree.node("GeometryNodeRealizeInstances", copies[0])[0], "All of them")


def _turned(tree: ShaderTree, vector: Value, axis: Socket, angle: Socket) -> Socket:
    return tree.node("ShaderNodeVectorRotate", vector, inputs={"Axis": axis, "Angle": angle})[0]


def _toward_stream(tree: ShaderTree, air: Socket, pull: Socket) -> Socket:
    """The way, in metres, toward the nearest of the winding streams that ride the wind."""
    air = air * _ONE_WAVE
    winding = tree.vector(air.dot((19.0, 11.0, 13.0)), air.dot((37.0, 23.0, 0.0))).sin() * (1.7, 1.25, 0.0)
    phases = drawn = tree.vector(*(air.dot(wave) for wave in _STREAM_WAVES)) + winding
    for _ in range(2):
        drawn = drawn - drawn.sin() * pull
    across, up = (np.divide(wave, np.dot(wave, wave) * _ONE_WAVE) for wave in _STREAM_WAVES)
    return (drawn - phases).x * across.tolist() + (drawn - phases).y * up.tolist()


@shader_group("Weather Layer Motion")
def _motion(tree: ShaderTree) -> None:
    """Carries a particle on the wind, within a window that follows the eye or stands where it is told."""
    eye, scale = tree.call(view), tree.uniform(u.SCALE)
    home, randoms = (tree.attribute(name)["Vector"] for name in (HOME, LAYOUT))
    travel = tree.input("Travel", "Vector", "How far the layer has gone")
    life = life_of(
        tree,
        (randoms.y * 211.0).fract(),
        travel,
        (travel, tree.input("Loop Way", "Vector", "And in a whole loop")),
    )
    is_fixed, box = (
        tree.input("Is Fixed", "Float", "1 if the window stands still"),
        tree.input("Box", "Vector", "In metres"),
    )
    box = box * tree.mix(is_fixed, 1 - (randoms.x < _NEARER[0]) * 0.5 - (randoms.x < _NEARER[1]) * 0.25, 1.0)
    is_flat, turn = eye["Width"] > 0.0, life.clock * (math.tau / u.PERIODS[u.CLOCK])
    depth = tree.mix(is_flat, window_depth(eye, box.x * scale, randoms.y), tree.uniform(u.FOCUS))
    centre = tree.mix(
        is_fixed, eye["Eye"] + eye["Forward"] * depth, tree.input("Middle", "Vector", "Of a fixed window")
    )
    sway = (((home * 60.0).floor() + 35.0) * turn + home * 977.0).sin() * (1.0, 1.0, 0.45)
    speed = ((randoms.y * 37.0).fract() * 5.0).floor() / 8.0 + 0.75
    spot, place = wrap(
        home + (life.travel * speed + sway * tree.input("Sway", "Float", "In metres")) / box,
        centre,
        box * scale,
    )

    # A few stray from the streams.
    pull = tree.factor_input("Streams", 0.0, "How far gusts gather them") * (
        (home.z * 43.0).fract() * 14.0
    ).min(1.0)
    air = spot / scale - life.travel
    spot = spot + _toward_stream(tree, air, pull * 0.91) * scale
    ceiling, floor = (
        tree.input("Ceiling", "Float", "How near the ground it stays, or 0"),
        ground_under(tree, spot)[0],
    )
    is_low = (ceiling > 0.0) * is_ground(tree, floor)
    spot = tree.mix(
        is_low,
        spot,
        tree.vector(
            spot.x, spot.y, floor * is_low + (home.z * home.z + 0.15 + sway.z * 0.2) * ceiling * scale
        ),
    )
    # What it falls from is no roof to it.
    is_its_own = tree.call(cover, Position=spot)["Height"] > tree.input(
        "Highest Roof", "Float", "Anything higher lets it through"
    )
    is_open = (
        in_open_air(tree, spot, 0.0032)
        .max(is_its_own)
        .max(tree.input("Indoors", "Float", "1 if roofs do not stop it"))
    )
    # Streams swell into flurries, and thin out between them.
    flurry = (air.dot((43.0, 17.0, 29.0)) * _ONE_WAVE).sin()
    flurry = tree.mix(pull, 1.025, flurry.smoothstep(-0.6, 0.6, 0.2, 1.025))
    there = ((tree.input("Share", "Float", "Of the particles") * flurry - randoms.z) * 40.0).clamp()
    off_lens = (half_frame(eye, spot) / scale).smoothstep(0.08, 0.3).max(is_flat)
    tree.output(
        "Shown",
        there * is_open * off_lens * life.shown * edge_fade(place * tree.vector(1.0, 1.0, 1 - is_low)),
        "How large it is",
    )
    tree.output("Spot", spot, "Where it is")

    beats = (
        tree.input("Tumbles", "Float", "Turns in a second") * (home.y + 0.5) * u.PERIODS[u.CLOCK]
    ).floor()
    angle, axis = beats * turn + home.z * 91.0, ((home * 131.0).fract() - 0.5) * (1.0, 1.0, 0.35)
    for name, vector in (("Offset", tree.attribute(LOCAL)["Vector"]), ("Normal", (0.0, 0.0, 1.0))):
        # It rolls over, and slowly spins about the vertical as it does.
        rolled = _turned(tree, vector, axis, angle)
        tree.output(
            name, _turned(tree, rolled, tree.vector(z=1.0), turn * 37.0 + home.x * 53.0), "Turned with it"
        )
    tree.output("Angle", angle, "How far it has tumbled")


@shader_group("Weather Outline Edge")
def _edge(tree: ShaderTree) -> None:
    """Takes one more edge of an outline into account."""
    point, start, end = (tree.input(name, "Vector", "Seen from above") for name in ("Point", "Start", "End"))
    found = tree.input("Found", "Vector", "The distance to the nearest edge, and -1 if inside")
    way, offset = end - start, point - start
    away = (offset - way * (offset.dot(way) / way.dot(way)).clamp()).length()
    crosses = abs((start.y > point.y) - (end.y > point.y)) * (offset.x < way.x * offset.y / way.y)
    tree.output("Found", tree.vector(found.x.min(away), found.y * (1 - crosses * 2.0)), "With this edge")


def within(tree: ShaderTree, confines: Confines | None, spot: Socket) -> Value:
    """1 well inside, and 0 at the edge."""
    if confines is None:
        return 1.0
    offset, corners = (
        spot - tree.from_object(confines.middle),
        [(*corner, 0.0) for corner in confines.outline.tolist()],
    )
    found: Value = (1e9, 1.0, 0.0)
    for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
        found = last = tree.call(_edge, Point=offset * (1.0, 1.0, 0.0), Start=start, End=end, Found=found)[0]
    soft = min(float(abs(confines.outline).max()) * 0.15, confines.height * 0.15 or math.inf)
    inside = (-last.x * last.y / tree.uniform(u.SCALE).min(soft)).clamp()
    return (
        inside * offset.z.ramp(confines.height * 0.35, confines.height * 0.15) if confines.height else inside
    )


def moved(
    tree: ShaderTree, kind: LayerKind, slot: u.LayerSlot, confines: Confines | None, scale: float
) -> tuple[Node, Socket]:
    """A particle's motion, and how large it is beside its usual size."""
    fixed, width = confines and confines.box(scale), BOX * 2.0**kind.reach
    middle = tree.from_object(confines.middle if confines else (0.0, 0.0, 0.0))
    motion = tree.call(
        _motion,
        Travel=tree.uniform(slot.travel),
        Loop_Way=tree.uniform(slot.loop_way),
        Share=tree.uniform(slot.share),
        Is_Fixed=float(bool(fixed)),
        Middle=middle + tree.vector(z=0.35 * (confines.height - fixed[2] * scale))
        if confines and fixed
        else middle,
        Box=fixed or (width, width, width / 2),
        Highest_Roof=middle.z if confines and confines.height else 1e12,
        Indoors=float(kind.indoors),
        **{name.title(): getattr(kind, name) for name in ("sway", "streams", "ceiling", "tumbles")},
    )
    variety = (tree.attribute(LAYOUT)["Vector"].y * 91.0).fract() * 0.6 + 0.7
    return motion, motion["Shown"] * within(tree, confines, motion["Spot"]) * variety * tree.uniform(
        slot.size
    )
