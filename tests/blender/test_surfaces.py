"""Wetness, glint, flash and fog in the user's materials, on rendered pixels."""

from dataclasses import replace

import bpy
import numpy as np
import pytest
import stage
from props import matte

import genshin_weather as gw
from genshin_weather.core.formats.presets import resolve
from genshin_weather.nodes.builder.groups import write_material

pytestmark = pytest.mark.render

DRY = gw.Weather("dry", visibility=1e6)
WET = replace(DRY, precipitation="rain", intensity=1.0)
OPEN, COVERED = (2, 6, 0), (-2, 6, 0)


def wet_and_dry(scene):
    pictures = []
    for weather in (WET, DRY):
        gw.add_weather(scene, weather)
        stage.only(scene)
        pictures.append(stage.render(scene, 2))
    return pictures


def toon(normal=None):
    def write(tree):
        inputs = {"Normal": tree.vector(*normal)} if normal else None
        light = tree.node("ShaderNodeShaderToRGB", tree.node("ShaderNodeBsdfDiffuse", inputs=inputs)[0])[0]
        tree.surface(tree.emission(light.x.smoothstep(0.1, 0.2, 0.3, 0.6)))

    return write_material(bpy.data.materials.new("Toon"), write)


@pytest.mark.parametrize(("material", "left"), [(matte, 0.45), (toon, 0.62)])
def test_open_ground_and_walls_darken_and_what_is_under_a_roof_stays_dry(material, left):
    scene = stage.yard(paint := material())
    stage.aim(scene.camera, (0, 0, 2.5), (0, 6, 0.5))
    stage.box(scene, (1, 8, 0), (3, 9, 2), paint)
    stage.box(scene, (-3, 8, 0), (-1, 9, 2), paint)
    wet, dry = wet_and_dry(scene)
    # The ground also mirrors what is behind it, which each Blender traces in its own way.
    for point, share in ((OPEN, left - 0.06), ((2, 8, 1), left), (COVERED, 1), ((-2, 8, 1), 1)):
        assert stage.light_at(scene, wet, point) / stage.light_at(scene, dry, point) == pytest.approx(
            share, abs=0.1 if point == OPEN else 0.06
        )


def test_wet_ground_is_glossier_and_glints_toward_the_sun(yard):
    stage.aim(yard.objects["Sun"], (4, 12, 3.4), (0, 0, 0))
    wet, dry = wet_and_dry(yard)
    assert stage.light_at(yard, wet, OPEN) > 3 * stage.light_at(yard, dry, OPEN)
    # There is a trace of mist before it.
    assert stage.light_at(yard, wet, COVERED) == pytest.approx(stage.light_at(yard, dry, COVERED), rel=0.03)


@pytest.mark.only_in("5.2")
def test_a_blade_that_shades_by_the_grounds_normal_glints_by_it(scene):
    stage.aim(stage.link(scene, "Sun", bpy.data.lights.new("Sun", "SUN")), (0, 6, 1.2), (0, 0, 0))
    stage.box(scene, (-0.7, 6, 0), (-0.1, 6.01, 1), toon())
    stage.box(scene, (0.1, 6, 0), (0.7, 6.01, 1), toon(normal=(0, 0, 1)))
    wet, dry = wet_and_dry(scene)
    upright, by_ground = (stage.light_at(scene, wet - dry * 2 / 3, (x, 6, 0.5)) for x in (-0.4, 0.4))
    assert by_ground > upright + 0.025


@pytest.mark.parametrize(
    ("distance", "least", "most"), [(10, 0.997, 1), (150, 0.65, 0.85), (1000, 0.015, 0.025)]
)
def test_fog_leaves_the_foreground_clear_and_a_fiftieth_of_the_contrast_at_the_visibility(
    scene, distance, least, most
):
    scene.camera.data.clip_end = 2000
    for level, sides in ((0.0, (-900, 0)), (1.0, (0, 900))):
        wall = write_material(
            bpy.data.materials.new("Wall"), lambda tree, glow=level: tree.surface(tree.emission(glow))
        )
        stage.box(scene, (sides[0], distance, -900), (sides[1], distance + 1, 900), wall)
    gw.add_weather(scene, gw.Weather("mist", visibility=1000, fog_height=10_000))
    scene.genshin_weather.haze_banks = 0
    scene.genshin_weather.time_of_day = 12
    black, white = stage.render(scene, 1)[45, (76, 83), 1]
    assert least < white - black <= most


def test_fog_is_thicker_low_down_and_meets_the_sky_with_no_seam(yard):
    yard.camera.data.clip_end = 2000
    yard.objects["Roof"].hide_render = True
    stage.box(yard, (20, 100, 0), (40, 101, 60), stage.principled(color=(0, 0, 0)))
    gw.add_weather(yard, gw.Weather("mist", visibility=100, fog_height=6))
    seen = stage.render(yard, 1)
    assert stage.light_at(yard, seen, (30, 100, 3)) > 1.5 * stage.light_at(yard, seen, (30, 100, 27))
    assert np.ptp(seen[42:48, 20:60, :3], axis=0).max() < 0.03


def test_a_cut_out_stays_clear_in_fog(scene):
    scene.render.film_transparent = True
    card = stage.principled()
    tree = card.node_tree
    left = tree.nodes.new("ShaderNodeMath")
    left.operation, left.inputs[1].default_value = "LESS_THAN", 0
    parts = tree.nodes.new("ShaderNodeSeparateXYZ")
    tree.links.new(tree.nodes.new("ShaderNodeNewGeometry").outputs["Position"], parts.inputs[0])
    tree.links.new(parts.outputs[0], left.inputs[0])
    tree.links.new(left.outputs[0], stage.socket_of(card, "Alpha"))
    stage.box(scene, (-9, 10, -9), (9, 10.1, 9), card)
    gw.add_weather(scene, replace(WET, visibility=20))
    stage.only(scene)
    seen = stage.render(scene, 2)
    assert seen[:, 85:].max() < 1e-3
    assert seen[:, :75, 3].min() > 0.999


def test_a_mesh_with_no_material_gets_wet_too(scene):
    stage.box(scene, (-9, 8, -9), (9, 9, 9))
    wet, dry = wet_and_dry(scene)
    assert stage.brightness(wet) < 0.8 * stage.brightness(dry)


def test_the_users_keys_on_a_treated_colour_still_play(yard):
    paint = bpy.data.materials["Paint"]
    path = stage.socket_of(paint, "Base Color").path_from_id("default_value")
    stage.key(paint.node_tree, path, {1: (0.6, 0, 0, 1), 9: (0, 0.6, 0, 1)})
    gw.add_weather(yard, "cloudy")
    assert [stage.color_at(yard, stage.render(yard, frame), OPEN).argmax() for frame in (1, 9)] == [0, 1]


def test_the_flash_lifts_sky_fog_rain_and_ground_and_lights_from_the_bolts_side(yard):
    yard.camera.data.clip_end, yard.eevee.use_shadows = 2000, True
    stage.box(yard, (1.5, 7, 0), (2, 9, 1.2), bpy.data.materials["Paint"])
    gw.add_weather(yard, replace(resolve("thunderstorm"), strikes_per_minute=0))
    gw.strike(yard, 10, (300, 100, 0))
    stage.only(yard)
    dark, lit = stage.render(yard, 9), stage.render(yard, 10)
    gain = {
        name: stage.light_at(yard, lit, point) / stage.light_at(yard, dark, point)
        for name, point in {
            "sky": (30, 90, 20),
            "fog": (90, 650, 0),
            "ground": (3, 7, 0),
            "shadow": (0.8, 7.6, 0),
        }.items()
    }
    assert min(gain.values()) > 1.1
    assert gain["ground"] > 1.5 * gain["shadow"]
    assert np.percentile(lit[..., :3], 95) < 1
    added = stage.color_at(yard, lit - dark, (3, 7, 0))
    assert added[2] > added[0]

    stage.only(yard, "Precipitation")
    assert (stage.render(yard, 10) - lit).sum() > 1.5 * (stage.render(yard, 9) - dark).sum() > 0


def test_the_flash_lights_wide_level_ground_evenly(yard):
    yard.eevee.use_shadows = True
    gw.add_weather(yard, "overcast")
    gw.strike(yard, 10, (300, 100, 0))
    ground = stage.render(yard, 10)[-20:, 110:, 2]
    assert np.abs(np.diff(ground)).mean() < 0.02 * ground.mean()


def test_a_clouds_shadow_draws_no_stripes_on_a_wall(scene):
    stage.box(scene, (-50, 2, -50), (50, 3, 50), stage.principled())
    stage.aim(stage.link(scene, "Sun", bpy.data.lights.new("Sun", "SUN")), (1, -4, 2), (0, 0, 0))
    gw.add_weather(scene, "cloudy")
    scene.camera.data.lens = 135
    for scene.genshin_weather.cloud_seed in range(3):
        wall = stage.render(scene, 2)[..., 1]
        assert np.abs(np.diff(wall)).max() < 0.02 * wall.mean()
