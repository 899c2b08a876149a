"""Plants that bend in the weather's wind."""

from math import tau

from ...core.uniforms import PERIODS, SCALE, TRAVEL
from ..builder.groups import shader_group
from ..builder.sockets import Socket
from ..builder.trees import ShaderTree
from ..common.clock import cycles
from ..common.state import call_with_weather, state_input

# The wind, in m/s, that bends a plant half as far as it can go.
HALF_BEND_SPEED = 5.0
FLUTTER_HERTZ = 1.7
# A tip drops as it leans, or the plant would seem to stretch.
DROOP = 0.45
# A plant's custom property: the height of its root, its own height, and how far it bends.
BEND = "genshin_weather_plant"
# How far a plant 1 m tall leans at most. A taller one leans less for its height.
_LEAN = 0.42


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
    size = tree.input(
        "Wave Size",
        "Float",
        "Raise it for a tree, so that its crown moves as one",
        default_value=1.0,
        min_value=0.01,
    )
    position = tree.geometry("Position") / (state_input(tree, "Scale") * size)
    air, time = position - state_input(tree, "Travel"), state_input(tree, "Time")
    wind = state_input(tree, "Wind") * (1.0, 1.0, 0.0)
    downwind = wind.normalized()
    across = downwind.cross((0.0, 0.0, 1.0))
    strength = wind.length() / (wind.length() + HALF_BEND_SPEED)

    # A gust's front wanders from side to side, or the waves would cross a meadow as ruled lines.
    gust = 0.5 + 0.5 * (_wave(air, 310, 140) + 1.6 * _wave(air, -60, 130).sin()).sin()
    flutter = (position.dot((3.1, 2.3, 1.7)) - cycles(tree, FLUTTER_HERTZ, time) * tau).sin()

    lean = strength * (0.35 + 0.65 * gust * gust + 0.12 * flutter)
    bend = downwind * lean + across * (0.15 * strength * flutter) - tree.vector(z=DROOP * lean * lean)
    tree.output("Displacement", bend * (weight * reach), "How far the vertex moves, in world space")


@shader_group("Weather Bend")
def bend(tree: ShaderTree) -> None:
    """Bends an object that is marked as a plant, from its root. Any other stays still."""
    own = tree.input("Displacement", "Vector", "The material's own", hide_value=True)
    plant = tree.node("ShaderNodeAttribute", attribute_type="INSTANCER", attribute_name=BEND)["Vector"]
    weight, scale = ((tree.geometry("Position").z - plant.x) / plant.y).clamp(), tree.uniform(SCALE)
    reach = (plant.y / scale) ** 0.6 * scale * plant.z * _LEAN
    # Blender 5 draws a plane probe's depth with no wind, and would show a plant that leans as black.
    reach = reach * (1 - tree.node("ShaderNodeLightPath")["Is Glossy Ray"])
    tree.output(
        "Displacement",
        own
        + call_with_weather(
            tree, wind_sway, Weight=weight * weight, Reach=reach, Wave_Size=(plant.y / scale).max(1.0)
        )[0],
        "The sum",
    )
