"""The material that swells the edges of lying snow as it gathers."""

from ...blender.working_space import converted
from ...core import uniforms as u
from ..builder.groups import placed_material
from ..builder.trees import ShaderTree
from .overlay import FOG_ONLY, OPAQUE, OVERLAYS
from .snow_cover import SNOW_COLOR

LIFT, NORMAL = "gw_lift", "gw_normal"


@placed_material("Weather Snow Edges", surface_render_method="DITHERED", max_vertex_displacement=1.0)
def snow_edge_material(tree: ShaderTree) -> None:
    # Light goes through snow, so even its underside takes some of the sky's.
    normal = (tree.attribute(NORMAL)["Vector"].normalized() + (0.0, 0.0, 0.55)).normalized()
    snow = tree.node("ShaderNodeBsdfDiffuse", inputs={"Color": converted(SNOW_COLOR), "Normal": normal})
    lift, depth = tree.attribute(LIFT)["Vector"], tree.uniform(u.SNOW_DEPTH)
    swollen = lift * tree.vector(depth.min(1.0).sqrt(), depth.min(1.0).sqrt(), depth)
    tree.surface(tree.call(OVERLAYS[FOG_ONLY, OPAQUE], Shader=snow[0])[0], Displacement=swollen)
