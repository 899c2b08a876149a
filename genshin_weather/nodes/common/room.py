"""The closed room or vehicle that the camera is in. No weather comes into it."""

from ...core import uniforms as u
from ..builder.groups import rare_group
from ..builder.sockets import Socket, Value
from ..builder.switches import ROOM, switched
from ..builder.trees import ShaderTree


def _turned(tree: ShaderTree, vector: Socket) -> Socket:
    return tree.vector(*(vector.dot(tree.uniform(axis)) for axis, _ in u.ROOM))


@rare_group("Weather Room", ROOM)
def room(tree: ShaderTree) -> None:
    """Whether a point is in the camera's room, and how much of a ray from it is."""
    position = tree.input("Position", "Vector", "A point in the world")
    ray = tree.input("Ray", "Vector", "From there to the ray's other end")
    place = _turned(tree, position) + tree.vector(*(tree.uniform(offset) for _, offset in u.ROOM))
    exists, run = tree.uniform(u.ROOM_Z).length() > 0.0, _turned(tree, ray) + 1e-7
    first, second = (-1.0 - place) / run, (1.0 - place) / run
    enters, leaves = first.min(second).largest().max(0.0), (-(-first.max(second)).largest()).min(1.0)
    tree.output("Inside", (abs(place).largest() < 1.0) * exists, "1 in the room")
    tree.output("Share", (leaves - enters).max(0.0) * exists, "The share of the ray that is in the room")


def outside_room(tree: ShaderTree, switch: str, position: Socket) -> Value:
    return switched(tree, switch, 1.0, 1 - tree.call(room, Position=position)["Inside"], is_on=False)
