"""Small splashes on what the ground map does not hold: characters and moving shelters."""

from ...core import uniforms as u
from ..builder.groups import geometry_group, placed_material
from ..builder.sockets import Socket
from ..builder.switches import ALL_DEPTH, NEAR_DEPTH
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


def _stand(tree: ShaderTree, share: float, size: Socket | float, rise: float) -> Socket:
    """Where a corner is, for this `share` of the splashes. `rise` lifts its middle, in its radii."""
    eye, scale, corner = tree.call(view), tree.uniform(u.SCALE), tree.attribute(CORNER)["Vector"]
    site, facing = tree.attribute(SITE)["Vector"], tree.attribute(_FACING)["Vector"]
    is_open = in_open_air(tree, site + tree.vector(z=scale * 0.12), corner.z)
    true = facing.length() * ((_random(tree) * 91.0).fract() * 0.8 + 0.6)
    radius = true.max(half_frame(eye, site) * (3 * DESIGN_PIXEL))
    # Far off they are drawn larger than life, so there are fewer, or a figure would have a white outline.
    shown = (corner.z < tree.uniform(u.SPRAY) * share * (true / radius) ** 2.0) * is_open
    # On the far side it would show through a thin canopy.
    shown = shown * (ray_to(eye, site).normalized().dot(facing.normalized()) < 0.45)
    side = ray_to(eye, site).cross(facing.normalized() + (0.0, 0.0, 0.8)).normalized()
    inside, up = in_ellipse(corner), side.cross(ray_to(eye, site))
    return site + (side * inside.x + up * (inside.y + rise)) * (radius * shown * size)


def _random(tree: ShaderTree) -> Socket:
    return tree.attribute(LAYOUT)["Vector"].y


def _phase(tree: ShaderTree) -> Socket:
    return (cycles(tree, 1 / _CYCLE_SECONDS) + _random(tree)).fract()


@placed_material("Weather Spray", NEAR_DEPTH)
def _droplets(tree: ShaderTree) -> None:
    inside, age = in_ellipse(tree.attribute(CORNER)["Vector"]), _phase(tree) / _SHOWN
    solid = crown(tree, inside, age * 0.75, _random(tree)) * 2.2 * tree.uniform(u.DROP_OPACITY)
    drop_surface(tree, _stand(tree, 0.45, (age < 1.0) * 1.05, 0.9), solid.clamp())


@placed_material("Weather Spray Mist", ALL_DEPTH)
def _mist(tree: ShaderTree) -> None:
    """It writes no depth, or with few samples it would be grain."""
    inside, age = in_ellipse(tree.attribute(CORNER)["Vector"]), _phase(tree)
    eye, facing = tree.call(view), tree.attribute(_FACING)["Vector"].normalized()
    # It is a fringe along the outline, and leaves a face clear.
    at_edge = abs(ray_to(eye, tree.attribute(SITE)["Vector"]).normalized().dot(facing)).ramp(0.45, 0.15)
    # Hail throws up none, and on a level brim it would pile up like frost.
    at_edge = at_edge * (1 - facing.z.ramp(0.7, 0.9) * 0.75) * (1 - (tree.uniform(u.BOUNCE) > 0.0))
    solid = (1 - inside.dot(inside)).max(0.0) ** 2.0 * age.ramp(0.0, 0.1) * (1 - age) * at_edge
    position = _stand(tree, 0.5, (age * 0.6 + 0.7) * (at_edge > 0.0), 0.6)
    drop_surface(tree, position, solid * tree.uniform(u.DROP_OPACITY) * 0.36)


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
    at_points(tree, store(tree, points, _FACING, found["Normal"] * size), (_droplets.get(), _mist.get()))
