"""Lets the geometry groups work in a scene with no weather, on values from their own inputs."""

from collections.abc import Mapping

from ...core.uniforms import SCALE, Uniform
from ..builder.sockets import Socket, Value, is_vector
from ..builder.trees import ShaderTree, Tree


class StandAloneTree(ShaderTree):
    """A material whose uniforms, where the scene has none, come from the instance that it is on."""

    @property
    def has_weather(self) -> Socket:
        return self.scene_value(SCALE) > 0.0

    def uniform(self, uniform: Uniform) -> Socket:
        return self.mix(self.has_weather, self.block_value(uniform, "INSTANCER"), self.scene_value(uniform))


def with_uniforms(tree: Tree, mesh: Socket, material: object, values: Mapping[Uniform, Value]) -> Socket:
    """The mesh as one instance that carries `values` for a StandAloneTree to read."""
    dressed = tree.node("GeometryNodeSetMaterial", inputs={"Geometry": mesh, "Material": material})[0]
    instance = tree.node("GeometryNodeGeometryToInstance", dressed)[0]
    blocks: dict[str, list[Value]] = {uniform.block: [0.0] * 4 for uniform in values}
    for uniform, value in values.items():
        parts = [value.x, value.y, value.z] if isinstance(value, Socket) and is_vector(value) else [value]
        blocks[uniform.block][uniform.start : uniform.start + uniform.size] = parts
    for name, parts in blocks.items():
        inputs = {
            "Geometry": instance,
            "Name": name,
            "Value": tree.node("FunctionNodeCombineColor", *parts)[0],
        }
        store = tree.node(
            "GeometryNodeStoreNamedAttribute", inputs=inputs, data_type="FLOAT_COLOR", domain="INSTANCE"
        )
        instance = store[0]
    return instance
