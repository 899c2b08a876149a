"""How much of the sky shows through the haze."""

from ...core import uniforms as u
from ..builder.sockets import Socket
from ..builder.trees import ShaderTree
from ..common.sunlit_air import bands

# Through all of the fog, clouds would show only overhead, where few shots look.
_FOG_SHARE, _CLEARING = (0.25, 0.8), 11.0


def _veils(tree: ShaderTree, ray: Socket) -> Socket:
    """Far curtains of rain, leaning with the wind, as a factor on the haze's depth."""
    lean = (tree.uniform(u.WIND) - (0.0, 0.0, 9.0)).normalized() * ray.z
    curtain = bands(tree, (ray + lean) * (1.0, 1.0, 0.0)).smoothstep(-0.8, 0.8, -0.3, 0.45)
    return 1 + curtain * tree.uniform(u.SHARE)


def clearness(tree: ShaderTree, ray: Socket) -> Socket:
    column, rise = tree.uniform(u.SKY_HAZE), abs(ray.z).max(1e-4)
    depth = (
        column
        * column.smoothstep(0.1, 0.7, *_FOG_SHARE)
        * _veils(tree, ray)
        / (rise + rise * rise * _CLEARING)
        + (column * 0.8) ** 2.0
    )
    return (-depth).exp() * rise.smoothstep(0.0, 0.04) * (1 - (ray.z < 0.0) * 0.35)
