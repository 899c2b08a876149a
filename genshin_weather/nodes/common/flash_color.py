"""The colour of lightning."""

from collections.abc import Sequence

from ...blender.working_space import converted
from ...core import uniforms as u
from ...core.color import FLASH_COLOR
from ..builder.sockets import Socket
from ..builder.switches import TINTED_BOLT, switched
from ..builder.trees import ShaderTree


def flash_color(tree: ShaderTree, usual: Sequence[float] = FLASH_COLOR) -> Socket:
    """The strike's own, if it has one."""
    own = tree.mix(tree.rare_value(u.BOLT_TINT), converted(usual), tree.rare_value(u.BOLT_COLOR))
    return switched(tree, TINTED_BOLT, converted(usual), own, is_on=False)
