"""The Puddles group."""

from ...core import uniforms as u
from ..builder.groups import shader_group
from ..builder.trees import ShaderTree
from ..common.images import noise_image
from ..common.state import call_with_weather, state_input
from .coat import Coat, effect
from .tiling import out_of_line

# Metres after which the pattern repeats.
_TILE = 17.0


@shader_group("Weather Puddles")
def puddles(tree: ShaderTree) -> None:
    """Where water stands on flat ground. Puddles spread from their middles as they fill."""
    level, scale = state_input(tree, "Puddles"), state_input(tree, "Scale")
    noise = tree.sample(noise_image(), out_of_line(tree.pattern_position() / (scale * _TILE)), "Linear")
    hollow = noise["Alpha"] * 0.42 + noise["Color"].dot((0.0, 0.3, 0.28))
    filled = (level * tree.geometry("Normal").z.ramp(0.98, 0.998)).sqrt()
    depth = filled * 0.46 - hollow.max(0.0)
    tree.output("Mask", depth.ramp(0.0, 0.02), "1 in a puddle and 0 outside")
    tree.output(
        "Shore", depth.ramp(-0.05, 0.0) * filled, "1 in a puddle, fading over the sodden ground round it"
    )


@effect(u.PUDDLES)
def fill_puddles(tree: ShaderTree, coat: Coat) -> None:
    holds = 1 - coat.greenness * 0.8
    standing = call_with_weather(
        tree,
        puddles,
        Puddles=tree.uniform(u.PUDDLES).min(coat.open_wetness) * coat.takes_water * holds,
        Offset=coat.offset,
    )
    coat.puddle, shore = (standing[name] * (coat.is_land * (1 - coat.cover)) for name in ("Mask", "Shore"))
    coat.sheet = coat.sheet.max(coat.puddle.max(shore * 0.7))
    coat.tint = coat.tint * (1 - shore * 0.25)
