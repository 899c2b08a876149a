"""The weather's values as group inputs, and the Weather State group that supplies them.

The toolkit's groups are functions of their inputs, so they work in a file with no weather. An input
that is named in `STATE` is one that the weather can feed.
"""

from typing import Any, NamedTuple

from bpy.types import NodeTree

from ...core import uniforms as u
from ..builder.groups import Group, shader_group
from ..builder.sockets import Socket
from ..builder.trees import Node, ShaderTree


class Entry(NamedTuple):
    uniform: u.Uniform
    kind: str
    default: Any
    description: str


STATE = {
    "Wetness": Entry(u.WETNESS, "Factor", 1.0, "How wet the surface is"),
    "Rain": Entry(u.RAIN, "Factor", 1.0, "How hard it rains"),
    "Puddles": Entry(u.PUDDLES, "Factor", 1.0, "How full the puddles are"),
    "Snow": Entry(u.SNOW, "Factor", 0.7, "How much snow has settled"),
    "Flash": Entry(u.FLASH, "Factor", 0.5, "How bright the lightning is"),
    "Gloom": Entry(u.GLOOM, "Factor", 0.0, "How far clouds have turned the sky to slate"),
    "Wind": Entry(u.WIND, "Vector", (4.0, 1.0, 0.0), "The gusting wind, in metres a second"),
    "Travel": Entry(u.TRAVEL, "Vector", (0.0, 0.0, 0.0), "How far the wind has blown, in metres"),
    "Time": Entry(u.CLOCK, "Float", 0.0, "The weather's clock, in seconds; it wraps every 280"),
    "Scale": Entry(u.SCALE, "Float", 1.0, "Blender units in a metre"),
    "Daylight": Entry(u.DAYLIGHT, "Float", 1.2, "The light on a white surface that faces the sun"),
    "Sun Direction": Entry(u.SUN_DIRECTION, "Vector", (0.0, 0.6, 0.8), "The unit vector toward the sun"),
    "Sun Color": Entry(u.SUN_COLOR, "Color", (1.0, 0.92, 0.8), "The colour of the sun's light"),
    "Sun Glint": Entry(u.GLINT, "Factor", 0.25, "How strongly the sun glints on water"),
    "Haze Color": Entry(u.HAZE_COLOR, "Color", (0.56, 0.78, 1.0), "The colour of the horizon"),
    "Flash Direction": Entry(u.FLASH_DIRECTION, "Vector", (0.6, 0.0, 0.8), "The unit vector toward the bolt"),
}


def state_input(tree: ShaderTree, name: str, default: float | None = None) -> Socket:
    entry = STATE[name] if default is None else STATE[name]._replace(default=default)
    if entry.kind == "Factor":
        return tree.factor_input(name, entry.default, entry.description)
    if entry.kind == "Color":
        return tree.color_input(name, entry.description, entry.default)
    return tree.input(name, entry.kind, entry.description, default_value=entry.default)


class GivenTree(ShaderTree):
    """A group that has some of the weather's values as inputs, and reads the rest from the scene."""

    def __init__(self, raw: NodeTree) -> None:
        super().__init__(raw)
        self.given: dict[u.Uniform, Socket] = {}

    def take(self, name: str, default: float | None = None) -> None:
        self.given[STATE[name].uniform] = state_input(self, name, default)

    def uniform(self, uniform: u.Uniform) -> Socket:
        return self.given.get(uniform) or self.scene_value(uniform)


def state_inputs_of(node_tree: NodeTree) -> list[str]:
    sockets = (item for item in node_tree.interface.items_tree if item.item_type == "SOCKET")
    return [item.name for item in sockets if item.in_out == "INPUT" and item.name in STATE]


def call_with_weather(tree: ShaderTree, group: Group, **inputs: Any) -> Node:
    """Uses a group with the scene's weather in each input that takes it and is not given."""
    fed = {name.replace(" ", "_"): name for name in state_inputs_of(group.get())}
    weather = {key: tree.uniform(STATE[name].uniform) for key, name in fed.items() if key not in inputs}
    return tree.call(group, **weather, **inputs)


@shader_group("Weather State")
def weather_state(tree: ShaderTree) -> None:
    """The scene's weather. In a scene that has none, each output is the input of the same name."""
    has_weather = tree.uniform(u.SCALE) > 0.0
    for name, entry in STATE.items():
        value = tree.mix(has_weather, state_input(tree, name), tree.uniform(entry.uniform))
        tree.output(name, value, entry.description, "Float" if entry.kind == "Factor" else entry.kind)
