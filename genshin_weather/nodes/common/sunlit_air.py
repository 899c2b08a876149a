"""Sun shafts and the rainbow. They depend on direction alone, so the sky and the land share them."""

import math

from ...blender.working_space import converted
from ...core import uniforms as u
from ..builder.groups import inner_group
from ..builder.sockets import Socket
from ..builder.trees import ShaderTree

_WAVES = ((9.0, 5.0, 7.0), (-11.0, 19.0, 13.0), (31.0, 23.0, -29.0))
# In degrees from the point opposite the sun. The bows are a little wider than life.
_FIRST_BOW, _SECOND_BOW, _HALF_WIDTH = 41.5, 52.0, 1.9


def bands(tree: ShaderTree, direction: Socket) -> Socket:
    """Uneven bands round a circle of directions, from -1 to 1, that drift with the clouds."""
    turns = tree.uniform(u.CLOUD_DRIFT).dot((math.tau,) * 3) * (7.0, -11.0, 17.0)
    waves = tree.vector(*(direction.dot(wave) for wave in _WAVES)) + turns
    return (waves + waves.sin().dot((0.0, 0.0, 0.7))).sin().dot((0.45, 0.35, 0.2))


def _shafts(tree: ShaderTree, ray: Socket) -> Socket:
    sun = tree.uniform(u.SKY_SUN)
    toward = ray.dot(sun)
    outward = (ray - sun * toward).normalized()
    beams = bands(tree, outward * 0.8).smoothstep(-0.15, 0.7) * outward.dot((0.0, 0.0, 1.0)).smoothstep(
        -0.6, 0.3, 1.0, 0.0
    )
    return beams * toward.smoothstep(0.0, 0.9, 0.0, 0.42) * toward.smoothstep(0.97, 1.0, 1.0, 0.0)


def _rainbow(tree: ShaderTree, ray: Socket) -> Socket:
    angle = tree.math("ARCCOSINE", ray.dot(tree.uniform(u.RAINBOW_CENTRE))) * math.degrees(1)
    is_second = angle > (_FIRST_BOW + _SECOND_BOW) / 2
    across = tree.mix(is_second, angle - _FIRST_BOW, (_SECOND_BOW - angle) * 0.7) / _HALF_WIDTH
    colors = (1 - abs(across - (0.5, 0.0, -0.55)) * (1.5, 1.7, 1.5)).max(0.0)
    inside = angle.smoothstep(25.0, 40.0, 0.0, 0.05) * (across < -0.5) * (1 - is_second)
    return tree.from_rec709(colors * (0.42, 0.3, 0.3)) * (1 - is_second * 0.75) + inside


@inner_group("Weather Sunlit Air")
def sunlit_air(tree: ShaderTree) -> None:
    """The light that a long stretch of sunlit air adds."""
    ray = tree.input("Direction", "Vector", "The unit vector away from the eye")
    shafts = tree.uniform(u.SUN_COLOR) * (_shafts(tree, ray) * tree.uniform(u.SHAFTS))
    bow = _rainbow(tree, ray) * tree.mix(0.5, tree.uniform(u.SUN_COLOR), converted((1.0, 1.0, 1.0)))
    tree.output("Color", shafts + bow * tree.uniform(u.RAINBOW), "To add", "Color")
