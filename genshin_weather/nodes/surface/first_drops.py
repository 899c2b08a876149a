"""The dark spots with which rain begins on dry ground."""

import math

from ..builder.groups import rare_group, shader_group
from ..builder.switches import SPOTS
from ..builder.trees import ShaderTree
from ..common.images import noise_image

# Each layer's cell in metres, and its turn.
_LAYERS = ((0.15, 0.3), (0.09, 1.4), (0.052, 2.6), (0.021, 0.9))


@shader_group("Weather Spot Layer")
def _spots(tree: ShaderTree) -> None:
    """One spot in each cell."""
    place, share = (
        tree.input("Place", "Vector", "In cells"),
        tree.input("Share", "Float", "Of cells with a spot"),
    )
    ragged = tree.input("Size", "Float", "Scales a spot here")
    randoms = tree.white_noise(place.floor())
    soaked = share - randoms.z
    # A spot is there at once, and then creeps outward.
    radius = ((randoms.z * 61.0).fract() * 0.14 + 0.11 + soaked.clamp() * 0.16) * (soaked > 0.0)
    offset = (place.fract() - 0.5 - (randoms - 0.5) * 0.42) * (1.0, 1.0, 0.0)
    # Its rim has only soaked outward, so that is paler.
    inside = radius * ragged - offset.length()
    mask = (inside * 30.0).clamp() * (inside * 6.0 + 0.45).min(1.0) * (1 - soaked * 0.6).max(0.8)
    # Until it has soaked in, water stands in its middle and mirrors the sky.
    glint = (inside / (radius + 1e-4) - soaked * 7.0).ramp(0.0, 0.9)
    tree.output("Mask", mask + glint, "1 in a spot, and more where it glints")


@rare_group("Weather First Drops", SPOTS)
def first_drops(tree: ShaderTree) -> None:
    """Spots that come one by one and join up, as the wetness rises."""
    metres = tree.input("Place", "Vector", "Where in the pattern, in metres")
    wetness = tree.factor_input("Wetness", 0.2, "How wet the ground is on average")
    ragged = tree.sample(noise_image(), metres * 1.3, "Linear")["Color"].z + 0.55
    # Water creeps along the grain of a stone, so a spot's edge is feathered.
    size = ragged + tree.sample(noise_image(), metres * 7.0, "Linear")["Color"].z * 0.6 - 0.3
    # Drops come in gusts, so spots crowd in some places before others have any.
    crowding = tree.sample(noise_image(), metres * 0.11, "Linear")["Color"].z * 3.6 - 0.8
    wetness = wetness + (crowding - 1.0) * wetness * (1 - wetness)
    wet = (wetness + (ragged - 1.05) * wetness * (1 - wetness) * 2.0).ramp(0.55, 0.98)
    for cell, turn in _LAYERS:
        cos, sin = math.cos(turn) / cell, math.sin(turn) / cell
        place = tree.vector(metres.dot((cos, sin, 0.0)), metres.dot((-sin, cos, 0.0)))
        wet = wet.max(tree.call(_spots, Place=place, Share=wetness * min(1.7, cell * 24), Size=size)[0])
    tree.output("Wetness", wet.min(1.0), "How wet this point is")
    tree.output("Glint", (wet - 1.0).max(0.0), "1 where a drop has not soaked in yet")
