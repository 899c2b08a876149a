"""Drops on the camera's lens: one face, which its material stands just in front of the eye."""

from ...core import uniforms as u
from ..builder.groups import geometry_group, placed_material
from ..builder.trees import ShaderTree, Tree
from ..common.view import view
from ..surface.water_drops import drops_at, lens_shader
from .precipitation import in_open_air
from .scatter import CORNER, scatter

# In metres: how wide a piece of the pattern half of the frame shows.
_HALF_WIDTH = 0.085


@placed_material("Weather Lens Drops", surface_render_method="DITHERED", use_raytrace_refraction=True)
def _material(tree: ShaderTree) -> None:
    eye, corner = tree.call(view), tree.attribute(CORNER)["Vector"]
    # Near the focus, or depth of field would leave nothing of them.
    depth = (tree.uniform(u.CLIP_START) * 1.5).max(
        tree.uniform(u.FOCUS_DISTANCE).min(tree.uniform(u.SCALE) * 2.0) * 0.6
    )
    place = tree.vector(corner.x * 6.0, corner.y * 12.0 - 3.0)
    shown = eye["Is Camera"] * (tree.uniform(u.LENS_DROPS) > 0.0) * in_open_air(tree, eye["Eye"], 0.9)
    position = tree.from_camera(
        place * ((eye["Slope"] * depth + eye["Width"]) * shown) + tree.vector(z=depth)
    )
    drops = drops_at(tree, place * _HALF_WIDTH, tree.uniform(u.LENS_DROPS) * 0.6, 1.5)
    side, up = (tree.from_camera(axis, "VECTOR").normalized() for axis in ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0)))
    drop = lens_shader(tree, drops["Offset"] * 0.7, tree.geometry("Incoming"), side, up)
    shader = tree.mix_shaders(drops["Mask"], tree.transparent(1.0), drop)
    tree.surface(shader, Displacement=position - tree.geometry("Position"), Thickness=tree.constant(0.0))


@geometry_group("Weather Lens Drops")
def lens_drops(tree: Tree) -> None:
    """Beads and runners on the lens."""
    scatter(tree, _material.get(), 1, ((1.0, 1.0),), count=1)
