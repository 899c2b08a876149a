"""The cloud over a storm, a front or an area: painted cards that stand along the side that faces the eye.

They are a mesh and not part of the sky, so they cost only their own pixels and hide the land behind them.
"""

import numpy as np

from ...core import uniforms as u
from ...core.arrays import Array
from ...core.sky import cloud_cards as cards
from ..builder.groups import placed_material
from ..builder.sockets import Socket
from ..builder.trees import Node, ShaderTree
from ..common.flash_color import flash_color
from ..common.fog import haze
from ..common.places import UNDERSIDE, leaning, to_disc
from ..common.sunlit_air import sunlit_air
from ..common.view import has_uniforms, view, within_clip
from ..common.view_transform import as_painted
from . import cloud_rows
from .cloud_paint import painted_color, painted_tone
from .clouds import INNER_LIGHT, cloud_color
from .painted_clouds import brush_for

# The material reads these from its object, which is driven by whichever slot it draws.
OWN = u.PLACE_SLOTS[0]
_CORNER, _STAND, _KIND = "gw_corner", "gw_stand", "gw_kind"
_TOWER, _SHELF, _ANVIL = (1, 0), (0, 0), (0, 1)
# From far to near, in the place's measure: how far along the rim, how far in from it, and how wide.
# Smaller clouds trail off to one side, as the line that feeds a real storm does.
_CARDS = (
    (0.0, 1.3, 5.4, _ANVIL),
    *((along, 0.8, 2.9, _TOWER) for along in (-5.6, 5.4, -4.0, 3.9, -2.5, 2.6)),
    (-0.5, 1.25, 3.3, _TOWER),
    (0.3, 1.15, 3.7, _TOWER),
    (-1.5, -0.75, 1.15, _TOWER),
    (-1.4, -0.2, 1.75, _TOWER),
    (1.25, 0.38, 1.55, _TOWER),
    (0.5, 0.5, 1.7, _TOWER),
    (-0.45, 0.42, 1.4, _TOWER),
    *((along, 0.1, 2.6, _SHELF) for along in (-5.0, 4.9, -3.6, 3.5, -2.4, 2.3)),
    (-1.5, -1.35, 0.9, _SHELF),
    (-1.45, -0.45, 1.2, _SHELF),
    (1.55, 0.1, 0.8, _SHELF),
    *((along, 0.12, 1.0, _SHELF) for along in (-0.95, 0.9)),
    *((along, 0.03, 1.25, _SHELF) for along in (-0.42, 0.45, 0.0)),
)
_ANVIL_HEIGHT = 2.2
# EEVEE follows a ray through a plane probe for 1,000 units, and a wide lens's rays slant.
_TRACED = 600.0


def storm_cards() -> tuple[dict[str, Array], Array]:
    """The attributes and faces of the mesh."""
    corners = [(x, y, 0) for *_, kind in _CARDS for x, y in _outline(kind)]
    stands = np.repeat([card[:3] for card in _CARDS], 4, axis=0)
    kinds = np.repeat([(*card[3], index) for index, card in enumerate(_CARDS)], 4, axis=0)
    return {_CORNER: np.array(corners), _STAND: stands, _KIND: kinds}, np.arange(len(corners)).reshape(-1, 4)


def _outline(kind: tuple[int, int]) -> list[tuple[float, float]]:
    top = 0.98 if kind == _TOWER else 0.5
    return [(-0.54, -0.06), (0.54, -0.06), (0.45, top), (-0.45, top)]


def _own(tree: ShaderTree, uniform: u.Uniform) -> Socket:
    return tree.block_value(uniform, "OBJECT")


def _foot(tree: ShaderTree, eye: Node, lift: Socket) -> tuple[Socket, Socket]:
    """The middle of a card's base, and how much of it shows. A small storm has no room for the outer ones."""
    centre, shape, stand = _own(tree, OWN.centre), _own(tree, OWN.shape), tree.attribute(_STAND)["Vector"]
    share = _own(tree, OWN.size) * (shape.x * shape.z).sqrt()
    outward, turn = to_disc(tree, eye["Eye"] - centre, shape).normalized(), stand.x * share
    place = (outward * turn.cos() + outward.cross((0.0, 0.0, 1.0)) * turn.sin()) * (1 - stand.y * share)
    offset = tree.vector((place.x - shape.y * place.y / shape.z) / shape.x, place.y / shape.z, lift)
    return centre + offset - tree.rare_value(u.LEAN) * (centre.z - eye["Eye"].z), abs(turn).ramp(1.65, 1.3)


def _under_the_cloud(tree: ShaderTree, eye: Node, ray: Socket) -> Socket:
    """1 where the eye sees the underside, which the sky draws, and not what stands on it."""
    offset = eye["Eye"] - _own(tree, OWN.centre)
    met = to_disc(tree, offset + leaning(tree, ray) * (-offset.z / ray.z.max(1e-4)), _own(tree, OWN.shape))
    rim = (1 - met.length()) / (1.0001 - _own(tree, OWN.core))
    # The bright towers go first, or they would show through the shelf as it fades.
    begins = tree.mix(tree.attribute(_KIND)["Vector"].dot((1.0, 1.0, 0.0)), 0.3, 0.0)
    return rim.smoothstep(begins, begins * 3.0 + 0.3) * (offset.z < 0.0)


def _reach(tree: ShaderTree, eye: Node) -> Socket:
    """The share of the far clip at which a card is drawn. A plane probe draws cards of one depth black."""
    offset = (eye["Eye"] - tree.uniform(u.CAMERA)) / tree.uniform(u.SCALE)
    is_mirrored = ((offset * (1.0, 1.0, 0.0)).length() < 0.02) * (offset.z < -0.05)
    furthest = tree.mix(is_mirrored, 1.0, (_TRACED / eye["Clip End"]).min(1.0))
    return furthest * tree.attribute(_KIND)["Vector"].z.scaled(-0.0006, 0.993)


@placed_material("Weather Storm Cloud")
def storm_cloud_material(tree: ShaderTree) -> None:
    eye, size, wall, tower = tree.call(view), *(_own(tree, part) for part in (OWN.size, OWN.wall, OWN.tower))
    kind, corner = tree.attribute(_KIND)["Vector"], tree.attribute(_CORNER)["Vector"]
    is_tower, is_anvil = kind.x > 0.5, kind.y > 0.5
    # A wall of dust stands on the ground.
    sunk = (_own(tree, OWN.centre).z - tree.uniform(u.FOG_BASE)) * wall
    foot, shown = _foot(tree, eye, is_anvil * tower * size * _ANVIL_HEIGHT - sunk)
    life = shown * _own(tree, OWN.cloud) * tree.mix(is_anvil, 1.0, tower.ramp(0.8, 0.95))
    width, upward = tree.attribute(_STAND)["Vector"].z * size, tree.mix(is_anvil, 1.0, -0.7)
    # From close by a card would show that it is flat, so it gives way to the curtain and the underside.
    life = life * ((foot - eye["Eye"]).length() / width).ramp(0.45, 0.95)
    life = life * has_uniforms(tree)
    height = width * upward * tree.mix(is_tower, 1.0, tower.max(0.2))
    ahead = ((foot - eye["Eye"]) * (1.0, 1.0, 0.0)).normalized()
    side = ahead.cross((0.0, 0.0, 1.0))
    vertex = foot + (side * (corner.x * width) + tree.vector(z=corner.y * height)) * (life > 0.0)

    # Its corners may have slid in from past the far clip, so the place on it is found from the ray.
    ray, start = -tree.geometry("Incoming"), tree.geometry("Position")
    met = start + ray * ((foot - start).dot(ahead) / ray.dot(ahead)) - foot
    brush = brush_for(
        tree, abs(ray.z) * (0.0, 0.0, 1.0) + ray * (1.0, 1.0, 0.0), wall * 0.14 + is_anvil * 0.1 + 0.06
    )
    brush = brush._replace(light=brush.light * tree.vector(1.0, tree.math("SIGN", upward), 1.0))
    layouts = (cloud_rows.card_inputs(each)["Cards"] for each in (cards.CUMULUS, cards.TOWERS))
    randoms = tree.white_noise(tree.vector((kind.z + 0.5).floor(), (_own(tree, OWN.seed) * 999.0).floor()))
    shading, alpha = cloud_rows.painted_over(
        tree,
        cloud_rows.Paint((0.0, 0.0, 0.0), 0.0),
        brush,
        cloud_rows.card,
        Place=tree.vector(met.dot(side) / width, met.z / height),
        Randoms=randoms * (1.0, 0.3, 1.0) + (0.0, 0.6, 0.0),
        Cards=tree.mix(is_tower, *layouts),
        Life=life.sqrt(),
        Share=2.0,
        Stretch=0.88,
    )
    assert isinstance(shading, Socket)
    facing, thinness = shading.x, shading.z.smoothstep(0.5, 0.92, 1.0, 0.0)
    tone = painted_tone(tree, ray, facing, shading.y, thinness)
    sunlit = painted_color(tree, cloud_color(tree, ray, tone), tone, facing)
    # It darkens toward its base, where it takes the colour of its underside.
    rise, darkness = (met.z + foot.z - _own(tree, OWN.centre).z + sunk) / size, _own(tree, OWN.darkness)
    is_high = (rise + facing * 0.22).smoothstep(0.0, darkness * 1.25 * tower + 0.2)
    dark = _own(tree, OWN.color) * (tone * rise.ramp(-0.05, 0.5) * 1.7 + UNDERSIDE)
    dust = _own(tree, OWN.color) * tree.mix(
        rise.ramp(-0.05, 0.25), 0.85, tone * rise.ramp(-0.5, 1.0) * 1.3 + 0.33
    )
    far = tree.mix(_own(tree, OWN.haze) * 0.7, sunlit, tree.call(haze, Direction=ray)["Color"])
    color = tree.mix(wall, tree.mix(is_high, dark, far), dust)

    # Each flicker is in another part of the cloud, and shows most between its lobes.
    clock = tree.uniform(u.CLOCK) * (np.pi / 0.7)
    heart = tree.vector(
        met.dot(side) / size + tree.attribute(_STAND)["Vector"].x * 0.6 - (clock * 0.3).sin() * 0.45,
        rise - 0.45,
    )
    glow = (
        (heart.dot(heart) * -3.2).exp()
        * facing.smoothstep(-0.6, 0.7, 1.0, 0.25)
        * _own(tree, OWN.flicker)
        * 3.0
    )
    alpha = alpha * (1 - _under_the_cloud(tree, eye, ray) * (1 - wall)) * life.ramp(0.0, 0.6)
    bow = tree.call(sunlit_air, Direction=ray)["Color"]
    light = as_painted(tree, color + glow * flash_color(tree, INNER_LIGHT) + bow) * (
        1 + tree.uniform(u.EXTRA_LIGHT)
    )
    tree.placed_surface(within_clip(eye, vertex, _reach(tree, eye)), light * alpha, alpha)
