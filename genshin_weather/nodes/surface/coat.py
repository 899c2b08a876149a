"""What the weather lays on a surface. Each effect adds to it in turn, and `overlay` shades the result."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from ...core.uniforms import Uniform
from ..builder.sockets import Socket, Value
from ..builder.switches import WET
from ..builder.trees import ShaderTree

# An object's custom property: how much less water it takes, how much less snow, its kind, and whether
# it is excluded.
OBJECT_SETTINGS = "genshin_weather_surface"
DRYNESS, BARENESS, KIND, EXCLUDED = range(4)
WATER, CHARACTER = 1.0, 2.0
# The share of its roughness that a surface keeps when wet.
WET_ROUGHNESS = 0.3


@dataclass
class Coat:
    # The dry surface, as far as it could be read from the user's nodes.
    color: Socket
    roughness: Socket
    dry_normal: Socket
    # What moves a pattern from the world onto an object that moves.
    offset: Socket
    # 0 on an excluded object, and in a bake.
    is_on: Socket
    exposure: Socket
    is_land: Socket
    is_character: Socket
    takes_water: Socket
    takes_snow: Socket
    # The same anywhere in a tree's crown, and 0 outside one.
    crown_takes_snow: Socket
    # What open ground has here, and how far it is under the cloud of a storm that is seen from outside.
    open_wetness: Socket
    open_snow: Socket
    overcast: Socket

    # What is left of the surface's own colour, and of all the light on it.
    tint: Socket
    light: Socket
    # The film of water: `puddle` is 1 where it stands, `sheet` where it is smooth, and `crest` on ripples.
    # `gloss` is how much it mirrors elsewhere, and `shine` a highlight that is painted on.
    wetness: Socket
    gloss: Socket
    shine: Socket
    puddle: Socket
    sheet: Socket
    crest: Socket
    normal: Socket
    # What hides the surface, such as snow.
    cover: Socket
    cover_color: Value = 0.0
    cover_normal: Value = (0.0, 0.0, 1.0)

    @property
    def is_water(self) -> Socket:
        return 1 - self.is_land - self.is_character

    @property
    def is_skin(self) -> Socket:
        """On a character, what is warm and not dark. The rest is taken for cloth and hair."""
        red, green, blue = self.color.x, self.color.y, self.color.z
        return (red > green * 1.1) * (green > blue * 0.9) * green.ramp(0.15, 0.3)

    @property
    def whiteness(self) -> Socket:
        """White gives back the light that water traps, so an eye or a collar darkens little."""
        return (self.color.x * self.color.z).ramp(0.45, 0.8)

    @property
    def greenness(self) -> Socket:
        """What is green is taken for grass, which drains and does not shine."""
        return (self.color.y / self.color.x.max(self.color.z).max(1e-3)).ramp(1.0, 1.5)


class Effect(NamedTuple):
    apply: Callable[[ShaderTree, Coat], None]
    # It changes nothing while all of these are zero.
    shown_by: tuple[Uniform, ...]
    # The switch without which it is left out, if any.
    part: str


def effect(*shown_by: Uniform, part: str = WET) -> Callable[[Callable[[ShaderTree, Coat], None]], Effect]:
    return lambda apply: Effect(apply, shown_by, part)
