"""The Snow Cover group, and the map of where snow always lies."""

from ...blender.working_space import converted
from ...core import uniforms as u
from ..builder.groups import shader_group
from ..builder.sockets import Socket, Value
from ..builder.switches import LASTING_SNOW, SNOWY, switched
from ..builder.trees import ShaderTree
from ..common.ground import in_tile
from ..common.images import noise_image, snow_image
from ..common.state import call_with_weather, state_input
from .coat import Coat, effect
from .tiling import out_of_line

SNOW_COLOR = (0.84, 0.88, 0.95)
# In metres, and how many times smaller the clumps are.
_TILE, _FINER = 19.0, 7.3
# The tint of a hollow between drifts, where only the sky's light reaches.
HOLLOW = (0.7, 0.82, 1.0)
_WHITENING = (1.3, 2.2, 3.6)
_SLUSH = (0.22, 0.42, 0.64)
# How far, and which way, a drift's side tilts.
_LEE = (0.5, 0.7, 0.0)
_ON_LEAVES, _DUSTING = 0.295, 0.85


@shader_group("Weather Snow Cover")
def snow_cover(tree: ShaderTree) -> None:
    """Snow on what faces up, with a broken edge. It takes level ground first and steep faces last."""
    color = tree.color_input("Color", "The bare colour")
    amount, scale, normal = state_input(tree, "Snow"), state_input(tree, "Scale"), tree.normal_input()
    position = tree.pattern_position()
    place = out_of_line((position + position.z * 0.4) / (scale * _TILE))
    broad, windward = (
        tree.sample(noise_image(), at, "Linear") for at in (place, place + (0.006, 0.009, 0.0))
    )
    # The clumps repeat every few steps, so the drifts push them out of their rows.
    fine = tree.sample(noise_image(), place.scaled(_FINER, broad["Alpha"] * (0.9, -0.6, 0.0)), "Linear")
    # From afar, a broken edge would be mere speckle.
    distance = tree.node("ShaderNodeCameraData")["View Distance"] / scale
    near = distance.ramp(280.0, 60.0).max(0.15)
    relief = (broad["Color"] - windward["Color"]).dot((0.0, 0.4, 0.9)) + (
        broad["Alpha"] - windward["Alpha"]
    ) * 6.0
    clumps = (fine["Color"].dot((0.0, 0.6, 0.4)) - 0.5) * distance.ramp(36.0, 9.0)
    # Patches of one size would be ripples from afar, so they give way to sweeps that are many tiles long.
    sweeps = (place.dot((1.3, 0.7, 0.0)) + place.dot((-0.5, 1.9, 0.0)).sin() * 1.4).sin().scaled(0.07, 0.5)
    patches = tree.mix(distance.ramp(90.0, 20.0).max(0.1), sweeps, broad["Color"].z)
    even = amount * 1.12 - patches * 0.8 - (1 - normal.z) * 1.1
    depth = even + clumps.min(0.12) * (amount * (1.05 - amount) * 5.0 + (1 - normal.z) * 1.6)
    # A drift is blue in its lee, and so is the lip where the snow ends.
    lit = (relief * near + clumps * 0.22).smoothstep(-0.36, 0.24) * depth.ramp(-0.3, 0.15)
    # Beyond its edge lies a dusting.
    dusting = (even + clumps * 0.28).ramp(-0.26, 0.06) * amount.ramp(0.0, 0.3) * normal.z.ramp(0.3, 0.95)
    mask = depth.ramp(0.0, 0.03).max(dusting * _DUSTING)
    drifts = tree.mix(lit, converted(HOLLOW), (1.16, 1.12, 1.05))
    tree.output(
        "Color", tree.mix(mask, color, drifts * converted(SNOW_COLOR)), "The colour with snow", "Color"
    )
    tree.output("Mask", mask, "1 under snow and 0 where the surface is bare")
    tree.output("Normal", normal + (relief * near + clumps * 0.3) * _LEE, "Tilted by the drifts")


def leaning_to_sun(tree: ShaderTree, normal: Socket) -> Socket:
    """Snow is rough, so a low sun gilds even a level field of it, and its shadows show."""
    sun = tree.uniform(u.SUN_DIRECTION)
    return normal + sun * ((1 - sun.z) * tree.uniform(u.GLINT).min(0.25)) * (3.3, 3.3, 0.0)


def filmic_whitening(tree: ShaderTree, color: Socket, normal: Value) -> Socket:
    """The light to add to snow under a closed sky, which a filmic view would show as grey beside it."""
    light = (color * tree.uniform(u.LAND_LIGHT_COLOR)).min(1.0) * tree.math(
        "DOT_PRODUCT", normal, (0.0, 0.0, 1.0)
    ).ramp(-0.6, 1.0)
    return light**4.0 * converted(_WHITENING) * (tree.uniform(u.FILMIC) * tree.uniform(u.SUN_VEIL))


def _lasting_snow(tree: ShaderTree) -> Socket:
    """1 inside an area that always snows. The map's border is bare, and stands for all that is beyond it."""
    per_unit = tree.vector(tree.uniform(u.SNOW_PER_X), tree.uniform(u.SNOW_PER_Y))
    place = (
        tree.geometry("Position") - tree.vector(tree.uniform(u.SNOW_X), tree.uniform(u.SNOW_Y))
    ) * per_unit
    pixel = in_tile(tree, (place * 2.0 - 1.0).min(0.985).max(-0.985))
    return tree.sample(snow_image(), pixel, extension="EXTEND")["Color"].x * (per_unit.x > 0.0)


@effect(u.SNOW, u.SNOW_PER_X, part=SNOWY)
def lay_snow(tree: ShaderTree, coat: Coat) -> None:
    amount = coat.open_snow.max(switched(tree, LASTING_SNOW, 0.0, _lasting_snow(tree)))
    # A normal map must not hang snow on a wall. Leaves that are given an upward normal still take it.
    is_level = tree.geometry("Normal").z.ramp(0.2, 0.55).max(coat.dry_normal.z.ramp(0.85, 0.95))
    # A card of leaves stands for many that face every way, so it takes snow however it hangs.
    is_leaf = (coat.crown_takes_snow > 0.0) * (coat.color.y > coat.color.x.max(coat.color.z) * 0.9)
    takes = tree.mix(
        is_leaf,
        coat.takes_snow * is_level,
        coat.crown_takes_snow * coat.dry_normal.z.scaled(0.26, _ON_LEAVES),
    )
    snow = call_with_weather(
        tree,
        snow_cover,
        Color=converted(SNOW_COLOR),
        Snow=amount * takes * coat.is_land,
        Normal=tree.mix(is_leaf, coat.dry_normal, (0.0, 0.0, 1.0)),
        Offset=coat.offset + tree.geometry("Position") * (is_leaf * 1.5),
    )
    # Near leaves hold clumps, and a dusting would only pale them.
    is_near = (tree.node("ShaderNodeCameraData")["View Distance"] / tree.uniform(u.SCALE)).ramp(70.0, 35.0)
    mask = tree.mix(is_leaf * is_near, snow["Mask"], snow["Mask"].ramp(_DUSTING, 1.0))
    # Snow does not lie on water, but clouds it with slush.
    coat.cover = mask.max(amount * coat.takes_snow.min(1.0) * coat.is_water * 0.16)
    coat.cover_normal = leaning_to_sun(tree, snow["Normal"])
    coat.cover_color = tree.mix(coat.is_water, snow["Color"], converted(_SLUSH))
