"""The Cloud Shadow group."""

from ...blender.working_space import converted
from ...core import uniforms as u
from ..builder.groups import inner_group
from ..builder.sockets import Socket, Value
from ..builder.trees import ShaderTree
from ..common.images import noise_image
from .coat import Coat, effect

# What is left of a sunlit colour in a cloud's shadow, where only the blue sky lights it.
_SHADOW = (0.36, 0.44, 0.62)
_UNDER_A_STORM = (0.2, 0.25, 0.36)
# A real cloud's shadow would hide a whole set for minutes, so they are this much smaller, near and far off.
_FINER = 19.0, 3.0


@inner_group("Weather Cloud Shadow")
def cloud_shadow(tree: ShaderTree) -> None:
    """The shadow of the scene's clouds, as the share of each colour that it takes."""
    sun, normal = tree.uniform(u.SUN_DIRECTION), tree.input("Normal", "Vector", "The surface's")
    place = tree.geometry("Position") / tree.uniform(u.CLOUD_TILE) + tree.uniform(u.CLOUD_DRIFT)
    # The pattern is so large that, close by or up a wall, neighbouring pixels read one place.
    near, far = (tree.sample(noise_image(), place * finer)["Color"] for finer in _FINER)
    distance = tree.node("ShaderNodeCameraData")["View Distance"] / tree.uniform(u.SCALE)
    cover = tree.mix(distance.ramp(200.0, 600.0), near, far).x
    under = (cover + tree.uniform(u.CLOUD_COVERAGE).min(0.72)).ramp(0.96, 1.13)
    amount = (
        under * tree.uniform(u.CLOUD_SHADOW) * normal.dot(sun).ramp(-0.1, 0.4) * tree.uniform(u.GLINT) * 4.0
    )
    tree.output("Taken", amount.min(1.0) * [1 - part for part in converted(_SHADOW)], "Zero in the sun")


def taken_by_clouds(tree: ShaderTree, normal: Value, overcast: Socket) -> Socket:
    """The share of each colour that the sky's clouds take, or a storm's as far as it is `overcast`."""
    taken = tree.call(cloud_shadow, Normal=normal)["Taken"]
    return tree.mix(overcast, taken, [1 - part for part in converted(_UNDER_A_STORM)])


@effect(u.CLOUD_SHADOW, part="")
def shade_under_clouds(tree: ShaderTree, coat: Coat) -> None:
    coat.light = coat.light * (1 - taken_by_clouds(tree, coat.dry_normal, coat.overcast) * coat.is_on)
