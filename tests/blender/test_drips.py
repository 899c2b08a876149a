"""Drips and spray."""

import bpy
import numpy as np
import pytest
import stage
from props import backdrop, black, ground, roles, unlit, weather
from stage import changed

import genshin_weather as gw

render = pytest.mark.render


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
def test_a_shelter_that_does_not_move_yet_drips_all_round(scene):
    scene.render.film_transparent = True
    shelter = stage.box(scene, (-0.5, 3.5, 2), (0.5, 4.5, 2.02), black())
    ground(scene).is_holdout = True
    weather(scene, "rain", drips=0)
    assert not gw.object_report(scene)
    gw.mark_shelter(scene, shelter)
    assert [line.kind for line in gw.object_report(scene)] == ["NO_SHELTER"]
    scene.genshin_weather.drips = 1
    stage.only(scene, "Drips")
    seen = sum(stage.render(scene, frame)[37:60, :, 3] for frame in (1, 9))
    assert (seen[:, 60:100].max(axis=0) > 0.02).mean() > 0.4


@render
def test_the_wind_blows_drips_aside_as_they_fall(scene):
    scene.render.film_transparent = True
    ground(scene).is_holdout = True
    stage.box(scene, (-0.5, 7, 3), (0.5, 8, 3.05), black())
    for wind in (0, 8, -8):
        weather(scene, gw.Weather("w", precipitation="rain", intensity=1.0, wind=(wind, 0, 0), gusts=0))
        stage.only(scene, "Drips")
        low = sum(stage.render(scene, frame)[58:72, :, 3] for frame in (2, 9, 16)).sum(axis=0)
        assert np.average(np.arange(160) - 80, weights=low) == pytest.approx(4 * wind, abs=12)


def test_drips_follow_an_edit_in_the_same_object_with_the_users_settings(yard):
    weather(yard, "rain")
    (drips := yard.objects["Weather Drips"]).pass_index = 7
    before = len(drips.data.vertices)
    yard.objects["Roof"].scale = (0.3, 0.3, 1)
    assert roles(yard).count("Drips") == 1
    assert (drips.pass_index, len(drips.data.vertices) < before) == (7, True)


@render
@pytest.mark.only_in("5.2")
def test_an_eave_pours_strings_in_rain_and_only_drips_after_it(scene):
    drips_alone(scene, near=2, far=5, thickness=0.05, height=1.9, tilt=0.25)
    gw.key_weather(scene, "overcast", 20, seconds=0)
    # Gusts would swing a string out of its columns.
    scene.genshin_weather.wind_scale = 0
    stage.aim(scene.camera, (0, 0, 2), (0, 2, 2))
    scene.eevee.taa_render_samples, scene.render.resolution_x, scene.render.resolution_y = 4, 320, 180
    rim, _ = stage.pixel_of(scene, (0, 1.93, 2.35))

    def unbroken(frame):
        seen = stage.render(scene, frame)[rim + 4 : rim + 24, :, 3]
        # A string whips from one column of pixels to the next.
        return (seen[:, 1:] + seen[:, :-1] > 0.03).all(axis=0)

    assert (unbroken(5) & unbroken(12)).sum() > 3
    assert not (unbroken(25) & unbroken(32)).any()


@render
def test_with_depth_of_field_no_drip_is_black(scene):
    stage.box(scene, (-9, 6, -1), (9, 7, 9), unlit((0.5, 0.5, 0.5)))
    ground(scene)
    bpy.ops.mesh.primitive_cone_add(radius1=0.8, depth=0.3, location=(0, 2, 2.3))
    umbrella = bpy.context.object
    lens = scene.camera.data.dof
    lens.use_dof, lens.focus_distance, lens.aperture_fstop = True, 2, 22
    scene.render.resolution_percentage = 300
    weather(scene, "rain")
    gw.mark_shelter(scene, umbrella)
    stage.only(scene)
    wall = stage.render(scene, 2)[100:, :, 1]
    stage.only(scene, "Drips")
    gains = np.array([stage.render(scene, frame)[100:, :, 1] / wall for frame in (2, 3)])
    assert (gains > 1.3).sum() > 50
    assert (gains < 0.5).sum() < 10
