"""Painted clouds: cirrus, a soft deck, towers, a bank along the horizon, and rows of cumulus before them."""

from typing import NamedTuple

from ...core import uniforms as u
from ...core.sky import cloud_cards as cards
from ..builder.groups import inner_group
from ..builder.sockets import Socket, Value
from ..builder.trees import ShaderTree
from ..common.images import noise_image
from . import cloud_rows
from .cloud_paint import closedness, painted_color, painted_tone, painters_light
from .cloud_rows import Brush, Paint, card_inputs, painted_over
from .clouds import cloud_color, dome
from .vortex import with_vortex


class Row(NamedTuple):
    kind: cards.Cards
    # In tiles, and radians.
    distance: float
    angle: float
    # The share of its cells that have a cloud is `least` plus `more` times the cover.
    least: float
    more: float
    haze: float

    def inputs(self, coverage: Socket) -> dict[str, Value]:
        share = coverage.scaled(self.more, self.least).min(coverage * 8.0)
        return {**cloud_rows.row_inputs(*self[:3]), "Share": share, "Haze": self.haze}


# From far to near. A fair sky keeps its clouds low, and its top open.
_ROWS = (
    Row(cards.CUMULUS, 0.8, 0.55, 0.4, 1.5, 0.15),
    Row(cards.CUMULUS, 0.42, 0.66, 0.1, 2.2, 0.11),
    Row(cards.CUMULUS, 0.27, 0.85, -0.45, 2.9, 0.06),
    Row(cards.FROM_BELOW, 0.17, 0.75, -0.6, 2.9, 0.05),
)
# The first row stays under this slope and the highest one over it, so the two share a read.
_HIGHEST_ROW, _SPLIT = Row(cards.FROM_BELOW, 0.085, 0.85, -0.3, 2.4, 0.03), 0.42


def brush_for(tree: ShaderTree, direction: Socket, softness: Value) -> Brush:
    """Its noise is drawn out along the horizon, and creeps as the clouds boil."""
    creep = tree.uniform(u.CLOUD_DRIFT).dot((0.0, 0.0, 20.0))
    noise = tree.sample(noise_image(), direction * (0.8 / (direction.z + 0.33)) + creep)["Color"] - 0.5
    warp = tree.vector(noise.dot((0.0, 0.022, 0.0)), noise.dot((0.0, 0.0, 0.022)))
    return Brush(painters_light(tree, direction)[0] * 2.0, warp, noise.dot((0.0, 0.12, 0.3)), softness)


def _high_clouds(tree: ShaderTree, direction: Socket, fraying: Socket) -> tuple[Socket, Socket]:
    """The tone and alpha of the deck, which is patches in an open sky, and of the cirrus behind it."""
    place, closed = dome(tree, direction, 0.22, 0.17, 0.5), closedness(tree)
    here = tree.sample(noise_image(), place)
    mass, swell = here["Color"].dot((0.5, 0.3, 0.5)) - 0.15, here["Alpha"] - 0.5
    # Its rolls are lit on their near edges, and its thin parts glow.
    relief = (
        tree.sample(noise_image(), place + direction * (0.014, 0.014, 0.0) + (0.002, 0.0, 0.0))["Color"]
        - here["Color"]
    ).dot((0.5, 1.0, 0.3))
    # No row stands overhead, so the patches come sooner there.
    share = tree.uniform(u.CLOUD_COVERAGE) * direction.z.smoothstep(0.6, 0.95, 1.0, 1.12)
    depth = fraying.scaled(1.2, mass) - share.smoothstep(0.38, 0.98, 1.15, -0.25)
    patches = (fraying.scaled(0.6, relief) - depth * 0.3).smoothstep(-0.24, 0.1, 0.3, 0.85)
    # A closed deck is a few broad layers, each with a lit lip over the one behind.
    broad, rise = here["Color"].dot((0.62, 0.22, 0.0)) + swell * 0.55, direction.z.sqrt()
    layers = (broad * 0.6 + here["Color"].dot((0.0, 0.3, 0.12)) + fraying * 0.5 + rise * 9.0).fract()
    # High up they would close into rings, like the contours on a map.
    lips = (
        layers.ramp(0.0, 0.1) * (1 - layers) * swell.scaled(0.6, 0.2) * rise.ramp(0.85, 0.55) - broad * 0.34
    )
    # Light comes in under its edge, so it is darkest overhead, and most so in rain.
    rain = tree.uniform(u.RAIN)
    sheet = (lips + relief * 0.04 + 0.11) * rain.scaled(1.2, 1.0) - rise * rain.scaled(0.36, 0.5) + 1.03
    deck = depth.smoothstep(0.0, closed.scaled(0.04, 0.18))

    # Combed one way over the land, it would stand on end in half of all views. So it lies along the horizon.
    combed = place * 0.75 + swell.scaled(0.6, rise * 2.9) * (0.45, 1.0, 0.0)
    hair = tree.sample(noise_image(), combed)["Color"].dot((0.0, 0.0, 1.0)) + here["Color"].dot(
        (0.0, 0.0, 0.5)
    )
    cirrus = swell.scaled(0.7, hair).smoothstep(0.87, 1.5, 0.0, 0.4) * (
        rise.ramp(0.25, 0.55) * rise.ramp(0.97, 0.85)
    )
    both = tree.mix(deck, cirrus * tree.uniform(u.CIRRUS), 1.0)
    return tree.mix(deck / both, 0.95, tree.mix(closed, patches, sheet)), both


def _cards(tree: ShaderTree, direction: Socket, level: Socket, brush: Brush) -> Paint:
    coverage, drift = tree.uniform(u.CLOUD_COVERAGE), tree.uniform(u.CLOUD_DRIFT)
    # A lower base flattens the rows toward the horizon, but never so far that the sky above is empty.
    squash = (cloud_rows.BASE / tree.uniform(u.CLOUD_BASE)).max(0.75).min(1.35)
    slope = direction.z / (direction * (1.0, 1.0, 0.0)).length().max(1e-4)
    ring = {"Slope": slope, "Turn": cloud_rows.turn_of(tree, direction) + drift.dot((2 / 48, 1 / 48, 0.0))}
    towers = {
        **card_inputs(cards.TOWERS),
        "Lives": drift.dot((0.0, 0.0, cloud_rows.LIVES_A_TILE)),
        "Share": tree.uniform(u.TOWERS) * coverage.scaled(0.8, 0.48),
    }
    paint = Paint((0.0, 0.0, 0.0), 0.0)
    paint = painted_over(
        tree, paint, brush, cloud_rows.bank, **ring, **towers, Cells=7.0, Changes=1.0, Stretch=0.88, Haze=0.13
    )
    bank = {**card_inputs(cards.CUMULUS), "Share": coverage * 8.0}
    paint = painted_over(
        tree, paint, brush, cloud_rows.bank, **ring, **bank, Cells=10.0, Stretch=0.85, Haze=0.22
    )

    rows, highest = [row.inputs(coverage) for row in _ROWS], _HIGHEST_ROW.inputs(coverage)
    rows[0] = {
        name: tree.mix(slope * squash > _SPLIT, value, highest[name]) for name, value in rows[0].items()
    }
    common = {
        "Level": level,
        "Slope": slope * squash,
        "Origin": (drift + tree.uniform(u.CLOUD_EYE)) * (1 / 48, 1 / 48, 0.0),
        "Stretch": tree.uniform(u.CLOUD_HEIGHT).smoothstep(0.0, 0.06, 0.55, 1.0),
    }
    for inputs in rows:
        paint = painted_over(tree, paint, brush, cloud_rows.row, **common, **inputs)
    return paint


@inner_group("Weather Painted Clouds")
def painted(tree: ShaderTree) -> None:
    """Every cloud along a ray, in a few broad tones."""
    ray = tree.input("Ray", "Vector", "The unit vector away from the eye")
    direction = tree.input("Direction", "Vector", "The same, mirrored to be above the horizon")
    air = tree.color_input("Air", "The colour that far clouds fade to")
    level, closed = (direction * (1.0, 1.0, 0.0)).normalized(), closedness(tree)
    brush = brush_for(tree, direction, closed.scaled(0.13, tree.uniform(u.CLOUD_RAGGED).scaled(0.04, 0.05)))
    shading, cover = _cards(tree, direction, level, brush)
    assert isinstance(shading, Socket)
    facing, haze, thinness = shading.x, shading.y, shading.z.smoothstep(0.5, 0.92, 1.0, 0.0)

    high_tone, veil = _high_clouds(tree, direction, brush.fraying)
    alpha = tree.mix(cover, veil, 1.0)
    share = cover / alpha
    tone = painted_tone(tree, direction, facing, haze, thinness)
    tone, glow = with_vortex(tree, direction, tree.mix(share, high_tone, tone))
    color = painted_color(tree, cloud_color(tree, ray, tone), tone, facing * share) + glow
    tree.output(
        "Color", tree.mix(haze * share * closed.scaled(-0.6, 1.0), color, air), "The clouds' colour", "Color"
    )
    tree.output("Alpha", alpha, "How much of the sky they hide")
