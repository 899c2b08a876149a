"""Palette files, tints, the moon and the clouds' cards."""

import numpy as np
import pytest

from genshin_weather.core.color import from_hex, to_hex
from genshin_weather.core.errors import WeatherError
from genshin_weather.core.formats.files import read_text
from genshin_weather.core.formats.palettes import SKY_COLORS, TINTS, parse_palette, with_tints
from genshin_weather.core.model.options import Options
from genshin_weather.core.sky.palette import load_palette, palette_files, tinted
from genshin_weather.core.sky.sun import moon_phase

MEADOW = load_palette("MEADOW").text


@pytest.mark.parametrize("seed", range(20))
def test_white_tints_change_nothing_and_no_tint_gives_a_bad_colour(seed):
    random = np.random.default_rng(seed)
    colors = {name: random.random((5, 3)) ** 3 for name in (*SKY_COLORS, "sunward")}
    same = tinted(colors, dict.fromkeys(TINTS, (1, 1, 1)))
    assert all((same[name] == colors[name]).all() for name in colors)
    moved = tinted(colors, {name: random.random(3) * random.integers(0, 2, 3) for name in TINTS})
    assert all(((color >= 0) & (color <= 1.001)).all() for color in moved.values())
    assert to_hex(from_hex(code := random.bytes(3).hex())) == code


@pytest.mark.parametrize("name", palette_files())
def test_a_palette_is_written_back_whole(name):
    text, pink = load_palette(name).text, dict.fromkeys(TINTS, (1.0, 1.0, 1.0)) | {"sky": from_hex("ff80c0")}
    assert parse_palette(with_tints(text, "Mine", pink)) == parse_palette(text) | {
        "name": "Mine",
        "tints": [pink],
    }


def test_a_palette_as_people_save_it_reads_the_same(tmp_path):
    typed = (
        MEADOW.replace('zenith = "', 'Zenith  = " #').replace("cloud_lit", "Cloud-Lit").replace("\n", " \r\n")
    )
    (tmp_path / "typed.toml").write_bytes(typed.encode("utf-8-sig"))
    assert parse_palette(read_text(tmp_path / "typed.toml")) == parse_palette(MEADOW)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("hour = 5,", "hour = 24,", "same hour"),
        ("hour = 5,", "hour = 25,", "entry 2: hour must be a number from 0 to 24"),
        ("hour = 5,", "", "entry 2: hour is missing"),
        ("[ink]", "[inc]", "Did you mean 'ink'"),
        ("stars = 1 ", "stars = true ", "stars must be"),
        ("hours = [", "tints = 3\nhours = [", "tints must be a list"),
        (MEADOW, "", "at least one entry"),
    ],
    ids=range(7),
)
def test_a_bad_palette_names_its_fault(old, new, message):
    with pytest.raises(WeatherError, match=message):
        parse_palette(MEADOW.replace(old, new))


@pytest.mark.parametrize(
    ("date", "hour", "phase"),
    [
        ((2024, 4, 8), 18.35, 0.0),
        ((2017, 8, 21), 18.5, 0.0),
        ((2025, 3, 14), 6.92, 0.5),
        ((2018, 7, 27), 20.34, 0.5),
    ],
)
def test_the_moon_is_new_at_a_solar_eclipse_and_full_at_a_lunar_one(date, hour, phase):
    options = Options(use_place=True, **dict(zip(("year", "month", "day"), date, strict=True)))
    assert (moon_phase(options, np.array([hour]))[0] - phase + 0.5) % 1 == pytest.approx(0.5, abs=0.002)
