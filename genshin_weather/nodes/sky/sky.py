"""The sky, which takes a world's last shader. There is one for each way to draw the clouds."""

import math

from ...core import uniforms as u
from ..builder.groups import Group, shader_group
from ..builder.sockets import Socket
from ..builder.switches import AWAKE, CLOUDS, OUR_SKY, switched
from ..builder.trees import ShaderTree
from ..common.fog import haze
from .cloud_field import Deck, weather_map
from .cloud_layers import layered
from .cloud_march import volumetric
from .clouds import clouds
from .open_sky import open_sky, sun_disc

DECKS = {"LAYERED": layered, "VOLUMETRIC": volumetric}
# Through all of the fog, clouds would show only overhead, where few shots look.
_FOG_SHARE, _CLEARING = 0.8, 18.0
# Metres of thick fog that hide even the sky overhead.
_FOG_OVERHEAD = 110.0
# In metres: how far off the land in an HDRI is taken to be.
_LAND_DISTANCE = 90.0
_WAVES = ((9.0, 5.0, 7.0), (-11.0, 19.0, 13.0), (31.0, 23.0, -29.0))


def _bands(tree: ShaderTree, direction: Socket) -> Socket:
    """Uneven bands round a circle of directions, from -1 to 1, that drift with the clouds."""
    turns = tree.uniform(u.CLOUD_DRIFT).dot((math.tau,) * 3) * (7.0, -11.0, 17.0)
    waves = tree.vector(*(direction.dot(wave) for wave in _WAVES)) + turns
    return (waves + waves.sin().z * 0.7).sin().dot((0.45, 0.35, 0.2))


def _veils(tree: ShaderTree, ray: Socket) -> Socket:
    """Far curtains of rain, leaning with the wind, as a factor on the haze's depth."""
    lean = (tree.uniform(u.WIND) - (0.0, 0.0, 9.0)).normalized() * ray.z
    curtain = _bands(tree, (ray + lean) * (1.0, 1.0, 0.0)).smoothstep(-0.8, 0.8, -0.3, 0.45)
    return 1 + curtain * tree.uniform(u.SHARE)


def _clearness(tree: ShaderTree, ray: Socket) -> Socket:
    density, rise = tree.uniform(u.FOG_DENSITY), abs(ray.z).max(1e-4)
    column = density / tree.uniform(u.FOG_FALLOFF) * _FOG_SHARE * _veils(tree, ray)
    depth = (
        column / (rise + rise * rise * _CLEARING) + (density * tree.uniform(u.SCALE) * _FOG_OVERHEAD) ** 2.0
    )
    return (-depth).exp() * rise.smoothstep(0.0, 0.04) * (1 - (ray.z < 0.0) * 0.35)


def _halo(tree: ShaderTree, ray: Socket) -> Socket:
    """The glow of haze round the sun. It keeps off the horizon, where the sky must match the fog."""
    near = ((ray - tree.uniform(u.SKY_SUN)).length() * -8.0).exp()
    return tree.uniform(u.SUN_COLOR) * (
        near
        * ray.z.smoothstep(0.03, 0.3, 0.0, 1.1)
        * tree.uniform(u.SUN_DISC).sqrt()
        * tree.uniform(u.PAINTED)
    )


def _shafts(tree: ShaderTree, ray: Socket) -> Socket:
    """Light that fans out from the sun through the gaps in the clouds round it."""
    sun = tree.uniform(u.SKY_SUN)
    outward = (ray - sun * ray.dot(sun)).normalized()
    deck = Deck.of(tree, sun)
    cover, _ = weather_map(tree, deck.origin + sun * deck.distance_to(sun, 0.2) + outward * 0.06)
    gap = (cover.value - tree.uniform(u.CLOUD_COVERAGE).smoothstep(0.0, 1.0, 0.6, 0.3)).smoothstep(
        -0.15, 0.15, 1.0, 0.0
    )
    off_sun = (ray - sun).length()
    fan = (
        (gap * 0.8 + 0.2)
        * _bands(tree, outward * 0.6).smoothstep(-0.5, 0.6)
        * off_sun.smoothstep(0.02, 0.2)
        * (off_sun * -2.6).exp()
        * outward.z.smoothstep(-0.6, 0.7, 1.0, 0.25)
    )
    return tree.uniform(u.SUN_COLOR) * (fan * tree.uniform(u.SHAFTS) * 0.7)


def _write(tree: ShaderTree, quality: str) -> None:
    own = tree.input("Shader", "Shader", "The world's own sky")
    in_picture = tree.factor_input("Land", 0.0, "1 where that shows trees or buildings")
    ray = tree.node("ShaderNodeTexCoord")["Generated"].normalized()
    horizon, clearness = tree.call(haze, Direction=ray)["Color"], _clearness(tree, ray)
    overlay, painted = tree.uniform(u.OVERLAY), tree.uniform(u.PAINTED)
    # Haze dulls the sun's disc long before it hides it.
    color = (open_sky(tree, ray, horizon) + sun_disc(tree, ray) / clearness.max(0.05).sqrt()) * painted

    # Round a floating set, the clouds go on below the horizon.
    direction = ray * tree.math("SIGN", ray.z)
    deck = tree.call(DECKS[quality], Direction=direction)
    cloud_color, cloud = (
        switched(tree, CLOUDS, 0.0, value)
        for value in clouds(tree, ray, direction, deck["Tone"], deck["Alpha"])
    )
    color = tree.mix(cloud * overlay, switched(tree, OUR_SKY, 0.0, color), cloud_color)

    mist = (1 - clearness) * overlay
    color = tree.mix(mist, color, horizon + _halo(tree, ray)) + _shafts(tree, ray)
    # The underside is darker, so that things are lit less from below.
    color = color * (-ray.z).smoothstep(0.0, 0.7, 1.0, 0.45)
    # A closed sky is brightest overhead. The eye is spared that, so its clouds stay dark.
    color = color * (
        1 + ray.z.smoothstep(0.35, 0.9) * tree.uniform(u.GLOOM) * (1 - tree.is_camera_ray()) * 1.3
    )
    hidden = 1 - (1 - painted) * (1 - cloud * overlay) * (1 - mist) * (1 - tree.uniform(u.DIMMING))
    # The land in an HDRI stands in front of the clouds, out of the sun and in the haze.
    land = in_picture * (1 - painted) * overlay
    hazed = 1 - (tree.uniform(u.FOG_DENSITY) * tree.uniform(u.SCALE) * -_LAND_DISTANCE).exp()
    color = tree.mix(land, color, horizon * hazed)
    hidden = tree.mix(land, hidden, 1 - (1 - hazed) * (1 - tree.uniform(u.SUN_VEIL) * 0.6))
    background = tree.node(
        "ShaderNodeBackground", switched(tree, AWAKE, 0.0, color * (1 + tree.uniform(u.EXTRA_LIGHT))), 1.0
    )[0]
    behind = tree.mix_shaders(switched(tree, AWAKE, 0.0, hidden), own)
    tree.output("Shader", tree.add_shaders(behind, background), "The sky in the weather")


def _sky(quality: str) -> Group:
    def write(tree: ShaderTree) -> None:
        """Paints the sky, or lays the weather over the world's own. With no weather it changes nothing."""
        _write(tree, quality)

    return shader_group(f"Weather Sky, {quality.title()}")(write)


SKIES = {quality: _sky(quality) for quality in DECKS}
