"""The valley's materials. Their colours come from the meshes, which is cheaper than noise in every pixel."""

from collections.abc import Callable
from math import tau
from typing import Any

import bpy

from ..blender.working_space import converted
from ..core.uniforms import CLOCK, GLOOM, HAZE_COLOR, PERIODS
from ..nodes.builder.groups import write_material
from ..nodes.builder.trees import ShaderTree
from ..nodes.common.state import call_with_weather
from ..nodes.surface.toon import toon_paint
from ..nodes.surface.wind_sway import wind_sway

SWAY_METRES = 0.5
LANTERN_STRENGTH = 2.2
STORM_WATER = (0.1, 0.22, 0.3)
DAYLIT_GLASS = (0.045, 0.07, 0.11)
FOAM = (0.85, 0.95, 0.95)
# Each ripple's wave vector in radians a metre, its turns in the clock's period, and its steepness.
RIPPLES = (((0.35, 1.3, 0.0), 47, 0.009), ((-0.9, 2.3, 0.0), 71, 0.006), ((1.9, 4.1, 0.0), 109, 0.005))


def _material(name: str, write: Callable[[ShaderTree], None], color: tuple[float, float, float]) -> Any:
    material = write_material(bpy.data.materials.new(name), write)
    material.diffuse_color = (*color, 1.0)
    return material


def land() -> Any:
    def write(tree: ShaderTree) -> None:
        covered = tree.attribute("covered")["Fac"].smoothstep(-0.06, 0.06)
        color = tree.mix(covered, tree.attribute("color")["Color"], tree.attribute("cover")["Color"])
        tree.surface(tree.call(toon_paint, Color=color)[0])

    return _material("Valley Land", write, (0.3, 0.45, 0.15))


def timber() -> Any:
    def write(tree: ShaderTree) -> None:
        tree.surface(tree.call(toon_paint, Color=tree.attribute("color")["Color"])[0])

    return _material("Valley Timber", write, (0.45, 0.2, 0.1))


def plants() -> Any:
    def write(tree: ShaderTree) -> None:
        color, facing = tree.attribute("color")["Color"], tree.attribute("facing")["Vector"]
        sway = call_with_weather(tree, wind_sway, Weight=tree.attribute("sway")["Fac"], Reach=SWAY_METRES)
        tree.surface(tree.call(toon_paint, Color=color, Normal=facing)[0], Displacement=sway[0])

    material = _material("Valley Plants", write, (0.2, 0.45, 0.08))
    material.displacement_method = "DISPLACEMENT"
    material.max_vertex_displacement = 1.5 * SWAY_METRES
    return material


def water() -> Any:
    def write(tree: ShaderTree) -> None:
        position = tree.geometry("Position")
        turn = tree.uniform(CLOCK) * (tau / PERIODS[CLOCK])
        # Noise bends the wave fronts, which would otherwise cross in a grid.
        bend = tree.node(
            "ShaderNodeTexNoise",
            inputs={"Vector": position * (0.1, 0.3, 0.0), "Scale": 1.0, "Detail": 1.0},
            noise_dimensions="2D",
        )[0]
        # Leaning a little towards the eye, the water mirrors more of the blue overhead.
        normal = tree.geometry("Incoming") * 0.03 + (0.0, 0.0, 1.0)
        for wave, turns, steepness in RIPPLES:
            slope = (position.dot(wave) + bend * (turns / 4.0) + turn * turns).sin() * steepness
            normal += tree.vector(*wave).normalized() * slope

        lapping = tree.attribute("depth")["Fac"] + 0.035 * (turn * 40.0 + bend * 14.0).sin()
        color = tree.mix(lapping.smoothstep(0.06, 0.1), converted(FOAM), tree.attribute("color")["Color"])
        # The turquoise is sunlight on the bed. Left in a storm, each flash would turn the lake tropical.
        color = tree.mix(0.8 * tree.uniform(GLOOM) ** 2.0, color, converted(STORM_WATER))
        inputs = {"Base Color": color, "Roughness": 0.08, "IOR": 1.33, "Normal": normal.normalized()}
        tree.surface(tree.node("ShaderNodeBsdfPrincipled", inputs=inputs)[0])

    return _material("Valley Water", write, (0.03, 0.35, 0.5))


def panes() -> Any:
    """Windows and street lamps, which are lit only once the day is dim."""

    def write(tree: ShaderTree) -> None:
        sky = tree.uniform(HAZE_COLOR)
        is_lit = sky.dot((0.2, 0.5, 0.3)).smoothstep(0.25, 0.5, 1.0, 0.0)
        color = tree.mix(is_lit, sky * converted(DAYLIT_GLASS), tree.attribute("color")["Color"])
        tree.surface(tree.node("ShaderNodeEmission", color, LANTERN_STRENGTH)[0])

    return _material("Valley Windows", write, (1.0, 0.5, 0.12))


def paper() -> Any:
    def write(tree: ShaderTree) -> None:
        tree.surface(tree.node("ShaderNodeEmission", tree.attribute("color")["Color"], LANTERN_STRENGTH)[0])

    return _material("Valley Lantern", write, (1.0, 0.5, 0.12))
