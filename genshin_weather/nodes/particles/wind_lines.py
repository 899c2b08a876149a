"""Strokes that are drawn along the wind and fade behind their tips. Some loop."""

import math

import numpy as np

from ...core import uniforms as u
from ...core.arrays import Array
from ...core.model.layers import LayerKind
from ..builder.sockets import Socket
from ..builder.trees import ShaderTree
from ..common.clock import cycles, cycles_in_period
from ..common.fog import fog
from ..common.ground import ground_under, is_ground, open_at
from ..common.view import DESIGN_PIXEL, half_frame, ray_to, view
from .layer_motion import BOX, LOCAL, Confines, within
from .scatter import HOME, LAYOUT
from .window import edge_fade, window_depth, wrap

_SEGMENTS = 64
# In metres, and the share of its course that shows at once.
_SHORTEST, _LONGEST, _SHOWN = 6.0, 12.0, 0.6


def ribbon() -> tuple[Array, Array]:
    """X runs along it from 0 to 1, and Y across it."""
    along = np.repeat(np.linspace(0, 1, _SEGMENTS + 1), 2)
    points = np.column_stack([along, np.tile([-1, 1], _SEGMENTS + 1), 0 * along])
    return points, np.arange(0, 2 * _SEGMENTS, 2)[:, None] + [0, 2, 3, 1]


def _course(along: Socket, luck: Socket) -> tuple[Socket, Socket]:
    """How far downwind and how high a point of it is, in its lengths."""
    turn = along.smoothstep(0.38, 0.8) * math.tau * (luck.z < 0.25)
    wave = (along * 6.0 + luck.x * 40.0).sin() * 0.035 + along * (luck.y - 0.3) * 0.1
    return along - turn * 0.045 + turn.sin() * 0.075, wave + (1 - turn.cos()) * 0.06


def draw_line(tree: ShaderTree, kind: LayerKind, slot: u.LayerSlot, confines: Confines | None) -> None:
    eye, scale = tree.call(view), tree.uniform(u.SCALE)
    local, home, randoms = (tree.attribute(name)["Vector"] for name in (LOCAL, HOME, LAYOUT))
    rate, width = randoms.x * 0.15 + 0.33, scale * BOX * 2.0**kind.reach
    lives = cycles(tree, rate) + home.x
    luck = tree.white_noise(
        (home * 99.0).floor() + tree.math("FLOORED_MODULO", lives.floor(), cycles_in_period(tree, rate))
    )
    middle, place = wrap(luck, eye["Eye"] + eye["Forward"] * window_depth(eye, width, randoms.y), width)
    floor, luck = ground_under(tree, middle)[0], (luck * 61.0).fract()
    # Seen from on high, they stay near the eye.
    floor = (floor * is_ground(tree, floor)).max(eye["Eye"].z - scale * kind.ceiling)
    middle = tree.vector(middle.x, middle.y, floor + (luck.y + 0.12) * kind.ceiling * scale)
    downwind = (tree.uniform(u.WIND) * (1.0, 1.0, 0.0) + (0.25, 0.1, 0.0)).normalized()
    length = tree.mix(luck.x, _SHORTEST, _LONGEST) * scale
    here, further = (
        downwind * (ahead - 0.5) + tree.vector(z=up)
        for ahead, up in (_course(local.x + step, luck) for step in (0.0, 0.005))
    )
    point = middle + here * length

    behind = (lives.fract() * (1 + _SHOWN) - local.x) / _SHOWN
    taper = (behind.clamp() ** 0.55 * math.pi).sin() * (local.x * math.pi).sin().max(0.0).sqrt()
    shown = (
        (tree.uniform(slot.share) > randoms.z)
        * edge_fade(place * (1.0, 1.0, 0.0))
        * within(tree, confines, middle)
    )
    frame = half_frame(eye, point)
    half = (scale * kind.width / 2).max(frame * DESIGN_PIXEL * 1.3).min(frame * 0.005) * tree.uniform(
        slot.size
    )
    position = point + (further - here).cross(ray_to(eye, point)).normalized() * (
        local.y * half * taper * shown
    )

    alpha = (
        abs(local.y).smoothstep(0.5, 1.0, 0.75, 0.0) * taper.clamp().sqrt() * (1 - tree.call(fog)["Amount"])
    )
    alpha = alpha * open_at(tree, tree.geometry("Position"))
    light = (
        tree.uniform(u.CLOUD_LIT).dot((0.4, 0.5, 0.3))
        + tree.uniform(u.FILMIC) * tree.uniform(u.HAZE_COLOR).y * 2.0
    ) * (1 + tree.uniform(u.EXTRA_LIGHT))
    tree.placed_surface(position, tree.uniform(slot.color) * (light * alpha), alpha)
