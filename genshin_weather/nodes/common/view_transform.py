"""Lets the painted sky and its haze come out of a filmic view about as they were painted."""

from ...core import uniforms as u
from ..builder.sockets import Socket, Value
from ..builder.trees import ShaderTree


def as_painted(tree: ShaderTree, color: Socket, share: Value = 1.0) -> Socket:
    """A rough inverse of AgX, fitted to the palettes' and the sand's colours.

    It is raised while it is nearly grey, so that a colour keeps its hue as it brightens.
    """
    greyed = color.scaled(0.289, color.dot((0.115, 0.339, 0.318)))
    held = greyed.min(1.0)
    raised = greyed * (held**4.0 * 5.78 + 1.06)
    richer = raised.scaled(3.189, raised.dot((-0.535, -0.86, -0.871))).max(color * (0.034, 0.54, 0.1))
    # It cannot show a bright, deep blue, which would turn violet. So that is made darker.
    azure = color.dot((-1.0, 0.0, 1.0)).scaled(color.y, 0.0, clamp=True)
    return tree.mix(tree.uniform(u.FILMIC) * share, color, azure.scaled((0.0, 0.1, -1.9), richer))
