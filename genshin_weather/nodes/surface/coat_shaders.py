"""Shades a coat: what it leaves of the surface's own shader, and the water and snow that it adds."""

from functools import reduce

from ...blender.working_space import converted
from ...core import uniforms as u
from ...core.color import LUMINANCE
from ..builder import switches
from ..builder.groups import Variants
from ..builder.sockets import Socket, Value
from ..builder.switches import LINKED_SUN, SNOWY, WET, switched
from ..builder.trees import ShaderTree
from ..common.images import noise_image
from ..common.room import outside_room
from ..common.state import call_with_weather
from .coat import WET_ROUGHNESS, Coat
from .effects import PARTS, lay_effects
from .flash import flash
from .glint import glint
from .glitter import DASH_COLOR, DASH_ROUGHNESS, Glitter, glitter
from .snow_cover import filmic_whitening

# Lit by lamps; painted, as toon and unlit shaders are; glass; or a light or outline, which takes only fog.
LIT, PAINTED, GLASS, FOG_ONLY = "Lit", "Painted", "Glass", "Fog Only"
_SHEET_ROUGHNESS = 0.03
# The tint of what open water mirrors, where one looks down into it.
_DEEP = (0.25, 0.58, 0.74)
_LUMINANCE = tuple(LUMINANCE.tolist())
# The sky's light alone, beside that of the sun and sky together, at one brightness.
_SKYLIT = (0.62, 1.0, 1.6)
# What is left of an unlit colour at midnight.
_MOONLIT = (0.1, 0.13, 0.22)


def surface_inputs(tree: ShaderTree) -> dict[str, Socket]:
    return {
        "Color": tree.color_input("Color", "The dry colour"),
        "Roughness": tree.factor_input("Roughness", 0.5, "The dry roughness"),
        "Normal": tree.input("Normal", "Vector", "The surface's own normal if unlinked", hide_value=True),
        "Water": tree.factor_input("Water", 1.0, "Set from the material's weather settings"),
        "Snow": tree.input("Snow", "Float", "Set from the material's weather settings", default_value=1.0),
    }


def paint_inputs(tree: ShaderTree) -> dict[str, Socket]:
    return {
        "Unlit": tree.factor_input("Unlit", 0.0, "1 if the colour ignores lamps, so the storm must dim it"),
        "Shaded": tree.factor_input("Shaded", 0.0, "1 if Color is the shown colour, with its light in it"),
        "Light": tree.color_input("Light", "The light on a white surface; black to guess", (0, 0, 0)),
    }


def _coat(tree: ShaderTree, parts: frozenset[str]) -> Coat:
    given = surface_inputs(tree)
    return lay_effects(tree, given["Color"], given["Roughness"], given["Water"], given["Snow"], parts)


def _under_linked_sun(tree: ShaderTree, coat: Coat) -> Socket:
    """What is left of a colour that takes the dimming in the sun's place."""
    sunlit = coat.normal.dot(tree.uniform(u.SUN_DIRECTION)).ramp(-0.05, 0.4) * coat.is_on
    return switched(tree, LINKED_SUN, 1.0, 1 - tree.uniform(u.LINKED_SUN_CUT) * sunlit)


def _end_layer(tree: ShaderTree, coat: Coat, kept: Socket, layer: Socket) -> None:
    tree.output("Kept", kept, "How much of the surface's own shader is left")
    tree.output("Layer", layer, "What is added to it")
    tree.output("Overcast", coat.overcast, "How far it is under a storm's cloud")


def _film(tree: ShaderTree, coat: Coat, gloss: Socket, sun: Glitter | None = None) -> tuple[Socket, Socket]:
    """How much of the light the water mirrors, and its shader."""
    place = (tree.geometry("Position") + coat.offset) / tree.uniform(u.SCALE)
    # Water lies unevenly, so a wet street is no lake.
    uneven = (
        tree.sample(noise_image(), (place + place.z) * 0.23, "Linear")["Color"].z.ramp(0.4, 0.7) * 0.55 + 0.18
    )
    # Leaves stay rough, or the sun would leave white specks on a wood.
    share = (uneven * WET_ROUGHNESS).max(coat.greenness * 0.6)
    roughness = tree.mix(coat.sheet, coat.roughness * share, _SHEET_ROUGHNESS)
    grazing = (1 - abs(coat.normal.dot(tree.geometry("Incoming")))).max(0.0)
    # Fresnel, stronger than life. Seen from low down, a rough film hides part of itself.
    # So what stands on a street shows in it from close by, and the far end is no canal.
    rough = tree.mix(coat.dry_normal.z.ramp(0.9, 0.98), grazing**3.0, 0.92 - grazing * 0.26)
    fresnel = grazing**2.0 * tree.mix(coat.sheet, rough, 1.0) * (1 - roughness * 1.6).max(0.1)
    # Open water is deep at one's feet, and so is the side of a ring that faces the eye.
    fresnel = fresnel * tree.mix(coat.is_water, 1.0, grazing**2.0)
    # From above a puddle shows its bed, or it would be a pale patch.
    is_low = grazing.ramp(0.25, 0.6).max(coat.is_water)
    mirrored = (fresnel * 0.88 + coat.sheet * 0.08) * is_low + 0.04
    mirrored = mirrored * gloss * (1 - coat.cover) * tree.uniform(u.REFLECTIONS)
    color = tree.mix((coat.is_water * (1 - grazing) * 3.0).min(1.0), 1.0, converted(_DEEP)) * mirrored
    inputs = {"Color": color, "Roughness": roughness, "Normal": coat.normal}
    if sun:
        inputs = {
            "Color": tree.mix(sun.dash > 0.0, color, (sun.dash * 1.3 + 0.5) * converted(DASH_COLOR)),
            "Roughness": tree.mix(sun.dash > 0.0, roughness, DASH_ROUGHNESS),
            "Normal": sun.normal,
        }
    return mirrored, tree.node("ShaderNodeBsdfAnisotropic", inputs=inputs)[0]


def _greying(tree: ShaderTree, coat: Coat) -> Socket:
    """The share of its colour that a surface loses under a closed sky. Water brings some back."""
    return tree.uniform(u.GREYING) * coat.exposure.ramp(0.0, 0.35) * (1 - coat.wetness * 0.85)


def _clouded(tree: ShaderTree, coat: Coat) -> Socket:
    """The share of its light that is guessed under a cloud, or the sun's own shadows would show there."""
    is_day = tree.uniform(u.LAND_LIGHT_COLOR).dot(_LUMINANCE).ramp(0.45, 0.7)
    return coat.light.dot((1.0, 0.0, 0.0)).scaled(-1.0, 1.0) * coat.exposure.ramp(0.0, 0.35) * is_day


def own_light(tree: ShaderTree) -> Socket:
    return 1 + tree.uniform(u.EXTRA_LIGHT)


def _lit_layer(tree: ShaderTree, parts: frozenset[str]) -> None:
    """A film of water and a cover of snow, for a shader that lamps light."""
    coat = _coat(tree, parts)
    light, weights = coat.light * _under_linked_sun(tree, coat), coat.color + 1e-3
    kept = (coat.tint * light).dot(weights) / weights.dot((1.0, 1.0, 1.0))
    snow, shaders = light * coat.cover_color * coat.cover, []
    if SNOWY in parts:
        kept = kept * (1 - coat.cover)
        inputs = {"Color": snow, "Normal": coat.cover_normal}
        shaders.append(tree.node("ShaderNodeBsdfDiffuse", inputs=inputs)[0])
    greying = _greying(tree, coat)
    # A second diffuse shader would be grain in EEVEE, and the light of a closed sky is easy to guess.
    skylit = tree.uniform(u.LAND_LIGHT_COLOR) * (coat.dry_normal.z * 0.35 + 0.65) * kept
    clouded = _clouded(tree, coat)
    grey = skylit * tree.mix(greying, coat.color * converted(_SKYLIT) * clouded, coat.color.dot(_LUMINANCE))
    kept = kept * (1 - greying) * (1 - clouded)
    # The flash lamp does most of the work here. This is the glow of the clouds round the bolt.
    struck = coat.color * kept + snow if SNOWY in parts else coat.color * kept
    glow = (
        call_with_weather(tree, flash, Color=struck, Normal=coat.normal)["Light"] * (coat.exposure * 0.08)
        + grey
    )
    if SNOWY in parts:
        glow = glow + filmic_whitening(tree, snow, coat.cover_normal)
    if WET in parts:
        sun = glitter(tree, coat)
        coat.sheet = coat.sheet.max(sun.path)
        mirrored, film = _film(tree, coat, coat.gloss.max(coat.sheet), sun)
        glow = glow + call_with_weather(tree, glint, Wetness=coat.gloss * 0.5, Normal=coat.normal)["Glint"]
        # Under a flat sky a ring has nothing to bend, so its crest takes a little light of its own.
        glow = (
            glow
            + tree.uniform(u.HAZE_COLOR) * (coat.crest * 0.14)
            + tree.uniform(u.DROP_COLOR) * (coat.shine * 0.6)
        )
        kept = kept * (1 - mirrored)
        # In the sun's path the water's own shader gives way, so its colour is painted on.
        glow, kept = (
            glow + coat.color * tree.uniform(u.LAND_LIGHT_COLOR) * (kept * sun.path),
            kept * (1 - sun.path),
        )
        shaders.append(film)
    _end_layer(tree, coat, kept, reduce(tree.add_shaders, (*shaders, tree.emission(glow * own_light(tree)))))


def _painted_water(tree: ShaderTree, coat: Coat) -> tuple[Socket, Socket, Socket]:
    """What the water leaves of a painted surface, the light that is painted on it, and its true mirror."""
    shine = call_with_weather(tree, glint, Wetness=coat.gloss, Normal=coat.normal)
    # Where the scene is mirrored, that takes the place of a painted sky.
    true, film = _film(tree, coat, coat.sheet.max(coat.gloss * 0.5))
    true = switched(tree, switches.MIRROR, 0.0, true, is_on=False)
    painted = tree.mix(coat.puddle, shine["Sheen"] * 0.1, shine["Sheen"] * 0.75 + 0.22)
    painted = ((painted - true * 2.0).max(0.0) + coat.crest * 0.35).min(1.0)
    sky = tree.uniform(u.HAZE_COLOR) * ((1.15 + tree.uniform(u.FLASH) * 1.5) * painted)
    return (1 - painted) * (1 - true), sky + tree.uniform(u.DROP_COLOR) * coat.shine + shine["Glint"], film


def _sunlit(tree: ShaderTree, normal: Value) -> Socket:
    return tree.uniform(u.SUN_DIRECTION).dot(normal).ramp(0.25, 0.7)


def _light_on_snow(tree: ShaderTree, normal: Socket, given: Socket) -> Socket:
    """With no light given, level snow is as bright as the lit banks that stand on it."""
    tone, level_tone = (
        tree.mix(_sunlit(tree, each), converted((1.05, 1.2, 1.45)), converted((1.78, 1.74, 1.68)))
        for each in (normal, (0.0, 0.0, 1.0))
    )
    held = given / (given * 0.85 + tree.uniform(u.DIMMING) + 1.0)
    return tone * tree.mix(given.length() > 0.0, tree.uniform(u.LAND_LIGHT_COLOR) / level_tone, held)


def _painted_layer(tree: ShaderTree, parts: frozenset[str]) -> None:
    """The same for a toon or unlit shader, with the light that it does not take from lamps."""
    coat, haze, level = _coat(tree, parts), tree.uniform(u.HAZE_COLOR), own_light(tree)
    unlit, is_shaded, given = paint_inputs(tree).values()
    sunlit = _sunlit(tree, coat.normal)
    guessed = haze * 0.8 + tree.uniform(u.SUN_COLOR) * (sunlit * tree.uniform(u.GLINT) ** 2.0 * 9.0)
    light = tree.mix(given.length() > 0.0, guessed, given / level)
    night = tree.uniform(u.NIGHT) * unlit * coat.is_on
    gloom = tree.uniform(u.DIMMING) * unlit * coat.is_on
    # A flat figure would look pasted on, so it keeps the most light where it faces the sky.
    skyward = coat.dry_normal.dot(tree.uniform(u.SUN_DIRECTION) * 0.5 + (0.0, 0.0, 0.6)).ramp(-0.25, 0.45)
    dimming = 1 - gloom * tree.mix(coat.is_character, 1.0, 1.4 - skyward * 0.8) * converted((1.1, 1.03, 0.88))
    dimming = dimming * (1 - tree.uniform(u.UNLIT_CUT_COLOR) * (unlit * coat.is_on))
    dimming = tree.mix(night, dimming, converted(_MOONLIT)) * tree.mix(
        unlit, _under_linked_sun(tree, coat), 1.0
    )
    lift = call_with_weather(tree, flash, Color=1.0, Normal=coat.normal)["Light"]
    lift = lift * outside_room(tree, switches.ROOM, tree.geometry("Position"))
    left, added, film = _painted_water(tree, coat) if WET in parts else (1.0, 0.0, None)
    gain = (lift * (tree.mix(unlit, 0.06, 1.6) * coat.is_on) + left) * coat.light
    wanted = gain * coat.tint * dimming * (1 - coat.cover)
    greying = _greying(tree, coat)
    grey, wanted = (coat.color * wanted).dot(_LUMINANCE) * greying, wanted * (1 - greying)
    # A shader is scaled by one number, so the rest of each channel is made up from the colour.
    kept = wanted.x.min(wanted.y).min(wanted.z).min(1.0)
    rest = (coat.color * (wanted - kept) + grey) * tree.mix(is_shaded, light * level, 1.0)
    if SNOWY in parts:
        added = (
            _light_on_snow(tree, coat.normal, given / level) * coat.cover_color * coat.cover * gain + added
        )
        added = added + filmic_whitening(tree, coat.cover_color * coat.cover * gain, coat.normal)
    layer = tree.emission(rest + level * added)
    if film:
        layer = switched(tree, switches.MIRROR, layer, tree.add_shaders(layer, film), is_on=False)
    # What night or gloom takes from an unlit colour, lamps give back.
    taken = night.max(gloom * coat.is_character) * (1 - coat.cover) * 0.7
    lamplit = tree.node("ShaderNodeBsdfDiffuse", coat.color * coat.tint * taken)[0]
    _end_layer(
        tree, coat, kept, switched(tree, switches.LAMPS, layer, tree.add_shaders(layer, lamplit), is_on=False)
    )


LAYERS = {
    LIT: Variants("Weather Lit Layer", _lit_layer, PARTS),
    PAINTED: Variants("Weather Painted Layer", _painted_layer, PARTS),
}
