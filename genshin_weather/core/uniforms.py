"""The values that shaders read from the scene, packed four to a custom property.

A material may read few attributes and each read costs time in every pixel, so values that are
used together share a block. A scene with no weather reads zeros, and zeros must change nothing.
Lengths are in Blender units.
"""

from itertools import chain
from typing import NamedTuple

from .model.layers import MAX_LAYERS


class Uniform(NamedTuple):
    block: str
    start: int
    size: int = 1


def _vector_and_number(block: str) -> tuple[Uniform, Uniform]:
    return Uniform(block, 0, 3), Uniform(block, 3)


def _numbers(block: str) -> tuple[Uniform, Uniform, Uniform, Uniform]:
    return Uniform(block, 0), Uniform(block, 1), Uniform(block, 2), Uniform(block, 3)


# Surfaces. CLOCK is in seconds; SCALE is units in a metre.
WETNESS, RAIN, CLOCK, SCALE = _numbers("gw_surface")
PUDDLES, SNOW, DRIFTING, DAYLIGHT = _numbers("gw_cover")
SUN_DIRECTION, GLINT = _vector_and_number("gw_sun")
SUN_COLOR, SHAFTS = _vector_and_number("gw_sun_color")
FLASH_DIRECTION, FLASH = _vector_and_number("gw_flash")

# Fog, which thins by a factor e for each 1 / FOG_FALLOFF above FOG_BASE. DIMMING is the share of
# daylight that the clouds take.
HAZE_COLOR, FOG_DENSITY = _vector_and_number("gw_haze")
FOG_BASE, FOG_FALLOFF, DIMMING, PAINTED = _numbers("gw_fog")

# Haze begins softly over CLEARING, lies in BANKS, and hides what is above SUMMIT_HEIGHT. AIR_TRAVEL is how
# far the wind has blown, in metres. MIST is the optical depth of the veil that what falls makes close by.
CLEARING, BANKS, SUMMIT_HEIGHT, SUMMITS = _numbers("gw_air")
AIR_TRAVEL, MIST = _vector_and_number("gw_air_travel")
# About the light on open, level ground, and how much of its colour a closed sky takes from that.
LAND_LIGHT_COLOR, GREYING = _vector_and_number("gw_land")
RAINBOW_CENTRE, RAINBOW = _vector_and_number("gw_rainbow")

# The ground map's page: its centre's x and y with its core radius, and its place in the image.
MAP_CENTRE, MAP_STRETCH = _vector_and_number("gw_map")
PAGE_U, PAGE_V, PAGE_HALF_U, PAGE_HALF_V = _numbers("gw_page")
# The corner of the map of lasting snow, and one over its size.
SNOW_X, SNOW_Y, SNOW_PER_X, SNOW_PER_Y = _numbers("gw_snow_map")

# Sky. OVERLAY is how much of the weather is laid over a sky of the user's own.
ZENITH_COLOR, STARS = _vector_and_number("gw_zenith")
CLOUD_LIT, CLOUD_RAGGED = _vector_and_number("gw_cloud_lit")
CLOUD_SHADE, GLOOM = _vector_and_number("gw_cloud_shade")
GLOW_COLOR, GLOW_AZIMUTH = _vector_and_number("gw_glow")
SKY_SUN, SUN_DISC = _vector_and_number("gw_sky_sun")
PHYSICAL, SKY_SLICE, MOON, STAR_TURN = _numbers("gw_sky")
CLOUD_LIGHT, OVERLAY = _vector_and_number("gw_cloud_light")
# How much more light the sky overhead gives than it shows, and the optical depth of the haze over the camera.
EXTRA_SKYLIGHT, SKY_HAZE = _vector_and_number("gw_skylight")
# About what the sky shows a third of the way up, where haze takes that colour in place of the horizon's.
# LOW_MIST is the optical depth of what lies in far hollows once the rain has passed.
HIGH_HAZE_COLOR, LOW_MIST = _vector_and_number("gw_high_haze")
# Toward the sun, as the moon's disc faces the eye.
MOON_LIGHT, MOON_RADIUS = _vector_and_number("gw_moon")
# The large forms of storms. The vortex's centre is a direction.
VORTEX_CENTRE, VORTEX = _vector_and_number("gw_vortex")
DUST_WALL, GROUND_DRIFT, TOWERS, CIRRUS = _numbers("gw_forms")

# Clouds, in tiles of the weather map, which are CLOUD_TILE units wide. CLOUD_BASE is above the camera.
CLOUD_DRIFT, CLOUD_TILE = _vector_and_number("gw_cloud_drift")
CLOUD_EYE, CLOUD_TOON = _vector_and_number("gw_cloud_eye")
CLOUD_BASE, CLOUD_HEIGHT, CLOUD_COVERAGE, CLOUD_SHADOW = _numbers("gw_cloud")

# The scene camera. A ray at the frame's side edge is LENS_SLOPE * depth + LENS_WIDTH off the axis.
CAMERA, CLIP_END = _vector_and_number("gw_camera")
LENS_SLOPE, LENS_WIDTH, PIXEL, FOCUS = _numbers("gw_lens")

# Particles. TRAVEL is how far they have gone, in metres; SHARE is the part of them that falls.
# VELOCITY is against the camera's own.
TRAVEL, SHARE = _vector_and_number("gw_travel")
VELOCITY, SWAY = _vector_and_number("gw_velocity")
DROP_COLOR, DROP_OPACITY = _vector_and_number("gw_drop_color")
DROP_WIDTH, DROP_LENGTH, DROP_VARIETY, SHEETS = _numbers("gw_drop")

# The bolt in the air now, if any.
BOLT_FOOT, BOLT_HEIGHT = _vector_and_number("gw_bolt")
BOLT_SHAPE, BOLT_TURN, BOLT_GLOW, BOLT_FORKS = _numbers("gw_bolt_look")

# How much wider than usual it is; the seconds since the ground was struck, or less than 0 while that
# crackles; and whether either the bolt or its marks on the ground show.
BOLT_THICKENING, STRIKE_AGE, STRIKE_MARKS, BOLT_SHOWN = _numbers("gw_bolt_more")
# The colour of a strike that has its own, and 1 if it has.
BOLT_COLOR, BOLT_TINT = _vector_and_number("gw_bolt_color")
STRIKE_LAMP_COLOR = Uniform("gw_strike_color", 0, 3)

# For lamps. SUN_CUT is the share taken from the user's suns, and
# SUN_VEIL how far cloud or fog hides the sun.
SUN_ROTATION, SUN_STRENGTH = _vector_and_number("gw_sun_lamp")
SUN_VEIL, FLASH_RADIUS, LINKED_SUN_CUT = _numbers("gw_lamps")[:3]
# How high what lands hops, or 0 if it splashes.
BOUNCE = Uniform("gw_lamps", 3)
FLASH_POSITION, FLASH_POWER = _vector_and_number("gw_flash_lamp")
FORCE_ROTATION, FORCE_STRENGTH = _vector_and_number("gw_force")
WIND, SUN_CUT = _vector_and_number("gw_wind")

# The weather's own light is 1 + EXTRA_LIGHT times as strong as usual. NIGHT is how far it dims unlit colours.
EXTRA_LIGHT, NIGHT, REFLECTIONS, SPOTS = _numbers("gw_light")
# What dusk or a thick, tinted haze takes from each part of an unlit colour.
UNLIT_CUT_COLOR = Uniform("gw_unlit", 0, 3)
# The share of a lamp's light that a drop gives back, and that each metre of air does.
LAMPLIGHT_COLOR, LAMP_GLOW = _vector_and_number("gw_lamplight")
STRIKE_POSITION, STRIKE_POWER = _vector_and_number("gw_strike_lamp")
# How much there is of each thing that shows from close by.
BEADS, GLASS_DROPS, LENS_DROPS, SNOW_DEPTH = _numbers("gw_water")
DRIPS, SPRAY, FOCUS_DISTANCE, FOCUS_SHARE = _numbers("gw_near")
# FILMIC is 1 where the painted sky is seen through a view such as AgX.
CLIP_START, PANORAMA, FILMIC = _numbers("gw_view")[:3]
# How far what falls goes sideways for each unit down.
SLANT, INDOORS = _vector_and_number("gw_slant")
# The rows of the matrix that takes the camera's room to the cube from -1 to 1.
ROOM_X, ROOM_X_OFFSET = _vector_and_number("gw_room_x")
ROOM_Y, ROOM_Y_OFFSET = _vector_and_number("gw_room_y")
ROOM_Z, ROOM_Z_OFFSET = _vector_and_number("gw_room_z")
ROOM = (ROOM_X, ROOM_X_OFFSET), (ROOM_Y, ROOM_Y_OFFSET), (ROOM_Z, ROOM_Z_OFFSET)

_KEYED = {name: value for name, value in globals().items() if isinstance(value, Uniform)}
BLOCKS = tuple(dict.fromkeys(value.block for value in _KEYED.values()))
# Worked out in Rec.709, and keyed in the file's working space.
COLORS = tuple(value for name, value in _KEYED.items() if name.endswith(("_COLOR", "_LIT", "_SHADE")))

# Values that grow without end are wrapped, since shaders are 32-bit. Whatever reads one must
# repeat with this period.
PERIODS = {TRAVEL: 3840.0, AIR_TRAVEL: 3840.0, CLOCK: 280.0, CLOUD_DRIFT: 48.0}

# Two blocks for each moving shelter: its centre and whether it is a box, and its two half sides in X and Y.
# They are driven by the shelter itself, not keyed.
SHELTER_BLOCKS = tuple((f"gw_shelter_{slot}", f"gw_shelter_sides_{slot}") for slot in range(6))


class PlaceSlot(NamedTuple):
    """A storm, a front or an area, seen from outside. Its oval is that of the cloud's underside."""

    # With the height of the cloud's base, and how solid its underside is.
    centre: Uniform
    underside: Uniform
    # Takes an offset to the unit disc, as `core.forecast.places.Oval` does.
    shape: Uniform
    # Of the curtain, whose radius is the `core` share of the oval's.
    density: Uniform
    color: Uniform
    core: Uniform
    # Where it was, in the disc; the water it leaves, or less than 0 for snow; and how much has gone there.
    trail: Uniform
    dried: Uniform
    # For its cloud: its measure, its seed, its haze and the light inside it;
    size: Uniform
    seed: Uniform
    haze: Uniform
    flicker: Uniform
    # and how much shows, how far it is a wall of dust, how tall it is, and how dark.
    cloud: Uniform
    wall: Uniform
    tower: Uniform
    darkness: Uniform


class BankSlot(NamedTuple):
    centre: Uniform
    density: Uniform
    shape: Uniform
    per_height: Uniform


class LayerSlot(NamedTuple):
    # In metres, with the share of its particles that shows.
    travel: Uniform
    share: Uniform
    color: Uniform
    size: Uniform
    # How far it goes in a whole loop.
    loop_way: Uniform


def _slot(prefix: str, pairs: str, numbers: str = "") -> list[Uniform]:
    found = [_vector_and_number(f"{prefix}_{name}") for name in pairs.split()]
    return [*chain(*found, *(_numbers(f"{prefix}_{name}") for name in numbers.split()))]


# These are keyed only in a scene that uses them.
PLACE_SLOTS = tuple(
    PlaceSlot(*_slot(f"gw_place_{slot}", "centre shape color trail", "look cloud")) for slot in range(4)
)
BANK_SLOTS = tuple(BankSlot(*_slot(f"gw_bank_{slot}", "centre shape")) for slot in range(4))
LAYER_SLOTS = tuple(
    LayerSlot(*_slot(f"gw_layer_{slot}", "travel color loop")[:5]) for slot in range(MAX_LAYERS)
)
# How far curtains lean for each unit down.
LEAN = Uniform("gw_places", 0, 3)
# Where no storm has been. The camera's own cover gives way to that over 1 / PER_NEAR.
# NEAR_LAND is 1 while a place is near enough to have something that is drawn in it or behind it.
WETNESS_OUTSIDE, SNOW_OUTSIDE, PER_NEAR, NEAR_LAND = _numbers("gw_outside")
BANK_COLOR = Uniform("gw_bank_color", 0, 3)
# In a loop: how far what falls has gone, and the phase; how far it goes in all, and how long that takes.
LOOP_FALL, LOOP_PHASE = _vector_and_number("gw_loop")
LOOP_WAY, LOOP_SECONDS = _vector_and_number("gw_loop_whole")
# How long the clock runs before it starts again.
LAP_SECONDS = Uniform("gw_lap", 0)
_RARE = (
    LOOP_FALL,
    LOOP_WAY,
    LAP_SECONDS,
    LEAN,
    PER_NEAR,
    BANK_COLOR,
    *(uniform for slot in (*PLACE_SLOTS, *BANK_SLOTS, *LAYER_SLOTS) for uniform in slot),
)
RARE_BLOCKS = frozenset(uniform.block for uniform in _RARE)
RARE_COLORS = (BANK_COLOR, *(slot.color for slot in PLACE_SLOTS), *(slot.color for slot in LAYER_SLOTS))
PERIODS |= {slot.travel: PERIODS[TRAVEL] for slot in LAYER_SLOTS}

# As sockets show them.
BY_TITLE = {f"Scene {name.replace('_', ' ').title()}": value for name, value in _KEYED.items()}
TITLES = {value: title for title, value in BY_TITLE.items()}
