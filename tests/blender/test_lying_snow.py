"""Snow on edges, leaves and what moves."""

import bpy
import numpy as np
import pytest
import stage
from props import black, ground, lamp, matte, unlit, weather

import genshin_weather as gw
from genshin_weather.scene.sync import updates

render = pytest.mark.render


@render
@pytest.mark.parametrize("deforms", [False, True])
def test_snow_stays_on_what_moves_or_deforms(scene, deforms):
    deck = stage.box(scene, (-8, -5, 0), (8, 5, 0.2), stage.principled(color=(0.2, 0.1, 0.04)))
    if deforms:
        stage.key(stage.rig(scene, deck), 'pose.bones["Bone"].location', {1: (0, 0, 0), 4: (3, 0, 0)})
        deck.genshin_weather_kind = "NO_SHELTER"
    else:
        stage.key(deck, "location", {1: (0, 0, 0), 4: (3, 0, 0)})
    stage.aim(scene.camera, (0, 0, 9), (0, 0.001, 0))
    stage.key(scene.camera, "location", {1: (0, 0, 9), 4: (3, 0, 9)})
    weather(scene, "snow", freeze=True, particle_count=0)
    first, later = (stage.render(scene, frame)[..., 0].ravel() for frame in (1, 4))
    assert np.ptp(first) > 0.03
    assert np.corrcoef(first, later)[0, 1] > 0.95


@render
def test_snow_stands_above_an_edge_as_it_gathers(scene):
    scene.render.film_transparent = True
    ground(scene)
    stage.box(scene, (-1, 2, 0), (1, 4, 1.75), black())
    settings = weather(scene, "snow", particle_count=0, dry_start=True)
    scene.frame_end = 1000
    bare, deep = (stage.render(scene, frame)[:, 60:100] for frame in (2, 1000))
    settings.snow_depth = 0
    assert (deep[..., 3].sum(axis=0) - bare[..., 3].sum(axis=0)).min() > 3
    assert stage.difference(stage.render(scene)[..., 3][:, 60:100], bare[..., 3]) < 0.01


@render
@pytest.mark.parametrize("toon", [False, True])
def test_a_bank_hides_the_foot_of_a_wall_and_is_as_bright_as_the_ground(scene, toon):
    ground(scene, unlit((0.1, 0.2, 0.05)) if toon else None)
    stage.box(scene, (-4, 3, 0), (4, 6, 3), black())
    stage.aim(scene.camera, (0, -1, 0.7), (0, 3, 0))
    settings = weather(scene, "snow", particle_count=0)
    banked = stage.render(scene, 2)
    settings.snow_depth = 0
    flat = stage.render(scene)
    (foot, _), (toe, _) = (stage.pixel_of(scene, (0, y, 0)) for y in (3, 1.5))
    assert stage.brightness(banked[foot - 6 : foot - 2]) > 5 * stage.brightness(flat[foot - 6 : foot - 2])
    on_bank, on_ground = (stage.brightness(pixels[foot + 2 : toe]) for pixels in (banked, flat))
    assert on_bank == pytest.approx(on_ground, rel=0.15)


@render
def test_drifts_take_a_low_sun_on_one_side(scene):
    ground(scene)
    stage.aim(scene.camera, (0, 0, 12), (0, 0.001, 0))
    sun = lamp(scene, "SUN", 30, (0, 0, 9))
    weather(scene, "snow", particle_count=0)
    reliefs = []
    for side in (1, -1):
        stage.aim(sun, (5 * side, 7 * side, 3), (0, 0, 0))
        red = stage.render(scene, 2)[..., 0]
        reliefs.append(red / red.mean())
    assert np.std(reliefs[0] - reliefs[1]) > 0.05


@render
def test_a_low_sun_lights_snow_more_than_it_does_level_paint(scene):
    ground(scene)
    stage.box(scene, (0, -9, 0), (9, 9, 0.01), matte((0.8, 0.8, 0.8))).genshin_weather_snow = 0
    stage.aim(scene.camera, (0, 0, 12), (0, 0.001, 0))
    stage.aim(sun := lamp(scene, "SUN", 3, (0, 0, 9)), (0, 10, 2), (0, 0, 0))
    scene.frame_end = 200
    weather(scene, "snow", particle_count=0)
    gw.key_weather(scene, "sunny", 3, seconds=0.2)
    lit = stage.render(scene, 20)
    sun.data.color = (0, 0.3, 0.1)
    from_sun = (lit - stage.render(scene, 20))[..., 0]
    assert from_sun[:, :70].mean() > 1.8 * from_sun[:, 90:].mean() > 0


def test_snow_piles_on_no_outline(scene):
    ground(scene, stage.principled("Outline"))
    stage.box(scene, (-1, 2, 0), (1, 4, 1), paint := stage.principled("Outline"))
    weather(scene, "snow")
    assert not scene.objects["Weather Snow Edges"].data.vertices
    scene.objects["Box"].data.materials[0] = stage.principled()
    bpy.data.materials.remove(paint)
    updates.update_scene(scene)
    assert scene.objects["Weather Snow Edges"].data.vertices


@render
def test_snow_lies_on_upright_leaves_and_not_on_a_green_wall(scene):
    ground(scene)
    green = stage.principled("Green", (0.01, 0.08, 0.01))
    stage.box(scene, (-6, 12, 2), (-1, 16, 6), green, "OakLeaves")
    stage.box(scene, (1, 12, 2), (6, 16, 6), green, "Shed")
    weather(scene, "snow", particle_count=0, snow_depth=0)
    pixels = stage.render(scene, 2)
    leaves, wall = (stage.light_at(scene, pixels, (x, 12, 4), 8) for x in (-3.5, 3.5))
    assert leaves > 1.3 * wall


@render
def test_pillows_of_snow_stand_on_cut_out_leaves_unless_the_wind_bends_them(scene):
    scene.render.film_transparent = True
    ground(scene).is_holdout = True
    stage.socket_of(leaves := stage.principled("Leaves", (0.01, 0.08, 0.01)), "Alpha").default_value = 0.9
    boughs = [stage.box(scene, (x, 3, 1.7), (x + 0.5, 4, 1.701), leaves, "Tree") for x in (-1, -0.5, 0, 0.5)]
    weather(scene, "snow", particle_count=0)
    rows, _ = stage.pixel_of(scene, (0, 3.5, 1.72))
    assert stage.render(scene, 2)[:rows, :, 3].sum() > 30
    for bough in boughs:
        bough.genshin_weather_bend = 1
    assert stage.render(scene)[: rows - 2, :, 3].sum() < 3
