"""What a layer's particles look like. Each layer has a material of its own, with its kind's values in it."""

import numpy as np

from ...blender.working_space import converted
from ...core import uniforms as u
from ...core.arrays import Array
from ...core.model.layers import LayerKind
from ..builder.groups import inner_group
from ..builder.sockets import Socket
from ..builder.switches import LAMPS, switched
from ..builder.trees import ShaderTree
from ..common.fog import fog
from ..common.view import DESIGN_PIXEL, half_frame, view
from .layer_motion import LOCAL, Confines, moved
from .scatter import HOME
from .wind_lines import draw_line, ribbon

# No particle is narrower than this, in half widths of the frame.
_LEAST = 2.2 * DESIGN_PIXEL
_SOLID = {"PETAL", "LEAF", "FLAKE"}


def is_solid(kind: LayerKind) -> bool:
    return kind.shape in _SOLID


def shape_of(kind: LayerKind) -> tuple[Array, Array]:
    """The vertices and faces of one particle. A triangle holds the unit circle."""
    if kind.shape == "LINE":
        return ribbon()
    return np.array([(-(3**0.5), -1, 0), (3**0.5, -1, 0), (0, 2, 0)]), np.array([[0, 1, 2]])


def _outline(tree: ShaderTree, shape: str, local: Socket, home: Socket) -> tuple[Socket, Socket]:
    """1 inside the shape, and its shading."""
    x, y = local.x, local.y
    # It is bent a little, as no petal is flat.
    x = x + (y * y - 0.4) * (home.x - 0.5) * 0.5
    if shape == "PETAL":
        # Narrow at the stem and notched at the tip, it pales outward from a deeper heart.
        width = (1 - y * y).max(0.0).sqrt() * (y * 0.2 + 0.49)
        pale = tree.vector(x * 1.5, y + 1.0).length().ramp(0.1, 1.5)
        return (abs(x) < width) * (y < abs(x) * 1.7 + 0.68), tree.mix(
            pale, (0.97, 0.55, 0.68), (1.08, 1.42, 1.26)
        )
    if shape == "LEAF":
        return abs(x) < (1 - y * y) * (0.5 - y * 0.17), (x > 0.0) * 0.14 + (abs(x) > 0.03) * 0.2 + 0.66
    ragged = (tree.math("ARCTAN2", x, y) * 3.0 + home.y * 40.0).sin() * 0.22 + (
        x * 7.0 + home.z * 9.0
    ).sin() * 0.1
    return local.length() < ragged + 0.66, x * 0.15 + 0.85


@inner_group("Weather Lit Petal")
def _lit_petal(tree: ShaderTree) -> None:
    """Its side toward the sun lights both. A translucent shader is dear, so it needs a lamp in the scene."""
    color, normal = tree.color_input("Color", "Its own"), tree.input("Normal", "Vector", "Of either side")
    normal = normal * tree.mix(normal.dot(tree.uniform(u.SUN_DIRECTION)) < 0.0, 1.0, -1.0)
    sky = tree.uniform(u.LAND_LIGHT_COLOR).dot((0.2, 0.2, 0.14))
    is_dark = switched(tree, LAMPS, 0.0, sky.ramp(0.3, 0.18), is_on=False)
    # The back takes the sky's light too, so the front gives up as much.
    inputs = {"Color": color * (0.8 - is_dark * 0.45), "Normal": normal}
    lit = tree.node("ShaderNodeBsdfDiffuse", inputs=inputs)[0]
    back = tree.node(
        "ShaderNodeBsdfTranslucent", inputs={"Color": color * (is_dark * 0.85), "Normal": normal}
    )[0]
    lit = switched(tree, LAMPS, lit, tree.add_shaders(lit, back), is_on=False)
    # Light that has come through it has more of its colour.
    glow = color * (color * 0.7 + 0.45) * (sky * (1 + tree.uniform(u.EXTRA_LIGHT)))
    tree.output("Shader", tree.add_shaders(lit, tree.emission(glow)), "Both sides")


def write_look(
    kind: LayerKind, slot: u.LayerSlot, confines: Confines | None, scale: float, tree: ShaderTree
) -> None:
    if kind.shape == "LINE":
        draw_line(tree, kind, slot, confines)
        return
    local, home = (tree.attribute(name)["Vector"] for name in (LOCAL, HOME))
    motion, size = moved(tree, kind, slot, confines, scale)
    eye, true, level = tree.call(view), kind.width * scale / 2, 1 + tree.uniform(u.EXTRA_LIGHT)
    offset = motion["Offset"] if is_solid(kind) else tree.from_camera(local, "VECTOR")
    radius = (half_frame(eye, motion["Spot"]) * _LEAST * (1.6 if kind.glow else 0.85)).max(true)
    if is_solid(kind):
        # It is drawn out along the wind, as an animator would smear it, and never fills the frame.
        wind = tree.uniform(u.WIND) * kind.carried - (0.0, 0.0, kind.fall)
        offset = offset + wind * (offset.dot(wind) * 0.7 / (wind.dot(wind) + 9.0))
        radius = radius / (1 + radius / half_frame(eye, motion["Spot"]) * 14.0)
    position = motion["Spot"] + offset * (radius * size)
    color = (
        tree.uniform(slot.color) * tree.mix((home.x * 57.0).fract() ** 2.0, 1.0, converted(kind.second_tint))
    ).min(1.0)

    air = tree.call(fog)
    blink = (motion["Angle"].sin() * 0.5 + 0.5) ** 1.5 * 0.9 + 0.1
    if is_solid(kind):
        alpha, shading = _outline(tree, kind.shape, local, home)
        cupped = (motion["Normal"] - motion["Offset"] * 0.45).normalized()
        shader = tree.call(_lit_petal, Color=color * shading, Normal=cupped)[0]
    else:
        inward = (1 - local.length()).max(0.0)
        alpha = inward.smoothstep(0.0, 0.7) * blink * 0.6
        shader = tree.call(_lit_petal, Color=color, Normal=tree.geometry("Incoming"))[0]
    if kind.glow:
        light = color * (
            (inward**6.0 * 2.0 + inward**2.0 * 0.22) * blink * kind.glow * level * (1 - air["Amount"])
        )
        tree.placed_surface(position, light, (inward**4.0 * blink).clamp())
        return
    shader = tree.add_shaders(tree.mix_shaders(air["Amount"], shader), tree.emission(air["Light"] * level))
    tree.surface(
        tree.mix_shaders(alpha, tree.transparent(1.0), shader),
        Displacement=position - tree.geometry("Position"),
    )


def displacement(
    kind: LayerKind, slot: u.LayerSlot, confines: Confines | None, scale: float, tree: ShaderTree
) -> Socket:
    """For a shape of the user's, which keeps its own size and shader."""
    motion, size = moved(tree, kind, slot, confines, scale)
    return motion["Spot"] + motion["Offset"] * size - tree.geometry("Position")
