"""The shape of the clouds, which the march and the layers both read.

Lengths are in tiles of the weather map. Heights are above the eye, over a small round planet that
brings the clouds down to the horizon without smearing them.
"""

from typing import NamedTuple

from ...core import uniforms as u
from ...core.sky.cloud_noise import MAP_SIZE, MAP_SLOPE, VOLUME, VOLUME_SLOPE, VOLUME_STACK
from ..builder.sockets import Socket, Value
from ..builder.trees import ShaderTree
from ..common.images import cloud_map_image, cloud_volume_image

PLANET_RADIUS = 5.0
# Repeats to a tile. They are whole sixteenths, so they fit the drift's period, and share no small multiple.
SHAPE_REPEATS, DETAIL_REPEATS = 4.0625, 15.1875
# About how far one goes into a cloud for its cover to rise by 1.
COVER_LENGTH = 0.042
MOST_COVER = 0.74


class Sample(NamedTuple):
    value: Socket
    slope: Socket


def weather_map(tree: ShaderTree, place: Socket, smooth: bool = False) -> tuple[Sample, Socket]:
    """The cover from 0 to 1, and the kind of cloud from flat to towering.

    A quick read has a smooth value but a stepped slope. A `smooth` one is for shading.
    """
    pixel = tree.sample(cloud_map_image(), place, "Cubic" if smooth else "Closest")
    slope = (pixel["Color"] - 0.5) * (2 * MAP_SLOPE, 2 * MAP_SLOPE, 0.0)
    value = pixel["Alpha"] if smooth else pixel["Alpha"] + slope.dot((place * MAP_SIZE).fract() - 0.5)
    return Sample(value, slope * MAP_SIZE), pixel["Color"].z


def billows(tree: ShaderTree, place: Socket, repeats: float, smooth: bool = False) -> Sample:
    """The noise volume, from about -0.5 to 0.5."""
    texel = place * (repeats * VOLUME[0])
    # A smooth read blends the two layers whose middles it lies between.
    texel = ((texel - (0.0, 0.0, 0.5) if smooth else texel) / VOLUME).fract() * VOLUME
    layer = texel.z.floor()
    if smooth:
        pixels = [
            tree.sample_layer(cloud_volume_image(), VOLUME_STACK, texel, level)
            for level in (layer, layer + 1.0)
        ]
        color, value = (
            tree.mix(texel.z - layer, *(pixel[name] for pixel in pixels)) for name in ("Color", "Alpha")
        )
    else:
        pixel = tree.sample_layer(cloud_volume_image(), VOLUME_STACK, texel, layer, "Closest")
        color = pixel["Color"]
        value = pixel["Alpha"] + (color - 0.5).dot(texel.fract() - 0.5) * (2 * VOLUME_SLOPE)
    return Sample(value - 0.5, (color - 0.5) * (2 * VOLUME_SLOPE * repeats * VOLUME[0]))


def least_cover(coverage: Socket) -> Socket:
    """The cover from which there is cloud. The deck never closes: the sheet behind it does that."""
    return 1.0 - coverage.min(MOST_COVER) + coverage.smoothstep(0.0, 0.1, 0.6, 0.0)


class Deck(NamedTuple):
    """The main deck's values, worked out once, since a node in the march has its uniforms twenty times."""

    origin: Socket
    base: Socket
    height: Socket
    least: Socket
    lumps: Socket
    # The cover levels off toward its peaks, so the few clouds of a fair sky are filled out.
    fullness: Socket
    # How deep the noise bites into a cloud's sides, and into its base. Wind tears clouds more.
    erosion: Socket
    raggedness: Socket

    @classmethod
    def of(cls, tree: ShaderTree, direction: Socket) -> "Deck":
        coverage, height = tree.uniform(u.CLOUD_COVERAGE), tree.uniform(u.CLOUD_HEIGHT)
        # Seen from the side clouds hide each other, so fewer stand low in the sky.
        thinning = direction.z.smoothstep(0.15, 0.95, 0.7, 0.08) * (
            coverage.min(MOST_COVER) * (1 - coverage.min(MOST_COVER))
        )
        origin = tree.uniform(u.CLOUD_DRIFT) + tree.uniform(u.CLOUD_EYE)
        lumps = (height * 0.6).min(0.026)
        least = least_cover(coverage) + thinning
        bites = (
            lumps * (0.15 + tree.uniform(u.CLOUD_RAGGED) * 0.15),
            lumps * (0.22 + tree.uniform(u.GLOOM) * 0.6),
        )
        return cls(
            origin,
            tree.uniform(u.CLOUD_BASE),
            height,
            least,
            lumps,
            least.smoothstep(0.5, 1.0, 1.0, 1.7),
            *bites,
        )

    def distance_to(self, direction: Socket, share: Value) -> Socket:
        """How far a ray goes to reach that share of the deck's height."""
        rise = self.base + self.height * share
        return ((direction.z * direction.z + rise * (2 / PLANET_RADIUS)).sqrt() - direction.z) * PLANET_RADIUS

    def share_at(self, offset: Socket) -> Socket:
        return (offset.dot(offset / (2 * PLANET_RADIUS) + (0.0, 0.0, 1.0)) - self.base) / self.height

    def depth(self, tree: ShaderTree, offset: Socket, smooth: bool = False) -> tuple[Sample, Socket]:
        """Roughly how far inside a cloud a point is, with its slope, and the cover there beyond the least."""
        place, share = self.origin + offset, self.share_at(offset)
        (cover, kind), shape = weather_map(tree, place, smooth), billows(tree, place, SHAPE_REPEATS, smooth)
        spare, taper = cover.value - self.least, 0.85 - kind * 0.45
        # A heap narrows as it rises, and is cut off at the deck's top and nearly flat at its base.
        body = (spare * self.fullness).min(0.6) - abs(share - 0.12) ** 1.5 * taper
        # Lumps bite in further than they stand out, or they would break away as crumbs.
        sides = body * COVER_LENGTH + shape.value.min(shape.value * 0.4) * self.lumps
        floor = share * self.height + shape.value * self.raggedness
        roof = (1 - share) * self.height + (shape.value - 0.3) * self.lumps
        narrowing = tree.vector(z=(share - 0.12) * taper * 1.8 / self.height)
        side_slope = (cover.slope * self.fullness - narrowing) * COVER_LENGTH + shape.slope * self.lumps
        on_floor = (sides - floor).smoothstep(-0.002, 0.002)
        slope = tree.mix(on_floor, side_slope, shape.slope * (self.lumps * 0.7) + (0.0, 0.0, 1.0))
        return Sample(sides.min(floor).min(roof), slope), spare
