"""The manual's twelve recipes name real buttons, and their steps give the shot."""

import re

import bpy
import numpy as np
import pytest
import stage
from labels import labels

import genshin_weather as gw
from genshin_weather.blender import ownership
from genshin_weather.core import uniforms as u
from toolchain.project import CHECKOUT

TEXT = (CHECKOUT / "docs" / "recipes.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"(?s)\n## (\d+)\. .*?```python\n(.*?)```", TEXT))
# For each: a frame, what the shaders are told then, and the objects that are drawn.
SHOTS = {
    "1": (30, [u.FLASH, u.BOLT_SHOWN, u.RAIN], ["Bolt", "Precipitation"]),
    "2": (5, [u.FOCUS_SHARE, u.BEADS], ["Focus Drops", "Spray"]),
    "3": (5, [u.DRIPS], ["Drips", "Spray"]),
    "4": (5, [u.NIGHT, u.LAMP_GLOW, u.LAMPLIGHT_COLOR], ["Lamp Glow"]),
    "5": (5, [u.INDOORS, u.GLASS_DROPS], ["Precipitation"]),
    "6": (5, [u.REFLECTIONS, u.RAIN], ["Splashes"]),
    "7": (10, [u.SPOTS, u.WETNESS], ["Precipitation"]),
    "8": (5, [u.SNOW, u.SNOW_DEPTH], ["Snow Edges"]),
    "9": (5, [u.PLACE_SLOTS[0].cloud, u.PLACE_SLOTS[0].density], ["Storm Cloud"]),
    "10": (70, [u.PLACE_SLOTS[0].density], []),
    "11": (200, [u.RAINBOW, u.DRIPS], ["Drips"]),
    "12": (5, [u.LAYER_SLOTS[0].share, u.LAYER_SLOTS[1].share], ["Layer"]),
}


def test_there_are_twelve_of_at_most_three_steps_and_each_bold_name_is_a_label():
    assert RECIPES.keys() == SHOTS.keys()
    assert "\n4. " not in TEXT
    assert set(re.findall(r"\*\*(.+?)\*\*", TEXT)) <= {label.partition(" (")[0] for label in labels()}


@pytest.mark.parametrize("number", SHOTS)
def test_a_recipe_gives_its_shot(yard, number):
    stage.box(yard, (1, 3, 0), (1.4, 3.3, 1.7), stage.principled(), "Hero")
    stage.box(yard, (1, 5, 2), (2, 6, 2.05), stage.principled(), "Umbrella")
    stage.box(yard, (5, 10, 0), (30, 40, 0.1), stage.principled(), "Lake")
    stage.box(yard, (-3, -3, -1.5), (3, 3, 1.5), stage.principled(), "Room").location = (20, -10, 1.5)
    stage.link(yard, "Lamp", bpy.data.lights.new("Lamp", "POINT"), (3, 9, 3))
    exec(RECIPES[number], {"gw": gw, "scene": yard})
    frame, uniforms, roles = SHOTS[number]
    gw.weather_at(yard, frame)
    yard.frame_set(frame)
    assert all(np.any(stage.uniform(yard, uniform) > 1e-5) for uniform in uniforms)
    drawn = {ownership.role_of(obj) for obj in yard.objects if not obj.hide_render}
    assert {f"Weather {role}" for role in roles} <= drawn
