"""The effects on a surface, in the order in which they are laid. To add one, list it here."""

from collections.abc import Container

from ..builder.sockets import Socket, Value
from ..builder.switches import SNOWY, WET
from ..builder.trees import Node, ShaderTree
from .cloud_shadow import shade_under_clouds
from .coat import OBJECT_SETTINGS, WATER, Coat
from .puddles import fill_puddles
from .rain_rings import ring_water
from .rest_position import pattern_offset
from .runoff import run_off
from .shelter import exposure as exposure_group
from .snow_cover import lay_snow
from .under_places import ground_cover
from .wet_darkening import soak
from .wet_skin import wet_skin

EFFECTS = (lay_snow, soak, run_off, wet_skin, fill_puddles, ring_water, shade_under_clouds)
PARTS = WET, SNOWY


def object_settings(tree: ShaderTree) -> Node:
    return tree.node("ShaderNodeAttribute", attribute_type="INSTANCER", attribute_name=OBJECT_SETTINGS)


def is_on(tree: ShaderTree) -> Socket:
    """0 on an excluded object, and in a bake, to each of whose rays Cycles gives a length of exactly 1."""
    is_bake = tree.math("COMPARE", tree.node("ShaderNodeLightPath")["Ray Length"], 1.0, 0.0)
    return (1 - object_settings(tree)["Alpha"]) * (1 - is_bake)


def lay_effects(
    tree: ShaderTree,
    color: Socket,
    roughness: Socket,
    water: Value,
    snow: Value,
    parts: Container[str] = PARTS,
) -> Coat:
    """What all the effects lay on a dry surface, which takes `water` and `snow` that strongly."""
    normal, settings = tree.normal_input(), object_settings(tree)["Vector"]
    overhead, ground = tree.call(exposure_group), ground_cover(tree)
    exposure, white, zero = overhead["Exposure"] * is_on(tree), tree.vector(1.0, 1.0, 1.0), tree.constant(0.0)
    lasting = overhead["Lasting"] * is_on(tree)
    coat = Coat(
        color=color,
        roughness=roughness,
        dry_normal=normal,
        offset=pattern_offset(tree),
        is_on=is_on(tree),
        exposure=exposure,
        is_land=settings.z < WATER,
        is_character=settings.z > WATER,
        takes_water=lasting * water * (1 - settings.x),
        # Snow blows in under a tree, where rain does not.
        takes_snow=lasting * (1.6 - lasting * 0.6) * snow * (1 - settings.y),
        crown_takes_snow=overhead["Crown"] * is_on(tree) * snow * (1 - settings.y),
        open_wetness=ground.x,
        open_snow=ground.y,
        overcast=ground.z,
        tint=white,
        light=white,
        normal=normal,
        **dict.fromkeys(("wetness", "gloss", "shine", "puddle", "sheet", "crest", "cover"), zero),
    )
    for effect in EFFECTS:
        if not effect.part or effect.part in parts:
            effect.apply(tree, coat)
    return coat
