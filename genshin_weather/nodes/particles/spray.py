"""Small splashes on what the ground map does not hold: characters and moving shelters."""

from ...core import uniforms as u
from ..builder.groups import geometry_group, placed_material
from ..builder.switches import NEAR_DEPTH
from ..builder.trees import ShaderTree, Tree
from ..common.clock import cycles
from ..common.view import DESIGN_PIXEL, half_frame, ray_to, view
from .drips import SITE
from .drop_light import drop_surface
from .precipitation import in_open_air
from .scatter import CORNER, LAYOUT, at_points, in_ellipse, store
from .splashes import crown

_FACING = "gw_facing"
# A splash shows for a part of its cycle.
_CYCLE_SECONDS, _SHOWN = 0.7, 0.3


@placed_material("Weather Spray", NEAR_DEPTH)
def _material(tree: ShaderTree) -> None:
    eye, scale, corner = tree.call(view), tree.uniform(u.SCALE), tree.attribute(CORNER)["Vector"]
    site, facing = tree.attribute(SITE)["Vector"], tree.attribute(_FACING)["Vector"]
    random = tree.attribute(LAYOUT)["Vector"].y
    age = (cycles(tree, 1 / _CYCLE_SECONDS) + random).fract() / _SHOWN
    is_open = in_open_air(tree, site + tree.vector(z=scale * 0.12), corner.z)
    shown = (corner.z < tree.uniform(u.SPRAY) * 0.7) * (age < 1.0) * is_open
    # On the far side it would show through a thin canopy.
    shown = shown * (ray_to(eye, site).normalized().dot(facing.normalized()) < 0.45)
    radius = (facing.length() * ((random * 91.0).fract() * 0.8 + 0.6)).max(
        half_frame(eye, site) * (3 * DESIGN_PIXEL)
    )
    side = ray_to(eye, site).cross(facing.normalized() + (0.0, 0.0, 0.8)).normalized()
    inside, up = in_ellipse(corner), side.cross(ray_to(eye, site))
    position = site + (side * inside.x + up * (inside.y + 0.9)) * (radius * shown)
    # A breath of mist stands round the droplets, and from further off that is all that shows.
    mist = (1 - inside.dot(inside)).max(0.0) ** 2.0 * (1 - age) * 0.13
    drop_surface(
        tree,
        position,
        ((crown(tree, inside, age * 0.75, random) * 1.5 + mist) * tree.uniform(u.DROP_OPACITY)).clamp(),
    )


@geometry_group("Weather Spray")
def spray(tree: Tree) -> None:
    """Splashes on the faces of an object that look up."""
    source = tree.input("Object", "Object", "What the rain falls on")
    density = tree.input("Density", "Float", "Splashes to a square unit", min_value=0.0)
    size = tree.input("Size", "Float", "A splash's radius", subtype="DISTANCE", min_value=0.0)
    surface = tree.node("GeometryNodeObjectInfo", source, transform_space="RELATIVE")["Geometry"]
    inputs = {
        "Mesh": surface,
        "Selection": tree.node("GeometryNodeInputNormal")[0].z > 0.35,
        "Density": density,
    }
    found = tree.node("GeometryNodeDistributePointsOnFaces", inputs=inputs)
    points = store(tree, found["Points"], SITE, tree.node("GeometryNodeInputPosition")[0])
    at_points(tree, store(tree, points, _FACING, found["Normal"] * size), _material.get(), 1)
