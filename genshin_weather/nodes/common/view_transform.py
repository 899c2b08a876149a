"""Lets the painted sky and its haze come out of a filmic view about as they were painted."""

from ...core import uniforms as u
from ..builder.sockets import Socket, Value
from ..builder.trees import ShaderTree

# Fitted by least squares, so that AgX shows the palettes' and the weathers' skies as Standard does.
_GREYER = (0.406, 0.41, 0.184), (0.067, 0.79, 0.149), (0.168, 0.336, 0.506)
_RICHER = (2.928, -1.379, -0.515), (-0.222, 1.802, -0.588), (-0.938, -0.574, 2.513)
_SHOULDER = 7.77


def as_painted(tree: ShaderTree, color: Socket, share: Value = 1.0) -> Socket:
    """A rough inverse of AgX. A colour is raised while it is greyer, so that it keeps its hue."""
    greyed = tree.vector(*map(color.dot, _GREYER))
    raised = greyed * (greyed.min(1.0) ** 4.0 * _SHOULDER + 1.0)
    richer = tree.vector(*map(raised.dot, _RICHER)).max(0.0)
    return tree.mix(tree.uniform(u.FILMIC) * share, color, richer)
