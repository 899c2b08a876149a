"""The sky behind the clouds: its gradient or its table, the sun, the moon and the stars."""

import math

from ...blender.working_space import converted
from ...core import uniforms as u
from ...core.sky import air
from ...core.sky.physical import SKY_STACK
from ...core.sky.sun import PLAIN_LATITUDE
from ..builder.groups import rare_group
from ..builder.sockets import Socket
from ..builder.switches import HEAVENS, PHYSICAL, switched
from ..builder.trees import ShaderTree
from ..common.images import sky_image

# Larger than life, as a painter has them.
_SUN_RADIUS = math.radians(1.0)
_MOON_COLOR, _HALO_COLOR, _GOLD = (0.82, 0.9, 1.0), (0.55, 1.15, 1.8), (0.5, 0.5, 0.16)


@rare_group("Weather Physical Sky", PHYSICAL)
def _physical(tree: ShaderTree) -> None:
    """Reads the table of scattered sunlight."""
    direction = tree.input("Direction", "Vector", "The unit vector away from the eye")
    level = (
        (direction * (1.0, 1.0, 0.0))
        .normalized()
        .dot((tree.uniform(u.SKY_SUN) * (1.0, 1.0, 0.0)).normalized())
    )
    column = tree.math("ARCCOSINE", level.min(1.0).max(-1.0)) * ((air.COLUMNS - 1) / math.pi) + 0.5
    row = (tree.math("ARCSINE", direction.z.clamp()) * (2 / math.pi)).sqrt() * (air.ROWS - 1) + 0.5
    # A cubic read reaches two texels, and must not reach the sunlight columns.
    texel = tree.vector(column.min(air.COLUMNS - 1.5), row.max(1.5).min(air.ROWS - 1.5))
    place = tree.uniform(u.SKY_SLICE).min(air.SLICES - 1.001)
    lower, upper = (
        tree.sample_layer(sky_image(), SKY_STACK, texel, place.floor() + level) for level in (0, 1)
    )
    color = tree.from_rec709(tree.mix(place.fract(), lower["Color"], upper["Color"]))
    tree.output("Color", color, "The clear sky")


def _stars(tree: ShaderTree, direction: Socket) -> Socket:
    pole = (0.0, math.cos(PLAIN_LATITUDE), math.sin(PLAIN_LATITUDE))
    cell = (
        tree.node(
            "ShaderNodeVectorRotate", direction, inputs={"Axis": pole, "Angle": tree.uniform(u.STAR_TURN)}
        )[0]
        * 150.0
    )
    randoms = tree.white_noise(cell.floor())
    spark = (cell.fract() - 0.5).length().smoothstep(0.03, 0.24, 1.0, 0.0)
    return spark * randoms.x.ramp(0.55, 1.0) * (0.12 + randoms.y**8.0 * 1.8) * tree.uniform(u.STARS)


@rare_group("Weather Heavens", HEAVENS)
def heavens(tree: ShaderTree) -> None:
    """The moon and the stars."""
    direction = tree.input("Direction", "Vector", "The unit vector away from the eye")
    sun, light = tree.uniform(u.SKY_SUN), tree.uniform(u.MOON_LIGHT)
    offset = (direction + sun) / tree.uniform(u.MOON_RADIUS).max(1e-6)
    right, radius = sun.cross((0.0, 0.0, -1.0)).normalized(), offset.length()
    normal = tree.vector(offset.dot(right), offset.dot(sun.cross(right)), (1 - radius * radius).sqrt())
    ripples = (normal * (2.5, 3.0, 3.8) + (1.0, 2.5, 4.0)).sin()
    seas = (normal * 2.1 + ripples.dot((0.9, -1.1, 1.3)) * (1.0, -1.4, 0.8)).sin().dot((0.4, 0.3, 0.3))
    disc = radius.smoothstep(0.95, 1.0, 1.0, 0.0)
    lit = normal.dot(light).smoothstep(-0.08, 0.1, 0.02, 1.0) * seas.smoothstep(-0.6, 0.3, 0.6, 1.02)
    halo = ((radius * -0.33).exp() * 0.1 + (radius * -0.06).exp() * 0.02) * (light.dot((0.0, 0.0, 0.5)) + 0.5)
    is_up = direction.z > 0.0
    moon, stars = tree.uniform(u.MOON) * is_up, _stars(tree, direction) * (is_up - disc).max(0.0)
    shown = disc * lit * moon * converted(_MOON_COLOR) + (halo * moon * converted(_HALO_COLOR) + stars)
    tree.output("Color", shown, "To add to the sky")


def sun_disc(tree: ShaderTree, direction: Socket, strength: Socket) -> Socket:
    """Only the eye sees it. In the light probe it would be a second sun."""
    off_sun = (direction - tree.uniform(u.SKY_SUN)).length()
    disc = off_sun.smoothstep(_SUN_RADIUS * 0.85, _SUN_RADIUS, 14.0, 0.0) * tree.is_camera_ray()
    return tree.uniform(u.SUN_COLOR) * (disc * strength * tree.uniform(u.SUN_DISC) * (direction.z > 0.0))


def sky_gradient(tree: ShaderTree, direction: Socket, horizon: Socket) -> Socket:
    # Each colour leaves the horizon at its own pace: by way of azure in the day, and of rose at its ends.
    zenith, horizon = map(tree.to_rec709, (tree.uniform(u.ZENITH_COLOR), horizon))
    is_warm = (horizon.dot((1.0, 0.0, -1.0)) / horizon.length()).smoothstep(0.15, 0.5)
    off_sun = (direction - tree.uniform(u.SKY_SUN)).length()
    # Round a low sun the gold reaches higher, or any hill would hide it.
    golden = is_warm * off_sun.smoothstep(0.0, 1.25, 1.0, 0.0)
    height = direction.z.max(0.0)
    climb = tree.mix(is_warm, (6.2, 4.0, 3.4), golden.scaled((-3.2, 1.0, 0.0), (5.8, 5.8, 4.6))) * (
        height * (golden * height.ramp(0.94, -0.31)).scaled(-1.0, 1.0)
    )
    low = 1.0 / ((climb * 0.75 + 1.0) * climb + 1.0)
    # Plain gold over blue would be lilac.
    wide = (
        tree.uniform(u.SUN_COLOR)
        * converted((0.8, 1.25, 1.0))
        * ((off_sun * -3.0).exp() * 0.16 * tree.uniform(u.SUN_DISC))
    )
    painted = tree.from_rec709((horizon - zenith) * low + zenith) + wide
    near = (off_sun * -9.0).exp()
    aura = near * tree.uniform(u.SUN_DISC)
    core = tree.uniform(u.SUN_COLOR) * (aura * near * (0.9 - 0.6 * tree.uniform(u.PHYSICAL)))
    physical = tree.mix(tree.uniform(u.PHYSICAL), painted, tree.call(_physical, Direction=direction)[0])
    air_color = switched(tree, PHYSICAL, painted, physical)
    return air_color + core + aura * is_warm * converted(_GOLD)
