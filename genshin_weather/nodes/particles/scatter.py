"""The geometry that particles share: triangles, realized once and collapsed until a material places them."""

from collections.abc import Sequence
from typing import Any

from bpy.types import Material

from ..builder.sockets import Socket
from ..builder.trees import Tree

# Three random numbers from 0 to 1, which give a particle its place in its box.
HOME = "gw_home"
# The vertex's place in its triangle, and the particle's rank from 0 to 1, by which it is thinned out.
CORNER = "gw_corner"
# The width of the particle's box in metres, a further random, and which of its triangles this is.
LAYOUT = "gw_traits"


def store(tree: Tree, geometry: Socket, name: str, value: Socket) -> Socket:
    inputs = {"Geometry": geometry, "Name": name, "Value": value}
    return tree.node("GeometryNodeStoreNamedAttribute", inputs=inputs, data_type="FLOAT_VECTOR")[0]


def scatter(
    tree: Tree, material: Material, triangles: int, boxes: Sequence[tuple[float, float]], count: int = 10_000
) -> None:
    """`boxes` has the width of each nested box, largest first, and the share of particles in it."""
    number = tree.input("Count", "Int", "How many particles there are", default_value=count, min_value=0)
    at_points(tree, tree.node("GeometryNodePoints", number)[0], [material] * triangles, boxes)


def at_points(
    tree: Tree,
    points: Socket,
    materials: Sequence[Material],
    boxes: Sequence[tuple[float, float]] = ((0.0, 1.0),),
) -> None:
    """Gives out a particle for each point, which keeps the point's attributes.

    It has a triangle for each of the `materials`.
    A triangle has a quarter fewer vertices than a quad and half the faces. Its corners are
    (-1, 0), (1, 0) and (0, 1), and materials draw inside the ellipse that fits it.
    """
    triangles = len(materials)
    copies = tree.node("GeometryNodeDuplicateElements", inputs={"Geometry": points, "Amount": triangles})[0]
    triangle = tree.node("GeometryNodeMeshCircle", 3, 0.0, fill_type="NGON")[0]
    instances = tree.node("GeometryNodeInstanceOnPoints", inputs={"Points": copies, "Instance": triangle})
    mesh = tree.node("GeometryNodeRealizeInstances", instances[0])[0]

    vertex = tree.node("GeometryNodeInputIndex")[0]
    corner = tree.math("MODULO", vertex, 3.0)
    part = tree.math("MODULO", ((vertex + 0.5) / 3.0).floor(), float(triangles))
    particle = ((vertex + 0.5) / (3.0 * triangles)).floor()
    home, randoms = (
        tree.node("FunctionNodeRandomValue", inputs={"ID": particle, "Seed": seed}, data_type="FLOAT_VECTOR")[
            0
        ]
        for seed in (1, 2)
    )
    width: Any = boxes[0][0]
    taken = boxes[0][1]
    for narrower, share in boxes[1:]:
        width, taken = tree.mix(randoms.x > taken, width, narrower), taken + share

    is_tip = corner > 1.5
    mesh = store(tree, mesh, HOME, home)
    mesh = store(tree, mesh, CORNER, tree.vector((corner * 2.0 - 1.0) * (1 - is_tip), is_tip, randoms.y))
    mesh = store(tree, mesh, LAYOUT, tree.vector(width, randoms.z, part))
    face = tree.math("MODULO", tree.node("GeometryNodeInputIndex")[0], float(triangles))
    for material in dict.fromkeys(materials):
        inputs = {"Geometry": mesh, "Material": material}
        later = {"Selection": face > first - 0.5} if (first := materials.index(material)) else {}
        mesh = tree.node("GeometryNodeSetMaterial", inputs=inputs | later)[0]
    tree.output("Geometry", mesh, "Collapsed triangles, which their material places")


def in_ellipse(corner: Socket) -> Socket:
    """A point of a triangle, in coordinates where the ellipse that fits it is the unit circle."""
    return corner * (3**0.5, 3.0, 0.0) - (0.0, 1.0, 0.0)
