"""Painted clouds: cirrus, a soft deck, a bank along the horizon, towers, and rows of cumulus before them."""

from typing import NamedTuple

from ...core import uniforms as u
from ...core.sky import cloud_cards as cards
from ..builder.groups import inner_group
from ..builder.sockets import Socket
from ..builder.trees import ShaderTree
from ..common.images import noise_image
from .cloud_paint import closed_tone, closedness, fair_tone, painted_color, painters_light
from .cloud_rows import LIVES_A_TILE, Brush, Paint, paint_bank, paint_overhead, paint_row, turn_of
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


# From far to near. A fair sky keeps its clouds low, and its top open.
_CUMULUS = (
    Row(cards.CUMULUS, 0.8, 0.6, 0.4, 1.5, 0.15),
    Row(cards.CUMULUS, 0.46, 0.72, 0.0, 2.2, 0.11),
    Row(cards.FLAT, 0.24, 0.5, -0.1, 2.0, 0.1),
    Row(cards.CUMULUS, 0.27, 0.9, -0.55, 2.9, 0.06),
    Row(cards.FROM_BELOW, 0.17, 0.8, -0.75, 3.0, 0.05),
    Row(cards.FROM_BELOW, 0.105, 0.85, -0.55, 2.4, 0.03),
)
# From high up the rows would all sink to the horizon.
_LOWEST_BASE = 0.045


def brush_for(tree: ShaderTree, direction: Socket, level: Socket, softness: Socket | float) -> Brush:
    """Its noise is drawn out along the horizon, and creeps as the clouds boil."""
    creep = tree.uniform(u.CLOUD_DRIFT).dot((0.0, 0.0, 20.0))
    noise = tree.sample(noise_image(), level * (0.5 / (direction.z + 0.22)) + creep)["Color"] - 0.5
    warp = tree.vector(noise.y, noise.z) * 0.022
    return Brush(painters_light(tree, direction)[0], warp, noise.z * 0.3 + noise.y * 0.12, softness)


def _cirrus(tree: ShaderTree, direction: Socket) -> Socket:
    place = dome(tree, direction, 0.16, 0.25, 0.5)
    broad = tree.sample(noise_image(), place)
    swell = broad["Alpha"] - 0.5
    combed = tree.vector(place.dot((0.5, 0.25, 0.0)), place.dot((-2.0, 4.0, 0.0)) + swell * 0.55)
    hair = tree.sample(noise_image(), combed)["Color"].z
    return (
        (hair + swell * 0.7 + (broad["Color"].z - 0.5) * 0.5).smoothstep(0.63, 1.25, 0.0, 0.4)
        * direction.z.smoothstep(0.05, 0.3)
        * tree.uniform(u.CIRRUS)
    )


def _deck(tree: ShaderTree, direction: Socket, level: Socket, fraying: Socket) -> tuple[Socket, Socket]:
    """Its tone and alpha. Its rolls are lit on their near edges, and its thin parts glow."""
    place, closed = dome(tree, direction, 0.15, 0.16, 0.5), closedness(tree)
    here, beyond = (tree.sample(noise_image(), at)["Color"] for at in (place, place + level * 0.012))
    mass, relief = here.dot((0.5, 0.3, 0.5)) - 0.15, (beyond - here).dot((0.5, 1.0, 0.3))
    depth = mass + fraying * 0.55 - tree.uniform(u.CLOUD_COVERAGE).smoothstep(0.32, 1.03, 1.1, -0.25)
    patches = (relief + fraying * 0.5 - depth * 0.3).smoothstep(-0.04, -0.01, 0.0, 0.3) + depth.smoothstep(
        0.0, 0.5, 0.5, 0.2
    )
    sheet = mass.smoothstep(0.1, 0.85, 1.0, 0.6) + relief.smoothstep(-0.12, 0.1, -0.06, 0.04)
    return tree.mix(closed, patches, sheet), depth.smoothstep(0.0, closed * 0.19 + 0.03)


@inner_group("Weather Painted Clouds")
def painted(tree: ShaderTree) -> None:
    """Every cloud along a ray, in a few broad tones."""
    ray = tree.input("Ray", "Vector", "The unit vector away from the eye")
    direction = tree.input("Direction", "Vector", "The same, mirrored to be above the horizon")
    air = tree.color_input("Air", "The colour that far clouds fade to")
    flat = direction * (1.0, 1.0, 0.0)
    level, coverage, closed = flat.normalized(), tree.uniform(u.CLOUD_COVERAGE), closedness(tree)
    origin = tree.uniform(u.CLOUD_DRIFT) + tree.uniform(u.CLOUD_EYE)
    base, towers = tree.uniform(u.CLOUD_BASE).max(_LOWEST_BASE), tree.uniform(u.TOWERS)
    brush = brush_for(tree, direction, level, closed * 0.13 + tree.uniform(u.CLOUD_RAGGED) * 0.04 + 0.05)
    ring = {"Level": level, "Slope": direction.z / flat.length().max(1e-4), "Origin": origin}
    stretch = tree.uniform(u.CLOUD_HEIGHT).smoothstep(0.0, 0.06, 0.55, 1.0)
    any_cloud = coverage.smoothstep(0.0, 0.15)

    paint = Paint((0.0, 0.0, 0.0), 0.0)
    turn = turn_of(tree, direction) + tree.uniform(u.CLOUD_DRIFT).dot((2 / 48, 1 / 48, 0.0))
    bank = {"Turn": turn, "Slope": ring["Slope"]}
    lives = tree.uniform(u.CLOUD_DRIFT).dot((0.0, 0.0, LIVES_A_TILE))
    share = towers * (coverage * 1.1 + 0.3)
    paint = paint_bank(
        tree,
        paint,
        brush,
        cards.TOWERS,
        8,
        **bank,
        Lives=lives,
        Changes=1.0,
        Share=share,
        Stretch=0.8,
        Haze=0.13,
    )
    paint = paint_bank(
        tree, paint, brush, cards.CUMULUS, 10, **bank, Share=any_cloud * 1.2, Stretch=0.85, Haze=0.22
    )
    for row in _CUMULUS:
        share = (coverage * row.more + row.least) * any_cloud
        paint = paint_row(
            tree,
            paint,
            brush,
            row.kind,
            row.distance,
            row.angle,
            **ring,
            Base=base,
            Share=share,
            Stretch=stretch,
            Haze=row.haze,
        )
    paint = paint_overhead(
        tree,
        paint,
        brush._replace(light=tree.uniform(u.CLOUD_LIGHT) * (0.7, 0.7, 0.05)),
        0.085,
        Point=flat * (base / direction.z.max(0.05)),
        Origin=origin,
        Share=(coverage * 1.7 - 0.2) * any_cloud,
        Stretch=1.3,
        Haze=0.02,
    )
    assert isinstance(paint.shading, Socket)
    facing, haze, thinness = paint.shading.x, paint.shading.y, paint.shading.z

    deck_tone, deck = _deck(tree, direction, level, brush.fraying)
    veil = tree.mix(deck, _cirrus(tree, direction), 1.0)
    dull = closed_tone(facing, haze, thinness)
    fair = fair_tone(tree, direction, facing, thinness)
    alpha = tree.mix(paint.alpha, veil, 1.0)
    share = paint.alpha / alpha
    tone = tree.mix(share, tree.mix(deck / veil, 0.95, deck_tone), tree.mix(closed, fair, dull))
    tone, glow = with_vortex(tree, direction, tone)
    color = painted_color(tree, cloud_color(tree, ray, tone), tone, facing * share) + glow
    tree.output(
        "Color", tree.mix(haze * share * (1 - closed * 0.6), color, air), "The clouds' colour", "Color"
    )
    tree.output("Alpha", alpha, "How much of the sky they hide")
