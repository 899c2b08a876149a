"""Drops, splashes and shelter, on rendered pixels."""

import numpy as np
import pytest
import stage

import genshin_weather as gw

pytestmark = pytest.mark.render


def rain(wind=(0, 0, 0), intensity=1.0):
    return gw.Weather("w", precipitation="rain", intensity=intensity, wind=wind)


@pytest.fixture
def film(scene):
    """Alpha is the rain and nothing else."""
    scene.render.film_transparent = True
    return scene


def cover(scene, frame=2):
    return stage.render(scene, frame)[..., 3]


def likeness(a, b, down, right):
    """How well `b` matches `a` moved by that many pixels."""
    return np.corrcoef(np.roll(a, (down, right), (0, 1))[15:-15, 15:-15].ravel(), b[15:-15, 15:-15].ravel())[
        0, 1
    ]


def test_streaks_lie_along_their_velocity(film):
    for wind, along in (((0, 0, 0), 0), ((9, 0, 0), 2), ((-9, 0, 0), -2)):
        gw.add_weather(film, rain(wind))
        seen = cover(film)
        assert max((-2, 0, 2), key=lambda right: likeness(seen, seen, 2, right)) == along


def test_an_orthographic_view_keeps_its_rain_as_it_zooms(film):
    film.camera.data.type, amounts = "ORTHO", []
    gw.add_weather(film, rain())
    stage.aim(film.camera, (0, 0, 100), (0, 10, 100))
    for film.camera.data.ortho_scale in (19.5, 20.5):
        amounts.append(cover(film).mean())
    assert amounts[1] == pytest.approx(amounts[0], rel=0.2)
    assert amounts[0] > 0


def test_the_amount_follows_intensity_count_size_and_length(film):
    gw.add_weather(film, rain())
    settings, full = film.genshin_weather, cover(film).sum()
    for name, value, low, high in (
        ("intensity_scale", 0.5, 0.35, 0.65),
        ("particle_count", 12_500, 0.15, 0.4),
        ("streak_length", 0.5, 0.4, 0.72),
        ("drop_size", 3, 1.4, 3),
    ):
        usual = getattr(settings, name)
        setattr(settings, name, value)
        assert low < cover(film).sum() / full < high, name
        setattr(settings, name, usual)
    gw.add_weather(film, "clear")
    assert cover(film).max() == 0


def test_drops_take_their_tint_and_dim_at_night(film):
    gw.add_weather(film, "rain")
    day = stage.brightness(stage.render(film, 2))
    film.genshin_weather.time_of_day = 0
    assert 0 < stage.brightness(stage.render(film)) < day / 4
    film.genshin_weather.drop_color = (1, 0, 0)
    tinted = stage.render(film)
    assert tinted[..., 0].sum() > 0 == tinted[..., 1].sum()


def test_drops_stay_in_the_world_and_move_at_their_velocity_as_camera_and_wind_change(film):
    # Twenty pixels to a metre.
    film.camera.data.type, film.camera.data.ortho_scale = "ORTHO", 8
    stage.key(film.camera, "location", {1: (0, 0, 2), 400: (120, 0, 2)})
    gw.add_weather(film, rain())
    gw.key_weather(film, rain((-12, 0, 0)), 176, seconds=2)
    film.genshin_weather.particle_count, film.genshin_weather.streak_length = 1500, 0.2
    first, left = cover(film, 200), film.camera.location.x
    second, flown = cover(film, 201), film.camera.location.x - left
    blown = (gw.weather_at(film, 200).wind[0] + gw.weather_at(film, 201).wind[0]) / 2 / 24
    shifts = [(down, right) for down in range(-14, 15) for right in range(-15, 15)]
    best = max(shifts, key=lambda shift: likeness(first, second, *shift))
    assert flown > 0.3
    assert best == pytest.approx((20 * 9 / 24, 20 * (blown - flown)), abs=1.6)


def test_a_sidestep_gives_parallax_and_the_rain_is_there_far_from_the_origin(film):
    gw.add_weather(film, rain())
    film.genshin_weather.streak_length, film.genshin_weather.particle_count = 0.1, 8000
    film.eevee.taa_render_samples = 8
    here = cover(film)
    film.camera.location.x += 0.2
    there = cover(film)
    assert likeness(here, there, 0, 0) < 0.3
    assert np.corrcoef(here.sum(axis=1), there.sum(axis=1))[0, 1] > 0.85
    film.camera.location = (3000, -2000, 400)
    assert cover(film).sum() == pytest.approx(here.sum(), rel=0.4)


def test_rain_fades_at_the_lens(film):
    film.camera.data.clip_end = 0.55
    gw.add_weather(film, rain())
    film.genshin_weather.particle_count = 400_000
    assert cover(film).max() < 0.005


def holdout():
    material = stage.principled()
    tree = material.node_tree
    tree.links.new(
        tree.nodes.new("ShaderNodeHoldout").outputs[0], stage.node_of(material, "OUTPUT_MATERIAL").inputs[0]
    )
    return material


def test_rain_stops_at_a_roof_and_follows_it_when_it_is_moved(film):
    roof = stage.box(film, (-90, -90, 1.69), (0, 90, 1.695), holdout())
    gw.add_weather(film, rain())
    stage.only(film, "Precipitation")
    seen = cover(film)
    assert seen[50:, :75].max() == 0
    assert min(seen[:35, :75].mean(), seen[50:, 85:].mean()) > 0.003
    roof.location.x = 90
    seen = cover(film)
    assert seen[50:, 85:].max() == 0 < seen[50:, :75].mean()


def test_splashes_land_on_the_highest_surface_each_time_somewhere_new_at_the_rains_share(film):
    material = holdout()
    stage.box(film, (-30, -30, -1), (30, 30, 0), material)
    stage.box(film, (-30, 0, 0.9), (0, 30, 1), material)
    stage.aim(film.camera, (0, 0, 3), (0, 5, 1))
    gw.add_weather(film, rain())
    stage.only(film, "Splashes")
    seen = cover(film, 2)
    assert min(seen[:, :75].mean(), seen[:, 85:].mean()) > 0.001
    # Forty-two frames are five whole lives, so every splash is as old as it was.
    assert likeness(seen, cover(film, 44), 0, 0) < 0.35
    film.genshin_weather.intensity_scale = 0.3
    assert 0.15 < cover(film, 2).sum() / seen.sum() < 0.5

    stage.aim(film.camera, (-9, 2, 0.6), (-12, 4, 0))
    assert cover(film)[45:].max() == 0


@pytest.mark.only_in("5.2")
def test_rain_casts_no_shadow_and_stays_out_of_the_depth_and_mist_passes(yard, tmp_path):
    yard.eevee.use_shadows = True
    gw.add_weather(yard, "rain")
    settings = yard.genshin_weather
    settings.drop_size, settings.drop_opacity = 20, 4
    stage.only(yard)
    unseen = stage.render(yard, 2)
    settings.particle_count = 0
    assert stage.difference(unseen, stage.render(yard)) < 1e-4

    stage.only(yard, "Precipitation", "Splashes")
    yard.view_layers[0].use_pass_z = yard.view_layers[0].use_pass_mist = True
    tree, output = stage.compositor(yard)
    layers = tree.nodes.new("CompositorNodeRLayers")
    for name in ("Depth", "Mist"):
        tree.links.new(layers.outputs[name], output)
        settings.particle_count = 0
        without = stage.render(yard)
        settings.particle_count = 50_000
        assert np.ptp(without[..., 0]) > 0.1
        assert stage.difference(without, stage.render(yard)) == 0
