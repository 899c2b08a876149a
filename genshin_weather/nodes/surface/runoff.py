"""Water that runs down walls, and that beads on gloss."""

from ...core.uniforms import WETNESS
from ..builder.groups import shader_group
from ..builder.trees import ShaderTree
from ..common.clock import cycles
from ..common.images import noise_image
from ..common.state import call_with_weather, state_input
from .coat import Coat, effect

_TILES_A_SECOND = 0.025
_BEADS_A_METRE = 38.0


@shader_group("Weather Runoff")
def runoff(tree: ShaderTree) -> None:
    """Running streaks on upright faces, and drops on glossy level ones."""
    roughness = tree.factor_input("Roughness", 0.2, "The dry roughness; only gloss holds drops")
    rain, wetness, time, scale = (state_input(tree, name) for name in ("Rain", "Wetness", "Time", "Scale"))
    metres, facing = tree.pattern_position() / scale, tree.geometry("Normal")
    # Along the wall, whichever way it faces.
    sideways = tree.mix(abs(facing.x) > abs(facing.y), metres.x, metres.y)
    place = tree.vector(sideways * 0.55, metres.z * 0.018 + cycles(tree, _TILES_A_SECOND, time, least=0.0))
    streak = tree.sample(noise_image(), place, "Linear")["Color"].z.ramp(0.52, 0.66)
    tree.output(
        "Streak",
        streak * abs(facing.z).ramp(0.7, 0.3) * rain.sqrt() * wetness,
        "1 in a streak",
    )

    cell = metres * (_BEADS_A_METRE, _BEADS_A_METRE, 0.0)
    randoms = tree.white_noise(cell.floor())
    offset = (cell.fract() - 0.3 - randoms * 0.4) * (1.0, 1.0, 0.0) / (randoms.z * randoms.z * 0.3)
    holds = facing.z.ramp(0.6, 0.9) * roughness.ramp(0.4, 0.2) * wetness
    # Further off, a drop is smaller than a pixel and would only sparkle.
    holds = holds * (tree.node("ShaderNodeCameraData")["View Distance"] / scale).ramp(6.0, 2.0)
    tree.output("Tilt", offset * ((offset.length() < 1.0) * holds), "What the drops add to the normal")


@effect(WETNESS)
def run_off(tree: ShaderTree, coat: Coat) -> None:
    running = call_with_weather(
        tree, runoff, Roughness=coat.roughness, Wetness=coat.wetness * coat.is_land, Offset=coat.offset
    )
    coat.sheet = coat.sheet.max(running["Streak"] * (1 - coat.greenness) * 0.45)
    coat.tint = coat.tint * (1 - running["Streak"] * coat.roughness * 0.33)
    coat.crest = coat.crest + running["Streak"] * 0.03
    coat.normal = coat.normal + running["Tilt"]
