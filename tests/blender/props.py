"""What the close shots are set with."""

import bpy
import numpy as np
import stage

import genshin_weather as gw
from genshin_weather.blender import ownership
from genshin_weather.scene.sync import updates


def weather(scene, name, **settings):
    gw.add_weather(scene, name)
    for key, value in settings.items():
        setattr(scene.genshin_weather, key, value)
    return scene.genshin_weather


def roles(scene):
    updates.update_scene(scene)
    return [role.removeprefix("Weather ") for obj in scene.objects if (role := ownership.role_of(obj))]


def lamp(scene, kind, watts, location):
    obj = stage.link(scene, "Lamp", bpy.data.lights.new("Lamp", kind), location)
    obj.data.energy, obj.data.color = watts, (1, 0.3, 0.1)
    return obj


def matte(color=(0.5, 0.5, 0.5)):
    material = stage.principled(color=color)
    stage.socket_of(material, "Specular IOR Level").default_value = 0
    return material


def black():
    material = matte((0, 0, 0))
    stage.socket_of(material, "Roughness").default_value = 1
    return material


def unlit(color):
    material = stage.principled("Unlit")
    tree = material.node_tree
    ramp, emission = tree.nodes.new("ShaderNodeValToRGB"), tree.nodes.new("ShaderNodeEmission")
    for element in ramp.color_ramp.elements:
        element.color = (*color, 1)
    tree.links.new(ramp.outputs[0], emission.inputs[0])
    tree.links.new(emission.outputs[0], stage.node_of(material, "OUTPUT_MATERIAL").inputs[0])
    return material


def ground(scene, material=None):
    return stage.box(scene, (-300, -300, -1), (300, 300, 0), material or stage.principled(), "Ground")


def backdrop(scene, y):
    return stage.box(scene, (-200, y, -50), (200, y + 1, 50), black())


def hdri(scene, pixels, strength=1.0):
    image = bpy.data.images.new("Sky", *pixels.shape[1::-1], float_buffer=True)
    image.pixels = np.dstack([pixels, np.ones(pixels.shape[:2])]).ravel().tolist()
    tree, background = scene.world.node_tree, stage.node_of(scene.world, "BACKGROUND")
    (texture := tree.nodes.new("ShaderNodeTexEnvironment")).image = image
    tree.links.new(texture.outputs[0], background.inputs[0])
    background.inputs[1].default_value = strength
    return texture
