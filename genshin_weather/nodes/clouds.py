"""Painted clouds: decks of billows on a dome, shaded by their own relief."""

from typing import NamedTuple

from ..core import uniforms as u
from ..core.color import FLASH_COLOR
from .builder import ShaderTree, shader_group
from .images import noise_image
from .sockets import Socket, Value


class Deck(NamedTuple):
    """`tiles` sets its size, `curve` how little it flattens toward the horizon, and `pace` its drift."""

    tiles: float
    curve: float
    pace: float
    shift: float


_SHEET = Deck(0.2, 0.2, 0.5, 0.31)
_CUMULUS = Deck(0.36, 0.42, 1.0, 0.0)
_SCUD = Deck(0.27, 0.26, 2.0, 0.57)


def _relief(tree: ShaderTree, direction: Socket, deck: Deck) -> tuple[Socket, Socket, Socket]:
    """A deck's mass from 0 to 1, how much it faces the light from -1 to 1, and its fine detail."""
    flat = direction * (1.0, 1.0, 0.0)
    drift = tree.uniform(u.CLOUD_DRIFT)
    place = flat * (deck.tiles / (direction.z.max(0.0) + deck.curve)) - drift * deck.pace + deck.shift
    detail = tree.sample(noise_image(), place * 3.0 + tree.vector(drift.z, drift.z))["Color"]
    place = place + (detail.z - 0.5) * 0.012
    # On a dome, a cloud's top is the side toward the zenith.
    toward_light = (tree.uniform(u.SUN_DIRECTION) * 0.55 - flat) * 0.016
    here, there = (tree.sample(noise_image(), each)["Color"] for each in (place, place + toward_light))
    step = here - there
    return here.x + (detail.y - 0.5) * 0.2, step.x * 2.0 + step.y * 2.2 + (detail.y - 0.5) * 0.5, detail.z


def _cover(mass: Socket, share: Socket, softness: Value) -> Socket:
    """How far inside a cloud a point is, in units of `softness`, when clouds take `share` of the sky."""
    return (mass - (1.1 - share * 1.2)) / softness


@shader_group("Weather Clouds")
def clouds(tree: ShaderTree) -> None:
    """Cumulus in fair weather. As the sky closes, a sheet fills in behind them and scud races below."""
    ray = tree.input("Direction", "Vector", "The unit vector away from the eye")
    # Round a floating set, the clouds go on below the horizon.
    direction = ray * tree.math("SIGN", ray.z)
    coverage, gloom = tree.uniform(u.CLOUD_COVERAGE), tree.uniform(u.GLOOM)
    lit, shade = tree.uniform(u.CLOUD_LIT), tree.uniform(u.CLOUD_SHADE)

    mass, relief, _ = _relief(tree, direction, _SHEET)
    alpha = _cover(mass, coverage.smoothstep(0.45, 0.97, 0.0, 1.2), 0.2).smoothstep(0.0, 1.0)
    tone = 1.02 - mass * 0.45 + relief * 0.35

    mass, relief, _ = _relief(tree, direction, _CUMULUS)
    depth = _cover(mass, coverage.min(0.62), 1.0)
    solid = depth.smoothstep(0.0, 0.035 + gloom * 0.1)
    fair = (relief + 0.2 - depth * 0.5).smoothstep(-0.25, 0.3)
    stormy = 0.5 + relief * 0.45 - depth * 0.55
    tone = tree.mix(
        solid / (solid + alpha * (1 - solid)), tone, tree.mix(gloom.smoothstep(0.0, 0.7), fair, stormy)
    )
    alpha = tree.mix(solid, alpha, 1.0)

    mass, relief, _ = _relief(tree, direction, _SCUD)
    depth = _cover(mass, gloom * 0.42, 1.0)
    solid = depth.smoothstep(0.0, 0.16) * alpha
    tone = tree.mix(solid, tone, 0.22 + relief * 0.3 - depth * 0.45).clamp()

    # A strike lights the deck from within, so its thin parts glow and its thick ones stand dark.
    nearness = ray.dot(tree.uniform(u.FLASH_DIRECTION)) - 1
    glow = (nearness * 110.0).exp() * 0.7 + (nearness * 14.0).exp() * 0.42 + 0.04
    inner = tree.uniform(u.FLASH) * glow * (0.22 + tone * 0.85)
    color = tree.mix(tree.mix(gloom, tone, tone * tone.sqrt()), shade, lit) + inner * FLASH_COLOR
    tree.output("Color", color, "The clouds' colour", "Color")
    tree.output("Alpha", alpha, "How much of the sky they hide")
