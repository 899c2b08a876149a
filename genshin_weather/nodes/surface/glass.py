"""Rain on glass."""

from ...core import uniforms as u
from ..builder.groups import inner_group
from ..builder.trees import ShaderTree
from ..common.ground import open_at
from .coat import WATER
from .effects import is_on, object_settings
from .rest_position import pattern_offset
from .water_drops import drops_at, lens_shader

# In metres: how far to each side of a pane the rain is looked for, which takes in a wall and a short eave.
_REACH = 0.7


@inner_group("Weather Glass Drops")
def glass_drops(tree: ShaderTree) -> None:
    """Beads and runners on a pane that has open air on either side."""
    water = tree.factor_input("Water", 1.0, "How strongly the material gets wet")
    position, normal, scale = tree.geometry("Position"), tree.geometry("Normal"), tree.uniform(u.SCALE)
    near, far = (open_at(tree, position + normal * scale * reach) for reach in (_REACH, -_REACH))
    settings = object_settings(tree)["Vector"]
    takes = near.max(far) * water * (1 - settings.x) * (abs(settings.z - WATER) > 0.5) * is_on(tree)
    is_upright = abs(normal.z) < 0.97
    side = tree.mix(is_upright, (1.0, 0.0, 0.0), tree.vector(-normal.y, normal.x).normalized())
    up, metres = normal.cross(side), (position + pattern_offset(tree)) / scale
    # Both faces of a pane, and every face of a round one, must agree where a drop is.
    across = tree.mix(abs(normal.x) > abs(normal.y), metres.x, metres.y)
    place = tree.mix(is_upright, metres * (1.0, 1.0, 0.0), tree.vector(across, metres.z))
    side = side * tree.math("SIGN", tree.mix(abs(normal.x) > abs(normal.y), side.x, side.y))
    # Drops are drawn larger than life, or a pane across a room would show none.
    offset, mask = drops_at(tree, place * 0.55, tree.uniform(u.GLASS_DROPS) * takes * 0.42, is_upright * 2.6)
    tree.output("Mask", mask, "1 in a drop")
    tree.output("Shader", lens_shader(tree, offset, normal, side, up), "A drop")
