"""Motion that closes when the clock wraps, and in a loop."""

from typing import NamedTuple

from ...core import uniforms as u
from ..builder.sockets import Socket, Value
from ..builder.switches import LOOP, switched
from ..builder.trees import ShaderTree

# How long a particle takes to shrink away, and to grow again, where it starts over in a loop.
_RESTART_SECONDS = 0.16


def period(tree: ShaderTree) -> Socket:
    """The seconds after which the clock repeats."""
    lap = tree.rare_value(u.LAP_SECONDS)
    return switched(tree, LOOP, u.PERIODS[u.CLOCK], (lap < 1e-9) * u.PERIODS[u.CLOCK] + lap, is_on=False)


def cycles_in_period(tree: ShaderTree, rate: Value, least: float = 1.0) -> Socket:
    """The whole number that is nearest to so many a second. With a `least` of 0, it may stand still."""
    return tree.math("ROUND", period(tree) * rate).max(least)


def cycles(tree: ShaderTree, rate: Value, time: Socket | None = None, least: float = 1.0) -> Socket:
    """How many cycles have gone by, at about that rate."""
    return (time or tree.uniform(u.CLOCK)) / period(tree) * cycles_in_period(tree, rate, least)


class Life(NamedTuple):
    """How far a particle has gone, its clock, and how much of it shows."""

    travel: Socket
    clock: Socket
    shown: Socket


def life_of(
    tree: ShaderTree, random: Socket, travel: Socket, own: tuple[Socket, Socket] | None = None
) -> Life:
    """In a loop nothing can fall for ever, so each particle starts over at a moment of its own.

    `own` is how far it has gone and goes in the whole loop, if that is not as the rain does.
    """
    phase, seconds = tree.rare_value(u.LOOP_PHASE), tree.rare_value(u.LOOP_SECONDS)
    way, whole = own or (tree.rare_value(u.LOOP_FALL), tree.rare_value(u.LOOP_WAY))
    restarted, loops = phase > random, seconds > 0.0
    shown = ((0.5 - abs((phase - random).fract() - 0.5)) * seconds / _RESTART_SECONDS).min(1.0)
    pairs = (
        (travel, way - whole * restarted),
        (tree.uniform(u.CLOCK), (phase - restarted) * seconds),
        (1.0, shown),
    )
    return Life(
        *(switched(tree, LOOP, usual, tree.mix(loops, usual, looped), is_on=False) for usual, looped in pairs)
    )
