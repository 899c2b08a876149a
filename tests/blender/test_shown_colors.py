"""The sky, the haze and snow as a view transform shows them."""

import bpy
import numpy as np
import pytest
import stage
from props import backdrop, black, ground, weather

pytestmark = pytest.mark.render


def shown(scene, view, folder):
    """From 0 to 1, as on a display."""
    scene.view_settings.view_transform = view
    stage.render(scene, 2)
    scene.render.image_settings.file_format, scene.render.image_settings.color_depth = "PNG", "8"
    bpy.data.images["Render Result"].save_render(str(path := folder / f"{view}.png"))
    return stage.read(path)[..., :3]


@pytest.mark.parametrize(("name", "cast"), [("sunny", 0.07), ("sandstorm", 0.02), ("rain", 0.02)])
def test_agx_shows_the_sky_in_the_colours_that_standard_does(scene, tmp_path, name, cast):
    weather(scene, name, particle_count=0)
    standard, agx = (shown(scene, view, tmp_path)[:40] for view in ("Standard", "AgX"))
    assert np.abs(agx - standard).mean() < 0.04
    # Nor does it lean toward any hue, but that it cannot show so deep a blue as a sunny zenith's.
    assert np.ptp((agx - standard).mean(axis=(0, 1))) < cast


def test_agx_shows_snow_brighter_than_the_closed_sky(scene, tmp_path):
    ground(scene)
    weather(scene, "snow", particle_count=0)
    pixels = shown(scene, "AgX", tmp_path)
    assert pixels[65:].mean() > pixels[:40].mean()


def test_a_flake_is_no_dark_speck_on_snow_at_night(scene):
    ground(scene)
    scene.view_settings.view_transform = "AgX"
    settings = weather(scene, "snow", time_of_day=0, drop_size=3)
    snowing = stage.render(scene, 2)[55:, :, :3].mean(axis=2)
    settings.particle_count = 0
    gain = snowing / stage.render(scene)[55:, :, :3].mean(axis=2)
    assert (np.abs(gain - 1) > 0.01).sum() > 20
    assert gain.min() > 0.8


def test_gold_reaches_high_round_a_low_sun(scene):
    weather(scene, "sunny", time_of_day=17.3)
    colors = []
    for side in (-1, 1):
        stage.aim(scene.camera, (0, 0, 0), (10 * side, 0, 4))
        colors.append(stage.render(scene, 2)[40:50, 70:90, :3].mean(axis=(0, 1)))
    (red, _, blue), (far_red, _, far_blue) = colors
    assert red > 1.3 * blue
    assert far_red < 1.1 * far_blue


def test_a_far_range_pales_toward_its_foot_and_a_near_wall_does_not(scene):
    ground(scene, black())
    stage.box(scene, (0, 2000, 0), (2000, 2001, 700), black())
    backdrop(scene, 100).location.x = -200
    scene.camera.data.clip_end = 5000
    weather(scene, "sunny")
    pixels = stage.render(scene, 2)
    near, foot, top = (
        stage.light_at(scene, pixels, at) for at in ((-15, 100, 10), (300, 2000, 60), (300, 2000, 450))
    )
    assert foot > 1.4 * top > 10 * near
