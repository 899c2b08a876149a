"""The dark spots with which rain begins on dry ground."""

import math

from ..builder.groups import rare_group, shader_group
from ..builder.switches import SPOTS
from ..builder.trees import ShaderTree
from ..common.images import noise_image

# Each layer's cell in metres, and its turn.
_LAYERS = ((0.083, 0.3), (0.061, 1.4), (0.042, 2.6), (0.017, 0.9))


@shader_group("Weather Spot Layer")
def _spots(tree: ShaderTree) -> None:
    """One spot in each cell."""
    place, share = (
        tree.input("Place", "Vector", "In cells"),
        tree.input("Share", "Float", "Of cells with a spot"),
    )
    randoms = tree.white_noise(place.floor())
    soaked = share - randoms.z
    # A spot is there at once, and then creeps outward. All that it draws to itself stays in its cell.
    most = (randoms.z * 61.0).fract() * 0.26 + 0.24
    reach = most * (soaked * 0.9 + 0.72).min(1.0) * (soaked > 0.0)
    offset = (place.fract() - 0.5 - (randoms - 0.5) * (1 - most * 2.0)) * (1.0, 1.0, 0.0)
    pull = (1 - offset.length() / (reach + 1e-6)).max(0.0)
    # Until it has soaked in, water stands in its middle and mirrors the sky.
    glint = (pull - soaked * 2.2).ramp(0.3, 0.55)
    tree.output(
        "Field", tree.vector(pull, glint), "X rises toward a spot's middle, and Y is 1 where it glints"
    )


@rare_group("Weather First Drops", SPOTS)
def first_drops(tree: ShaderTree) -> None:
    """Spots that come one by one and join up, as the wetness rises."""
    metres = tree.input("Place", "Vector", "Where in the pattern, in metres")
    wetness = tree.factor_input("Wetness", 0.2, "How wet the ground is on average")
    # Water creeps along the grain of a stone, so a spot's edge is feathered.
    grain = tree.sample(noise_image(), metres * 9.0, "Linear")["Color"].z
    # Drops come in gusts, so spots crowd in some places before others have any.
    crowding = tree.sample(noise_image(), metres * 0.19, "Linear")["Color"].z * 3.6 - 0.8
    wetness = wetness + (crowding - 1.0) * wetness * (1 - wetness)
    # Fields add up, so two spots that come near each other grow a neck and join.
    field = tree.vector(wetness.ramp(0.45, 1.0) ** 2.0 * 0.6)
    for cell, turn in _LAYERS:
        cos, sin = math.cos(turn) / cell, math.sin(turn) / cell
        place = tree.vector(metres.dot((cos, sin, 0.0)), metres.dot((-sin, cos, 0.0)))
        field = field + tree.call(_spots, Place=place, Share=wetness * min(1.5, cell * 26))[0]
    inside = field.x * (grain * 0.9 + 0.55)
    # Its rim has only soaked outward, so that is paler.
    wet = inside.ramp(0.1, 0.3) * 0.3 + inside.ramp(0.27, 0.32) * 0.4 + inside.ramp(0.32, 0.62) * 0.3
    tree.output("Wetness", wet.max(wetness.ramp(0.85, 1.0)), "How wet this point is")
    tree.output("Glint", field.y.min(1.0), "1 where a drop has not soaked in yet")
