"""Two-tone shading that still follows the light."""

from ..core.uniforms import DIMMING
from .builder import ShaderTree, shader_group

# The sky is blue and the sun is warm, so red tells sunlight from shade better than brightness does.
SUNLIGHT = (0.8, 0.2, 0.0)
# Where shade turns to light, as shares of the light on a surface that faces the sun.
EDGE = (0.36, 0.5)
# The share of that light lost when the clouds take all the sun: the sky still gives the rest.
OVERCAST_LOSS = 0.75
# How much of the light's own falloff is left within the lit tone.
ROUNDNESS = 0.35
SHADE_TINT = (0.92, 0.92, 1.0)


@shader_group("Weather Toon Surface")
def toon_surface(tree: ShaderTree) -> None:
    """A lit tone and a shaded tone, both in the colour and at the level of the light. EEVEE only.

    The ramp scales the light instead of replacing it, so a scene that falls wholly within one tone,
    such as a night, keeps its shapes.
    """
    color = tree.color_input("Color", "The surface's colour in full sunlight")
    diffuse = tree.node("ShaderNodeBsdfDiffuse", inputs={"Color": 1.0, "Normal": tree.normal_input()})
    light = tree.node("ShaderNodeShaderToRGB", diffuse[0])["Color"]
    daylight = 1.0 - OVERCAST_LOSS * tree.uniform(DIMMING)
    level = (light.dot(SUNLIGHT) / daylight).max(0.01)
    tone = tree.mix(level.smoothstep(*EDGE), SHADE_TINT, level ** (ROUNDNESS - 1.0))
    tree.output("Shader", tree.emission(color * (light * tone)), "The shaded surface")
