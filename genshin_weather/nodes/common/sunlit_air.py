"""Sun shafts and the rainbow. They depend on direction alone, so the sky and the land share them."""

import math

from ...blender.working_space import converted
from ...core import uniforms as u
from ..builder.groups import rare_group
from ..builder.sockets import Socket
from ..builder.switches import SUNLIT_AIR
from ..builder.trees import ShaderTree

_WAVES = ((9.0, 5.0, 7.0), (-11.0, 19.0, 13.0), (31.0, 23.0, -29.0))
# The light at each angle from the point opposite the sun, in degrees. The bows are a little wider than life.
_BOWS = (
    (38.5, (0.05, 0.05, 0.05)),
    (39.7, (0.1, 0.03, 0.24)),
    (40.6, (0.0, 0.12, 0.3)),
    (41.4, (0.05, 0.3, 0.05)),
    (42.0, (0.34, 0.24, 0.0)),
    (42.7, (0.4, 0.02, 0.0)),
    (43.9, (0.0, 0.0, 0.0)),
    (49.0, (0.0, 0.0, 0.0)),
    (50.6, (0.06, 0.015, 0.01)),
    (52.0, (0.025, 0.045, 0.02)),
    (53.4, (0.01, 0.02, 0.045)),
)
# What a shower adds, beside a cloud's shade, and the share that it takes from what is behind it.
_SHOWER, _STOPPED = (0.16, 0.3, 0.33), (0.9, 0.85, 0.75)
_COSINES = math.cos(math.radians(55.5)), math.cos(math.radians(28.0))


def bands(tree: ShaderTree, direction: Socket) -> Socket:
    """Uneven bands round a circle of directions, from -1 to 1, that drift with the clouds."""
    turns = tree.uniform(u.CLOUD_DRIFT).dot((math.tau,) * 3) * (7.0, -11.0, 17.0)
    waves = tree.vector(*(direction.dot(wave) for wave in _WAVES)) + turns
    return (waves + waves.sin().dot((0.0, 0.0, 0.7))).sin().dot((0.45, 0.35, 0.2))


def _lowness(ray: Socket) -> Socket:
    return ray.dot((0.0, 0.0, 1.0)).ramp(0.5, 0.1)


def _shafts(tree: ShaderTree, ray: Socket) -> Socket:
    sun = tree.uniform(u.SKY_SUN)
    toward = ray.dot(sun)
    outward = (ray - sun * toward).normalized()
    upward = outward.dot((0.0, 0.0, 1.0))
    below_sun = upward.ramp(0.3, -0.6) * toward.ramp(0.15, 0.8)
    # After rain they cross the whole sky, and run together again at the rainbow's centre.
    spokes = toward.ramp(0.6, 0.1) * upward.ramp(0.98, 0.6) * _lowness(ray) * tree.uniform(u.RAINBOW)
    beams = bands(tree, outward * 1.25).smoothstep(0.08, 0.5, 0.0, 0.3)
    return beams * (below_sun + spokes) * abs(toward).ramp(1.0, 0.97)


def _rainbow(tree: ShaderTree, ray: Socket) -> Socket:
    ramp = tree.node("ShaderNodeValToRGB", ray.dot(tree.uniform(u.RAINBOW_CENTRE)).ramp(*_COSINES))
    stops = ramp.raw.color_ramp.elements
    stops[1].color = (0, 0, 0, 1)
    for angle, color in _BOWS:
        place = (math.cos(math.radians(angle)) - _COSINES[0]) / (_COSINES[1] - _COSINES[0])
        stops.new(place).color = (*converted(color), 1)
    return ramp[0]


@rare_group("Weather Shower", SUNLIT_AIR)
def shower(tree: ShaderTree) -> None:
    """The rain that has passed, in which a rainbow stands."""
    ray = tree.input("Direction", "Vector", "The unit vector away from the eye")
    sky = tree.input("Sky", "Vector", "What is behind it")
    rise = ray.dot((0.0, 0.0, 1.0))
    sheets = bands(tree, (ray * (1.0, 1.0, 0.0)).normalized().scaled(0.7, rise * 0.08))
    veil = (ray.dot(tree.uniform(u.RAINBOW_CENTRE)) + sheets * 0.07).smoothstep(0.25, 0.72)
    veil = veil * rise.smoothstep(0.0, 0.11) * rise.smoothstep(0.16, 0.62, 1.0, 0.0) * tree.uniform(u.RAINBOW)
    veil = veil * tree.uniform(u.PAINTED)
    shade = tree.uniform(u.CLOUD_SHADE) * converted(_SHOWER) * sheets.scaled(0.1, 1.0)
    tree.output("Sky", (shade - sky * converted(_STOPPED)).scaled(veil, sky), "As it is seen through that")


@rare_group("Weather Sunlit Air", SUNLIT_AIR)
def sunlit_air(tree: ShaderTree) -> None:
    """The light that a long stretch of sunlit air adds."""
    ray = tree.input("Direction", "Vector", "The unit vector away from the eye")
    shafts = tree.uniform(u.SUN_COLOR) * (_shafts(tree, ray) * tree.uniform(u.SHAFTS))
    # Against a dark cloud, pure colours would look stuck on.
    bow = _rainbow(tree, ray)
    bow = bow.scaled(0.58, bow.dot((0.09, 0.09, 0.09))) * (tree.uniform(u.SUN_COLOR) * 0.5 + 0.5)
    # It is brightest at its feet, where the most rain is.
    tree.output(
        "Color", shafts + bow * (_lowness(ray).scaled(0.5, 0.58) * tree.uniform(u.RAINBOW)), "To add", "Color"
    )
