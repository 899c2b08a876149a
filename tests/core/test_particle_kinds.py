"""A kind of particle is one file, and hail is the proof."""

import numpy as np
import pytest
from shots import forecast
from test_sound import heard

from genshin_weather import Weather, WeatherError
from genshin_weather.core.formats.files import PRESETS
from genshin_weather.core.model.particle_kinds import PARTICLE_KINDS, read_kind
from hearing import rms


def test_hail_lies_thinly_and_is_gone_while_snow_still_lies():
    hail, snow = (forecast(name, [(24, "cloudy", 0)], frames=(1, 400)) for name in ("hail", "snow"))
    assert 0.2 < hail.at(1).snow_cover < 0.5
    assert hail.at(400).snow_cover == 0 < 0.8 < snow.at(400).snow_cover
    assert hail.at(400).wetness > 0.5


def test_hail_rattles_where_rain_hisses():
    def spikiness(samples):
        return np.abs(samples).max() / rms(samples)

    hail, rain = (heard(Weather("w", precipitation=kind, intensity=0.6)) for kind in ("hail", "rain"))
    assert spikiness(hail) > 1.5 * spikiness(rain)
    assert rms(hail) > 0.5 * rms(rain)


def test_a_file_reads_the_same_with_a_byte_order_mark_crlf_and_capitals(tmp_path):
    text = (PRESETS / "particles" / "hail.toml").read_text().replace("bounce =", "  Bounce=")
    (path := tmp_path / "hail.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert read_kind(path) == PARTICLE_KINDS["hail"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bounse = 1", "Did you mean 'bounce'"),
        ("fall = -2", "fall must be"),
        ("bounce = 0.1", "needs splashes"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, text, cause):
    (path := tmp_path / "sleet.toml").write_text(text)
    with pytest.raises(WeatherError, match=f"sleet.toml: .*{cause}"):
        read_kind(path)
