"""A small scene for each toolkit group, with no weather in it: the group runs on its own inputs."""

from collections.abc import Callable
from typing import Any

import bpy
from mathutils import Vector

from genshin_weather.blender import compat
from genshin_weather.nodes import toolkit as kit
from genshin_weather.nodes.builder.groups import Group, write_material
from genshin_weather.nodes.builder.sockets import Socket
from genshin_weather.nodes.builder.trees import ShaderTree

_GRASS, _CLAY, _SLATE = (0.2, 0.45, 0.1), (0.75, 0.36, 0.16), (0.06, 0.09, 0.15)


def _principled(tree: ShaderTree, color: Any, **inputs: Any) -> Socket:
    return tree.node("ShaderNodeBsdfPrincipled", color, inputs=inputs)[0]


def _left(tree: ShaderTree) -> Socket:
    return tree.geometry("Position").x < 0.0


def _wet(tree: ShaderTree) -> Socket:
    wet = tree.call(kit.wet_darkening, Color=_CLAY, Wetness=_left(tree))
    return _principled(tree, wet["Color"], Roughness=wet["Roughness"])


def _puddles(tree: ShaderTree) -> Socket:
    mask = tree.call(kit.puddles, Scale=0.3)["Mask"]
    return _principled(tree, tree.mix(mask, _CLAY, (0.3, 0.55, 0.9)), Roughness=1 - mask)


def _rings(tree: ShaderTree) -> Socket:
    rings = tree.call(kit.rain_rings, Scale=2.5, Time=1.0)
    return _principled(tree, rings["Crest"] * 0.7 + (0.03, 0.15, 0.3), Roughness=0.1, Normal=rings["Normal"])


def _lit_by(group: Group, output: str, **inputs: Any) -> Callable[[ShaderTree], Socket]:
    return lambda tree: tree.add_shaders(
        _principled(tree, _SLATE), tree.emission(tree.call(group, **inputs)[output])
    )


def _sheltered(tree: ShaderTree) -> Socket:
    exposure = tree.call(kit.shelter, Roof_Size=(3.2, 3.2, 0), Roof_Center=(0, 0, 3), Round=1.0)["Exposure"]
    return _principled(tree, tree.mix(exposure, _CLAY, _SLATE))


SHADERS: dict[Group, Callable[[ShaderTree], Socket]] = {
    kit.weather_state: lambda tree: _principled(
        tree, tree.call(kit.weather_state)["Haze Color"] * tree.geometry("Position").z.max(0.2)
    ),
    kit.wet_darkening: _wet,
    kit.glint: _lit_by(kit.glint, "Glint", Sun_Glint=1.0),
    kit.flash: _lit_by(kit.flash, "Light", Flash=1.0),
    kit.rain_rings: _rings,
    kit.puddles: _puddles,
    kit.snow_cover: lambda tree: _principled(
        tree, tree.call(kit.snow_cover, Color=_GRASS, Scale=0.4, Snow=0.55)["Color"]
    ),
    kit.shelter: _sheltered,
    kit.wind_sway: lambda tree: _principled(tree, _GRASS),
    kit.toon_surface: lambda tree: tree.call(kit.toon_surface, Color=_CLAY)["Shader"],
}


def swatch(group: Group) -> Any:
    """Fills the current, empty scene."""
    scene = bpy.context.scene
    scene.render.engine, scene.view_settings.view_transform = compat.EEVEE, "Standard"
    scene.world = bpy.data.worlds.new("World")
    scene.world.color, scene.world.probe_resolution = (0.1, 0.13, 0.2), "128"
    eye = Vector((0, -13, 5) if group == kit.bolt_geometry else (0, -4.6, 3))
    aim = (Vector((0, 0, 4 if group == kit.bolt_geometry else 0.7)) - eye).to_track_quat("-Z", "Y")
    bpy.ops.object.camera_add(location=eye, rotation=aim.to_euler())
    scene.camera = bpy.context.object
    if group not in SHADERS:
        bpy.ops.mesh.primitive_plane_add()
        modifier = bpy.context.object.modifiers.new(group.name, "NODES")
        modifier.node_group = group.get()
        return scene

    def write(tree: ShaderTree) -> None:
        sway = {"Weight": (tree.geometry("Position").z / 2) ** 2.0, "Reach": 2.0, "Wind": (9.0, 0.0, 0.0)}
        moved = {"Displacement": tree.call(group, **sway)[0]} if group == kit.wind_sway else {}
        tree.surface(SHADERS[group](tree), **moved)

    material = write_material(bpy.data.materials.new(group.name), write)
    material.displacement_method, material.max_vertex_displacement = "DISPLACEMENT", 2.0
    bpy.ops.object.light_add(type="SUN", rotation=(0.7, 0.7, 0))
    bpy.context.object.data.energy = 3.2
    bpy.ops.mesh.primitive_plane_add(size=14)
    bpy.context.object.data.materials.append(material)
    if group not in {kit.rain_rings, kit.puddles}:
        bpy.ops.mesh.primitive_uv_sphere_add(location=(0, 0, 1))
        bpy.context.object.data.shade_smooth()
        bpy.context.object.data.materials.append(material)
    return scene
