"""Lamplight, focus, drips, glass, wet characters and rooms, on rendered pixels."""

from dataclasses import replace

import bpy
import numpy as np
import pytest
import stage

import genshin_weather as gw
from genshin_weather.blender import ownership
from genshin_weather.core import uniforms as u
from genshin_weather.core.formats.presets import resolve
from genshin_weather.demo.clip import rainy_street
from genshin_weather.scene.materials import outputs
from genshin_weather.scene.sync import updates
from genshin_weather.scene.sync.state import state_of

render = pytest.mark.render


def weather(scene, name, **settings):
    """With the quick clouds."""
    gw.add_weather(scene, name)
    for key, value in {"render_clouds": "LAYERED", **settings}.items():
        setattr(scene.genshin_weather, key, value)
    return scene.genshin_weather


def lamp(scene, kind, watts, location):
    obj = stage.link(scene, "Lamp", bpy.data.lights.new("Lamp", kind), location)
    obj.data.energy, obj.data.color = watts, (1, 0.3, 0.1)
    return obj


def black():
    material = stage.principled("Black", (0, 0, 0), 1)
    stage.socket_of(material, "Specular IOR Level").default_value = 0
    return material


def backdrop(scene, y):
    return stage.box(scene, (-200, y, -50), (200, y + 1, 50), black())


def ground(scene, material=None):
    return stage.box(scene, (-300, -300, -1), (300, 300, 0), material or stage.principled(), "Ground")


def unlit(color):
    material = stage.principled("Unlit")
    tree = material.node_tree
    ramp, emission = tree.nodes.new("ShaderNodeValToRGB"), tree.nodes.new("ShaderNodeEmission")
    for element in ramp.color_ramp.elements:
        element.color = (*color, 1)
    tree.links.new(ramp.outputs[0], emission.inputs[0])
    tree.links.new(emission.outputs[0], stage.node_of(material, "OUTPUT_MATERIAL").inputs[0])
    return material


# Plain glass is drawn as transparent, and glass with a colour goes on refracting.
PLAIN, GREEN = (1, 1, 1), (0.8, 1, 0.8)


def glass(color=PLAIN):
    material = stage.principled("Glass", color, 0)
    stage.socket_of(material, "Transmission Weight").default_value = 1
    material.use_raytrace_refraction, material.thickness_mode = True, "SLAB"
    return material


def changed(a, b, by=0.02):
    return np.abs(a - b)[..., :3].max(axis=-1) > by


def roles(scene):
    updates.update_scene(scene)
    return [role.removeprefix("Weather ") for obj in scene.objects if (role := ownership.role_of(obj))]


@render
def test_a_lamp_lights_what_falls_in_its_colour_and_most_from_behind(scene):
    backdrop(scene, 14)
    bulb = lamp(scene, "POINT", 600, (0, 9, 1.7))
    settings = weather(scene, "snow", time_of_day=0, lamp_glow=0)
    behind = stage.render(scene, 2)[..., :3].mean(axis=(0, 1))
    bulb.location = (0, -1, 1.7)
    before = stage.render(scene)[..., :3].mean(axis=(0, 1))
    settings.lamp_light = 0
    unlit_flakes = stage.render(scene)[..., :3].mean(axis=(0, 1))
    assert behind[0] > before[0] * 1.3
    assert behind[0] > 3 * unlit_flakes[0]
    assert (behind - unlit_flakes)[0] > 2 * (behind - unlit_flakes)[2]


@render
def test_a_spot_glows_in_its_cone_more_in_thicker_haze_and_not_in_clear_air(scene):
    backdrop(scene, 25)
    spot, added = lamp(scene, "SPOT", 2000, (0, 12, 4)), {}
    for name, visibility in (("clear", 12_000), ("rain", 2400), ("fog", 130)):
        weather(scene, replace(resolve(name), visibility=visibility), time_of_day=0, particle_count=0)
        pictures = []
        for spot.data.energy in (2000, 0):
            pictures.append(stage.render(scene, 2))
        added[name], beside = (stage.light_at(scene, pictures[0] - pictures[1], (x, 12, 1.5)) for x in (0, 3))
        # Only the halo round the bulb reaches there.
        assert abs(beside) < 0.1 * added[name] + 1e-4
    assert added["fog"] > 1.5 * added["rain"] > 0.01 > 10 * abs(added["clear"])


def test_each_lamp_has_a_glow_in_instances_too_for_as_long_as_it_is_wanted(scene):
    lamps = [lamp(scene, kind, 100, (0, 5, 3)) for kind in ("POINT", "SPOT", "AREA")]
    (posts := bpy.data.collections.new("Post")).objects.link(lamps[0])
    for x in (10, 20):
        post = stage.link(scene, "Post", None, (x, 0, 0))
        post.instance_type, post.instance_collection = "COLLECTION", posts
    settings = weather(scene, "fog")
    assert roles(scene).count("Lamp Glow") == 5
    glows = [obj for obj in scene.objects if ownership.role_of(obj) == "Weather Lamp Glow"]
    assert sorted(obj.matrix_world.translation.x for obj in glows) == [0, 0, 0, 10, 20]
    bpy.data.objects.remove(lamps[1])
    assert roles(scene).count("Lamp Glow") == 4
    settings.lamp_glow = 0
    assert "Lamp Glow" not in roles(scene)


@render
def test_night_dims_paint_which_lamps_light_again_and_leaves_lights(scene):
    stage.box(scene, (-2, 6, 0), (-0.5, 7, 3), unlit((0.6, 0.6, 0.6)))
    stage.box(scene, (0.5, 6, 0), (2, 7, 3), unlit((3, 3, 3)))
    stage.node_of(bpy.data.materials["Unlit.001"], "EMISSION").inputs[1].default_value = 3
    bulb, seen = lamp(scene, "POINT", 0, (-1.2, 4, 1.5)), []
    for hour, bulb.data.energy in ((14, 0), (0, 0), (0, 200)):
        weather(scene, "clear", time_of_day=hour)
        pixels = stage.render(scene, 2)
        seen.append([stage.color_at(scene, pixels, (x, 6, 1.5))[0] for x in (-1.2, 1.2)])
    day, night, lamplit = np.array(seen)
    assert night[0] < 0.3 * day[0]
    assert lamplit[0] > 3 * night[0]
    assert night[1] == pytest.approx(day[1], rel=0.02)


def hdri(scene, pixels, strength=1.0):
    image = bpy.data.images.new("Sky", *pixels.shape[1::-1], float_buffer=True)
    image.pixels = np.dstack([pixels, np.ones(pixels.shape[:2])]).ravel().tolist()
    tree, background = scene.world.node_tree, stage.node_of(scene.world, "BACKGROUND")
    (texture := tree.nodes.new("ShaderNodeTexEnvironment")).image = image
    tree.links.new(texture.outputs[0], background.inputs[0])
    background.inputs[1].default_value = strength


@render
def test_sixty_four_times_the_light_at_six_stops_less_is_the_same_picture(yard):
    hdri(yard, np.full((8, 16, 3), (0.4, 0.55, 0.9)))
    # These limits of EEVEE's would change the bright scene with no weather too.
    yard.eevee.clamp_surface_indirect = yard.world.sun_threshold = 0
    weather(yard, "snowstorm")
    usual = stage.render(yard, 2)
    bpy.data.lights["Sun"].energy *= 64
    stage.node_of(yard.world, "BACKGROUND").inputs[1].default_value, yard.view_settings.exposure = 64, -6
    assert np.abs(stage.render(yard)[..., :3] / 64 - usual[..., :3]).mean() < 0.03 * stage.brightness(usual)


@render
def test_clouds_fill_the_sky_of_an_hdri_and_leave_its_trees(scene):
    pixels = np.full((64, 128, 3), (0.2, 0.45, 1.0))
    pixels[:37] = (0.04, 0.1, 0.02)
    hdri(scene, pixels)
    stage.aim(scene.camera, (0, 0, 1.7), (0, 10, 4))
    weather(scene, "rain", particle_count=0)
    seen = stage.render(scene, 2)
    trees, sky = (stage.color_at(scene, seen, (0, 100, z), 4) for z in (14, 44))
    assert trees[1] > trees[0]
    assert trees.mean() < 0.5 * sky.mean()
    assert sky[2] < 3 * sky[0]


@render
def test_drops_at_the_focus_stay_sharp_and_follow_a_focus_object(scene):
    backdrop(scene, 30)
    lens = scene.camera.data
    lens.lens, lens.dof.use_dof, lens.dof.aperture_fstop = 85, True, 1.0
    lens.dof.focus_object = stage.link(scene, "Subject", None, (0, 2.3, 1.7))
    scene.eevee.taa_render_samples = 4
    settings, sharp = weather(scene, "rain"), []
    for settings.focus_drops in (1, 0):
        sharp.append((np.abs(np.diff(stage.render(scene, 2)[..., 1], axis=1)) > 0.04).mean())
    assert sharp[0] > 0.02 > 5 * sharp[1]


@render
def test_rain_rakes_past_a_moving_camera(scene):
    scene.render.film_transparent = True
    stage.key(scene.camera, "location", {1: (0, 0, 1.7), 41: (30, 0, 1.7)})
    weather(scene, gw.Weather("w", precipitation="rain", intensity=1.0, wind=(0, 0, 0)))
    seen = stage.render(scene, 21)[..., 3]
    assert np.abs(np.diff(seen, axis=1)).mean() < 0.7 * np.abs(np.diff(seen, axis=0)).mean()


@render
def test_an_eave_drips_from_its_low_edge_after_the_rain_until_it_is_dry(scene):
    backdrop(scene, 12)
    ground(scene, black())
    roof = stage.box(scene, (-1.5, 4, 0), (1.5, 9, 0.1), black())
    roof.location.z, roof.rotation_euler.y = 3, 0.3
    weather(scene, "rain", drying_seconds=8)
    gw.key_weather(scene, "overcast", 2, seconds=0)
    stage.only(scene, "Drips")
    moving = changed(stage.render(scene, 12), stage.render(scene, 16))[30:60]
    assert moving[:, 100:].sum() > 40 > 4 * moving[:, :60].sum()
    assert not changed(stage.render(scene, 240), stage.render(scene, 244))[30:60].any()


def drips_alone(scene, near, far, thickness, height, tilt):
    """A pitched roof in rain. Only its drips are seen."""
    scene.render.film_transparent = True
    ground(scene).is_holdout = True
    roof = stage.box(scene, (-2, near, 0), (2, far, thickness), black())
    roof.location.z, roof.rotation_euler.x = height, tilt
    weather(scene, "rain")
    stage.only(scene, "Drips")


@render
def test_drips_from_a_high_eave_reach_the_ground(scene):
    drips_alone(scene, near=4, far=7, thickness=0.1, height=12, tilt=0.1)
    seen = sum(stage.render(scene, frame)[..., 3] for frame in range(1, 50, 8))
    assert (seen[45:].max(axis=0) > 0.02).mean() > 0.08


@render
def test_a_drip_opens_a_ring_where_it_lands(scene):
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", 1.6
    stage.aim(scene.camera, (0, 0, 0.5), (0, 0.001, 0))
    drips_alone(scene, near=0, far=3, thickness=0.05, height=1, tilt=0.2)
    # A pixel is a centimetre, and a drop or a ring that stays shut is under three across.
    seen = [stage.render(scene, frame)[..., 3] > 0.02 for frame in range(1, 30, 4)]
    assert np.mean([each.sum() for each in seen]) > 100


@render
def test_an_unlit_colour_takes_the_hue_of_dusk_and_of_a_sandstorm(scene):
    stage.box(scene, (-1, 1, 1), (1, 2, 3), unlit((0.5, 0.5, 0.5)))

    def seen(name, **settings):
        weather(scene, name, particle_count=0, **settings)
        return stage.color_at(scene, stage.render(scene, 2), (0, 1, 1.7))

    assert seen("clear", time_of_day=12) == pytest.approx([0.5] * 3, abs=0.02)
    for red, _, blue in (seen("sandstorm"), seen("clear", time_of_day=17.5)):
        assert 0.45 > red > 1.25 * blue
    assert seen("clear", night_dimming=0) == pytest.approx([0.5] * 3, abs=0.02)


@render
def test_a_street_lamp_draws_a_streak_toward_the_eye_on_wet_ground_alone(scene):
    ground(scene, black())
    lamp(scene, "SPOT", 900, (0, 25, 3)).data.spot_size = 0.6
    settings = weather(scene, "rain", time_of_day=0, particle_count=0)
    stage.only(scene, "Lamp Glow")
    wet = stage.render(scene, 2)[60:85, :, 0]
    assert wet[:, 76:84].mean() > 5 * wet[:, 30:60].mean()
    settings.dry_start = True
    assert stage.render(scene, 2)[60:85, 76:84, 0].mean() < 0.2 * wet[:, 76:84].mean()


@render
def test_a_moving_shelter_is_splashed_and_drips_wherever_it_goes(scene):
    scene.render.film_transparent = True
    shelter = stage.box(scene, (-0.5, 3.5, 2), (0.5, 4.5, 2.02), black())
    stage.key(shelter, "location", {1: (-1, 0, 0), 20: (1, 0, 0)})
    ground(scene).is_holdout = True
    weather(scene, "rain")
    gw.mark_shelter(scene, shelter)
    for role, rows in (("Drips", slice(37, 90)), ("Spray", slice(28, 34))):
        stage.only(scene, role)
        for frame, side in ((1, -1), (20, 1)):
            columns = np.flatnonzero(stage.render(scene, frame)[rows, :, 3].max(axis=0) > 0.03)
            assert len(columns) > 4
            assert (np.sign(columns - 80) == side).all()


@render
def test_a_character_in_the_open_gets_darker_cloth_beads_and_spray(scene):
    scene.render.film_transparent = True
    stage.rig(scene, body := stage.box(scene, (-0.15, 0.7, 1.5), (0.15, 0.9, 1.76), unlit((0.1, 0.2, 0.5))))
    settings = weather(scene, "rain", particle_count=0)
    wet = stage.render(scene, 2)
    settings.beads = settings.spray = 0
    plain = stage.render(scene)
    body.genshin_weather_water = 0
    dry, cloth, above = stage.render(scene), np.s_[36:84, 50:110], np.s_[20:30, 50:110, 3]
    assert stage.brightness(plain[cloth]) < 0.75 * stage.brightness(dry[cloth])
    assert changed(wet, plain)[cloth].mean() > 0.01
    assert wet[above].max() > 0.1 > plain[above].max()


@render
def test_what_is_white_on_a_wet_character_darkens_less_than_grey(scene):
    for x, shade in ((-0.2, 0.9), (0.2, 0.3)):
        stage.rig(scene, stage.box(scene, (x - 0.15, 2, 1.5), (x + 0.15, 2.2, 1.9), unlit((shade,) * 3)))
    weather(scene, "rain", particle_count=0, beads=0, spray=0)
    seen = stage.render(scene, 2)
    white, grey = (stage.light_at(scene, seen, (x, 2, 1.7)) for x in (-0.2, 0.2))
    assert white / 0.9 > 1.3 * grey / 0.3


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
def test_the_glow_of_a_lamp_shows_through_a_window(scene):
    room_with_window(scene)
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
def test_mist_pales_the_far_end_of_a_street_while_rain_falls(scene):
    for x, y in ((-1, 4), (10, 45)):
        stage.box(scene, (x - y / 10, y, 0), (x + y / 10, y + 1, 9), black())
    settings = weather(scene, "rain", particle_count=0, drips=0)
    misty = stage.render(scene, 2)
    settings.mist = 0
    added = misty - stage.render(scene)
    near, far = (stage.light_at(scene, added, point) for point in ((-1, 4, 2), (10, 45, 2)))
    assert far > max(0.02, 50 * near)
    weather(scene, "overcast", mist=1)
    assert stage.uniform(scene, u.MIST) == 0


@render
def test_a_dark_floor_under_a_wide_roof_keeps_its_hue_while_snow_falls_outside(scene):
    ground(scene, floor := stage.principled(color=(0.1, 0.05, 0.02)))
    stage.socket_of(floor, "Specular IOR Level").default_value = 0
    stage.box(scene, (-60, -60, 30), (60, 60, 30.1))
    weather(scene, "snow", particle_count=0)
    red, _, blue = stage.color_at(scene, stage.render(scene, 2), (0, 25, 0), 0)
    assert red > 2 * blue


@render
def test_rain_by_day_has_a_sky_with_bright_and_dark_parts_and_a_storm_keeps_its_dark(scene):
    stage.aim(scene.camera, (0, 0, 2), (0, 10, 9))
    scene.genshin_weather.auto_strikes, ranges = False, []
    for name in ("rain", "thunderstorm"):
        gw.add_weather(scene, name)
        stage.only(scene)
        ranges.append(np.percentile(stage.render(scene, 2)[..., 1], (2, 98)))
    (dark, bright), (_, stormy) = ranges
    assert bright > 2 * max(dark, stormy)


@render
def test_a_panoramic_camera_has_rain_all_round(scene):
    scene.render.engine, scene.render.film_transparent = "CYCLES", True
    scene.cycles.samples, scene.cycles.use_denoising = 4, False
    scene.camera.data.type, scene.camera.data.panorama_type = "PANO", "EQUIRECTANGULAR"
    weather(scene, "rain")
    quarters = np.roll(stage.render(scene, 2)[20:70, :, 3], 20, axis=1).reshape(50, 4, 40).mean(axis=(0, 2))
    assert quarters.min() > 0.5 * quarters.max() > 0


@render
def test_rain_begins_as_spots_that_join_up(scene):
    ground(scene)
    stage.aim(scene.camera, (0, 0, 1.2), (0, 0.01, 0))
    weather(scene, "rain", dry_start=True, particle_count=0)
    dry, spotted, wet = (stage.render(scene, frame)[..., 1] for frame in (1, 20, 140))
    is_spot = spotted < 0.7 * dry
    assert 0.03 < is_spot.mean() < 0.4
    assert (spotted > 0.95 * dry).mean() > 0.5
    assert (wet < 0.8 * dry).all()


@render
@pytest.mark.parametrize("toon", [False, True])
def test_wet_ground_mirrors_the_scene_and_grass_hardly_does(scene, toon):
    def paint(color):
        return unlit(color) if toon else stage.principled(color=color)

    floor = ground(scene)
    stage.box(scene, (-4, 10, 0), (4, 11, 3), sign := unlit((1, 0, 0)))
    stage.node_of(sign, "EMISSION").inputs[1].default_value = 4
    stage.aim(scene.camera, (0, 0, 0.6), (0, 10, 0.6))
    weather(scene, "rain", particle_count=0, drips=0)
    # A reflection shows the sample before it.
    scene.eevee.taa_render_samples, redness = 4, []
    for floor.data.materials[0] in (paint((0.1, 0.1, 0.1)), paint((0.04, 0.16, 0.02))):
        red, _, blue = stage.render(scene, 2)[58:72, 50:110, :3].mean(axis=(0, 1))
        redness.append(red - blue)
    assert redness[0] > 0.12
    assert redness[1] < 0.6 * redness[0]


def lake(scene):
    water = ground(scene, stage.principled("Water", (0.01, 0.02, 0.03), 0.05))
    stage.aim(scene.camera, (0, 0, 0.6), (0, 2, 0))
    weather(scene, "rain", particle_count=0, drips=0)
    gw.mark_water(water)
    return water


@render
def test_still_water_mirrors_what_is_above_the_frame(scene):
    stage.box(scene, (-4, 10, 3), (4, 11, 5), sign := unlit((1, 0, 0)))
    stage.node_of(sign, "EMISSION").inputs[1].default_value = 4
    lake(scene)
    scene.eevee.taa_render_samples = 2
    assert stage.pixel_of(scene, (0, 10, 3))[0] < 0
    red, _, blue = stage.color_at(scene, stage.render(scene, 2), (0, 10, -4), 4)
    assert red > 2 * blue


def test_the_waters_probe_comes_only_where_it_is_right_and_goes_with_the_weather(scene):
    water = lake(scene)
    assert "Water Probe" in roles(scene)
    water.data.materials.clear()
    assert "Water Probe" in roles(scene)
    waves = water.modifiers.new("Waves", "WAVE")
    assert "Water Probe" not in roles(scene)
    water.modifiers.remove(waves)
    own = stage.link(scene, "Probe", bpy.data.lightprobes.new("Probe", "PLANE"))
    assert "Water Probe" not in roles(scene)
    bpy.data.batch_remove([own, own.data])
    assert "Water Probe" in roles(scene)
    gw.remove_weather(scene)
    assert not bpy.data.lightprobes


def test_ray_tracing_is_borrowed_only_for_water_and_given_back(yard):
    settings = weather(yard, "clear")
    for name, settings.reflections, is_on in (("clear", 1, False), ("rain", 1, True), ("rain", 0, False)):
        gw.add_weather(yard, name)
        assert yard.eevee.use_raytracing == is_on
    settings.reflections = 1
    updates.update_scene(yard)
    gw.remove_weather(yard)
    assert (yard.eevee.use_raytracing, yard.eevee.fast_gi_distance) == (False, 0)
    yard.eevee.use_raytracing = True
    weather(yard, "rain")
    assert yard.eevee.fast_gi_distance == 0
    gw.remove_weather(yard)
    assert yard.eevee.use_raytracing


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
def test_a_tree_lets_some_rain_through(scene):
    ground(scene)
    stage.box(scene, (-6, 4, 5), (-1.5, 12, 7), name="OakLeaves")
    stage.box(scene, (1.5, 4, 5), (6, 12, 7), name="Street Tree House")
    stage.aim(scene.camera, (0, -3, 4), (0, 8, 0))
    weather(scene, "rain", particle_count=0, reflections=0, drips=0)
    pixels = stage.render(scene, 2)
    tree, road, house = (stage.light_at(scene, pixels, (x, 8, 0)) for x in (-3.7, 0, 3.7))
    assert road * 1.15 < tree < house / 1.1
    assert [(line.object, line.kind) for line in gw.object_report(scene)] == [("OakLeaves", "TREE_CROWN")]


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


@render
def test_a_bolt_lights_the_ground_that_it_hits(scene):
    ground(scene)
    stage.aim(scene.camera, (0, 0, 40), (0, 90, 0))
    weather(scene, "clear", time_of_day=0)
    gw.strike(scene, 5, (-25, 90, 0))
    stage.only(scene)
    pixels = stage.render(scene, 5)
    assert stage.light_at(scene, pixels, (-25, 88, 0)) > 3 * stage.light_at(scene, pixels, (35, 88, 0))


def test_drips_follow_an_edit_in_the_same_object_with_the_users_settings(yard):
    weather(yard, "rain")
    (drips := yard.objects["Weather Drips"]).pass_index = 7
    before = len(drips.data.vertices)
    yard.objects["Roof"].scale = (0.3, 0.3, 1)
    assert roles(yard).count("Drips") == 1
    assert (drips.pass_index, len(drips.data.vertices) < before) == (7, True)


def test_the_demo_street_has_lamps_an_umbrella_and_a_room():
    scene = rainy_street()
    assert [roles(scene).count(role) for role in ("Lamp Glow", "Drips", "Spray")] == [7, 2, 1]
    scene.camera = scene.objects["Window Camera"]
    updates.update_scene(scene)
    assert len(state_of(scene).forecast.ground.rooms) == 1
