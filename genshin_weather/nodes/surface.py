"""The groups that are spliced round a shader in a user's material: one before it and one after.

An output and an input of the same name are a path through the group, which removal joins up again.
"""

from ..core import uniforms as u
from .builder import ShaderTree, shader_group
from .flash import flash
from .fog import fog
from .glint import glint
from .shelter import shelter
from .sockets import Socket
from .wet_darkening import wet_darkening


def _wetness(tree: ShaderTree) -> tuple[Socket, Socket]:
    """How wet the surface is, and how open to the sky."""
    exposure = tree.call(shelter)["Exposure"]
    return tree.uniform(u.WETNESS) * exposure, exposure


def _normal(tree: ShaderTree) -> Socket:
    return tree.input("Normal", "Vector", "The normal that the surface shades by", hide_value=True)


@shader_group("Weather Lit Surface")
def lit_surface(tree: ShaderTree) -> None:
    """Wets a shader that lamps light."""
    color = tree.color_input("Color", "The dry colour")
    roughness = tree.factor_input("Roughness", 0.5, "The dry roughness")
    normal, (wetness, exposure) = _normal(tree), _wetness(tree)
    wet = tree.call(wet_darkening, Color=color, Roughness=roughness, Wetness=wetness)
    shine = tree.call(glint, Wetness=wetness, Normal=normal)["Glint"]
    # The flash lamp does most of the work here. This is the glow of the clouds round the bolt.
    lift = tree.call(flash, Color=wet["Color"], Normal=normal)["Light"] * (exposure * 0.08)
    tree.output("Color", wet["Color"], "The wet colour")
    tree.output("Roughness", wet["Roughness"], "The wet roughness")
    tree.output("Light", shine * 0.5 + lift, "Glint and flash, for the Weather Air node", "Color")


@shader_group("Weather Painted Surface")
def painted_surface(tree: ShaderTree) -> None:
    """Wets a toon or unlit colour, and gives it the light that it does not take from lamps."""
    color = tree.color_input("Color", "The dry colour")
    unlit = tree.factor_input("Unlit", 0.0, "1 if the colour ignores lamps, so the storm must dim it here")
    normal, (wetness, _) = _normal(tree), _wetness(tree)
    wet = tree.call(wet_darkening, Color=color, Wetness=wetness)["Color"]
    shine = tree.call(glint, Wetness=wetness, Normal=normal)
    lift = tree.call(flash, Color=wet, Normal=normal)["Light"] * tree.mix(unlit, 0.06, 0.8)
    dimmed = wet * (1 - tree.uniform(u.DIMMING) * unlit * (1.1, 1.03, 0.88))
    mirrored = tree.mix(shine["Sheen"], dimmed, tree.uniform(u.HAZE_COLOR))
    tree.output("Color", mirrored + lift + shine["Glint"], "The colour in the weather", "Color")


def _air(tree: ShaderTree, cut_out: bool) -> None:
    shader = tree.input("Shader", "Shader", "The surface")
    light = tree.input("Light", "Color", "Light to add", default_value=(0, 0, 0, 1), hide_value=True)
    air = tree.call(fog)
    own_haze = tree.factor_input("Haze", 1.0, "0 on a shader that is added to one which has the haze already")
    glow = tree.mix(air["Amount"], light, air["Color"] * own_haze)
    fogged = tree.mix_shaders(air["Amount"], shader)
    if cut_out:
        # Fading the shader fades its clear part too, so that much is put back.
        alpha = tree.factor_input("Alpha", 1.0, "The surface's own alpha")
        glow, fogged = glow * alpha, tree.add_shaders(fogged, tree.transparent((1 - alpha) * air["Amount"]))
    tree.output("Shader", tree.add_shaders(fogged, tree.emission(glow)), "The surface seen through the air")


@shader_group("Weather Air")
def air(tree: ShaderTree) -> None:
    """Lays fog, glint and flash over an opaque shader."""
    _air(tree, cut_out=False)


@shader_group("Weather Air on a Cut-Out")
def air_on_cut_out(tree: ShaderTree) -> None:
    """Lays fog, glint and flash over a shader with alpha, and leaves its clear parts clear."""
    _air(tree, cut_out=True)
