"""What storms leave on the land where they have passed, and the shadows of their clouds."""

from ...core import uniforms as u
from ..builder.groups import rare_group, shader_group
from ..builder.sockets import Socket
from ..builder.switches import PLACES, PLACES_ON_LAND, switched
from ..builder.trees import ShaderTree
from ..common.places import to_disc


@shader_group("Weather Storm Trail")
def _trail(tree: ShaderTree) -> None:
    """Adds one place's water, snow and shadow to those of others."""
    others = tree.input("Cover", "Vector", "Water, snow and shadow")
    offset = tree.input("Position", "Vector", "A point").after(others) - tree.input(
        "Centre", "Vector", "Of the cloud's base"
    )
    place = to_disc(tree, offset, tree.input("Shape", "Vector", "Its oval").after(others))
    core = tree.input("Core", "Float", "The curtain's share of the oval")
    trail = tree.input("Trail", "Vector", "Where it was, and what it leaves").after(others)
    way = trail * (1.0, 1.0, 0.0)
    along, length = place.dot(way.normalized()), way.length()
    away = (place - way.normalized() * along.max(0.0).min(length)).length()
    # How long ago the curtain's trailing edge left the point.
    reach = (core * core - place.dot(place) + along * along).sqrt()
    gone = ((along - reach) / length).clamp() * tree.input("Dried", "Float", "At the trail's end")
    edge = 1.0001 - core
    left = ((core - away) / edge + 0.4).clamp() * (1 - gone) * trail.dot((0.0, 0.0, 1.0))
    shadow = ((1 - place.length()) / edge * 0.8 + 1.2).clamp() * tree.input(
        "Underside", "Float", "How solid the cloud is"
    )
    found = left * (1.0, -1.0, 0.0) + shadow * (offset.dot((0.0, 0.0, 1.0)) < 0.0) * (0.0, 0.0, 1.0)
    tree.output("Cover", found.max(others), "With this one's")


@rare_group("Weather Under Places", PLACES_ON_LAND)
def _under_places(tree: ShaderTree) -> None:
    """Near the camera, the forecast's own wetness and snow. Further off, those that storms have left."""
    here, position = tree.input("Cover", "Vector", "The camera's water and snow"), tree.geometry("Position")
    cover = tree.vector(tree.rare_value(u.WETNESS_OUTSIDE), tree.rare_value(u.SNOW_OUTSIDE))
    for switch, slot in zip(PLACES, u.PLACE_SLOTS, strict=True):
        names = "centre", "underside", "shape", "core", "trail", "dried"
        inputs = {name.title(): tree.rare_value(getattr(slot, name)) for name in names}
        cover = switched(
            tree, switch, cover, tree.call(_trail, Position=position, Cover=cover, **inputs)[0], is_on=False
        )
    is_far = (
        ((position - tree.rare_value(u.CAMERA)) * (1.0, 1.0, 0.0)).length() * tree.rare_value(u.PER_NEAR)
        - 0.5
    ).clamp()
    # Once the sun has gone from the camera, the whole scene is as dim.
    cover = cover * tree.vector(1.0, 1.0, 1 - tree.rare_value(u.SUN_VEIL))
    tree.output("Cover", tree.mix(is_far, here + cover * (0.0, 0.0, 1.0), cover), "Water, snow and shadow")


def ground_cover(tree: ShaderTree) -> Socket:
    """How wet the ground is at this point, how much snow it has, and how far it is under a storm's cloud."""
    here = tree.vector(tree.uniform(u.WETNESS), tree.uniform(u.SNOW))
    return switched(tree, PLACES_ON_LAND, here, tree.call(_under_places, Cover=here)[0], is_on=False)
