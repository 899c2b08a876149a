"""Plants that bend in the weather's wind."""

from math import tau

from ...core.uniforms import CLOCK, PERIODS, TRAVEL
from ..builder.groups import shader_group
from ..builder.sockets import Socket
from ..builder.trees import ShaderTree
from ..common.state import state_input

# The wind, in m/s, that bends a plant half as far as it can go.
HALF_BEND_SPEED = 5.0
FLUTTER_HERTZ = 1.7
# A tip drops as it leans, or the plant would seem to stretch.
DROOP = 0.45


def _wave(air: Socket, across: float, along: float) -> Socket:
    """So many crests, in X and Y, to a period of the wind's travel, so nothing jumps when that wraps."""
    return air.dot((across * tau / PERIODS[TRAVEL], along * tau / PERIODS[TRAVEL], 0.0))


@shader_group("Weather Wind Sway")
def wind_sway(tree: ShaderTree) -> None:
    """Leans a plant with the wind, in gusts that travel downwind. Link it to a material's Displacement."""
    weight = tree.factor_input("Weight", 1.0, "How freely this vertex moves: 0 at the root, 1 at the tip")
    reach = tree.input(
        "Reach",
        "Float",
        "About how far a tip moves in the strongest wind",
        subtype="DISTANCE",
        default_value=0.4,
        min_value=0.0,
    )
    position = tree.geometry("Position") / state_input(tree, "Scale")
    air, time = position - state_input(tree, "Travel"), state_input(tree, "Time")
    wind = state_input(tree, "Wind") * (1.0, 1.0, 0.0)
    downwind = wind.normalized()
    across = downwind.cross((0.0, 0.0, 1.0))
    strength = wind.length() / (wind.length() + HALF_BEND_SPEED)

    # A gust's front wanders from side to side, or the waves would cross a meadow as ruled lines.
    gust = 0.5 + 0.5 * (_wave(air, 310, 140) + 1.6 * _wave(air, -60, 130).sin()).sin()
    beats = round(FLUTTER_HERTZ * PERIODS[CLOCK])
    flutter = (position.dot((3.1, 2.3, 1.7)) - time * (tau * beats / PERIODS[CLOCK])).sin()

    lean = strength * (0.35 + 0.65 * gust * gust + 0.12 * flutter)
    bend = downwind * lean + across * (0.15 * strength * flutter) - tree.vector(z=DROOP * lean * lean)
    tree.output("Displacement", bend * (weight * reach), "How far the vertex moves, in world space")
