"""Reads what the weather must know of a shader, with nodes and links of our own beside the user's."""

import json
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from bpy.types import ID, Node, NodeSocket, NodeTree

from ...nodes.builder.sockets import find_socket, value_of
from . import animated_values
from .animated_values import AnimatedValue
from .group_copies import GroupCopies, add_socket, give_out
from .shader_kinds import has_emission, is_animated, varies
from .walker import Groups, Walker, is_whole, twin
from .wiring import Source, Wiring

# The parts of a shader that can be measured. Each is mixed and added just as the shaders are.
CLEAR, GLOW, HOLDOUT = "Clear", "Glow", "Holdout"
OUTPUT_SOCKETS = {"Surface": "Shader", "Volume": "Shader", "Displacement": "Vector", "Thickness": "Float"}
_OF_A_GROUP = "genshin_weather_animated"


def _is_constant(source: Source, value: float) -> bool:
    return not isinstance(source, NodeSocket) and bool(np.all(np.array(source) == value))


@dataclass
class Reader:
    """Reads one tree. `owner` is the material or group of the user's that it is, or is a copy of."""

    wiring: Wiring
    owner: ID
    walker: Walker
    copies: GroupCopies
    # The names of the emissions that are lights, and not paint.
    lights: frozenset[str] = frozenset()
    animated: set[AnimatedValue] = field(default_factory=set)

    def value(self, socket: NodeSocket) -> Source:
        """Whatever an input has: its link, its animation or its value."""
        if source := self.wiring.source(socket):
            return source
        if socket.type not in {"VALUE", "VECTOR", "RGBA", "INT", "BOOLEAN"}:
            return None
        if not is_animated(socket):
            return value_of(socket)[:3] if socket.type == "RGBA" else value_of(socket)
        self.animated.add(value := animated_values.of(self.owner, socket))
        node = self.wiring.node(
            value.name, "ShaderNodeAttribute", attribute_type="VIEW_LAYER", attribute_name=value.name
        )
        return find_socket(node.outputs, "Vector")

    def _mix(self, key: str, factor: Source, a: Source, b: Source, clamp: bool = True) -> Source:
        if not any(isinstance(source, NodeSocket) for source in (factor, a, b)):
            share = np.array(factor).clip(0, 1 if clamp else None)
            return (np.array(a) * (1 - share) + np.array(b) * share).tolist()
        for end, source in enumerate((a, b)):
            if _is_constant(factor, end):
                return source
        if _is_constant(a, 0) and _is_constant(b, 0):
            return 0.0
        node = self.wiring.node(key, "ShaderNodeMix", data_type="VECTOR", clamp_factor=clamp)
        for index, source in enumerate((factor, a, b)):
            self.wiring.feed(find_socket(node.inputs, index), source)
        return find_socket(node.outputs, 0)

    def _add(self, key: str, a: Source, b: Source) -> Source:
        if _is_constant(a, 0) or _is_constant(b, 0):
            return b if _is_constant(a, 0) else a
        node = self.wiring.node(key, "ShaderNodeVectorMath", operation="ADD")
        self.wiring.feed(node.inputs[0], a)
        self.wiring.feed(node.inputs[1], b)
        return node.outputs[0]

    def _has(self, part: str, node: Node) -> bool:
        if part == GLOW:
            return has_emission(node) or node.name in self.lights
        if part == HOLDOUT:
            return node.type == "HOLDOUT"
        clearness = {"BSDF_PRINCIPLED": ("Alpha", 1.0), "EEVEE_SPECULAR": ("Transparency", 0.0)}
        name, usual = clearness.get(node.type, ("", 0.0))
        return varies(find_socket(node.inputs, name), usual) if name else node.type == "BSDF_TRANSPARENT"

    def has(self, part: str, socket: NodeSocket, groups: Groups = ()) -> bool:
        return any(self._has(part, output.node) for output, _ in self.walker.shaders(socket, groups))

    def _of_leaf(self, part: str, output: NodeSocket, key: str) -> Source:
        node = output.node

        def given(name: str) -> Source:
            return self.value(find_socket(node.inputs, name))

        if not self._has(part, node):
            return 0.0
        if part == HOLDOUT:
            return 1.0
        if output.type != "SHADER":
            return output
        if node.type == "BSDF_PRINCIPLED" and part == GLOW:
            glow = self._mix(key, given("Emission Strength"), 0.0, given("Emission Color"), clamp=False)
            return self._mix(f"{key} by alpha", given("Alpha"), 0.0, glow)
        if node.type == "BSDF_PRINCIPLED":
            return self._mix(key, given("Alpha"), 1.0, 0.0)
        if part == GLOW:
            return self._mix(key, given("Strength"), 0.0, given("Color"), clamp=False)
        return given("Color" if node.type == "BSDF_TRANSPARENT" else "Transparency")

    def measure(self, part: str, output: NodeSocket | None) -> Source:
        """How much of a part there is in the shader that comes from an output."""
        if output is None:
            return 0.0
        node, source = output.node, self.wiring.source
        key = f"{part} of {node.name} {output.identifier}"
        if node.type == "REROUTE":
            return self.measure(part, source(node.inputs[0]))
        if node.mute:
            passed = (link.from_socket for link in node.internal_links if link.to_socket == output)
            return self.measure(part, next(map(source, passed), None))
        if output.type != "SHADER":
            return self._of_leaf(part, output, key)
        if node.type == "GROUP_INPUT":
            return find_socket(node.outputs, f"{part} of {output.identifier}")
        if node.type == "GROUP":
            return self._of_group(part, output, key) if node.node_tree and not is_whole(node) else 0.0
        if node.type not in {"MIX_SHADER", "ADD_SHADER"}:
            return self._of_leaf(part, output, key)
        a, b = (self.measure(part, source(branch)) for branch in node.inputs[-2:])
        return (
            self._add(key, a, b)
            if node.type == "ADD_SHADER"
            else self._mix(key, self.value(node.inputs[0]), a, b)
        )

    def _inside(self, wiring: Wiring, group: NodeTree) -> "Reader":
        return Reader(wiring, group, self.walker, self.copies, self.lights)

    def _use_copy(self, key: str, node: Node, copy: NodeTree, part: str | None = None) -> Node:
        """A node of ours that is given what the user's group node is given."""
        ours = self.wiring.node(key, "ShaderNodeGroup", node_tree=copy)
        used = {link.from_socket.identifier for link in copy.links if link.from_node.type == "GROUP_INPUT"}
        for theirs in node.inputs:
            if part and theirs.type == "SHADER":
                target = find_socket(ours.inputs, f"{part} of {theirs.identifier}")
                self.wiring.feed(target, self.measure(part, self.wiring.source(theirs)))
            if theirs.identifier in used:
                self.wiring.feed(twin(ours.inputs, theirs), self.value(theirs))
        self.animated |= {AnimatedValue(*row) for row in map(_thawed, copy.get(_OF_A_GROUP, ()))}
        return ours

    def _of_group(self, part: str, output: NodeSocket, key: str) -> Source:
        node, group = output.node, output.node.node_tree

        def write(wiring: Wiring) -> None:
            for socket in node.inputs:
                if socket.type == "SHADER":
                    add_socket(wiring.tree, f"{part} of {socket.identifier}", "INPUT")
            result, inside = give_out(wiring, "Measured"), self._inside(wiring, group)
            wiring.feed(result, inside.measure(part, wiring.source(twin(result.node.inputs, output))))
            _note_animated(inside)

        purpose = part, output.identifier, sorted(self.lights) * (part == GLOW)
        return self._use_copy(key, node, self.copies.get(group, purpose, write), part).outputs[0]

    def fed_to(self, output: Node, groups: Groups) -> list[NodeSocket | None]:
        """What a Material Output is fed, as this tree can reach it. The output is inside `groups`."""
        if not groups:
            return [self.wiring.source(socket) for socket in output.inputs]
        node, *deeper = groups

        def write(wiring: Wiring) -> None:
            inside, nodes = self._inside(wiring, node.node_tree), wiring.tree.nodes
            path = (nodes[deeper[0].name], *deeper[1:]) if deeper else ()
            sources = inside.fed_to(output if deeper else nodes[output.name], path)
            for (name, kind), source in zip(OUTPUT_SOCKETS.items(), sources, strict=False):
                if source:
                    wiring.feed(give_out(wiring, f"Its {name}", kind), source)
            _note_animated(inside)

        names = [step.name for step in (*deeper, output)]
        ours = self._use_copy(f"{names} of {node.name}", node, self.copies.get(node.node_tree, names, write))
        return [ours.outputs.get(f"Its {name}") for name in OUTPUT_SOCKETS]


def _note_animated(reader: Reader) -> None:
    """A copy is used again without being read again, so it remembers what it needs from the scene."""
    reader.wiring.tree[_OF_A_GROUP] = [json.dumps(value) for value in sorted(reader.animated, key=repr)]


def _thawed(text: str) -> tuple[Any, ...]:
    return tuple(tuple(item) if isinstance(item, list) else item for item in json.loads(text))
