"""The usual ways to make rain in Blender, each with the plainest material that draws a streak."""

from collections.abc import Callable
from typing import Any

import bpy

from genshin_weather.nodes.builder.groups import write_material
from genshin_weather.nodes.builder.trees import ShaderTree, Tree

from .scenes import grid_mesh, link

BOX = (60.0, 60.0, 30.0)
FALL = 9.0
REALIZED = "Mesh realized every frame"


def _plain(tree: ShaderTree) -> None:
    tree.surface(tree.add_shaders(tree.transparent(0.7), tree.emission(0.2)))


def _streak(scene: Any) -> Any:
    mesh = bpy.data.meshes.new("Streak")
    mesh.from_pydata([(-0.005, 0, 0), (0.005, 0, 0), (0.005, 0, 0.45), (-0.005, 0, 0.45)], [], [(0, 1, 2, 3)])
    material = write_material(bpy.data.materials.new("Streak"), _plain)
    material.surface_render_method = "BLENDED"
    mesh.materials.append(material)
    streak = link(scene, "Streak", mesh)
    streak.visible_shadow, streak.location = False, (0, 0, -50)
    return streak


def particle_system(scene: Any, count: int) -> None:
    """All the drops are alive, and fall through the box, over the frames that are measured."""
    emitter = link(scene, "Emitter", grid_mesh(1, BOX[0]))
    emitter.location.z, emitter.visible_shadow, emitter.show_instancer_for_viewport = BOX[2], False, False
    emitter.modifiers.new("Rain", "PARTICLE_SYSTEM")
    settings = emitter.particle_systems[0].settings
    settings.count, settings.frame_start, settings.frame_end, settings.lifetime = count, 1, 2, 500
    settings.normal_factor, settings.factor_random, settings.effector_weights.gravity = -FALL * 2, FALL, 0
    settings.render_type, settings.instance_object, settings.particle_size = "OBJECT", _streak(scene), 1


def _geometry_nodes(scene: Any, count: int, realize: bool) -> None:
    tree = Tree(bpy.data.node_groups.new("Rain", "GeometryNodeTree"))
    home = tree.node("FunctionNodeRandomValue", data_type="FLOAT_VECTOR")[0]
    fallen = tree.vector(z=tree.node("GeometryNodeInputSceneTime")["Seconds"] * (-FALL / BOX[2]))
    points = tree.node("GeometryNodePoints", count, ((home + fallen).fract() - (0.5, 0.5, 0.0)) * BOX)[0]
    streak = tree.node("GeometryNodeObjectInfo", _streak(scene))["Geometry"]
    rain = tree.node("GeometryNodeInstanceOnPoints", inputs={"Points": points, "Instance": streak})[0]
    tree.output("Geometry", tree.node("GeometryNodeRealizeInstances", rain)[0] if realize else rain, "Rain")
    obj = link(scene, "Rain", bpy.data.meshes.new("Rain"))
    obj.visible_shadow, obj.modifiers.new("Rain", "NODES").node_group = False, tree.raw


OTHERS: dict[str, Callable[[Any, int], None]] = {
    "Particle system": particle_system,
    "Geometry-node instances": lambda scene, count: _geometry_nodes(scene, count, realize=False),
    REALIZED: lambda scene, count: _geometry_nodes(scene, count, realize=True),
}
