"""The material that swells the edges and banks of lying snow as it gathers."""

from ...blender.working_space import converted
from ...core import uniforms as u
from ..builder.groups import placed_material
from ..builder.trees import ShaderTree
from ..common.state import call_with_weather
from ..common.view import has_uniforms
from .cloud_shadow import taken_by_clouds
from .coat_shaders import FOG_ONLY, own_light
from .overlay import OPAQUE, OVERLAYS
from .snow_cover import HOLLOW, filmic_whitening, leaning_to_sun, snow_cover
from .under_places import ground_cover

LIFT, NORMAL = "gw_lift", "gw_normal"


@placed_material("Weather Snow Edges", surface_render_method="DITHERED", max_vertex_displacement=1.0)
def snow_edge_material(tree: ShaderTree) -> None:
    # Where it is level it has the drifts and the shadows of the snow round it, so that no seam shows.
    normal, up = tree.attribute(NORMAL)["Vector"].normalized(), (0.0, 0.0, 1.0)
    lying = call_with_weather(tree, snow_cover, Snow=1.0, Normal=up)
    color = lying["Color"] * (1 - taken_by_clouds(tree, up, ground_cover(tree).z))
    # Light goes through snow, so even its underside takes some of the sky's, and that makes it blue.
    color = color * tree.mix(normal.z.smoothstep(-0.7, 0.7), converted(HOLLOW), 1.0)
    shaded = leaning_to_sun(tree, (normal - up) * 0.65 + lying["Normal"])
    inputs = {"Color": color, "Normal": shaded.normalized()}
    snow = tree.node("ShaderNodeBsdfDiffuse", inputs=inputs)
    whitening = tree.emission(filmic_whitening(tree, color, shaded) * own_light(tree))
    lift, depth = tree.attribute(LIFT)["Vector"], tree.uniform(u.SNOW_DEPTH)
    swollen = lift * tree.vector(depth.min(1.0).sqrt(), depth.min(1.0).sqrt(), depth)
    # A bank rises straight up, and fades in at its toe since toon ground has a light of its own.
    solid = (lift.z / tree.uniform(u.SCALE)).ramp(0.02, 0.2).max((lift * (1.0, 1.0, 0.0)).length() > 0.0)
    fogged = tree.call(OVERLAYS[FOG_ONLY, OPAQUE], Shader=tree.add_shaders(snow[0], whitening))[0]
    tree.surface(
        tree.mix_shaders(solid * has_uniforms(tree), tree.transparent(1.0), fogged), Displacement=swollen
    )
