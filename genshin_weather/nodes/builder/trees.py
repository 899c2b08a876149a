"""A small node builder that works alike on every supported Blender."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from bpy.types import Image

from ...blender import working_space
from ...blender.node_trees import reaching_output
from ...core.arrays import Array
from ...core.tiles import GUTTER, Stack
from ...core.uniforms import BY_TITLE, TITLES, Uniform
from .sockets import Socket, Value, find_socket, is_vector, value_of

if TYPE_CHECKING:
    from .groups import Group


class Node:
    """A node's outputs, by name, identifier or position."""

    def __init__(self, tree: Tree, raw: Any) -> None:
        self.tree = tree
        self.raw = raw

    def __getitem__(self, key: str | int) -> Socket:
        return Socket(self.tree, find_socket(self.raw.outputs, key))


def _identity(value: Any) -> Hashable:
    if isinstance(value, Socket):
        return value.raw.as_pointer()
    return repr(value)


class Tree:
    """A node tree being written. Asking twice for the same node gives the same node."""

    def __init__(self, raw: Any) -> None:
        self.raw = raw
        self.declared: set[str] = set()
        self._made: dict[Hashable, Node] = {}

    def node(
        self, kind: str, *values: Any, inputs: Mapping[str, Any] | None = None, **properties: Any
    ) -> Node:
        """Adds a node. `values` fill its inputs in order, and `inputs` fills them by name."""
        fed: dict[str | int, Any] = dict(enumerate(values))
        fed.update((inputs or {}).items())
        key = (kind, *((name, _identity(value)) for name, value in (*fed.items(), *properties.items())))
        if key not in self._made:
            raw = self.raw.nodes.new(kind)
            raw.select = False
            for name, value in properties.items():
                setattr(raw, name, value)
            for place, value in fed.items():
                self.feed(find_socket(raw.inputs, place), value)
            self._made[key] = Node(self, raw)
        return self._made[key]

    def feed(self, target: Any, value: Any) -> None:
        """Links a socket to an input, or stores a constant in it."""
        if isinstance(value, Socket):
            self.raw.links.new(value.raw, target)
            return
        if target.type in {"VECTOR", "RGBA"}:
            triple = list(value)[:3] if isinstance(value, Sequence) else [value] * 3
            value = [*triple, 1.0] if target.type == "RGBA" else triple
        # Each write has Blender update the whole tree.
        if not isinstance(value, float | list) or value != value_of(target):
            target.default_value = value

    def math(self, operation: str, *values: Value) -> Socket:
        """Folds a product into the sum that takes it, since each node adds to a file and to compiling."""
        if operation == "ADD":
            for product, other in (values, values[::-1]):
                if isinstance(product, Socket) and product.factors:
                    return self.math("MULTIPLY_ADD", *product.factors, other)
        kind = "ShaderNodeVectorMath" if any(map(is_vector, values)) else "ShaderNodeMath"
        result = self.node(kind, *values, operation=operation)[0]
        result.factors = values if operation == "MULTIPLY" else ()
        return result

    def remove_unused(self) -> None:
        """Takes out the products that were folded into sums, and in a group all else that is unused."""
        if self.raw.is_embedded_data:
            used = {link.from_node for link in self.raw.links}
            used.update(node for node in self.raw.nodes if node.type not in {"MATH", "VECT_MATH"})
        else:
            used = reaching_output(self.raw, self.raw.links)
        for node in [node for node in self.raw.nodes if node not in used]:
            self.raw.nodes.remove(node)

    def vector(self, x: Value = 0.0, y: Value = 0.0, z: Value = 0.0) -> Socket:
        return self.node("ShaderNodeCombineXYZ", x, y, z)[0]

    def constant(self, value: float) -> Socket:
        return self.math("ADD", value, 0.0)

    def mix(self, factor: Value, a: Value, b: Value) -> Socket:
        """`a` at 0 and `b` at 1, for numbers, vectors and colours."""
        data_type = "VECTOR" if is_vector(a) or is_vector(b) else "FLOAT"
        return self.node("ShaderNodeMix", factor, a, b, data_type=data_type)[0]

    def call(self, group: Group, **inputs: Any) -> Node:
        """Uses another group. An underscore in an input's name stands for a space."""
        named = {name.replace("_", " "): value for name, value in inputs.items()}
        return self.node(self.raw.bl_idname.replace("Tree", "Group"), inputs=named, node_tree=group.get())

    def input(self, name: str, kind: str, description: str, **properties: Any) -> Socket:
        """Declares a group input. `kind` is Float, Int, Vector, Color, Shader, Material and so on."""
        self._declare(name, "INPUT", kind, description, properties)
        return self.node("NodeGroupInput")[name]

    def color_input(self, name: str, description: str, default: Sequence[float] = (0.8,) * 3) -> Socket:
        return self.input(name, "Color", description, default_value=(*working_space.converted(default), 1.0))

    def factor_input(self, name: str, default: float, description: str) -> Socket:
        limits = {"subtype": "FACTOR", "min_value": 0.0, "max_value": 1.0}
        return self.input(name, "Float", description, **limits, default_value=default)

    def output(self, name: str, value: Socket, description: str, kind: str | None = None) -> None:
        """Declares a group output, of the value's own kind unless `kind` says otherwise."""
        kinds = {"VALUE": "Float", "RGBA": "Color"}
        kind = kind or kinds.get(value.raw.type, value.raw.type.title())
        self._declare(name, "OUTPUT", kind, description, {})
        self.feed(find_socket(self.node("NodeGroupOutput").raw.inputs, name), value)

    def _declare(self, name: str, side: str, kind: str, text: str, properties: Mapping[str, Any]) -> None:
        interface = self.raw.interface
        alike = (
            item
            for item in interface.items_tree
            if (item.name, getattr(item, "in_out", None)) == (name, side)
        )
        item = next((candidate for candidate in alike if candidate.socket_type == f"NodeSocket{kind}"), None)
        item = item or interface.new_socket(name, in_out=side, socket_type=f"NodeSocket{kind}")
        item.description = text
        self.declared.add(item.identifier)
        for key, value in properties.items():
            setattr(item, key, value)


class ShaderTree(Tree):
    """A material, a world or a shader group."""

    def uniform(self, uniform: Uniform) -> Socket:
        """A value that the forecast keys on the scene. It reads 0 in a scene with no weather."""
        return self.scene_value(uniform)

    def scene_value(self, uniform: Uniform) -> Socket:
        return self.block_value(uniform, "VIEW_LAYER")

    def rare_value(self, uniform: Uniform) -> Socket:
        """Read where it is used, since few scenes have it and a socket for it would be in every file."""
        return self.block_value(uniform, "VIEW_LAYER")

    def block_value(self, uniform: Uniform, holder: str) -> Socket:
        node = self.node("ShaderNodeAttribute", attribute_type=holder, attribute_name=uniform.block)
        if uniform.size == 3:
            return node["Vector"]
        if uniform.start == 3:
            return node["Alpha"]
        return self.node("ShaderNodeSeparateXYZ", node["Vector"])[uniform.start]

    def call(self, group: Group, **inputs: Any) -> Node:
        """Hands an inner group the uniforms that it reads."""
        node = super().call(group, **inputs)
        for socket in node.raw.inputs:
            if socket.name in BY_TITLE and group.is_inner and not socket.is_linked:
                self.feed(socket, self.scene_value(BY_TITLE[socket.name]))
        return node

    def attribute(self, name: str) -> Node:
        return self.node("ShaderNodeAttribute", attribute_name=name)

    def geometry(self, name: str) -> Socket:
        """An output of the Geometry node: Position, Normal, Incoming and so on."""
        return self.node("ShaderNodeNewGeometry")[name]

    def pattern_position(self) -> Socket:
        """The surface's position, with an Offset input that moves it."""
        return self.geometry("Position") + self.input(
            "Offset", "Vector", "Moves the pattern", hide_value=True
        )

    def normal_input(self) -> Socket:
        """A Normal input that, like Blender's own, is the surface's normal while unlinked."""
        given = self.input("Normal", "Vector", "The surface's own normal if unlinked", hide_value=True)
        return self.mix(given.dot(given) > 0.0, self.geometry("Normal"), given).normalized()

    def sample(
        self, image: Image, place: Socket, interpolation: str = "Cubic", extension: str = "REPEAT"
    ) -> Node:
        """Linear is for surface patterns only: it can fail where neighbouring pixels read one place."""
        return self.node(
            "ShaderNodeTexImage", place, image=image, interpolation=interpolation, extension=extension
        )

    def sample_layer(
        self, image: Image, stack: Stack, texel: Socket, layer: Socket, interpolation: str = "Cubic"
    ) -> Node:
        """Reads one layer of a stack, at a place that is given in texels."""
        # Cycles 4.3 never frees the stack slot of a Separate XYZ output that nothing uses.
        x, y = (
            (along + layer * float(step) + GUTTER) / size
            for along, step, size in zip((texel.x, texel.y), stack.step, stack.size, strict=True)
        )
        return self.sample(image, self.vector(x, y), interpolation)

    def white_noise(self, place: Socket) -> Socket:
        """Three numbers from 0 to 1 for each place. They are the digits of one hash, since a hash is slow."""
        return (self.node("ShaderNodeTexWhiteNoise", place)[0] * (1.0, 181.0, 32749.0)).fract()

    def _recolored(self, color: Socket, matrix: Array) -> Socket:
        if np.allclose(matrix, np.eye(3)):
            return color
        return self.vector(*(color.dot(column) for column in matrix.T.tolist()))

    def from_rec709(self, color: Socket) -> Socket:
        """A colour from one of the add-on's images, in the file's working space."""
        return self._recolored(color, working_space.matrix())

    def to_rec709(self, color: Socket) -> Socket:
        return self._recolored(color, np.linalg.inv(working_space.matrix()))

    def _transform(self, value: Value, kind: str, source: str, target: str) -> Socket:
        return self.node(
            "ShaderNodeVectorTransform", value, vector_type=kind, convert_from=source, convert_to=target
        )[0]

    def from_camera(self, value: Value, kind: str = "POINT") -> Socket:
        """In the eye's own space, Z is the depth."""
        return self._transform(value, kind, "CAMERA", "WORLD")

    def to_camera(self, point: Socket) -> Socket:
        return self._transform(point, "POINT", "WORLD", "CAMERA")

    def from_object(self, value: Value, kind: str = "POINT") -> Socket:
        return self._transform(value, kind, "OBJECT", "WORLD")

    def is_camera_ray(self) -> Socket:
        return self.node("ShaderNodeLightPath")["Is Camera Ray"]

    def emission(self, color: Value) -> Socket:
        return self.node("ShaderNodeEmission", color, 1.0)[0]

    def transparent(self, color: Value) -> Socket:
        return self.node("ShaderNodeBsdfTransparent", color)[0]

    def add_shaders(self, a: Socket, b: Socket) -> Socket:
        return self.node("ShaderNodeAddShader", a, b)[0]

    def mix_shaders(self, factor: Value, *shaders: Socket) -> Socket:
        """With one shader, fades it to nothing."""
        return self.node("ShaderNodeMixShader", factor, *shaders)[0]

    def placed_surface(self, position: Socket, light: Socket, alpha: Socket) -> None:
        """Ends a material that moves its vertices to `position`, hides `alpha` and adds `light`."""
        shader = self.add_shaders(self.transparent(1 - alpha), self.emission(light))
        self.surface(shader, Displacement=position - self.geometry("Position"))

    def surface(self, shader: Socket, **inputs: Socket) -> None:
        """Ends a material."""
        self.node("ShaderNodeOutputMaterial", inputs={"Surface": shader, **inputs})


class InnerTree(ShaderTree):
    """A group that only other groups use. Its uniforms are inputs, so a shader looks each block up once."""

    def scene_value(self, uniform: Uniform) -> Socket:
        kind = "Vector" if uniform.size == 3 else "Float"
        return self.input(TITLES[uniform], kind, "From the scene's forecast", hide_value=True)
