"""Rain on glass, the weather through it, and closed rooms."""

import bpy
import numpy as np
import pytest
import stage
from props import backdrop, black, ground, lamp, roles, weather
from stage import changed

import genshin_weather as gw
from genshin_weather.scene.materials import outputs
from genshin_weather.scene.sync import updates

render = pytest.mark.render

# Plain glass is drawn as transparent, and glass with a colour goes on refracting.
PLAIN, GREEN = (1, 1, 1), (0.8, 1, 0.8)


def glass(color=PLAIN):
    material = stage.principled("Glass", color, 0)
    stage.socket_of(material, "Transmission Weight").default_value = 1
    material.use_raytrace_refraction, material.thickness_mode = True, "SLAB"
    return material


@render
def test_glass_and_the_lens_take_drops_in_the_open_alone(scene):
    ground(scene)
    stage.box(scene, (-1, 0.6, 1), (1, 0.61, 2.4), glass())
    settings, seen = weather(scene, "rain", particle_count=0, drips=0), {}
    for roofed in (False, True):
        if roofed:
            stage.box(scene, (-4, -4, 3), (4, 4, 3.1))
        for settings.glass_drops, settings.lens_drops in ((0, 0), (1, 0), (0, 1)):
            seen[settings.glass_drops, settings.lens_drops] = stage.render(scene, 2)
        for drops in ((1, 0), (0, 1)):
            share = changed(seen[drops], seen[0, 0], 0.04).mean()
            assert share < 0.002 if roofed else 0.02 < share < 0.5


@render
def test_dry_glass_shows_the_view_where_it_was(scene):
    stage.box(scene, (1, 10, 0), (2, 11, 3), black())
    stage.box(scene, (-1, 0.6, 1), (1, 0.61, 2.4), pane := glass(GREEN))
    scene.eevee.use_raytracing = True
    weather(scene, "clear")
    treated = stage.render(scene, 2)
    pane.genshin_weather.use = "EXCLUDED"
    assert changed(treated, stage.render(scene), 0.2).mean() < 0.01


@render
def test_a_plain_pane_shows_the_clouds_as_sharp_as_no_pane_does(scene):
    pane = stage.box(scene, (-1, 0.6, 1), (1, 0.61, 2.4), glass())
    scene.eevee.use_raytracing, scene.eevee.taa_render_samples = True, 16
    weather(scene, "partly-cloudy")
    through = stage.render(scene, 2)
    pane.hide_render = True
    assert changed(through, stage.render(scene), 0.2).mean() < 0.02


@render
@pytest.mark.parametrize(
    ("engine", "color"), [(stage.compat.EEVEE, PLAIN), (stage.compat.EEVEE, GREEN), ("CYCLES", PLAIN)]
)
def test_snow_and_fog_show_through_refracting_glass(scene, engine, color):
    backdrop(scene, 60)
    stage.box(scene, (-2, 0.6, 0), (0, 0.61, 3), glass(color))
    scene.render.engine, scene.eevee.use_raytracing = engine, True
    scene.cycles.samples, scene.cycles.use_denoising = 4, False
    settings = weather(scene, "snowstorm", drop_size=3)
    snowing = stage.render(scene, 2)
    settings.particle_count = 0
    foggy, through, beside = stage.render(scene), np.s_[:, 10:70], np.s_[:, 90:150]
    assert stage.brightness(foggy[through]) == pytest.approx(stage.brightness(foggy[beside]), rel=0.3)
    added = [stage.brightness((snowing - foggy)[part]) for part in (through, beside)]
    assert added[0] > 0.4 * added[1] > 0


def room_with_window(scene, color=PLAIN):
    """The window fills the upper half of the view."""
    wall = black()
    for low, high in (
        ((-2, -2, 3), (2, 1, 3.1)),
        ((-2, -2, 0), (2, -1.9, 3)),
        ((-2, -2, 0), (-1.9, 1, 3)),
        ((1.9, -2, 0), (2, 1, 3)),
        ((-2, 0.9, 0), (2, 1, 1.7)),
    ):
        stage.box(scene, low, high, wall)
    stage.box(scene, (-2, 0.95, 1.7), (2, 0.96, 3), glass(color))
    ground(scene)


@render
@pytest.mark.parametrize("color", [PLAIN, GREEN])
def test_a_bolt_shows_through_a_refracting_window(scene, color):
    room_with_window(scene, color)
    weather(scene, "rain", time_of_day=0, glass_drops=0)
    gw.strike(scene, 5, (0, 300, 0))
    stage.only(scene, "Bolt")
    with_bolt = stage.render(scene, 5)
    stage.only(scene)
    assert changed(with_bolt, stage.render(scene), 0.2)[:44].sum() > 20


@render
@pytest.mark.parametrize("engine", [stage.compat.EEVEE, "CYCLES"])
def test_the_glow_of_a_lamp_shows_through_a_window(scene, engine):
    room_with_window(scene)
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = engine, 4, False
    lamp(scene, "POINT", 3000, (0, 12, 3.5))
    settings = weather(scene, "rain", time_of_day=0, particle_count=0)
    glowing = stage.render(scene, 2)
    settings.lamp_glow = 0
    assert stage.color_at(scene, glowing - stage.render(scene), (0.5, 12, 3.5), 3)[0] > 0.05


def test_a_pane_follows_the_users_edits_and_is_given_back(scene):
    room_with_window(scene)
    tree = (pane := bpy.data.materials["Glass"]).node_tree
    before = len(tree.nodes)
    weather(scene, "rain")
    drops = scene.objects["Weather Precipitation"].modifiers[0].node_group
    drops = next(node for node in drops.nodes if node.type == "SET_MATERIAL").inputs[-1].default_value
    assert drops.surface_render_method == "BLENDED"
    assert not outputs.is_stale(tree)
    stage.socket_of(pane, "Roughness").default_value = 0.3
    updates.update_scene(scene)
    assert drops.surface_render_method == "DITHERED"
    stage.socket_of(pane, "Roughness").default_value = 0
    updates.update_scene(scene)
    gw.remove_weather(scene)
    assert (len(tree.nodes), len(tree.links)) == (before, 1)


@render
def test_the_glow_of_a_lamp_outside_stays_out_of_a_room(scene):
    room_with_window(scene)
    lamp(scene, "POINT", 20000, (0, 3, 1.2))
    settings = weather(scene, "rain", time_of_day=0)
    glowing = stage.render(scene, 2)
    assert "Lamp Glow" in roles(scene)
    settings.lamp_glow = 0
    assert stage.difference(glowing[50:], stage.render(scene)[50:]) < 0.002


@render
@pytest.mark.parametrize("moves", [False, True])
def test_no_weather_comes_into_a_room_or_a_vehicle_on_a_slope(scene, moves):
    ground(scene).rotation_euler.x = 0.2
    room = stage.box(scene, (-3, -2, 1), (3, 9, 5), black())
    if moves:
        scene.camera.parent, room.rotation_euler.x = room, 0.2
        stage.key(room, "location", {1: (0, 0, 0), 20: (40, 0, 0)})
    else:
        scene.camera.location.z, room.scale.z = 4, 1.6
        room.location.z = 1
    weather(scene, "snowstorm")
    gw.strike(scene, 10)
    assert stage.render(scene, 10)[..., :3].max() < 0.01


@render
def test_rain_blows_in_under_an_open_roof_on_its_windward_side(scene):
    scene.render.film_transparent = True
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", 12
    stage.aim(scene.camera, (0, -60, 1.5), (0, 0, 1.5))
    stage.box(scene, (-4, -200, 3), (4, 200, 3.05), black())
    weather(scene, gw.Weather("w", precipitation="rain", intensity=1.0, wind=(6, 0, 0)), streak_length=0.3)
    stage.only(scene, "Precipitation")
    low = stage.render(scene, 2)[55:70, :, 3]
    assert low[:, 30:45].mean() > 0.3 * low[:, :20].mean() > 0 == low[:, 70:128].max()
