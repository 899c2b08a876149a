"""Lets a shader differ between the viewport and a render, with no script running.

No node tells the two apart, but a driver can read the size of an object that only a render lengthens.
It sets a Mix node's factor to 0 or 1, and Blender compiles only the side that is then in use.
"""

from typing import Any

import bpy

from . import owned
from .builder import ShaderTree
from .sockets import Socket

_NAME = "Weather Render Switch"


def _switch() -> Any:
    if found := owned.find(bpy.data.objects, _NAME):
        return found
    mesh = owned.tag(bpy.data.meshes.new(_NAME), _NAME)
    mesh.from_pydata([(0, 0, 0), (1, 0, 0)], [(0, 1)], [])
    obj = owned.tag(bpy.data.objects.new(_NAME, mesh), _NAME)
    obj.modifiers.new(_NAME, "ARRAY").show_viewport = False
    return obj


def in_render(tree: ShaderTree, viewport: Socket, render: Socket) -> Socket:
    if viewport.raw == render.raw:
        return viewport
    mixed = tree.mix(0.0, viewport, render)
    driver = mixed.raw.node.inputs[0].driver_add("default_value").driver
    variable = driver.variables.new()
    variable.name, driver.expression = "length", "length > 1.5"
    variable.targets[0].id, variable.targets[0].data_path = _switch(), "dimensions[0]"
    return mixed
