"""The bolt: one mesh of ribbons that holds every shape, and the material that stands one of them up."""

import bpy
import numpy as np
from bpy.types import Mesh

from ...blender import ownership
from ...core import uniforms as u
from ...core.color import from_hex
from ...core.lightning.bolt import ribbons
from ..builder.groups import placed_material
from ..builder.meshes import mesh_with
from ..builder.switches import ALL_DEPTH
from ..builder.trees import ShaderTree
from ..common.flash_color import flash_color
from ..common.view import half_frame, ray_to, view, within_clip
from .strike_marks import GLOW_COLOR, MARK, marks, marks_material

_MESH = "Weather Bolt"
_CORE_COLOR = from_hex("e8e6ff")
# Half widths, for a bolt one unit tall.
_RIBBON = 0.011
_HALO = 0.24


@placed_material("Weather Bolt", ALL_DEPTH)
def bolt_material(tree: ShaderTree) -> None:
    point, tangent, ribbon, flags = (
        tree.attribute(f"gw_{name}")["Vector"] for name in ("point", "tangent", "ribbon", "flags")
    )
    side, strength, shape, is_halo, is_fork = ribbon.x, ribbon.y, ribbon.z, flags.x, flags.y
    eye, height = tree.call(view), tree.uniform(u.BOLT_HEIGHT)
    turned, along = (
        tree.node(
            "ShaderNodeVectorRotate",
            value,
            inputs={"Angle": tree.uniform(u.BOLT_TURN)},
            rotation_type="Z_AXIS",
        )[0]
        for value in (point, tangent)
    )
    middle = tree.uniform(u.BOLT_FOOT) + turned * height
    ray = ray_to(eye, middle)
    width = (tree.mix(is_halo, _RIBBON, _HALO) * height).max(half_frame(eye, middle) * eye["Pixel"] * 3.6)
    width = width * (1 + tree.scene_value(u.BOLT_THICKENING))
    # The channel swells and pinches, and thins as its forks leave it.
    swell = ((point.z * 47.0 + shape).sin() + (point.z * 19.0).sin()) * 0.12 + point.z * 0.5 + 0.66
    width = (
        width
        * tree.mix(is_halo, swell, 1.0)
        * (0.3 + strength * 0.7)
        * (abs(shape - tree.uniform(u.BOLT_SHAPE)) < 0.5)
    )
    position = middle + along.cross(ray).normalized() * (side * width)
    position = within_clip(eye, position)

    power = (
        tree.uniform(u.BOLT_GLOW) * strength * tree.mix(is_fork, 1.0, tree.uniform(u.BOLT_FORKS) * strength)
    )
    power = power * point.z.smoothstep(0.8, 1.0, 1.0, 0.0) ** 2.0
    inward = (1 - abs(side)).max(0.0)
    core = inward.smoothstep(0.74, 0.95) * (1 - is_halo) * power
    # The halo is a tight glow in a wide, faint one, which is the rain that the bolt lights.
    glow = tree.mix(is_halo, inward**3.0 * 1.1, inward**12.0 * 0.24 + inward**2.0 * 0.13) * power
    tree.placed_surface(
        position,
        (core * 5.0 * (flash_color(tree, _CORE_COLOR) * 0.75 + 0.25) + glow * flash_color(tree, GLOW_COLOR))
        * (1 + tree.scene_value(u.EXTRA_LIGHT)),
        (core + glow * 0.5).clamp(),
    )


def bolt_mesh() -> Mesh:
    """Its vertices are all at the origin, so it shows nowhere until its material runs."""
    if ownership.is_current(old := ownership.find(bpy.data.meshes, _MESH)) and len(old.materials) == 2:
        old.materials[0], old.materials[1] = bolt_material.get(), marks_material.get()
        return old
    attributes, quads = ribbons()
    count, (more, their_quads) = len(attributes["point"]), marks()
    named = {f"gw_{name}": np.pad(values, ((0, len(more)), (0, 0))) for name, values in attributes.items()}
    mesh = mesh_with(
        _MESH,
        named | {MARK: np.pad(more, ((count, 0), (0, 0)))},
        np.concatenate([quads, their_quads + count]),
    )
    for material in (bolt_material, marks_material):
        mesh.materials.append(material.get())
    mesh.polygons.foreach_set("material_index", np.repeat([0, 1], [len(quads), len(their_quads)]))
    if old:
        old.user_remap(mesh)
        bpy.data.meshes.remove(old)
        mesh.name = _MESH
    return mesh
