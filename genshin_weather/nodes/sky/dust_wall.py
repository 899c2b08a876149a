"""The billowing wall of a sandstorm."""

from ...blender.working_space import converted
from ...core import uniforms as u
from ...core.sky import cloud_cards as cards
from ..builder.groups import rare_group
from ..builder.sockets import Socket, Value
from ..builder.switches import DUST_WALL
from ..builder.trees import ShaderTree
from ..common.clock import cycles
from .cloud_rows import Paint, bank, card_inputs, painted_over, turn_of
from .painted_clouds import brush_for

# From far to near: each ring's cards, its turns in the clock's period, its height and its haze.
_RINGS = ((5, 1, 0.72, 0.36), (7, 1, 0.9, 0.26), (8, 2, 0.82, 0.16), (11, 3, 0.9, 0.1))


@rare_group("Weather Dust Wall", DUST_WALL)
def dust_wall(tree: ShaderTree) -> None:
    """Towers of dust in the haze's colour, which melt into it low down."""
    ray = tree.input("Ray", "Vector", "The unit vector away from the eye")
    flat, amount = ray * (1.0, 1.0, 0.0), tree.uniform(u.DUST_WALL)
    brush = brush_for(tree, abs(ray), 0.15)
    brush = brush._replace(warp=brush.warp * 1.6, fraying=brush.fraying * 2.0)
    slope, paint = (
        ray.z / flat.length().max(1e-4) + 0.05,
        Paint((0.0, 0.4, 1.0), ray.z.smoothstep(0.18, 0.42, 1.0, 0.0)),
    )
    for count, turns, stretch, haze in _RINGS:
        turn = turn_of(tree, ray) + cycles(tree, turns / u.PERIODS[u.CLOCK], least=0.0)
        inputs: dict[str, Value] = {
            "Turn": turn,
            "Slope": slope,
            "Cells": float(count),
            "Stretch": stretch,
            "Haze": haze,
            "Share": 2.0,
        }
        paint = painted_over(tree, paint, brush, bank, **card_inputs(cards.TOWERS), **inputs)
    assert isinstance(paint.shading, Socket)
    facing, faded = paint.shading.x, paint.shading.y
    tone = facing.smoothstep(-0.5, 0.85) * 0.9 + paint.shading.z.smoothstep(0.5, 0.92, 0.2, 0.0)
    tint = tree.mix(tone, converted((0.3, 0.23, 0.22)), converted((1.45, 1.42, 1.3)))
    seen = ray.z.smoothstep(0.03, 0.24) * (1 - faded)
    tree.output("Tint", tree.mix(seen, 1.0, tint), "To multiply the haze's colour by")
    tree.output("Alpha", amount * paint.alpha, "How much of the sky it hides")
