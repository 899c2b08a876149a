"""The toolkit's geometry groups: the add-on's own particles and bolt, with inputs to drive them by."""

import bpy

from ..blender import ownership
from ..core import uniforms as u
from ..core.lightning.bolt import SHAPE_COUNT
from .builder.groups import Group, Material, geometry_group
from .builder.sockets import Socket, Value
from .builder.trees import Tree
from .common.stand_alone import StandAloneTree, with_uniforms
from .particles.bolt import bolt_material, bolt_mesh
from .particles.precipitation import precipitation, precipitation_material
from .particles.splashes import splash_material, splashes

_SHAPES = "Weather Bolt Shapes"
_DROPS, _SPLASHES, _BOLT = (
    Material(f"{material.name} (Toolkit)", material.write, StandAloneTree)
    for material in (precipitation_material, splash_material, bolt_material)
)


def _length(tree: Tree, name: str, default: float, description: str, least: float = 0.0) -> Socket:
    return tree.input(name, "Float", description, subtype="DISTANCE", default_value=default, min_value=least)


def _particles(tree: Tree, group: Group, count: int) -> tuple[Socket, dict[u.Uniform, Value]]:
    number = tree.input(
        "Count", "Int", "How many there are at full intensity", default_value=count, min_value=0
    )
    share = tree.factor_input("Intensity", 1.0, "The share of them that shows")
    return tree.call(group, Count=number)["Geometry"], {
        u.SHARE: share,
        u.RAIN: share,
        u.SCALE: 1.0,
        u.CLOCK: tree.node("GeometryNodeInputSceneTime")["Seconds"],
        u.DROP_COLOR: tree.color_input("Color", "Their colour, which no lamp changes", (0.6, 0.68, 0.8)),
        u.DROP_OPACITY: tree.input(
            "Opacity", "Float", "How solid they look", default_value=0.7, min_value=0.0
        ),
        u.FOG_BASE: _length(tree, "Ground Height", 0.0, "Where they land", least=-1e5),
    }


@geometry_group("Weather Precipitation Geometry")
def precipitation_geometry(tree: Tree) -> None:
    """Rain, snow or sand round whichever eye is looking. A scene's weather overrules all but Count."""
    mesh, values = _particles(tree, precipitation, 30_000)
    velocity = tree.input("Velocity", "Vector", "How they fall", subtype="VELOCITY", default_value=(2, 0, -9))
    values |= {
        u.VELOCITY: velocity,
        u.TRAVEL: velocity * values[u.CLOCK],
        u.DROP_WIDTH: _length(tree, "Width", 0.005, "A drop's width; about 0.035 for a flake"),
        u.DROP_LENGTH: _length(tree, "Length", 0.4, "A streak's length; zero for a flake"),
        u.SWAY: _length(tree, "Sway", 0.0, "How far each wanders; about 0.3 for a flake"),
        u.DROP_VARIETY: 0.4,
    }
    tree.output("Geometry", with_uniforms(tree, mesh, _DROPS.get(), values), "The particles")


@geometry_group("Weather Splash Geometry")
def splash_geometry(tree: Tree) -> None:
    """Rings and crowns on the ground in front of the eye. A scene's weather overrules all but Count."""
    mesh, values = _particles(tree, splashes, 2500)
    tree.output("Geometry", with_uniforms(tree, mesh, _SPLASHES.get(), values), "The splashes")


@geometry_group("Weather Bolt Geometry")
def bolt_geometry(tree: Tree) -> None:
    """A branching bolt of lightning. In a scene with weather, it is that of the strike in the air."""
    shapes = ownership.find(bpy.data.objects, _SHAPES) or ownership.tag(
        bpy.data.objects.new(_SHAPES, bolt_mesh()), _SHAPES
    )
    shape = tree.input("Shape", "Int", "Picks its shape", default_value=0, min_value=0)
    values: dict[u.Uniform, Value] = {
        u.BOLT_FOOT: tree.input("Location", "Vector", "Where it meets the ground", subtype="TRANSLATION"),
        u.BOLT_HEIGHT: _length(tree, "Height", 8.0, "How tall it is"),
        u.BOLT_SHAPE: tree.math("MODULO", shape, float(SHAPE_COUNT)),
        u.BOLT_TURN: shape * 2.4,
        u.BOLT_GLOW: tree.factor_input("Brightness", 1.0, "Key this to flash it"),
        u.BOLT_FORKS: tree.factor_input("Forks", 1.0, "How bright its branches are"),
    }
    mesh = tree.node("GeometryNodeObjectInfo", shapes)["Geometry"]
    tree.output("Geometry", with_uniforms(tree, mesh, _BOLT.get(), values), "The bolt")
