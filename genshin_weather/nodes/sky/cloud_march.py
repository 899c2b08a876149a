"""Volumetric clouds: a march through the deck, unrolled because shader nodes have no loops."""

from ...core import uniforms as u
from ..builder.groups import inner_group
from ..builder.sockets import Socket
from ..builder.trees import ShaderTree
from .cloud_field import DETAIL_REPEATS, Deck, billows
from .cloud_light import tone

STEPS = 20
# How far toward the light each shadow sample is, in tiles.
_SHADOW_REACH = (0.004, 0.011, 0.026)
# The depth, in tiles, over which a cloud's edge thickens.
_EDGE = 0.0009
# Above the deck each step would be longer than the last, until the numbers overflow.
_LONGEST_STEP = 0.5


def _deck(tree: ShaderTree) -> Deck:
    """The deck, as the inputs of a step."""
    kinds = {"origin": "Vector"}
    return Deck(
        *(tree.input(name.title(), kinds.get(name, "Float"), f"The deck's {name}") for name in Deck._fields)
    )


@inner_group("Weather Cloud Step")
def step(tree: ShaderTree) -> None:
    """One step of the march: long in open air, short inside a cloud."""
    deck, direction = _deck(tree), tree.input("Direction", "Vector", "The ray")
    distance, clear, hit, least_step = (
        tree.input(name, "Float", text)
        for name, text in (
            ("Distance", "How far the ray has gone"),
            ("Clear", "How much light still gets through"),
            ("Hit", "How far off the cloud is that shows most"),
            ("Least Step", "The shortest step in open air"),
        )
    )
    offset = direction * distance
    detail = billows(tree, deck.origin + offset, DETAIL_REPEATS).value
    depth = (
        deck.depth(tree, offset)[0].value
        + (detail * distance.smoothstep(0.15, 0.7, 1.0, 0.4) - 0.3) * deck.erosion
    )
    softness = tree.input("Softness", "Float", "The depth over which an edge thickens")
    stopped = clear * (1 - ((depth / softness + 0.6).max(0.0) ** 2.0 * -1.0).exp())
    tree.output("Distance", distance + (depth * -0.8).min(_LONGEST_STEP).max(least_step), "After this step")
    tree.output("Clear", clear - stopped, "After this step")
    # An average of two clouds' distances would lie in neither, and draw a halo round the nearer.
    shows_most = stopped > (1 - clear) * 0.9
    # A step that went deep into a cloud is taken back to its surface.
    surface = distance - depth.max(0.0).min(least_step)
    tree.output("Hit", tree.mix(shows_most, hit, surface), "After this step")


@inner_group("Weather Volumetric Clouds")
def volumetric(tree: ShaderTree) -> None:
    """Marches the deck for its opacity, then lights it once, where most of the light was stopped."""
    direction = tree.input("Direction", "Vector", "The unit vector away from the eye, above the horizon")
    deck = Deck.of(tree, direction)
    given = {name.title(): value for name, value in deck._asdict().items()}
    given["Softness"] = _EDGE * (1 + tree.uniform(u.GLOOM) * 2.0 + (1 - tree.uniform(u.CLOUD_TOON)))
    start = deck.distance_to(direction, -0.05 - tree.uniform(u.GLOOM) * 0.14)
    length = deck.distance_to(direction, 1.0) - start
    # Rays that all stepped alike would comb a cloud's edge into stripes. Samples average this out.
    jitter = tree.node("ShaderNodeTexWhiteNoise", direction)[0]
    start, length = start + length * (jitter * 0.3 / STEPS), length * (jitter * 0.4 + 0.8)
    state: dict[str, Socket | float] = {"Distance": start, "Clear": 1.0, "Hit": 0.0}
    for index in range(STEPS):
        # Steps lengthen, so that a ray which grazes one cloud still reaches the next.
        least = length * (0.6 / STEPS * (0.3 + 1.4 * index / STEPS))
        node = tree.call(step, Direction=direction, Least_Step=least, **given, **state)
        state = {name: node[name] for name in state}
    alpha = 1 - node["Clear"]
    offset = direction * node["Hit"]

    (inside, spare), detail = (
        deck.depth(tree, offset, smooth=True),
        billows(tree, deck.origin + offset, DETAIL_REPEATS, smooth=True),
    )
    normal = -(
        inside.slope + detail.slope * (deck.erosion * offset.length().smoothstep(0.1, 0.8, 0.6, 0.2))
    ).normalized()
    light = tree.uniform(u.CLOUD_LIGHT)
    blocked = sum(
        deck.depth(tree, offset + light * reach)[0].value.smoothstep(-0.002, 0.008) for reach in _SHADOW_REACH
    )
    assert isinstance(blocked, Socket)
    tree.output(
        "Tone",
        tone(tree, direction, normal, deck.share_at(offset).clamp(), spare, blocked * 0.8),
        "How lit the cloud is",
    )
    tree.output("Alpha", alpha, "How much of the sky it hides")
