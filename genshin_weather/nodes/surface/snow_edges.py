"""The material that swells the edges of lying snow as it gathers."""

from ...blender.working_space import converted
from ...core import uniforms as u
from ..builder.groups import placed_material
from ..builder.trees import ShaderTree
from .coat_shaders import FOG_ONLY
from .overlay import OPAQUE, OVERLAYS
from .snow_cover import HOLLOW, SNOW_COLOR

LIFT, NORMAL = "gw_lift", "gw_normal"


@placed_material("Weather Snow Edges", surface_render_method="DITHERED", max_vertex_displacement=1.0)
def snow_edge_material(tree: ShaderTree) -> None:
    # Light goes through snow, so even its underside takes some of the sky's, and that makes it blue.
    normal = tree.attribute(NORMAL)["Vector"].normalized()
    color = tree.mix(normal.z.smoothstep(-0.6, 0.6), converted(HOLLOW), (1.08,) * 3) * converted(SNOW_COLOR)
    inputs = {"Color": color, "Normal": (normal + (0.0, 0.0, 0.55)).normalized()}
    snow = tree.node("ShaderNodeBsdfDiffuse", inputs=inputs)
    lift, depth = tree.attribute(LIFT)["Vector"], tree.uniform(u.SNOW_DEPTH)
    swollen = lift * tree.vector(depth.min(1.0).sqrt(), depth.min(1.0).sqrt(), depth)
    tree.surface(tree.call(OVERLAYS[FOG_ONLY, OPAQUE], Shader=snow[0])[0], Displacement=swollen)
