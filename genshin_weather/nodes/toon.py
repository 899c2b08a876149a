"""Two-tone shading that still follows the light."""

from ..core.uniforms import DAYLIGHT, GLOOM
from .builder import ShaderTree, shader_group

# The sky is blue and the sun is warm, so red tells sunlight from shade better than brightness does.
SUNLIGHT = (0.8, 0.2, 0.0)
# The light on a white surface that faces the sun, in a scene with no weather.
CLEAR_DAYLIGHT = 1.2
# Where shade turns to light, as shares of that daylight.
EDGE = (0.47, 0.58)
# How much of the light's own falloff is left within the lit tone.
ROUNDNESS = 0.45
SHADE_TINT = (0.62, 0.8, 1.05)
# An eye adapts to the dark. Without these gains a storm or a night would be too dim to read.
CLEAR_GAIN, STORM_GAIN, NIGHT_GAIN = 0.9, 1.15, 1.6


@shader_group("Weather Toon Surface")
def toon_surface(tree: ShaderTree) -> None:
    """A lit tone and a shaded tone, both in the colour and at the level of the light. EEVEE only.

    The ramp scales the light instead of replacing it, so a scene that falls wholly within one tone,
    such as a night, keeps its shapes.
    """
    color = tree.color_input("Color", "The surface's colour in full sunlight")
    diffuse = tree.node("ShaderNodeBsdfDiffuse", inputs={"Color": 1.0, "Normal": tree.normal_input()})
    light = tree.node("ShaderNodeShaderToRGB", diffuse[0])["Color"]
    gloom = tree.uniform(GLOOM).smoothstep(0.0, 0.95)
    level = (
        light.dot(SUNLIGHT) / tree.mix(tree.uniform(DAYLIGHT) > 0.0, CLEAR_DAYLIGHT, tree.uniform(DAYLIGHT))
    ).max(0.01)
    shade = level.smoothstep(0.0, 0.3, NIGHT_GAIN, 1.0) * SHADE_TINT
    tone = tree.mix(level.smoothstep(*EDGE), shade, level ** (ROUNDNESS - 1.0))
    gain = tree.mix(gloom, CLEAR_GAIN, STORM_GAIN)
    tree.output("Shader", tree.emission(color * (light * tone * gain)), "The shaded surface")
