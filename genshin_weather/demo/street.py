"""The demo street: houses with eaves and lit windows, street lamps, an umbrella, and a room to look out of.

Its materials are plain Principled shaders, as most scenes have.
"""

from collections.abc import Iterator
from typing import Any

import bpy
import numpy as np
from bpy.types import Material, Object, Scene
from mathutils import Vector

from ..blender.compat import EEVEE
from ..blender.working_space import converted
from ..core.color import from_hex
from ..nodes.builder.groups import write_material
from ..nodes.builder.trees import ShaderTree
from .cameras import aimed_camera
from .mesh import Mesh, join, mesh_object
from .shapes import box, lathe

UMBRELLA = "Umbrella"
# In metres: from the middle of the road to the house fronts, and each house's width along it.
_FRONT, _PLOT, _HOUSES = 4.6, 6.0, 9
_WALLS = ("d9c7a8", "b8c4c9", "c9a48c", "a9b89c", "e0d8cc")
_WINDOWS = ("ffc46b", "ffd9a0", "ffb060", "ffe6c0")
_SIGNS = ("ff4f8b", "35d6ff", "ffb020", "7dffb0")
_TIMBER, _TILES, _IRON, _LAMPLIGHT = map(from_hex, ("4a3024", "39445a", "20242c", "ffc27a"))
_ROOM_AT = np.array([_FRONT + 2.0, -3.0, 0.0])


def _paint(name: str, **inputs: Any) -> Material:
    def write(tree: ShaderTree) -> None:
        color = tree.attribute("color")["Color"]
        named = {key.replace("_", " "): value for key, value in inputs.items()}
        fed = {"Base Color": color, **named} | (
            {"Emission Color": color} if "Emission Strength" in named else {}
        )
        tree.surface(tree.node("ShaderNodeBsdfPrincipled", inputs=fed)[0])

    return write_material(bpy.data.materials.new(f"Street {name}"), write)


def _block(centre: Any, size: Any, color: Any) -> Mesh:
    return box(centre, size).painted(color=color)


def _house(side: int, y: float, random: np.random.Generator) -> tuple[Mesh, Mesh]:
    """Its walls and roofs, and what glows. `side` is -1 on the left of the road and 1 on the right."""
    height, x = random.choice([5.6, 6.2, 8.4]), side * _FRONT
    solid = [
        _block((x + side * 3, y, height / 2), (6, _PLOT - 0.15, height), from_hex(random.choice(_WALLS)))
    ]
    for level, reach in ((2.75, 1.0), (height, 0.7)):
        eave = _block((side * 0.6, 0, 0), (2 * reach + 1.2, _PLOT, 0.1), _TILES)
        solid.append(
            Mesh(eave.points + eave.points[:, :1] * (0, 0, side * 0.3), eave.triangles, eave.layers).placed(
                (x, y, level)
            )
        )
    glowing: list[Mesh] = []
    for z in np.arange(1.5, height - 0.9, 2.75):
        for along in (y - 1.8, y, y + 1.8):
            solid += [
                _block((x, along, z), size, _TIMBER)
                for size in ((0.1, 1.3, 1.4), (0.2, 0.05, 1.3), (0.2, 1.2, 0.05))
            ]
            is_lit = random.random() < 0.55
            (glowing if is_lit else solid).append(
                _block(
                    (x, along, z), (0.14, 1.14, 1.24), from_hex(random.choice(_WINDOWS)) if is_lit else _IRON
                )
            )
    if random.random() < 0.6:
        glowing.append(
            _block((x - side * 0.5, y - 2.8, 4.2), (0.6, 0.12, 1.5), from_hex(random.choice(_SIGNS)))
        )
    return join(solid), join(glowing or [_block((x, y, 2.5), (0.2, 0.3, 0.1), _LAMPLIGHT)])


def _lamp(name: str, kind: Any, place: Any, watts: float) -> Object:
    light: Any = bpy.data.lights.new(name, kind)
    light.color, light.energy, light.shadow_soft_size = converted(_LAMPLIGHT), watts, 0.06
    if kind == "SPOT":
        light.spot_size, light.spot_blend = 1.55, 0.5
    lamp = bpy.data.objects.new(name, light)
    lamp.location = place
    return lamp


def _room() -> Mesh:
    """Its window looks up the street, through the wall that faces +Y."""
    plaster = from_hex("d8c8b0")
    walls: list[tuple[Any, Any]] = [
        ((0, 0, 2.85), (4.2, 4.2, 0.1)),
        ((0, 0, 0.1), (4, 4, 0.2)),
        ((0, -2, 1.4), (4, 0.16, 2.8)),
    ]
    walls += [((x, 0, 1.4), (0.16, 4, 2.8)) for x in (-2, 2)] + [
        ((x, 2, 1.4), (1.3, 0.16, 2.8)) for x in (-1.4, 1.4)
    ]
    walls += [((0, 2, 0.55), (1.5, 0.16, 1.1)), ((0, 2, 2.5), (1.5, 0.16, 0.6))]
    frame: list[tuple[Any, Any]] = [((x, 2, 1.65), (0.05, 0.1, 1.1)) for x in (-0.73, 0, 0.73)] + [
        ((0, 1.9, 1.1), (1.7, 0.34, 0.04))
    ]
    parts = [_block(*part, plaster) for part in walls] + [_block(*part, _TIMBER) for part in frame]
    return join(parts).placed(_ROOM_AT, turn=0.6)


def _umbrella(material: Material) -> Any:
    """It is left open on a stand, where it turns slowly."""
    canopy = (
        lathe([(0.62, 0.0), (0.5, 0.12), (0.28, 0.22), (0.0, 0.26)], 10)
        .faceted()
        .painted(color=from_hex("c8283c"))
    )
    stick = lathe([(0.012, -1.45), (0.012, 0.33)], 6).painted(color=_IRON)
    umbrella = mesh_object(UMBRELLA, join([canopy, stick]), material)
    umbrella.location = (-2.3, 6.0, 1.45)
    for frame, umbrella.rotation_euler.z in ((1, 0.0), (240, 1.2)):
        umbrella.keyframe_insert("rotation_euler", frame=frame)
    return umbrella


def _objects() -> Iterator[Object]:
    random, paint = np.random.default_rng(5), _paint("Paint", Roughness=0.7)
    houses = [
        _house(side, (plot + 1.3 + 0.2 * side) * _PLOT, random) for side in (-1, 1) for plot in range(_HOUSES)
    ]
    solid, glowing = map(list, zip(*houses, strict=True))
    solid += [_block((0, 25, -0.1), (300, 300, 0.2), from_hex("4a4c52"))]
    solid += [_block((side * 3.9, 33, 0.05), (1.4, 58, 0.1), from_hex("85827c")) for side in (-1, 1)]
    for index in range(6):
        side, y = (1 if index % 2 else -1), 7.0 + 8.0 * index
        solid += [
            _block((side * 3.3, y, 2.3), (0.1, 0.1, 4.6), _IRON),
            _block((side * 2.85, y, 4.6), (1.0, 0.24, 0.07), _IRON),
        ]
        glowing.append(_block((side * 2.6, y, 4.55), (0.4, 0.18, 0.04), np.multiply(_LAMPLIGHT, 12)))
        yield _lamp("Street Lamp", "SPOT", (side * 2.6, y, 4.45), 900.0)
    yield mesh_object("Street", join([*solid, _room()]), paint)
    yield mesh_object("Lights", join(glowing), _paint("Lights", Emission_Strength=1.2))
    glass = _paint("Glass", Base_Color=(1.0, 1.0, 1.0), Roughness=0.0, Transmission_Weight=1.0)
    glass.use_raytrace_refraction, glass.thickness_mode = True, "SLAB"
    yield mesh_object(
        "Window", _block((0, 2.03, 1.65), (1.5, 0.006, 1.1), (1, 1, 1)).placed(_ROOM_AT, turn=0.6), glass
    )
    yield _lamp("Room Lamp", "POINT", _ROOM_AT + (0.6, 1.6, 1.9), 14.0)
    yield _umbrella(paint)


def build_street() -> Scene:
    """A new scene holding the street, with a camera for it, the umbrella and the window."""
    scene = bpy.data.scenes.new("Demo Street")
    scene.render.engine, scene.frame_end = EEVEE, 240
    cameras = [
        aimed_camera(f"{name} Camera", lens, Vector(eye), Vector(target))
        for name, lens, eye, target in (
            ("Street", 28.0, (0.9, -0.5, 1.25), (-0.6, 20.0, 2.6)),
            ("Umbrella", 35.0, (-0.4, 2.6, 1.0), (-2.0, 6.0, 1.0)),
            ("Window", 28.0, (6.35, -2.75, 1.55), (5.45, -1.35, 1.65)),
        )
    ]
    for obj in (*cameras, *_objects()):
        scene.collection.objects.link(obj)
    scene.camera = cameras[0]
    return scene
