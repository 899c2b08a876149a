"""A cloud as an object: a puff on each vertex, smaller ones on those, and the painted clouds' light."""

from ...core import uniforms as u
from ..builder.groups import Material, geometry_group
from ..builder.sockets import Socket
from ..builder.trees import ShaderTree, Tree
from ..common.fog import haze
from ..common.view_transform import as_painted
from ..particles.scatter import store
from .clearness import clearness
from .cloud_paint import painted_color, painted_tone, painters_light
from .clouds import cloud_color
from .open_sky import sky_gradient

# A vertex's attribute, in the cloud's widths, and what a new vertex has.
RADIUS, _USUAL_RADIUS = "radius", 0.1
_NORMAL = "gw_cloud_normal"
# For each smaller size: how many to a unit of area, their largest radius, and their shading's roundness.
_BUDS = ((85.0, 0.07, 0.4), (380.0, 0.028, 0.16))
# In metres: nearer than this, a cloud is out of most of the sky's haze.
_HAZE_DISTANCE = 1500.0


def _in_reach(tree: ShaderTree) -> Socket:
    """Moves what is past the camera's Clip End along the line of sight. Its shadow stays where it was."""
    offset, end = tree.geometry("Position") - tree.uniform(u.CAMERA), tree.uniform(u.CLIP_END)
    beyond = (offset.length() - end * 0.9).max(0.0)
    back = beyond - end * 0.09 * beyond / (beyond + tree.from_object((0.0, 0.0, 0.0)).length() + end)
    is_seen = 1 - tree.node("ShaderNodeLightPath")["Is Shadow Ray"]
    return offset.normalized() * (back * is_seen * (end > 0.0) * -1.0)


def _paint(tree: ShaderTree) -> None:
    ray, normal = -tree.geometry("Incoming"), tree.from_object(tree.attribute(_NORMAL)["Vector"], "NORMAL")
    light, right = painters_light(tree, ray)
    facing = normal.normalized().dot(right * light.x + right.cross(ray) * light.y - ray * light.z)
    thinness = normal.normalized().dot(ray).smoothstep(-0.55, 0.0)
    low = tree.attribute("gw_cloud_height")["Fac"].smoothstep(-0.02, 0.2, 0.2, 0.05)
    tone = painted_tone(tree, ray, facing, low, thinness)
    color, horizon = (
        painted_color(tree, cloud_color(tree, ray, tone), tone, facing),
        tree.call(haze, Direction=ray)["Color"],
    )
    metres = (tree.from_object((0.0, 0.0, 0.0)) - tree.uniform(u.CAMERA)).length() / tree.uniform(u.SCALE)
    mist = (1 - clearness(tree, abs(ray))) * (1 - (metres / -_HAZE_DISTANCE).exp())
    color = tree.mix(
        mist,
        tree.mix(low, color, sky_gradient(tree, ray, tree.call(haze, Direction=ray)["Horizon"])),
        horizon,
    )
    shown = as_painted(tree, color) * (1 + tree.uniform(u.EXTRA_LIGHT))
    tree.surface(tree.emission(shown), Displacement=_in_reach(tree))


# The reach is in the cloud's widths. More would stretch the sun's shadow map, and streak the ground.
cloud_material = Material(
    "Weather Cloud", _paint, ShaderTree, surface_render_method="DITHERED", max_vertex_displacement=8.0
)


def _named(tree: Tree, name: str, kind: str = "FLOAT_VECTOR") -> Socket:
    return tree.node("GeometryNodeInputNamedAttribute", name, data_type=kind)[0]


def _puffs(tree: Tree, points: Socket, radius: Socket, roundness: float, detail: int) -> Socket:
    """A ball on each point. It is shaded as its point is, and only a little as a ball."""
    ball = tree.node("GeometryNodeMeshIcoSphere", 1.0, detail)[0]
    ball = store(tree, ball, "gw_outward", tree.node("GeometryNodeInputPosition")[0])
    inputs = {"Points": points, "Instance": ball, "Scale": radius * (1.0, 1.0, 0.9)}
    mesh = tree.node(
        "GeometryNodeRealizeInstances", tree.node("GeometryNodeInstanceOnPoints", inputs=inputs)[0]
    )[0]
    return store(
        tree, mesh, _NORMAL, (_named(tree, _NORMAL) + _named(tree, "gw_outward") * roundness).normalized()
    )


@geometry_group("Weather Cloud")
def cloud(tree: Tree) -> None:
    """Heaps a puff of cloud on each vertex, over a flat base at the object's origin."""
    given, position = (
        tree.input("Geometry", "Geometry", "Its vertices"),
        tree.node("GeometryNodeInputPosition")[0],
    )
    middle = tree.node(
        "GeometryNodeAttributeStatistic",
        inputs={"Geometry": given, "Attribute": position},
        data_type="FLOAT_VECTOR",
    )
    points = store(tree, given, _NORMAL, (position - middle["Mean"]) * (1.6, 1.6, 2.6))
    radius = _named(tree, RADIUS, "FLOAT")
    heap = last = _puffs(tree, points, tree.mix(radius > 0.0, _USUAL_RADIUS, radius), 0.55, 3)
    for density, largest, roundness in _BUDS:
        is_high = (_named(tree, "gw_outward").z > -0.15) * (position.z > 0.03)
        inputs = {"Mesh": last, "Selection": is_high, "Density": density}
        points = tree.node("GeometryNodeDistributePointsOnFaces", inputs=inputs)[0]
        size = tree.node("FunctionNodeRandomValue")[0] ** 1.5 * 0.62 + 0.38
        inward = _named(tree, "gw_outward") * (size * -largest * 0.12)
        points = tree.node("GeometryNodeSetPosition", points, inputs={"Offset": inward})[0]
        points = tree.node("GeometryNodeRemoveAttribute", inputs={"Geometry": points, "Name": "gw_outward"})[
            0
        ]
        last = _puffs(tree, points, size * largest, roundness, 3 if largest > 0.03 else 2)
        joined = tree.node("GeometryNodeJoinGeometry", heap)
        tree.feed(joined.raw.inputs[0], last)
        heap = joined[0]
    under = position.z.smoothstep(-0.02, 0.07, 0.85, 0.0)
    heap = store(tree, heap, _NORMAL, tree.mix(under, _named(tree, _NORMAL), (0.0, 0.0, -1.0)))
    heap = store(tree, heap, "gw_cloud_height", position.z)
    heap = tree.node(
        "GeometryNodeSetPosition", heap, inputs={"Offset": tree.vector(z=position.z.min(0.0) * -0.82)}
    )[0]
    dressed = tree.node(
        "GeometryNodeSetMaterial", inputs={"Geometry": heap, "Material": cloud_material.get()}
    )[0]
    tree.output("Geometry", tree.node("GeometryNodeSetShadeSmooth", dressed)[0], "The cloud")
