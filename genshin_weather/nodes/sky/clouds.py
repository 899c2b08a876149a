"""All the clouds of a sky: the main deck, a sheet that closes behind it and scud that races below."""

from ...core import uniforms as u
from ...core.color import from_hex
from ..builder.sockets import Socket
from ..builder.trees import ShaderTree
from ..common.flash_color import flash_color
from ..common.fog import flash_seen
from ..common.images import noise_image
from .vortex import with_vortex

INNER_LIGHT = from_hex("d0ccff")


def dome(tree: ShaderTree, direction: Socket, tiles: float, curve: float, pace: float) -> Socket:
    """`curve` is how little the pattern flattens toward the horizon."""
    drift = (tree.uniform(u.CLOUD_DRIFT) + tree.uniform(u.CLOUD_EYE)) * pace
    return direction * (1.0, 1.0, 0.0) * (tiles / (direction.z + curve)) + drift


def _cover(mass: Socket, share: Socket) -> Socket:
    """How far inside a cloud a point is, when clouds take `share` of the sky."""
    return mass - (1.1 - share * 1.2)


def _scud(tree: ShaderTree, direction: Socket) -> tuple[Socket, Socket]:
    """Its tone and alpha."""
    noise = tree.sample(noise_image(), dome(tree, direction, 0.36, 0.3, 6.0))["Color"]
    depth = _cover(noise.x + (noise.z - 0.5) * 0.45, tree.uniform(u.GLOOM) * 0.33)
    return 0.3 + (noise.z - 0.5) * 0.3 - depth * 0.8, depth.smoothstep(0.0, 0.14)


def clouds(
    tree: ShaderTree, ray: Socket, direction: Socket, tone: Socket, alpha: Socket
) -> tuple[Socket, Socket]:
    """The colour and alpha of every cloud along `ray`, given the main deck's tone and alpha."""
    mass = tree.sample(noise_image(), dome(tree, direction, 0.2, 0.2, 0.5))["Color"]
    sheet = _cover(mass.x, tree.uniform(u.CLOUD_COVERAGE).smoothstep(0.55, 1.0, 0.0, 1.15)).smoothstep(
        0.0, 0.2
    )
    both = tree.mix(alpha, sheet, 1.0)
    tone = tree.mix(alpha / both, 0.8 + (mass.y - mass.x) * 0.5 + (mass.z - 0.5) * 0.4, tone)
    scud_tone, scud = _scud(tree, direction)
    tone = tree.mix(scud * both, tone, scud_tone)
    tone, glow = with_vortex(tree, direction, tone)
    return cloud_color(tree, ray, tone) + glow, both


def cloud_color(tree: ShaderTree, ray: Socket, tone: Socket) -> Socket:
    """Of any kind of cloud, in the hour's light and the flash."""
    # Through blown sand, a silver lining would show with no cloud behind it.
    tone = tone.max(0.0).min(tree.uniform(u.DRIFTING).smoothstep(0.4, 0.9, 3.0, 0.5))

    # A strike lights the deck from within, so its thin parts glow and its thick ones stand dark.
    nearness = ray.dot(tree.uniform(u.FLASH_DIRECTION)) - 1
    heart, glow = (nearness * 170.0).exp() * 0.8, (nearness * 16.0).exp() * 0.42 + 0.045
    inner = flash_seen(tree) * (heart * (0.45 + tone * 0.4) + glow * (0.22 + tone * 0.8))
    lit = tree.uniform(u.CLOUD_LIT)
    color = tree.mix(
        tree.mix(tree.uniform(u.GLOOM), tone, tone * tone * 0.72), tree.uniform(u.CLOUD_SHADE), lit
    )
    return color + lit * (tone - 1).max(0.0) + inner * flash_color(tree, INNER_LIGHT)
