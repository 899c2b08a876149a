"""Lets the painted sky and its haze come out of a filmic view about as they were painted."""

from ...core import uniforms as u
from ..builder.sockets import Socket, Value
from ..builder.trees import ShaderTree

_MEAN = (1 / 3,) * 3


def as_painted(tree: ShaderTree, color: Socket, share: Value = 1.0) -> Socket:
    """A rough inverse of AgX, fitted to the palettes' colours to 3% of the display's range."""
    held = color.min(1.0)
    raised = color * (held**3.0 * 1.28 + 0.85) * (held.dot(_MEAN) ** 3.0 * 1.08 + 1.0)
    richer = (raised * 1.22 - raised.dot(_MEAN) * 0.22).max(0.0)
    return tree.mix(tree.uniform(u.FILMIC) * share, color, richer)
