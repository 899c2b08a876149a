"""Lets water mirror an unlit colour that shows itself to the camera alone, as those of glTF files do."""

from ...core import uniforms as u
from ..builder.groups import shader_group
from ..builder.switches import MIRROR, switched
from ..builder.trees import ShaderTree
from .coat import WATER
from .effects import object_settings


@shader_group("Weather Mirrored Paint")
def mirrored_paint(tree: ShaderTree) -> None:
    """Shows a colour to glossy rays too. It still lights nothing and throws no shadow."""
    shader = tree.input("Shader", "Shader", "The material's last shader")
    paint = tree.input("Paint", "Shader", "What the camera sees of it")
    clear = tree.input("Clear", "Vector", "How much light the last shader lets through", hide_value=True)
    # Blender 5 draws a plane probe's depth with no uniforms, but a character is marked on its object.
    has_weather = (tree.uniform(u.REFLECTIONS) > 0.0).max(object_settings(tree)["Vector"].z > WATER)
    is_mirrored = tree.node("ShaderNodeLightPath")["Is Glossy Ray"] * has_weather
    is_mirrored = switched(tree, MIRROR, 0.0, is_mirrored, is_on=False)
    tree.output("Shader", tree.mix_shaders(is_mirrored, shader, paint), "The same, seen in mirrors")
    tree.output("Clear", clear * (1 - is_mirrored), "How much light that lets through")
