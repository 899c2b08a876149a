"""The groups that are spliced round a shader in a user's material: one before it and one after.

An output and an input of the same name are a path through the group, which removal joins up again.
"""

from typing import NamedTuple

from ...blender.working_space import converted
from ...core import uniforms as u
from ..builder.groups import shader_group
from ..builder.sockets import Socket
from ..builder.switches import AWAKE, LASTING_SNOW, LINKED_SUN, switched
from ..builder.trees import Node, ShaderTree
from ..common.fog import fog
from ..common.state import call_with_weather
from .cloud_shadow import cloud_shadow
from .flash import flash
from .glint import glint
from .puddles import puddles
from .rain_rings import rain_rings
from .runoff import runoff
from .shelter import exposure as exposure_group
from .snow_cover import lasting_snow, snow_cover
from .wet_darkening import wet_darkening

# An object's custom property: how much less water it takes, how much less snow, its kind, and whether
# it is excluded.
TRAITS = "genshin_weather_surface"
DRYNESS, BARENESS, KIND, EXCLUDED = range(4)
WATER, CHARACTER = 1.0, 2.0
_CHARACTER_WETNESS, _GRASS_PUDDLES = 0.4, 0.2

# About how much of the light on a sunlit face is the sun's.
_SUNS_SHARE = 0.75
# A material's input: how strongly it takes water, how strongly snow, and 0, FOG_ONLY or WHOLE.
CONTROL = "Weather"
FOG_ONLY, WHOLE = 1.0, 2.0


class Weathered(NamedTuple):
    """A surface in the weather. `pool` is 1 in standing water, and `crest` the ripples and streaks."""

    color: Socket
    roughness: Socket
    normal: Socket
    dry_normal: Socket
    is_on: Socket
    exposure: Socket
    wetness: Socket
    pool: Socket
    crest: Socket
    snow: Socket


def _control(tree: ShaderTree) -> tuple[Socket, Node]:
    """The material's control, which is 0 on an excluded object, and the object's traits."""
    traits = tree.node("ShaderNodeAttribute", attribute_type="INSTANCER", attribute_name=TRAITS)
    control = tree.input(CONTROL, "Vector", "Set from the material's weather settings", hide_value=True)
    return control * (1 - traits["Alpha"]), traits


def _weathered(tree: ShaderTree) -> Weathered:
    color = tree.color_input("Color", "The dry colour")
    roughness = tree.factor_input("Roughness", 0.5, "The dry roughness")
    normal, (control, node) = tree.normal_input(), _control(tree)
    traits, is_on = node["Vector"], control.z > FOG_ONLY
    exposure, rain = tree.call(exposure_group)["Exposure"] * is_on, tree.uniform(u.RAIN)
    is_character, is_land = traits.z > WATER, traits.z < WATER
    takes_water, takes_snow = (
        exposure * each for each in (control.x * (1 - traits.x), control.y * (1 - traits.y))
    )

    wetness = (tree.uniform(u.WETNESS) * takes_water * (is_land + is_character * _CHARACTER_WETNESS)).min(1.0)
    running = call_with_weather(tree, runoff, Roughness=roughness, Wetness=wetness * is_land)
    wet = tree.call(wet_darkening, Color=color, Roughness=roughness, Wetness=wetness)
    lying = (
        tree.uniform(u.SNOW).max(switched(tree, LASTING_SNOW, 0.0, lasting_snow(tree))) * takes_snow * is_land
    )
    snow = call_with_weather(tree, snow_cover, Color=wet["Color"], Snow=lying, Normal=normal)
    bare = 1 - snow["Mask"]
    # What is green is taken for grass, which drains, so puddles gather on the paths through it.
    holds = (color.y / color.x.max(color.z).max(1e-3)).smoothstep(1.0, 1.5, 1.0, _GRASS_PUDDLES)
    standing = call_with_weather(tree, puddles, Puddles=tree.uniform(u.PUDDLES) * takes_water * holds)
    puddle, shore = (standing[name] * (is_land * bare) for name in ("Mask", "Shore"))
    pool = puddle.max(1 - is_land - is_character)
    # Standing water hides the bumps under it.
    rings = call_with_weather(
        tree, rain_rings, Rain=rain * exposure, Normal=tree.mix(puddle, normal, tree.geometry("Normal"))
    )
    film = puddle.max(running["Streak"].max(shore) * 0.7)
    return Weathered(
        color=snow["Color"]
        * (1 - shore * 0.25)
        * tree.mix(is_on, (1.0, 1.0, 1.0), tree.call(cloud_shadow, Normal=normal)["Color"]),
        roughness=tree.mix(snow["Mask"], tree.mix(film, wet["Roughness"], 0.04), 0.75),
        normal=tree.mix(pool, normal + running["Tilt"] * bare, rings["Normal"]).normalized(),
        dry_normal=normal,
        is_on=is_on,
        exposure=exposure,
        wetness=wetness * bare,
        pool=puddle,
        crest=rings["Crest"] * pool + running["Streak"] * 0.13,
        snow=snow["Mask"],
    )


def _under_linked_sun(tree: ShaderTree, surface: Weathered) -> Socket:
    """What is left of a colour that takes the dimming in the sun's place."""
    sunlit = surface.normal.dot(tree.uniform(u.SUN_DIRECTION)).smoothstep(-0.05, 0.4) * surface.is_on
    return switched(tree, LINKED_SUN, 1.0, 1 - tree.uniform(u.LINKED_SUN_CUT) * sunlit * _SUNS_SHARE)


def _path(tree: ShaderTree, name: str, value: Socket, description: str) -> None:
    """An output that is the input of its name while the weather sleeps."""
    given = tree.node("NodeGroupInput")[name]
    tree.output(name, switched(tree, AWAKE, given, value), description, "Color" if name == "Color" else None)


@shader_group("Weather Lit Surface")
def lit_surface(tree: ShaderTree) -> None:
    """Wets a shader that lamps light, and lays snow on it."""
    surface, metallic = (
        _weathered(tree),
        tree.factor_input("Metallic", 0.0, "How metallic the bare surface is"),
    )
    shine = call_with_weather(tree, glint, Wetness=surface.wetness * 0.5, Normal=surface.normal)["Glint"]
    # The flash lamp does most of the work here. This is the glow of the clouds round the bolt.
    lift = call_with_weather(tree, flash, Color=surface.color, Normal=surface.normal)["Light"] * (
        surface.exposure * 0.08
    )
    # Under a flat sky a ring has nothing to bend, so its crest takes a little light of its own.
    ripple = tree.uniform(u.HAZE_COLOR) * (surface.crest * 0.2)
    _path(tree, "Color", surface.color * _under_linked_sun(tree, surface), "The colour in the weather")
    _path(tree, "Roughness", surface.roughness, "The roughness in the weather")
    tree.output(
        "Normal", switched(tree, AWAKE, surface.dry_normal, surface.normal), "With rings where water stands"
    )
    _path(tree, "Metallic", metallic * (1 - surface.snow), "Snow is no metal")
    light = switched(tree, AWAKE, 0.0, shine + lift + ripple)
    tree.output("Light", light, "Glint and flash, for the Weather Air node", "Color")


@shader_group("Weather Painted Surface")
def painted_surface(tree: ShaderTree) -> None:
    """Weathers a toon or unlit colour, and gives it the light that it does not take from lamps."""
    surface, haze = _weathered(tree), tree.uniform(u.HAZE_COLOR)
    unlit = tree.factor_input("Unlit", 0.0, "1 if the colour ignores lamps, so the storm must dim it here")
    given = tree.color_input(
        "Light", "The light on a white surface, to shade snow by; black to guess", (0, 0, 0)
    )
    sunlit = surface.normal.dot(tree.uniform(u.SUN_DIRECTION)).smoothstep(0.25, 0.7)
    guessed = haze * 0.8 + tree.uniform(u.SUN_COLOR) * (sunlit * tree.uniform(u.GLINT) ** 2.0 * 9.0)
    light = tree.mix(given.length() > 0.0, guessed, given)
    dimming = 1 - tree.uniform(u.DIMMING) * unlit * surface.is_on * converted((1.1, 1.03, 0.88))
    dimming = dimming * tree.mix(unlit, _under_linked_sun(tree, surface), 1.0)
    color = surface.color * tree.mix(
        surface.snow,
        dimming,
        light
        * tree.mix(sunlit, converted((1.05, 1.2, 1.45)), converted((1.78, 1.74, 1.68)))
        / (1 + light * 0.85),
    )

    shine = call_with_weather(tree, glint, Wetness=surface.wetness, Normal=surface.normal)
    lift = call_with_weather(tree, flash, Color=color, Normal=surface.normal)["Light"] * (
        tree.mix(unlit, 0.06, 1.6) * surface.is_on
    )
    mirrored = (
        tree.mix(surface.pool, shine["Sheen"] * 0.1, shine["Sheen"] * 0.75 + 0.22) + surface.crest * 0.45
    )
    sky = haze * (1.15 + tree.uniform(u.FLASH) * 1.5)
    _path(tree, "Color", tree.mix(mirrored, color, sky) + lift + shine["Glint"], "The colour in the weather")


def _air(tree: ShaderTree, cut_out: bool) -> None:
    shader = tree.input("Shader", "Shader", "The surface")
    light = tree.input("Light", "Color", "Light to add", default_value=(0, 0, 0, 1), hide_value=True)
    air = tree.call(fog)
    amount = switched(tree, AWAKE, 0.0, air["Amount"] * (_control(tree)[0].z > 0.0))
    own_haze = tree.factor_input("Haze", 1.0, "0 on a shader that is added to one which has the haze already")
    glow = switched(tree, AWAKE, 0.0, tree.mix(amount, light, air["Color"] * own_haze))
    fogged = tree.mix_shaders(amount, shader)
    if cut_out:
        # Fading the shader fades its clear part too, so that much is put back.
        alpha = tree.factor_input("Alpha", 1.0, "The surface's own alpha")
        glow, fogged = glow * alpha, tree.add_shaders(fogged, tree.transparent((1 - alpha) * amount))
    tree.output("Shader", tree.add_shaders(fogged, tree.emission(glow)), "The surface seen through the air")


@shader_group("Weather Air")
def air(tree: ShaderTree) -> None:
    """Lays fog, glint and flash over an opaque shader."""
    _air(tree, cut_out=False)


@shader_group("Weather Air on a Cut-Out")
def air_on_cut_out(tree: ShaderTree) -> None:
    """Lays fog, glint and flash over a shader with alpha, and leaves its clear parts clear."""
    _air(tree, cut_out=True)
