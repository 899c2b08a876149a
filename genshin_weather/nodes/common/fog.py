"""The haze that surfaces and the sky share, so that they meet with no seam."""

from typing import NamedTuple

from ...blender.working_space import converted
from ...core import uniforms as u
from ...core.model.weather import EXTINCTION
from ..builder.groups import inner_group
from ..builder.sockets import Socket
from ..builder.switches import ROOM, SHEETS, SNOWY, SUNLIT_AIR, switched
from ..builder.trees import ShaderTree
from .flash_color import flash_color
from .images import noise_image
from .places import behind_places
from .room import room
from .sunlit_air import shower, sunlit_air
from .view_transform import as_painted

# In metres. They divide the period of TRAVEL.
_SHEET_TILE, _BANK_TILE = 60.0, 480.0
_THIN_HAZE, _THIN_MIST = (0.3, 0.88, 1.32), (0.2, 0.72, 1.1)
_FILMIC_HAZE = (0.4, 0.88, 1.0)
# The cloud's base climbs with distance, so that it cuts a near hill and a far range alike.
_SUMMIT_SLOPE = 0.055
# In metres: the air before something this far off shows a sixteenth of a shaft or a rainbow.
_SUNLIT_DEPTH = 130.0
# In metres: half of the mist lies nearer than this.
_MIST_DEPTH = 40.0
# In metres: how far off ranges begin to pale, and how high up.
_RANGE_DEPTH, _RANGE_HEIGHT = 1100.0, 320.0
# In metres: how high the spray lies, and how much of it doubles the mist.
_SPRAY_HEIGHT, _SPRAY_DEPTH = 5.0, 55.0


def flash_seen(tree: ShaderTree) -> Socket:
    """EEVEE lets the sky's light through walls, so indoors only the eye sees the sky flash."""
    return tree.uniform(u.FLASH) * tree.is_camera_ray().max(1 - tree.uniform(u.INDOORS))


@inner_group("Weather Haze")
def haze(tree: ShaderTree) -> None:
    """The colour of distant air in one direction."""
    direction = tree.input("Direction", "Vector", "The unit vector away from the eye")
    near_bolt = ((direction.dot(tree.uniform(u.FLASH_DIRECTION)) - 1) * 9.0).exp()
    lift = flash_seen(tree) * (near_bolt * 0.16 + 0.03)
    # Blown snow, sand and rain roll through the air in long billows, as if under a low ceiling.
    place = direction * ((direction.z * -3.2).exp() * 0.42) - tree.uniform(u.TRAVEL) / (2 * _SHEET_TILE)
    billows = tree.sample(noise_image(), place)["Color"].dot((0.0, 0.25, 0.75)) - 0.5
    # A wall of dust has billows of its own.
    billows = billows * (1 - tree.uniform(u.DUST_WALL) * direction.z.ramp(0.0, 0.12) * 0.65)
    rolling = (billows * direction.z.ramp(1.1, 0.35) - direction.z.max(0.0) * 0.2) * tree.uniform(u.DRIFTING)
    # Their shade is richer in colour, or it would be grey.
    hue = tree.uniform(u.HAZE_COLOR).normalized()
    rolling = switched(tree, SHEETS, 1.0, hue.scaled(rolling * -1.5, rolling * 1.95 + 1.0))
    azimuth = tree.uniform(u.GLOW_AZIMUTH)
    sunward = (direction.dot(tree.vector(azimuth.cos(), azimuth.sin())) * 0.5 + 0.5) ** 4.0
    color = tree.uniform(u.HAZE_COLOR) + tree.uniform(u.GLOW_COLOR) * sunward
    high = tree.mix(direction.z.smoothstep(0.02, 0.42), color, tree.uniform(u.HIGH_HAZE_COLOR))
    for name, value, text in (
        ("Color", high, "The haze's colour"),
        ("Horizon", color, "The same, as if level"),
    ):
        tree.output(name, value * rolling + lift * flash_color(tree), text, "Color")


def _sheets(tree: ShaderTree, metres: Socket, reach: Socket) -> Socket:
    """The optical depth of blown sheets. They hide what is more than a few steps off."""
    place = (metres - tree.uniform(u.TRAVEL) + metres.z * 2.0) / _SHEET_TILE
    ragged = tree.sample(noise_image(), place, "Linear")["Color"].z
    # Dust fills the air between them too.
    depth = ragged.ramp(0.53, 0.77) * 0.6 + ragged * tree.uniform(u.DUST_WALL) * 0.6
    depth = depth * tree.uniform(u.DRIFTING) ** 2.0 * reach / (reach + 20.0)
    return switched(tree, SHEETS, 0.0, depth)


class _Banks(NamedTuple):
    # What scales the haze here.
    thickness: Socket
    # The optical depths of cloud on a summit, and of mist in a hollow.
    summits: Socket
    lying: Socket
    # 1 on a far slope that stands between those two.
    plane: Socket


def _banks(tree: ShaderTree, metres: Socket, reach: Socket) -> _Banks:
    # Far banks are drawn larger, or they would be stripes on a distant range.
    metres = metres + tree.geometry("Incoming") * (reach * reach / (reach + 800.0))
    place = (metres - tree.uniform(u.AIR_TRAVEL) + metres.z * (1.8, 2.8, 0.0)) / _BANK_TILE
    noise = tree.sample(noise_image(), place, "Linear")
    swell = noise["Alpha"] * 0.65 + noise["Color"].dot((0.0, 0.0, 0.35)) - 0.5
    level = tree.uniform(u.SUMMIT_HEIGHT) + reach * tree.uniform(u.SCALE) * _SUMMIT_SLOPE
    above = (tree.geometry("Position").z - level) / (level - tree.uniform(u.FOG_BASE)) + swell * 3.0
    summits = above.smoothstep(-0.9, 1.6) * (reach.ramp(80.0, 280.0) * 2.6) * tree.uniform(u.SUMMITS)
    lying = (above * -0.62).clamp() ** 2.0 * reach.ramp(80.0, 900.0) * tree.uniform(u.LOW_MIST)
    # It lies in strips, with the land clear between them.
    lying = lying * swell.ramp(0.04, -0.26) * 0.8
    rise = -tree.geometry("Incoming").dot((0.0, 0.0, 1.0))
    plane = rise.ramp(0.0, 0.07) * swell.scaled(0.35, rise).ramp(0.21, 0.07) * reach.ramp(80.0, 300.0)
    # In thick fog it must stay paler than what stands near.
    sight = tree.uniform(u.CLEARING) / tree.uniform(u.SCALE)
    plane = plane * tree.uniform(u.BANKS).ramp(0.0, 0.5) * sight.ramp(-160.0, 270.0)
    return _Banks((swell * 4.0).min(0.55).max(-0.55) * tree.uniform(u.BANKS) + 1.0, summits, lying, plane)


@inner_group("Weather Fog")
def fog(tree: ShaderTree) -> None:
    """Height fog between the eye and a surface, integrated exactly along the ray."""
    path, incoming, falloff = (
        tree.node("ShaderNodeLightPath"),
        tree.geometry("Incoming"),
        tree.uniform(u.FOG_FALLOFF),
    )
    distance = tree.mix(
        tree.is_camera_ray(), path["Ray Length"], tree.node("ShaderNodeCameraData")["View Distance"]
    )
    indoors = tree.call(room, Position=tree.geometry("Position"), Ray=incoming * distance)["Share"]
    outdoors = distance * switched(tree, ROOM, 1.0, 1 - indoors, is_on=False)
    # Heights are in units of the falloff. Below its base the fog grows no thicker.
    above = tree.geometry("Position").z - tree.uniform(u.FOG_BASE)
    here, eye = (above * falloff).max(0.0), ((above + incoming.z * distance) * falloff).max(0.0)
    climb = abs(eye - here).max(1e-3)
    mean = (-here.min(eye)).exp() * (1 - (-climb).exp()) / climb
    metres, reach = (value / tree.uniform(u.SCALE) for value in (tree.geometry("Position"), outdoors))
    banks, summits, lying, plane = _banks(tree, metres, reach)
    # The foreground is clear, and the haze makes that up by the distance of its visibility.
    density, clearing = tree.uniform(u.FOG_DENSITY), tree.uniform(u.CLEARING)
    hazy = outdoors * outdoors / (outdoors + clearing) * (clearing * density / EXTINCTION + 1.0)
    # A street is too short for the haze, so what falls veils its far end as a painter would.
    mist = tree.uniform(u.MIST) * reach**3.0 / (reach**3.0 + _MIST_DEPTH**3)
    # Spray lies low over the set, and takes away a near horizon.
    heights = (abs(above) + abs(above + incoming.z * distance)) / tree.uniform(u.SCALE)
    spray = mist * (heights / -_SPRAY_HEIGHT).exp() * (reach / _SPRAY_DEPTH).min(5.0)
    # A painter pales each range toward its foot, so that it stands out from the one behind.
    ranges = (
        (reach / (reach + _RANGE_DEPTH)) ** 3.0 * (heights / -_RANGE_HEIGHT).exp() * tree.uniform(u.PAINTED)
    )
    depth = (
        (density * hazy * banks + mist + spray) * mean
        + ranges * 3.0
        + summits
        + lying
        + _sheets(tree, metres, reach)
    )
    amount = 1 - (-depth).exp()
    # A little haze is the blue of a cloud's shade, and only a lot of it is as pale as the horizon.
    color = tree.call(haze, Direction=-incoming)["Color"]
    blue = ((clearing / tree.uniform(u.SCALE)) * 0.0024 + 0.25) * (1 - tree.uniform(u.GLOOM))
    is_thin = (spray * -9.0 + lying * -2.0).exp()
    blue = blue * is_thin * (1 - amount * amount)
    color = tree.mix(blue, color, tree.uniform(u.CLOUD_SHADE) * converted(_THIN_HAZE))
    color = color * tree.mix(tree.uniform(u.GLOOM) * is_thin * (1 - amount), 1.0, converted(_THIN_MIST))
    # A filmic view greys the sum of haze and land, so the haze leaves the warm part of it to the land.
    color = color * tree.mix(tree.uniform(u.FILMIC) * blue, 1.0, converted(_FILMIC_HAZE))
    # In thick air a far range is a darker plane, which the haze's own colour would not show.
    darker = tree.uniform(u.HAZE_COLOR).normalized().scaled(0.45, -0.92)
    color = color * (plane * amount**3.0 / depth.scaled(0.09, 1.0)).scaled(darker, 1.0)
    color = switched(tree, SUNLIT_AIR, color, tree.call(shower, Direction=-incoming, Sky=color)[0])
    is_seen = tree.is_camera_ray().max(path["Is Glossy Ray"]).max(path["Is Transmission Ray"])
    sunlit = tree.call(sunlit_air, Direction=-incoming)["Color"] * (
        (reach / (reach + _SUNLIT_DEPTH)) ** 4.0 * is_seen
    )
    start = tree.geometry("Position") + incoming * outdoors
    light, amount = behind_places(tree, color * amount, amount, start, -incoming, outdoors)
    light = light * is_seen + switched(tree, SUNLIT_AIR, 0.0, sunlit)
    # Thick haze over snow is raised as the sky is, or it would be a grey band between the two.
    whole = switched(tree, SNOWY, 1.0, tree.mix(tree.uniform(u.SNOW) * amount, 1.0, amount))
    tree.output("Light", as_painted(tree, light / whole) * whole, "What the air adds")
    tree.output("Amount", amount * is_seen, "How much of the surface the fog hides")
