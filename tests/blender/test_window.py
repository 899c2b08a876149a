"""In a real window."""

import clips
import numpy as np
import pytest
import stage

import launch

pytestmark = pytest.mark.render


def test_a_render_started_right_after_an_edit_sees_it(tmp_path):
    launch.run_window(stage.HERE / "in_window_render_after_edit.py", tmp_path)
    job, rebuilt = stage.frames_in(tmp_path / "job2"), stage.frames_in(tmp_path / "rebuilt")
    assert (len(job), len(rebuilt)) == (24, 4)
    assert max(stage.difference(job[frame], rebuilt[frame]) for frame in rebuilt) < 1e-3


@pytest.mark.only_in("5.2")
def test_the_storm_is_live_in_any_viewport_and_edits_show_at_once(tmp_path):
    launch.run_window(stage.HERE / "in_window_live_view.py", tmp_path)
    rain, none, clear = (
        stage.read(tmp_path / f"{name}.png")[150:620, 80:700] for name in ("rain", "none", "clear")
    )
    assert (np.abs(rain - none)[:150].max(axis=2) > 0.03).mean() > 0.03
    assert stage.brightness(clear[:150]) > 1.5 * stage.brightness(none[:150])
    assert stage.brightness(clear[-100:]) > 1.5 * stage.brightness(none[-100:])


@pytest.mark.only_in("4.3")
def test_a_new_users_walk_with_real_clicks(tmp_path):
    launch.run_window(stage.HERE / "in_window_walk.py", tmp_path, launch.built_zip())
    storm, flash = clips.frames_of(tmp_path / "walk.mp4", tmp_path)
    assert stage.brightness(flash) > 1.15 * stage.brightness(storm)
    # The first area's outline is red.
    red, green, _, _ = np.moveaxis(stage.read(tmp_path / "area.png")[150:700, 100:740], 2, 0)
    assert ((red > 0.9) & (green < 0.7)).sum() > 500


@pytest.mark.only_in("5.2")
def test_each_of_a_director_s_notes_is_answered_with_real_clicks(tmp_path):
    launch.run_window(stage.HERE / "in_window_notes.py", tmp_path)
    # The wind's arrow is pale blue.
    red, green, blue, _ = np.moveaxis(stage.read(tmp_path / "trees.png")[560:730, 60:260], 2, 0)
    assert ((blue > 0.8) & (green > 0.7) & (red < 0.6)).sum() > 40


@pytest.mark.only_in("4.3")
def test_no_weather_strike_or_slider_compiles_a_shader():
    assert "Nothing compiled" in launch.run_window(stage.HERE / "in_window_compiles.py")
