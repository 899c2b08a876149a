"""The Rain Rings group."""

import math

from ...core import uniforms as u
from ..builder.groups import shader_group
from ..builder.trees import ShaderTree
from ..common.clock import cycles, cycles_in_period
from ..common.images import noise_image
from ..common.state import call_with_weather, state_input
from .coat import Coat, effect

# Each layer's cells to a metre and its turn. Layers that share no direction show no grid.
_LAYERS = ((0.95, 0.4), (1.8, 1.1), (3.1, 1.9))
_RINGS_A_SECOND = 1.25
_RADIUS = 0.42
# In metres.
_RUFFLE_TILE = 5.0


@shader_group("Weather Ring Layer")
def _layer(tree: ShaderTree) -> None:
    """The slope that one ring in each cell gives the water. Each life starts somewhere new."""
    metres, across = (
        tree.input("Place", "Vector", "In metres"),
        tree.input("Across", "Vector", "The cells' X axis"),
    )
    time, rain = (
        tree.input("Clock", "Float", "In rings' lives"),
        tree.factor_input("Share", 1.0, "Of cells with a ring"),
    )
    along, cells = across.cross((0.0, 0.0, -1.0)), tree.input("Cells", "Float", "To a metre")
    place = tree.vector(metres.dot(across), metres.dot(along)) * cells
    randoms = tree.white_noise(place.floor())
    lives = time + randoms.z
    life = tree.math("FLOORED_MODULO", lives.floor(), tree.input("Lives", "Float", "After which they repeat"))
    luck, age = (randoms * 7.0 + (randoms + 0.3) * life).fract(), lives.fract()
    offset = (place.fract() - 0.5 - (luck - 0.5) * (1 - 2 * _RADIUS)) * (1.0, 1.0, 0.0)
    # A ring is a train of waves, which slows and flattens as it widens.
    behind = age * (1.45 - age * 0.45) * _RADIUS - offset.length()
    train = (behind * 45.0).min(1.3 - behind * 4.4).max(0.0)
    wave = (behind * 41.0).sin() * train * (1 - age * age) * (luck.z < rain)
    outward = offset.normalized() * wave
    tree.output("Slope", outward.x * across + outward.y * along, "What it adds to the normal")


@shader_group("Weather Rain Rings")
def rain_rings(tree: ShaderTree) -> None:
    """Overlapping rings that bend a level surface's normal, and fade with distance."""
    rain, time, scale = (state_input(tree, name) for name in ("Rain", "Time", "Scale"))
    normal, metres = tree.normal_input(), tree.pattern_position() / scale
    first, second, third = (
        tree.call(
            _layer,
            Place=metres,
            Across=(math.cos(turn), math.sin(turn), 0.0),
            Clock=cycles(tree, _RINGS_A_SECOND, time),
            Lives=cycles_in_period(tree, _RINGS_A_SECOND),
            Share=rain.sqrt(),
            Cells=cells,
        )[0]
        for cells, turn in _LAYERS
    )
    # Steeper waves, or ones finer than a pixel, would scramble a reflection and not bend it.
    distance = tree.node("ShaderNodeCameraData")["View Distance"] / scale
    slope = (first + second + third) / (1 + distance * distance * 0.004)
    # From low down a wave hides its own far side, which would mirror what is under the horizon.
    incoming = tree.geometry("Incoming")
    toward = (incoming * (1.0, 1.0, 0.0)).normalized()
    slope = slope - toward * (slope.dot(toward) + abs(incoming.dot(normal)) * 1.1).min(0.0)
    tree.output("Normal", (normal + slope * 0.3).normalized(), "The rippled normal")
    tree.output("Crest", slope.length(), "How steep the ripple is here, for painting it")


@effect(u.RAIN)
def ring_water(tree: ShaderTree, coat: Coat) -> None:
    is_water, rain = coat.is_water, tree.uniform(u.RAIN) * coat.exposure
    # Standing water hides the bumps under it.
    level = tree.mix(coat.puddle, coat.dry_normal, tree.geometry("Normal"))
    rings, pool = (
        call_with_weather(tree, rain_rings, Rain=rain, Normal=level, Offset=coat.offset),
        coat.puddle.max(is_water),
    )
    # The wind ruffles open water, so that what it mirrors wavers.
    place = (tree.geometry("Position") + coat.offset) / (tree.uniform(u.SCALE) * _RUFFLE_TILE)
    ruffle = tree.sample(noise_image(), place + cycles(tree, 0.02, least=0.0), "Linear")["Color"] - 0.5
    is_veiled = tree.uniform(u.SUN_VEIL) * coat.is_on
    swell = tree.vector(ruffle.y, ruffle.z) * (rain.max(is_veiled * 0.5) * 0.07)
    ruffled = rings["Normal"] + swell * is_water
    # Between puddles, a level street has a film that is deep enough to ring a little.
    film = coat.gloss * tree.geometry("Normal").z.ramp(0.98, 0.998) * tree.uniform(u.PUDDLES) * 0.2
    coat.normal = tree.mix(pool.max(film), coat.normal, ruffled).normalized()
    # From low down, open water shows its rings by what they mirror.
    is_low = is_water * tree.geometry("Incoming").z.ramp(0.4, 0.2)
    coat.crest = coat.crest + rings["Crest"] * pool * (0.5 - is_low * 0.3)
    # Under a closed sky no sun reaches the bed, and water shows the sky's colour more than its own.
    coat.tint = coat.tint * (1 - is_water * is_veiled * 0.6)
    # That dims what its own shader mirrors, which cannot be given the rings either. So the film takes over.
    coat.sheet = coat.sheet.max(is_water * (rain * 5.0).max(is_veiled).min(1.0))
