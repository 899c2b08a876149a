"""Layered clouds: two level cuts through the same deck that the march goes through."""

from typing import NamedTuple

from ...core import uniforms as u
from ..builder.groups import inner_group
from ..builder.sockets import Socket
from ..builder.trees import ShaderTree
from ..common.images import noise_image
from .cloud_field import Deck
from .cloud_light import tone


class Cut(NamedTuple):
    normal: Socket
    share: Socket
    spare: Socket
    blocked: Socket


def _cut(
    tree: ShaderTree, direction: Socket, deck: Deck, detail: Socket, share: float, lean: float
) -> tuple[Cut, Socket]:
    """A cut and its alpha. Its middle faces `lean` upward, and its rim outward."""
    inside, spare = deck.depth(tree, direction * deck.distance_to(direction, share), smooth=True)
    # Each cut stands for half of the deck, so it is widened by what a slanting ray would meet there.
    widening = (detail * 1.6 - 0.3) * deck.erosion + deck.height * direction.z.smoothstep(
        0.0, 0.9, 0.09, 0.02
    )
    alpha = (inside.value + widening).smoothstep(-0.0006, 0.0004 + tree.uniform(u.GLOOM) * 0.003)
    bulk = inside.value.smoothstep(0.0, 0.008)
    normal = inside.slope.normalized() * (-1.0, -1.0, -0.3) + tree.vector(z=bulk * lean + detail * 1.5)
    return Cut(normal, alpha * share, spare, bulk * ((1 - share * 2) * 1.6)), alpha


@inner_group("Weather Layered Clouds")
def layered(tree: ShaderTree) -> None:
    """The clouds' shaded bases, with their lit shoulders behind them."""
    direction = tree.input("Direction", "Vector", "The unit vector away from the eye, above the horizon")
    deck = Deck.of(tree, direction)
    middle = deck.origin + direction * deck.distance_to(direction, 0.25)
    detail = tree.sample(noise_image(), middle * 4.0)["Color"].y - 0.5
    (base, low), (shoulder, high) = (
        _cut(tree, direction, deck, detail, *layer) for layer in ((0.1, -0.8), (0.45, 0.5))
    )
    alpha = tree.mix(low, high, 1.0)
    # Lighting costs most, so the cuts are blended first and lit once.
    normal, *rest = (tree.mix(low / alpha, *pair) for pair in zip(shoulder, base, strict=True))
    tree.output("Tone", tone(tree, direction, normal.normalized(), *rest), "How lit the cloud is")
    tree.output("Alpha", alpha, "How much of the sky it hides")
