"""Small scenes, and their rendered pixels."""

import tempfile
from pathlib import Path

import bpy
import numpy as np
from mathutils import Vector

from genshin_weather.blender import compat, ownership
from genshin_weather.nodes.builder.sockets import find_socket
from genshin_weather.nodes.common.images import read_pixels
from genshin_weather.scene.sync import updates

HERE = Path(__file__).parent
WIDTH, HEIGHT = 160, 90


def link(scene, name, data=None, location=(0, 0, 0)):
    obj = bpy.data.objects.new(name, data)
    obj.location = location
    scene.collection.objects.link(obj)
    return obj


def aim(obj, location, target):
    obj.location = location
    obj.rotation_euler = (Vector(target) - Vector(location)).to_track_quat("-Z", "Y").to_euler()


def add_camera(scene, location=(0, 0, 1.7), target=(0, 10, 1.7)):
    scene.camera = link(scene, "Camera", bpy.data.cameras.new("Camera"))
    scene.camera.data.lens = 35
    aim(scene.camera, location, target)
    return scene.camera


def node_of(owner, kind):
    return next(node for node in owner.node_tree.nodes if node.type == kind)


def socket_of(material, name):
    return find_socket(node_of(material, "BSDF_PRINCIPLED").inputs, name)


def principled(name="Paint", color=(0.5, 0.5, 0.5), roughness=0.9):
    material = bpy.data.materials.new(name)
    compat.node_tree_of(material)
    socket_of(material, "Base Color").default_value = (*color, 1)
    socket_of(material, "Roughness").default_value = roughness
    return material


def box(scene, low, high, material=None, name="Box"):
    mesh = bpy.data.meshes.new(name)
    corners = [(x, y, z) for x in (low[0], high[0]) for y in (low[1], high[1]) for z in (low[2], high[2])]
    mesh.from_pydata(
        corners, [], [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    )
    mesh.shade_flat()
    if material:
        mesh.materials.append(material)
    return link(scene, name, mesh)


def key(data, path, values):
    """Keys `values`, a dict by frame."""
    owner, _, name = path.rpartition(".")
    for frame, value in values.items():
        setattr(data.path_resolve(owner) if owner else data, name, value)
        data.keyframe_insert(path, frame=frame)


def rig(scene, obj, moves=True):
    """Binds an object to a bone, which is keyed to move after frame 100, or keyed to stay."""
    bpy.context.view_layer.objects.active = armature = link(scene, "Rig", bpy.data.armatures.new("Rig"))
    bpy.ops.object.mode_set(mode="EDIT")
    armature.data.edit_bones.new("Bone").tail = (0, 1, 0)
    bpy.ops.object.mode_set(mode="OBJECT")
    key(armature, 'pose.bones["Bone"].location', {101: (float(moves), 0, 0), 100: (0, 0, 0)})
    if obj:
        obj.modifiers.new("Rig", "ARMATURE").object = armature
        obj.vertex_groups.new(name="Bone").add(range(len(obj.data.vertices)), 1, "REPLACE")
    return armature


def make_quick(scene):
    """Settings that make a software render quick."""
    scene.render.engine = compat.EEVEE
    scene.render.resolution_x, scene.render.resolution_y = WIDTH, HEIGHT
    scene.render.image_settings.file_format, scene.render.image_settings.color_mode = "OPEN_EXR", "RGBA"
    scene.view_settings.view_transform = "Standard"
    scene.eevee.taa_render_samples, scene.eevee.use_shadows = 1, False
    scene.eevee.gi_cubemap_resolution, scene.eevee.shadow_resolution_scale = "128", 0.5


def bare_scene():
    make_quick(scene := bpy.context.scene)
    scene.world = bpy.data.worlds.new("World")
    compat.node_tree_of(scene.world)
    scene.world.probe_resolution = "128"
    add_camera(scene)
    return scene


def yard(material=None):
    scene = bare_scene()
    material = material or principled()
    box(scene, (-700, -700, -1), (700, 700, 0), material, "Ground")
    box(scene, (-6, 4, 3), (0, 12, 3.2), material, "Roof")
    aim(link(scene, "Sun", bpy.data.lights.new("Sun", "SUN")), (3, -4, 8), (0, 0, 0))
    bpy.data.lights["Sun"].energy = 3
    return scene


def read(path):
    """Linear RGBA, with the top row first."""
    image = bpy.data.images.load(str(path))
    pixels = read_pixels(image)[::-1]
    bpy.data.images.remove(image)
    return pixels


def render(scene, frame=None, subframe=0.0):
    if frame is not None:
        scene.frame_set(frame, subframe=subframe)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "still.exr"
        with bpy.context.temp_override(scene=scene):
            bpy.ops.render.render()
        next(each for each in bpy.data.images if each.type == "RENDER_RESULT").save_render(
            str(path), scene=scene
        )
        return read(path)


def render_range(scene, folder):
    scene.render.filepath = f"{folder}/"
    bpy.ops.render.render(animation=True, scene=scene.name)
    return frames_in(folder)


def frames_in(folder):
    return {int(path.stem): read(path) for path in Path(folder).glob("*.exr")}


def pixel_of(scene, point):
    """The row and column at which the camera sees a point."""
    from bpy_extras.object_utils import world_to_camera_view

    scene.view_layers[0].update()
    x, y, _ = world_to_camera_view(scene, scene.camera, Vector(point))
    return int((1 - y) * scene.render.resolution_y), int(x * scene.render.resolution_x)


def color_at(scene, pixels, point, reach=1):
    row, column = pixel_of(scene, point)
    return pixels[row - reach : row + reach + 1, column - reach : column + reach + 1, :3].mean(axis=(0, 1))


def light_at(scene, pixels, point, reach=1):
    return color_at(scene, pixels, point, reach).mean()


def brightness(pixels):
    return pixels[..., :3].mean()


def difference(a, b):
    return np.abs(a - b).max()


def changed(a, b, by=0.02):
    """Which pixels differ in colour."""
    return np.abs(a - b)[..., :3].max(axis=-1) > by


def only(scene, *roles):
    """Leaves the weather's other drawn objects out of the picture."""
    updates.update_scene(scene)
    for obj in scene.objects:
        if obj.type == "MESH" and (role := ownership.role_of(obj)) and role != "Weather Shell":
            obj.visible_camera = role.removeprefix("Weather ") in roles


def uniform(scene, which):
    """A uniform's value as the evaluated scene has it."""
    values = scene.view_layers[0].depsgraph.scene_eval[which.block][which.start : which.start + which.size]
    return np.array(values) if which.size > 1 else values[0]


def compositor(scene):
    if bpy.app.version < (5, 0):
        scene.use_nodes = True
        return scene.node_tree, node_of(scene, "COMPOSITE").inputs[0]
    tree = scene.compositing_node_group = bpy.data.node_groups.new("Passes", "CompositorNodeTree")
    tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
    return tree, tree.nodes.new("NodeGroupOutput").inputs[0]
