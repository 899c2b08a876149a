"""Keeps a shell in front of the surface that it follows."""

from ..builder.groups import shader_group
from ..builder.trees import ShaderTree
from ..common.view import depth_of, ray_to, view


@shader_group("Weather Toward the Eye")
def toward_eye(tree: ShaderTree) -> None:
    """Moves a shell's vertices along the line of sight, so that it lies just in front of its original."""
    own = tree.input("Displacement", "Vector", "The original's own", hide_value=True)
    eye, position = tree.call(view), tree.geometry("Position") + own
    tree.output("Displacement", own - ray_to(eye, position) * (depth_of(eye, position) * 5e-4), "The sum")
