"""Two-tone shading that still follows the light."""

from ...blender.working_space import converted
from ...core.uniforms import DAYLIGHT, EXTRA_LIGHT, GLOOM, HAZE_COLOR
from ..builder.groups import Group, shader_group
from ..builder.sockets import Socket, Value
from ..builder.trees import ShaderTree
from ..common.state import STATE, GivenTree, call_with_weather
from .effects import lay_effects
from .flash import flash
from .glint import glint

# The sky is blue and the sun is warm, so red tells sunlight from shade better than brightness does.
SUNLIGHT = (0.8, 0.2, 0.0)
# Where shade turns to light, as shares of that daylight.
EDGE = (0.47, 0.58)
# How much of the light's own falloff is left within the lit tone.
ROUNDNESS = 0.45
SHADE_TINT = (0.62, 0.8, 1.05)
_STORM_TINT, _FLATTENING = (0.7, 0.82, 1.0), 0.7
# An eye adapts to the dark. Without these gains a storm or a night would be too dim to read.
CLEAR_GAIN, STORM_GAIN, NIGHT_GAIN = 0.9, 0.95, 1.6


def _light_on_white(tree: ShaderTree, normal: Socket) -> Socket:
    diffuse = tree.node("ShaderNodeBsdfDiffuse", inputs={"Color": 1.0, "Normal": normal})
    return tree.node("ShaderNodeShaderToRGB", diffuse[0])["Color"]


def _shaded(
    tree: ShaderTree, normal: Socket, gloom: Socket, daylight: Socket, lit: Value, shade: Value
) -> Socket:
    """The ramp scales the light instead of replacing it, so a night that is all in shade keeps its shapes."""
    light = _light_on_white(tree, normal)
    level = (light.dot(SUNLIGHT) / (daylight * (1 + tree.uniform(EXTRA_LIGHT)))).max(0.01)
    dark = level.smoothstep(0.0, 0.3, NIGHT_GAIN, 1.0) * shade
    tone = tree.mix(level.smoothstep(*EDGE), dark, level ** (ROUNDNESS - 1.0) * lit)
    return light * tone * tree.mix(gloom.smoothstep(0.0, 0.95), CLEAR_GAIN, STORM_GAIN)


@shader_group("Weather Toon Paint")
def toon_paint(tree: ShaderTree) -> None:
    """A lit tone and a shaded tone, both in the colour and at the level of the light. EEVEE only."""
    color = tree.color_input("Color", "The surface's colour in full sunlight")
    daylight = tree.mix(tree.uniform(DAYLIGHT) > 0.0, STATE["Daylight"].default, tree.uniform(DAYLIGHT))
    light = _shaded(tree, tree.normal_input(), tree.uniform(GLOOM), daylight, 1.0, converted(SHADE_TINT))
    tree.output("Shader", tree.emission(color * light), "The shaded surface")
    tree.output("Color", color * light, "The shaded colour", "Color")
    tree.output("Light", _light_on_white(tree, tree.normal_input()), "The light on a white surface", "Color")


def _toon_surface(tree: GivenTree) -> None:
    """Two tones that get wet, glint, take snow and flash. Gloom cools and flattens them. EEVEE only."""
    color = tree.color_input("Color", "The surface's colour in full sunlight")
    lit = tree.color_input("Light Color", "Tints the lit tone", (1.0, 1.0, 1.0))
    shade = tree.color_input("Shade Color", "Tints the shaded tone", SHADE_TINT)
    normal = tree.normal_input()
    for name in ("Wetness", "Snow", "Flash"):
        tree.take(name, 0.0)
    for name in ("Gloom", "Daylight", "Scale", "Sun Direction", "Sun Color", "Sun Glint", "Flash Direction"):
        tree.take(name)

    coat, gloom = lay_effects(tree, color, tree.constant(0.3), 1.0, 1.0), tree.uniform(GLOOM)
    color = tree.mix(coat.cover, color * coat.tint, coat.cover_color)
    tones = (tree.mix(gloom * _FLATTENING, tone, converted(_STORM_TINT)) for tone in (lit, shade))
    light = _shaded(tree, normal, gloom, tree.uniform(DAYLIGHT), *tones) * coat.light
    added = (
        call_with_weather(tree, glint, Wetness=coat.wetness, Normal=coat.normal)["Glint"]
        + call_with_weather(tree, flash, Color=color, Normal=normal)["Light"] * 0.5
        + tree.uniform(HAZE_COLOR) * (coat.puddle * 0.25 + coat.crest * 0.45 + coat.shine)
    )
    tree.output(
        "Shader", tree.emission(color * light + added * (1 + tree.uniform(EXTRA_LIGHT))), "The shaded surface"
    )


toon_surface = Group("Weather Toon Surface", _toon_surface, GivenTree)
