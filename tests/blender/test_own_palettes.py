"""The user's own palettes, in a scene and in its areas."""

import bpy
import numpy as np
import pytest
import stage
from snapshot import differences, snapshot

import genshin_weather as gw
from genshin_weather.core import uniforms as u
from genshin_weather.core.sky.palette import palette_files
from genshin_weather.scene.data import library

SQUARE = [(50, -50), (150, -50), (150, 50), (50, 50)]


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(library, "folder", lambda: tmp_path / "config")


def colors(scene, frame=1):
    scene.frame_set(frame)
    names = u.ZENITH_COLOR, u.HAZE_COLOR, u.CLOUD_LIT, u.CLOUD_SHADE
    return np.array([stage.uniform(scene, name) for name in names])


def test_a_saved_palette_keeps_the_picture_travels_in_the_file_and_loads_elsewhere(yard, tmp_path):
    gw.add_weather(yard, "cloudy")
    settings, plain = yard.genshin_weather, colors(yard)
    settings.tint_sky, settings.tint_cloud_shade = (1, 0.5, 0.7), (0.4, 1, 0.8)
    tinted = colors(yard)
    assert np.abs(tinted - plain).max() > 0.1
    path = gw.save_palette(yard, 'Rosé "1"/..')
    assert (path.parent, settings.tint_sky[:]) == (library.palette_folder(), (1, 1, 1))
    assert colors(yard) == pytest.approx(tinted, abs=0.01)
    with pytest.raises(gw.WeatherError, match="exists already"):
        gw.save_palette(yard, 'rosé "1"/..')

    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "pink.blend"))
    bpy.ops.wm.read_homefile(use_empty=True)
    gw.add_weather(other := stage.yard(), "cloudy")
    gw.load_palette(other, path)
    assert colors(other) == pytest.approx(tinted, abs=0.01)
    path.unlink()
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "pink.blend"))
    assert colors(bpy.context.scene) == pytest.approx(tinted, abs=0.01)
    bpy.context.scene.genshin_weather.palette = "MEADOW"
    assert colors(bpy.context.scene) == pytest.approx(plain)


def test_a_bad_palette_or_name_is_refused_and_changes_nothing(yard, tmp_path):
    gw.add_weather(yard, "clear")
    (path := tmp_path / "mine.toml").write_text(
        palette_files()["AMBER"].read_text().replace("1c90c0", "teal")
    )
    before = snapshot()
    with pytest.raises(gw.WeatherError, match=r"mine\.toml: hours, entry 6: 'teal' is not a colour"):
        gw.load_palette(yard, path)
    for name, reason in ((" meadow", "taken"), ("", "1 to 60"), (None, "1 to 60")):
        with pytest.raises(gw.WeatherError, match=reason):
            gw.save_palette(yard, name)
    assert (yard.genshin_weather.palette, len(yard.genshin_weather.palettes)) == ("MEADOW", 0)
    assert differences(before, snapshot()) == []


def test_an_areas_palette_blends_in_at_its_border_and_outlasts_the_weather(yard, tmp_path):
    stage.key(yard.camera, "location", {1: (0, 0, 2), 101: (100, 0, 2)})
    gw.add_weather(yard, "sunny")
    settings = yard.genshin_weather
    settings.transition_seconds, settings.tint_sky = 2, (1, 0.3, 0.3)
    gw.save_palette(yard, "Red")
    inside, settings.palette = colors(yard), "MEADOW"
    outside, area = colors(yard), gw.add_area(yard, "Waste", SQUARE, ["sunny"])
    area.genshin_weather.palette = " red"
    assert colors(yard, 45) == pytest.approx(outside)
    assert colors(yard, 75) == pytest.approx((inside + outside) / 2, abs=0.04)
    assert colors(yard, 110) == pytest.approx(inside, abs=1e-4)

    gw.remove_weather(yard)
    gw.add_weather(yard, "sunny")
    assert colors(yard, 400) == pytest.approx(inside, abs=1e-4)
    gw.export_areas(yard, tmp_path / "areas.geojson")
    assert gw.import_areas(yard, tmp_path / "areas.geojson")[0].genshin_weather.palette == " red"
    with pytest.raises(gw.WeatherError, match="Unknown palette ' red'"):
        gw.import_areas(bpy.data.scenes.new("Other"), tmp_path / "areas.geojson")
