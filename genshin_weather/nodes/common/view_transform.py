"""Lets the painted sky and its haze come out of a filmic view about as they were painted."""

from ...core import uniforms as u
from ..builder.sockets import Socket, Value
from ..builder.trees import ShaderTree


def as_painted(tree: ShaderTree, color: Socket, share: Value = 1.0) -> Socket:
    """An inverse of AgX, fitted to the palettes' and the sand's colours to 3% of the display's range.

    It is raised while it is nearly grey, so that a colour keeps its hue as it brightens.
    """
    greyed = color.scaled(0.24, color.dot((0.231, 0.186, 0.392)))
    held = greyed.min(1.0)
    raised = greyed * ((held**3.0 * 6.365 + 0.332) * held + 1.0)
    richer = raised.scaled(3.596, raised.dot((-0.785, -0.707, -1.221))).max(color * 0.3)
    return tree.mix(tree.uniform(u.FILMIC) * share, color, richer)
