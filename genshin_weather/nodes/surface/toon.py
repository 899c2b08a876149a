"""Two-tone shading that still follows the light."""

from ...blender.working_space import converted
from ...core.uniforms import DAYLIGHT, GLOOM
from ..builder.groups import Group, shader_group
from ..builder.sockets import Socket, Value
from ..builder.trees import Node, ShaderTree
from ..common.state import STATE, state_input, state_inputs_of
from .flash import flash
from .glint import glint
from .shelter import shelter
from .snow_cover import snow_cover
from .wet_darkening import wet_darkening

# The sky is blue and the sun is warm, so red tells sunlight from shade better than brightness does.
SUNLIGHT = (0.8, 0.2, 0.0)
# Where shade turns to light, as shares of that daylight.
EDGE = (0.47, 0.58)
# How much of the light's own falloff is left within the lit tone.
ROUNDNESS = 0.45
SHADE_TINT = (0.62, 0.8, 1.05)
_STORM_TINT, _FLATTENING = (0.7, 0.82, 1.0), 0.7
# An eye adapts to the dark. Without these gains a storm or a night would be too dim to read.
CLEAR_GAIN, STORM_GAIN, NIGHT_GAIN = 0.9, 1.15, 1.6


def _light_on_white(tree: ShaderTree, normal: Socket) -> Socket:
    diffuse = tree.node("ShaderNodeBsdfDiffuse", inputs={"Color": 1.0, "Normal": normal})
    return tree.node("ShaderNodeShaderToRGB", diffuse[0])["Color"]


def _shaded(
    tree: ShaderTree, normal: Socket, gloom: Socket, daylight: Socket, lit: Value, shade: Value
) -> Socket:
    """The ramp scales the light instead of replacing it, so a night that is all in shade keeps its shapes."""
    light = _light_on_white(tree, normal)
    level = (light.dot(SUNLIGHT) / daylight).max(0.01)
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


@shader_group("Weather Toon Surface")
def toon_surface(tree: ShaderTree) -> None:
    """Two tones that get wet, glint, take snow and flash. Gloom cools and flattens them. EEVEE only."""
    color = tree.color_input("Color", "The surface's colour in full sunlight")
    lit = tree.color_input("Light Color", "Tints the lit tone", (1.0, 1.0, 1.0))
    shade = tree.color_input("Shade Color", "Tints the shaded tone", SHADE_TINT)
    normal, open_sky = tree.normal_input(), tree.call(shelter)["Exposure"]
    names = (
        "Wetness",
        "Snow",
        "Flash",
        "Gloom",
        "Daylight",
        "Scale",
        "Sun Direction",
        "Sun Color",
        "Sun Glint",
        "Flash Direction",
    )
    given = {
        name.replace(" ", "_"): state_input(tree, name, 0.0 if name in names[:3] else None) for name in names
    }

    def use(group: Group, **inputs: Socket) -> Node:
        taken = {name.replace(" ", "_") for name in state_inputs_of(group.get())}
        return tree.call(group, **{name: given[name] for name in taken} | inputs)

    wetness, gloom = given["Wetness"] * open_sky, given["Gloom"]
    color = use(wet_darkening, Color=color, Wetness=wetness)["Color"]
    color = use(snow_cover, Color=color, Snow=given["Snow"] * open_sky, Normal=normal)["Color"]
    tones = (tree.mix(gloom * _FLATTENING, each, converted(_STORM_TINT)) for each in (lit, shade))
    light = _shaded(tree, normal, gloom, given["Daylight"], *tones)
    added = (
        use(glint, Wetness=wetness, Normal=normal)["Glint"]
        + use(flash, Color=color, Normal=normal)["Light"] * 0.5
    )
    tree.output("Shader", tree.emission(color * light + added), "The shaded surface")
