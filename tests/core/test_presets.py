import subprocess
import sys
import tomllib

import pytest

from genshin_weather import Weather, WeatherError, load_weather
from genshin_weather.core.formats.files import MAX_PRESET_BYTES, PRESETS
from genshin_weather.core.formats.presets import presets, resolve

DRIZZLE = 'format_version = 1\nname = "drizzle"\nprecipitation = "rain"\nintensity = 0.2\nwind = [1, 2, 0]\n'


def load(tmp_path, content):
    path = tmp_path / "mine.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_weather(path)


def test_every_shipped_preset_states_its_format():
    assert {"clear", "cloudy", "rain", "thunderstorm"} <= set(presets())
    assert {tomllib.loads(path.read_text())["format_version"] for path in PRESETS.rglob("*.toml")} == {1}


def test_a_name_may_be_in_any_case():
    assert resolve(" ThunderStorm ") is presets()["thunderstorm"]


@pytest.mark.parametrize("name", ["frogs", "", None, 3])
def test_an_unknown_weather_names_the_known_ones(name):
    with pytest.raises(WeatherError, match=r"clear.*cloudy.*rain.*thunderstorm"):
        resolve(name)


@pytest.mark.parametrize("value", [float("nan"), float("inf"), -0.1, 1.5, 10**400, "much", None, True, [1]])
def test_a_bad_number_names_the_setting_and_its_range(value):
    with pytest.raises(WeatherError, match="intensity must be a number from 0 to 1"):
        Weather(intensity=value)


@pytest.mark.parametrize("value", [(1, 2), (1, 2, float("nan")), (0, 0, 500), 3, "abc"])
def test_a_bad_wind_names_the_setting_and_its_range(value):
    with pytest.raises(WeatherError, match="wind must be three numbers from -100 to 100 m/s"):
        Weather(wind=value)


@pytest.mark.parametrize(
    "content",
    [
        DRIZZLE,
        "\ufeff" + DRIZZLE,
        DRIZZLE.replace("\n", "\r\n"),
        DRIZZLE.replace("intensity", "  Intensity").replace('"rain"', '" Rain "'),
    ],
)
def test_a_preset_reads_the_same_however_it_was_saved(tmp_path, content):
    assert load(tmp_path, content) == Weather("drizzle", precipitation="rain", intensity=0.2, wind=(1, 2, 0))


def test_a_preset_with_no_name_takes_its_files(tmp_path):
    assert load(tmp_path, "gusts = 1").name == "mine"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("cloud_covrage = 1", "unknown setting 'cloud_covrage'. Did you mean 'cloud_coverage'"),
        ("gusts = 1\nintensity = = 2", "line 2"),
        ("intensity = nan", "intensity must be a number from 0 to 1"),
        ("gusts = 1\nGusts = 0", "'gusts' is set twice"),
        ("", "it sets nothing"),
        ("format_version = 99", "newer Genshin Weather"),
        (DRIZZLE.encode("utf-16"), "UTF-8"),
        ("wind = " + "[" * 5000, "nested too deeply"),
        ("#" * (MAX_PRESET_BYTES + 1), "limit of 1 MB"),
    ],
    ids=range(9),
)
def test_a_broken_preset_names_the_file_and_the_cause(tmp_path, content, message):
    with pytest.raises(WeatherError, match=f"mine.toml: .*{message}"):
        load(tmp_path, content)


def test_a_missing_preset_is_a_weather_error(tmp_path):
    with pytest.raises(WeatherError, match=r"gone\.toml"):
        load_weather(tmp_path / "gone.toml")


def test_the_package_imports_without_bpy_or_shapely():
    code = "sys.modules.update(bpy=None, shapely=None); import genshin_weather as g; print(g.Weather().name)"
    paths = f"import sys; sys.path[:] = {sys.path!r}; "
    assert subprocess.check_output([sys.executable, "-c", paths + code], text=True).strip() == "custom"
