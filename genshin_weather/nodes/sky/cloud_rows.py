"""Stands cloud cards in rows round the eye.

Each row has a grid of cells that drifts with the wind, with one cloud to a cell. A ray looks only in the cell
where it is at the row's distance, so a row costs one read. A cloud grows as the wind brings it to that
distance, and dissolves as it leaves. Lengths are in tiles of the weather map.
"""

import math
from typing import NamedTuple

from ...core import uniforms as u
from ...core.sky import cloud_cards as cards
from ..builder.groups import Group, shader_group
from ..builder.sockets import Socket, Value
from ..builder.trees import ShaderTree
from ..common.images import cloud_cards_image

_PERIOD = u.PERIODS[u.CLOUD_DRIFT]
# How many clouds come and go in one place of a bank while the clouds boil by one tile, and in that period.
LIVES_A_TILE = 12.0
_LIVES = LIVES_A_TILE * _PERIOD
# The height of the rows' bases.
BASE = 0.07
_UP = (0.0, 1.0, 0.0)


class Paint(NamedTuple):
    """What lies in a pixel. `shading` is how far the cloud faces the light, its haze, and its thickness."""

    shading: Value
    alpha: Value


class Brush(NamedTuple):
    """What every card of a pixel shares. `light` is in the cards' own frame."""

    light: Socket
    warp: Socket
    fraying: Socket
    softness: Value


def _behind(tree: ShaderTree) -> Socket:
    return tree.input("Alpha", "Float", "Of the clouds behind")


def _paint_card(
    tree: ShaderTree, place: Socket, randoms: Socket, near: Socket, guard: Socket | None = None
) -> None:
    """Ends a group. `place` is in cells from the middle of the cloud's base."""
    more = (randoms * 29.0).fract()
    layout = tree.input(
        "Cards", "Vector", "Their bottom and height in card widths, and how many rows there are"
    )
    life = (
        ((tree.input("Share", "Float", "How many cells have a cloud") - randoms.x) * 9.0).min(near).max(0.0)
    )
    # Each cloud has a width, a height, a lean and a side of its own.
    mirror = tree.math("SIGN", more.x - 0.5)
    stretch = tree.input("Stretch", "Float", "Scales the clouds' height") * more.y.scaled(0.4, 0.8)
    at = place / (
        tree.vector(mirror, stretch, 1.0) * (randoms.y.scaled(0.33, 0.69) * life.scaled(0.36, 0.64))
    )
    height = at.dot(_UP)
    at = (height * (more.z - 0.5)).scaled(
        (0.3, 0.0, 0.0), at + tree.input("Warp", "Vector", "Bends the card")
    )
    pick = (randoms.z * layout.z * float(cards.COLUMNS)).floor() / cards.COLUMNS
    corner = tree.vector(pick.fract() * cards.COLUMNS, pick.floor().scaled(layout.y, layout.x))
    inside = (at + (0.5, cards.BASE, 0.0)).max(0.004).min(tree.vector(0.996, layout.y - 0.004))
    pixel = tree.sample(
        cloud_cards_image(), (corner + inside) * (1 / cards.COLUMNS, cards.WIDTH / cards.SIZE[1], 0.0)
    )

    dying = 1 - life
    fraying = tree.input("Fraying", "Float", "Noise that eats into soft edges")
    field = (pixel["Alpha"] * 4.0).min(1.0) * fraying.scaled(
        dying.scaled(2.0, 1.0), pixel["Alpha"]
    ) - dying * dying * 0.45
    is_low = (height - tree.input("Underside", "Float", "How much of the base shows")).scaled(
        -12.0, 0.75, clamp=True
    )
    soft = is_low.scaled(0.16, dying.scaled(0.22, tree.input("Softness", "Float", "How soft the edge is")))
    alpha = ((field - 0.5) / soft).smoothstep(-0.3, 1.0) * life.scaled(3.5, 0.0, clamp=True)
    alpha = alpha * guard if guard else alpha
    light = tree.input("Light", "Vector", "Toward the light, twice as long: right, up and toward the eye")
    facing = (pixel["Color"] - 0.5).dot(light * tree.vector(mirror, 1.0, 1.0))
    haze = tree.input("Haze", "Float", "How far it has faded into the air") * height.scaled(-5.0, 1.75).max(
        0.75
    )
    both = tree.mix(alpha, _behind(tree), 1.0)
    under = tree.input("Shading", "Vector", "Of the clouds behind")
    tree.output(
        "Shading",
        tree.mix(alpha / both, under, tree.vector(facing, is_low.scaled(0.08, haze), field)),
        "Of all",
    )
    tree.output("Alpha", both, "Of all")


@shader_group("Weather Cloud Row")
def row(tree: ShaderTree) -> None:
    """Paints a ring of upright cards over those behind it."""
    level = tree.input("Level", "Vector", "The ray's heading, as a level unit vector")
    slope = tree.input("Slope", "Float", "The ray's rise for each unit")
    count = tree.input("Cells", "Float", "Cells to the drift's period").after(_behind(tree))
    reach = tree.input("Reach", "Float", "How far off the row is, in cells")
    point = level * reach
    grid = tree.input("Origin", "Vector", "Where the eye is, in periods of the drift").scaled(count, point)
    randoms = tree.white_noise((((grid.floor() + 0.5) / count).fract() * count).floor())
    offset = (grid.fract() - 0.5) * (1.0, 1.0, 0.0)
    away, toward = (point - offset).length(), (point - offset).normalized()
    base = randoms.z.scaled(0.55 * BASE / _PERIOD, 0.85 * BASE / _PERIOD) * count
    place = tree.vector(
        offset.cross(toward).dot((0.0, 0.0, 1.0)), (slope / level.dot(toward) - base / away) * reach
    )
    near = abs(away - reach).smoothstep(0.2, 0.5, 1.0, 0.0)
    # Nothing may reach the cell's border.
    _paint_card(tree, place, randoms, near, abs(offset).largest().scaled(-25.0, 12.5, clamp=True))


@shader_group("Weather Cloud Bank")
def bank(tree: ShaderTree) -> None:
    """Paints an unbroken ring of cards, which slides along the horizon."""
    count = tree.input("Cells", "Float", "Cards in the ring").after(_behind(tree))
    along = tree.input("Turn", "Float", "The ray's heading, in turns clockwise").fract() * count
    height = tree.input("Slope", "Float", "The ray's rise for each unit") * count / math.tau
    lives = tree.input("Lives", "Float", "How many clouds have come and gone", default_value=0.5)
    age = (
        (along.floor() * 0.618).fract().scaled(tree.input("Changes", "Float", "1 if they come and go"), lives)
    )
    randoms = tree.white_noise(
        tree.vector(along.floor(), count, tree.math("FLOORED_MODULO", age.floor(), _LIVES))
    )
    alive = abs(age.fract() - 0.5).smoothstep(0.36, 0.5, 1.0, 0.0)
    place = tree.vector(along.fract() - 0.5, height) * 0.87
    _paint_card(tree, place, randoms * (1.0, 0.55, 1.0), alive)


@shader_group("Weather Cloud Card")
def card(tree: ShaderTree) -> None:
    """Paints one card."""
    place = tree.input("Place", "Vector", "In its widths, from the middle of its base")
    _paint_card(
        tree,
        place,
        tree.input("Randoms", "Vector", "Three numbers of its own"),
        tree.input("Life", "Float", "0 once it has dissolved"),
    )


def card_inputs(kind: cards.Cards) -> dict[str, Value]:
    return {
        "Cards": (kind.bottom / cards.WIDTH, kind.height / cards.WIDTH, float(kind.rows)),
        "Underside": kind.underside,
    }


def row_inputs(kind: cards.Cards, distance: float, angle: float) -> dict[str, Value]:
    """`angle` is how wide a cell looks, in radians."""
    cells = round(_PERIOD / distance / angle)
    return {**card_inputs(kind), "Cells": float(cells), "Reach": distance * cells / _PERIOD}


def painted_over(tree: ShaderTree, behind: Paint, brush: Brush, group: Group, **inputs: Value) -> Paint:
    given = {name.title(): value for part in (behind, brush) for name, value in part._asdict().items()}
    node = tree.call(group, **given, **inputs)
    return Paint(node["Shading"], node["Alpha"])


def turn_of(tree: ShaderTree, direction: Socket) -> Socket:
    return tree.math("ARCTAN2", direction.dot((1.0, 0.0, 0.0)), direction.dot(_UP)) / math.tau
