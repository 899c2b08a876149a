"""The Glint group."""

from ..builder.groups import shader_group
from ..builder.trees import ShaderTree
from ..common.state import state_input

_EXPONENT = 32.0


@shader_group("Weather Glint")
def glint(tree: ShaderTree) -> None:
    """The sun's highlight on a wet surface, and the sky's sheen for shaders that mirror nothing."""
    wetness, normal, incoming = state_input(tree, "Wetness"), tree.normal_input(), tree.geometry("Incoming")
    halfway = (state_input(tree, "Sun Direction") + incoming).normalized()
    highlight = normal.dot(halfway).max(0.0) ** _EXPONENT * state_input(tree, "Sun Glint") * wetness
    tree.output("Glint", state_input(tree, "Sun Color") * highlight, "Light to add to the surface", "Color")
    grazing = (1 - abs(normal.dot(incoming))).max(0.0) ** 5.0
    tree.output("Sheen", grazing * wetness, "How much of the sky a film of water mirrors")
