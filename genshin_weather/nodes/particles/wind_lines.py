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
_SHORTEST, _LONGEST, _SHOWN = 8.0, 15.0, 0.7
# How much wider its veil is than its bright edge.
_BRUSH = 3.6


def ribbon() -> tuple[Array, Array]:
    """X runs along it from 0 to 1, and Y across it. Z is 0 on the stroke, and 1 or -1 on those beside it."""
    along = np.repeat(np.linspace(0, 1, _SEGMENTS + 1), 2)
    strands = [
        np.column_stack([along, np.tile([-1, 1], _SEGMENTS + 1), 0 * along + side]) for side in (0, 1, -1)
    ]
    faces = np.arange(0, 2 * _SEGMENTS, 2)[:, None] + [0, 2, 3, 1]
    return np.concatenate(strands), np.concatenate([faces + index * len(along) for index in range(3)])


def _course(along: Socket, side: Socket, luck: Socket) -> tuple[Socket, Socket]:
    """How far downwind and how high a point of it is, in its lengths. Only the middle stroke loops."""
    turn = along.smoothstep(0.4, 0.88) * math.tau * (luck.z < 0.22) * (1 - abs(side))
    wave = (along * 6.5 + luck.x * 40.0).sin() * 0.055 + along * (luck.y - 0.2) * 0.14
    apart = side * (along * 0.016 + 0.004)
    return along - turn * 0.045 + turn.sin() * 0.07, wave + apart + (1 - turn.cos()) * 0.042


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
    middle = tree.vector(middle.x, middle.y, floor + (luck.y * 0.88 + 0.24) * kind.ceiling * scale)
    downwind = (tree.uniform(u.WIND) * (1.0, 1.0, 0.0) + (0.25, 0.1, 0.0)).normalized()
    length = tree.mix(luck.x, _SHORTEST, _LONGEST) * scale
    here, further = (
        downwind * (ahead - 0.5) + tree.vector(z=up)
        for ahead, up in (_course(local.x + step, local.z, luck) for step in (0.0, 0.005))
    )
    point = middle + here * length

    # Those beside it are shorter and finer, and each lags by its own way.
    is_beside = abs(local.z)
    behind = (lives.fract() * (1 + _SHOWN) - local.x - is_beside * 0.13 - local.z * 0.07) / _SHOWN
    behind = behind * (is_beside * 0.6 + 1.0)
    taper = (behind.clamp() ** 0.55 * math.pi).sin() * (local.x * math.pi).sin().max(0.0).sqrt()
    taper = taper * (1 - is_beside * 0.5)
    shown = (
        (tree.uniform(slot.share) > randoms.z)
        * edge_fade(place * (1.0, 1.0, 0.0))
        * within(tree, confines, middle)
    )
    frame = half_frame(eye, point)
    half = (scale * kind.width / 2).max(frame * DESIGN_PIXEL * 1.3).min(frame * 0.0036) * tree.uniform(
        slot.size
    )
    position = point + (further - here).cross(ray_to(eye, point)).normalized() * (
        local.y * half * taper * shown * _BRUSH
    )

    # Like a brush's, it has one crisp edge, and thins out toward the other.
    stroke = (local.y * 0.5 + 0.5) ** 2.2 * local.y.ramp(1.0, 0.6) * 0.75
    alpha = stroke * taper.clamp() * (1 - tree.call(fog)["Amount"])
    # By the lens it would be a bar across the frame.
    alpha = (
        alpha
        * (frame / scale).ramp(1.5, 4.5).max(eye["Width"] > 0.0)
        * open_at(tree, tree.geometry("Position"))
    )
    light = (
        tree.uniform(u.CLOUD_LIT).dot((0.4, 0.5, 0.3))
        + tree.uniform(u.FILMIC) * tree.uniform(u.HAZE_COLOR).y * 2.0
    ) * (1 + tree.uniform(u.EXTRA_LIGHT))
    tree.placed_surface(position, tree.uniform(slot.color) * (light * alpha), alpha)
