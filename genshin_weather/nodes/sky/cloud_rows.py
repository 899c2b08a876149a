"""Stands cloud cards in rows round the eye.

Each row has a grid of cells that drifts with the wind, with one cloud to a cell. A ray looks only in the cell
where it is at the row's distance, so a row costs one read. A cloud grows as the wind brings it to that
distance, and dissolves as it leaves. Lengths are in tiles of the weather map.
"""

import math
from typing import NamedTuple

from ...core import uniforms as u
from ...core.sky import cloud_cards as cards
from ..builder.groups import shader_group
from ..builder.sockets import Socket, Value
from ..builder.trees import Node, ShaderTree
from ..common.images import cloud_cards_image

_PERIOD = u.PERIODS[u.CLOUD_DRIFT]
# How many clouds come and go in one place of a bank while the clouds boil by one tile, and in that period.
LIVES_A_TILE = 12.0
_LIVES = LIVES_A_TILE * _PERIOD


class Paint(NamedTuple):
    """What lies in a pixel. `shading` is how far the cloud faces the light, its haze, and its thinness."""

    shading: Value
    alpha: Value


class Brush(NamedTuple):
    """What every card of a pixel shares. `light` is in the cards' own frame."""

    light: Socket
    warp: Socket
    fraying: Socket
    softness: Value


def _brush(tree: ShaderTree) -> Brush:
    return Brush(
        tree.input("Light", "Vector", "Toward the light: right, up and toward the eye"),
        tree.input("Warp", "Vector", "Bends the card"),
        tree.input("Fraying", "Float", "Noise that eats into soft edges"),
        tree.input("Softness", "Float", "How soft the edge is"),
    )


def _cell(tree: ShaderTree, place: Socket) -> tuple[Socket, Socket, Socket]:
    """The cell's size, the way from its cloud to `place` in cells, and its three randoms."""
    count = tree.input("Cells", "Float", "Cells to the drift's period")
    size = _PERIOD / count
    grid = (
        (place + tree.input("Origin", "Vector", "Where the eye is in the pattern")) * (1.0, 1.0, 0.0) / size
    )
    randoms = tree.white_noise((((grid.floor() + 0.5) / count).fract() * count).floor())
    return size, (grid.fract() - 0.5) * (1.0, 1.0, 0.0), randoms


def _paint_card(tree: ShaderTree, place: Socket, randoms: Socket, near: Value, offset: Socket) -> None:
    """Ends a group. `place` is in cells from the middle of the cloud's base."""
    brush, more = _brush(tree), (randoms * 29.0).fract()
    layout = tree.input("Cards", "Vector", "Their bottom and height in card widths, and how many there are")
    share = tree.input("Share", "Float", "How many cells have a cloud")
    life = ((share - randoms.x) * 9.0).min(near).max(0.0)
    mirror = tree.math("SIGN", more.x - 0.5)
    width = (randoms.y * 0.36 + 0.7) * (life * 0.3 + 0.7)
    stretch = tree.input("Stretch", "Float", "Scales the clouds' height") * (more.y * 0.4 + 0.8)
    at = place / (tree.vector(mirror, stretch, 1.0) * width) + brush.warp
    at = at + tree.vector(at.dot((0.0, 0.3, 0.0)) * (more.z - 0.5))
    pick = (randoms.z * layout.z).floor() / cards.COLUMNS
    corner = tree.vector(pick.fract() * cards.COLUMNS, pick.floor() * layout.y + layout.x)
    inside = (at + (0.5, cards.BASE, 0.0)).max(0.004).min(tree.vector(0.996, layout.y - 0.004))
    to_image = (1 / cards.COLUMNS, cards.WIDTH / cards.SIZE[1], 0.0)
    pixel = tree.sample(cloud_cards_image(), (corner + inside) * to_image)

    dying = 1 - life
    field = pixel["Alpha"] - dying * dying * 0.45 + brush.fraying * (dying * 2.0 + 1.0)
    is_low = (
        at.dot((0.0, 1.0, 0.0)) - tree.input("Underside", "Float", "How much of the base shows")
    ).smoothstep(-0.02, 0.06, 1.0, 0.0)
    soft = dying * 0.22 + is_low * 0.16 + brush.softness
    alpha = field.smoothstep(0.5 - soft * 0.3, 0.5 + soft) * life.smoothstep(0.0, 0.3)
    # Nothing may reach the cell's border, or the card's.
    alpha = (
        alpha * abs(offset).largest().smoothstep(0.45, 0.5, 1.0, 0.0) * pixel["Alpha"].smoothstep(0.0, 0.3)
    )
    facing = (pixel["Color"] - 0.5).dot(brush.light * tree.vector(mirror * 2.0, 2.0, 2.0))
    haze = tree.input("Haze", "Float", "How far it has faded into the air")
    low = at.dot((0.0, 1.0, 0.0)).smoothstep(-0.03, 0.2, 1.9, 0.75)
    shading = tree.vector(facing, haze * low + is_low * 0.08, field.smoothstep(0.5, 0.92, 1.0, 0.0))
    behind = tree.input("Alpha", "Float", "Of the clouds behind")
    both = tree.mix(alpha, behind, 1.0)
    tree.output(
        "Shading", tree.mix(alpha / both, tree.input("Shading", "Vector", "Of those"), shading), "Of all"
    )
    tree.output("Alpha", both, "Of all")


@shader_group("Weather Cloud Row")
def _row(tree: ShaderTree) -> None:
    """Paints a ring of upright cards over those behind it."""
    level = tree.input("Level", "Vector", "The ray's heading, as a level unit vector")
    slope = tree.input("Slope", "Float", "The ray's rise for each unit")
    distance = tree.input("Distance", "Float", "How far off the row is")
    size, offset, randoms = _cell(tree, level * distance)
    reach = distance / size
    centre = level * reach - offset
    away, toward = centre.length(), centre.normalized()
    base = tree.input("Base", "Float", "The height of the clouds' bases") * (randoms.z * 0.3 + 0.85)
    height = (slope / level.dot(toward) - base / (away * size)) * reach
    place = tree.vector(offset.cross(toward).dot((0.0, 0.0, 1.0)), height)
    _paint_card(tree, place, randoms, abs(away - reach).smoothstep(0.22, 0.5, 1.0, 0.0), offset)


@shader_group("Weather Cloud Bank")
def _bank(tree: ShaderTree) -> None:
    """Paints an unbroken ring of cards, which slides along the horizon."""
    count = tree.input("Cells", "Float", "Cards in the ring")
    along = tree.input("Turn", "Float", "The ray's heading, in turns clockwise").fract() * count
    offset = tree.vector(along.fract() - 0.5)
    height = tree.input("Slope", "Float", "The ray's rise for each unit") * count / math.tau
    lives = tree.input("Lives", "Float", "How many clouds have come and gone, or 0 if they last")
    age = (
        lives
        + (along.floor() * 0.618).fract() * tree.input("Changes", "Float", "1 if they come and go")
        + 0.5
    )
    randoms = tree.white_noise(
        tree.vector(along.floor(), count, tree.math("FLOORED_MODULO", age.floor(), _LIVES))
    )
    alive = abs(age.fract() - 0.5).smoothstep(0.36, 0.5, 1.0, 0.0)
    _paint_card(tree, (offset + tree.vector(y=height)) * 0.9, randoms * (1.0, 0.55, 1.0), alive, offset)


@shader_group("Weather Clouds Overhead")
def _overhead(tree: ShaderTree) -> None:
    """Paints level cards above the nearest row."""
    point = tree.input("Point", "Vector", "Where the ray meets the clouds' base")
    size, offset, randoms = _cell(tree, point)
    near = (point - offset * size).length().smoothstep(0.06, 0.095, 1.0, 0.0)
    _paint_card(tree, offset * 1.1 + (0.0, 0.12, 0.0), randoms, near, offset)


def _painted(node: Node) -> Paint:
    return Paint(node["Shading"], node["Alpha"])


def _inputs(behind: Paint, brush: Brush, kind: cards.Cards, cells: float) -> dict[str, Value]:
    given = {name.title(): value for part in (behind, brush) for name, value in part._asdict().items()}
    layout = kind.bottom / cards.WIDTH, kind.height / cards.WIDTH, float(kind.rows * cards.COLUMNS)
    return {**given, "Cards": layout, "Underside": kind.underside, "Cells": float(round(cells))}


def paint_row(
    tree: ShaderTree,
    behind: Paint,
    brush: Brush,
    kind: cards.Cards,
    distance: float,
    angle: float,
    **inputs: Value,
) -> Paint:
    """`angle` is how wide a cell looks, in radians."""
    return _painted(
        tree.call(
            _row, Distance=distance, **_inputs(behind, brush, kind, _PERIOD / distance / angle), **inputs
        )
    )


def paint_bank(
    tree: ShaderTree, behind: Paint, brush: Brush, kind: cards.Cards, count: int, **inputs: Value
) -> Paint:
    return _painted(tree.call(_bank, **_inputs(behind, brush, kind, count), **inputs))


def turn_of(tree: ShaderTree, direction: Socket) -> Socket:
    return tree.math("ARCTAN2", direction.dot((1.0, 0.0, 0.0)), direction.dot((0.0, 1.0, 0.0))) / math.tau


def paint_overhead(tree: ShaderTree, behind: Paint, brush: Brush, size: float, **inputs: Value) -> Paint:
    return _painted(
        tree.call(_overhead, **_inputs(behind, brush, cards.FROM_BELOW, _PERIOD / size), **inputs)
    )
