"""The Glint group."""

from ..core import uniforms as u
from .builder import ShaderTree, shader_group

_EXPONENT = 32.0


@shader_group("Weather Glint")
def glint(tree: ShaderTree) -> None:
    """The sun's highlight on a wet surface, and the sky's sheen for shaders that mirror nothing."""
    wetness = tree.factor_input("Wetness", 1.0, "How wet the surface is")
    normal, incoming = tree.normal_input(), tree.geometry("Incoming")
    halfway = (tree.uniform(u.SUN_DIRECTION) + incoming).normalized()
    highlight = normal.dot(halfway).max(0.0) ** _EXPONENT * tree.uniform(u.GLINT) * wetness
    tree.output("Glint", tree.uniform(u.SUN_COLOR) * highlight, "Light to add to the surface", "Color")
    grazing = (1 - abs(normal.dot(incoming))).max(0.0) ** 5.0
    tree.output("Sheen", grazing * wetness * 0.3, "How much of the horizon's colour the surface mirrors")
