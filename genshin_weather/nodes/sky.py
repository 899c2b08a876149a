"""The sky, which is spliced in front of a world's output."""

import math

from ..core import uniforms as u
from .builder import ShaderTree, shader_group
from .clouds import clouds
from .fog import haze
from .images import noise_image
from .sockets import Socket

_DISC_RADIUS = math.radians(1.1)
# Through all of the fog, clouds would show only overhead, where few shots look.
# Metres of thick fog that hide even the sky overhead.
_FOG_OVERHEAD = 110.0
_SKY_FOG_SHARE, _SKY_CLEARING = 0.9, 12.0


def _stars(tree: ShaderTree, direction: Socket) -> Socket:
    cell = direction * 150.0
    lots = tree.white_noise(cell.floor())
    spark = (cell.fract() - 0.5).length().smoothstep(0.05, 0.3, 1.0, 0.0)
    return spark * lots.x.smoothstep(0.95, 1.0) * (0.2 + lots.y * 1.6) * tree.uniform(u.STARS)


def _open_sky(tree: ShaderTree, direction: Socket, horizon: Socket) -> Socket:
    rise = 1 - (direction.z.max(0.0) * -4.2).exp()
    gradient = tree.mix(rise, horizon, tree.uniform(u.ZENITH_COLOR))
    off_sun = (direction - tree.uniform(u.SUN_DIRECTION)).length()
    # Only the eye sees the disc. In the light probe it would be a second sun.
    disc = off_sun.smoothstep(_DISC_RADIUS * 0.85, _DISC_RADIUS, 14.0, 0.0) * tree.is_camera_ray()
    aura = (off_sun * -14.0).exp() * 0.9 + (off_sun * -3.0).exp() * 0.16
    return (
        gradient
        + tree.uniform(u.SUN_COLOR) * ((disc + aura) * tree.uniform(u.SUN_DISC))
        + _stars(tree, direction)
    )


def _veils(tree: ShaderTree, direction: Socket) -> Socket:
    """Far curtains of rain, leaning with the wind, as a factor on the haze's depth."""
    lean = tree.uniform(u.VELOCITY).normalized() * direction.z
    place = (direction + lean) * (0.9, 0.9, 0.0) - tree.uniform(u.CLOUD_DRIFT) * 2.0
    curtain = tree.sample(noise_image(), place)["Color"].z.smoothstep(0.25, 0.8, -0.45, 1.0)
    return 1 + curtain * tree.uniform(u.SHARE)


@shader_group("Weather Sky")
def sky(tree: ShaderTree) -> None:
    """Paints the sky, or lays the weather over the world's own. With no weather it changes nothing."""
    own = tree.input("Shader", "Shader", "The world's own sky")
    direction = tree.node("ShaderNodeTexCoord")["Generated"].normalized()
    horizon = tree.call(haze, Direction=direction)["Color"]
    deck, below = tree.call(clouds, Direction=direction), direction.z < 0.0

    column = (
        tree.uniform(u.FOG_DENSITY) / tree.uniform(u.FOG_FALLOFF) * _SKY_FOG_SHARE * _veils(tree, direction)
    )
    rise = abs(direction.z).max(1e-4)
    clearness = (
        (
            -column / (rise + rise * rise * _SKY_CLEARING)
            - (tree.uniform(u.FOG_DENSITY) * tree.uniform(u.SCALE) * _FOG_OVERHEAD) ** 2.0
        ).exp()
        * rise.smoothstep(0.0, 0.045)
        * (1 - below * 0.35)
    )
    overlay = tree.uniform(u.OVERLAY)
    cloud, mist = deck["Alpha"] * overlay, (1 - clearness) * overlay

    painted = tree.uniform(u.PAINTED)
    color = _open_sky(tree, direction, tree.uniform(u.HAZE_COLOR)) * painted
    color = tree.mix(mist, tree.mix(cloud, color, deck["Color"]), horizon)
    # The underside is darker, so that things are lit less from below.
    color = color * (-direction.z).smoothstep(0.0, 0.7, 1.0, 0.45)
    hidden = 1 - (1 - painted) * (1 - cloud) * (1 - mist) * (1 - tree.uniform(u.DIMMING))
    background = tree.node("ShaderNodeBackground", color, 1.0)[0]
    tree.output(
        "Shader", tree.add_shaders(tree.mix_shaders(hidden, own), background), "The sky in the weather"
    )
