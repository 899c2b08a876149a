"""The sky, which is spliced in front of a world's output. There is one for each way to draw the clouds."""

from functools import cache

from ..core import uniforms as u
from .builder import Group, ShaderTree
from .cloud_field import Deck, weather_map
from .cloud_layers import layered
from .cloud_march import volumetric
from .clouds import clouds
from .fog import haze
from .images import noise_image
from .open_sky import open_sky, sun_disc
from .render_switch import in_render
from .sockets import Socket

DECKS = {"LAYERED": layered, "VOLUMETRIC": volumetric}
# Through all of the fog, clouds would show only overhead, where few shots look.
_FOG_SHARE, _CLEARING = 0.8, 18.0
# Metres of thick fog that hide even the sky overhead.
_FOG_OVERHEAD = 110.0


def _veils(tree: ShaderTree, ray: Socket) -> Socket:
    """Far curtains of rain, leaning with the wind, as a factor on the haze's depth."""
    lean = tree.uniform(u.VELOCITY).normalized() * ray.z
    place = (ray + lean) * (0.45, 0.45, 0.0) + tree.uniform(u.CLOUD_DRIFT) * 6.0
    curtain = tree.sample(noise_image(), place)["Color"].z.smoothstep(0.25, 0.8, -0.3, 0.45)
    return 1 + curtain * tree.uniform(u.SHARE)


def _clearness(tree: ShaderTree, ray: Socket) -> Socket:
    density, rise = tree.uniform(u.FOG_DENSITY), abs(ray.z).max(1e-4)
    column = density / tree.uniform(u.FOG_FALLOFF) * _FOG_SHARE * _veils(tree, ray)
    depth = (
        column / (rise + rise * rise * _CLEARING) + (density * tree.uniform(u.SCALE) * _FOG_OVERHEAD) ** 2.0
    )
    return (-depth).exp() * rise.smoothstep(0.0, 0.04) * (1 - (ray.z < 0.0) * 0.35)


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
    rays = tree.sample(noise_image(), (outward + outward.z * (0.6, -0.8, 0.0)) * 0.16 + deck.origin)[
        "Color"
    ].z
    fan = (
        (gap * 0.8 + 0.2)
        * rays.smoothstep(0.38, 0.66)
        * off_sun.smoothstep(0.02, 0.2)
        * (off_sun * -2.6).exp()
        * outward.z.smoothstep(-0.6, 0.7, 1.0, 0.25)
    )
    return tree.uniform(u.SUN_COLOR) * (fan * tree.uniform(u.SHAFTS) * 0.7)


def _write(tree: ShaderTree, viewport: str | None, render: str | None) -> None:
    own = tree.input("Shader", "Shader", "The world's own sky")
    ray = tree.node("ShaderNodeTexCoord")["Generated"].normalized()
    horizon, overlay, painted = (
        tree.call(haze, Direction=ray)["Color"],
        tree.uniform(u.OVERLAY),
        tree.uniform(u.PAINTED),
    )
    clearness = _clearness(tree, ray)
    # Haze dulls the sun's disc long before it hides it.
    color = (open_sky(tree, ray, horizon) + sun_disc(tree, ray) / clearness.max(0.05).sqrt()) * painted
    shown = 1 - painted
    if viewport and render:
        # Round a floating set, the clouds go on below the horizon.
        direction = ray * tree.math("SIGN", ray.z)
        decks = [tree.call(DECKS[each], Direction=direction) for each in (viewport, render)]
        tone, alpha = (in_render(tree, *(deck[name] for deck in decks)) for name in ("Tone", "Alpha"))
        cloud_color, cloud = clouds(tree, ray, direction, tone, alpha)
        color, shown = tree.mix(cloud * overlay, color, cloud_color), shown * (1 - cloud * overlay)
    mist = (1 - clearness) * overlay
    color = tree.mix(mist, color, horizon) + (_shafts(tree, ray) if viewport else 0.0)
    # The underside is darker, so that things are lit less from below.
    background = tree.node("ShaderNodeBackground", color * (-ray.z).smoothstep(0.0, 0.7, 1.0, 0.45), 1.0)[0]
    hidden = 1 - shown * (1 - mist) * (1 - tree.uniform(u.DIMMING))
    tree.output(
        "Shader", tree.add_shaders(tree.mix_shaders(hidden, own), background), "The sky in the weather"
    )


@cache
def sky(viewport: str | None, render: str | None) -> Group:
    """Each is a key of DECKS, or both are None for a shot with no cloud."""

    def write(tree: ShaderTree) -> None:
        """Paints the sky, or lays the weather over the world's own. With no weather it changes nothing."""
        _write(tree, viewport, render)

    kinds = " or ".join(dict.fromkeys((each or "cloudless").title() for each in (viewport, render)))
    return Group(f"Weather Sky, {kinds}", "ShaderNodeTree", write)
