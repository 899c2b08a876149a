"""molen's weather component, and the air that it describes."""

import json
from dataclasses import replace

import pytest

import genshin_weather as gw

COMPONENT = {
    "atmosphere": {"temperatureK": 282.15, "pressurePa": 100200, "windVelocity": [7, 1, 3], "model": "isa"},
    "clouds": {"coverage": 0.98, "baseAltitude": 1600, "type": "stratus"},
    "precipitation": {"kind": "rain", "intensity": 0.7},
    "visibility": 4500,
    "seed": 1,
}
EXPECTED = gw.Weather(
    "sky",
    temperature=282.15,
    pressure=100200,
    wind=(7, -3, 1),
    cloud_coverage=0.98,
    cloud_base=1600,
    precipitation="rain",
    intensity=0.7,
    visibility=4500,
)
ENTITY = {"id": "conditions", "components": {"weather": COMPONENT}}
SCHEMAS = {"weather": {"type": "object"}}


def load(tmp_path, document):
    (tmp_path / "sky.JSON").write_text(json.dumps(document), encoding="utf-8-sig")
    return gw.load_weather(tmp_path / "sky.JSON")


@pytest.mark.parametrize(
    "document",
    [
        COMPONENT,
        ENTITY,
        {"format": "molen/scene@3", "components": SCHEMAS, "entities": [{"id": "a"}, ENTITY]},
    ],
)
def test_the_component_reads_alone_in_an_entity_or_in_a_scene_with_its_axes_converted(tmp_path, document):
    assert load(tmp_path, document) == EXPECTED


def test_every_field_is_optional(tmp_path):
    weather = load(tmp_path, {})
    assert (weather.visibility, weather.temperature, weather.cloud_base, weather.intensity) == (
        50_000,
        288.15,
        1800,
        0,
    )


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"format": "molen/scene@3", "components": SCHEMAS}, "no entity has a weather component"),
        ({"clouds": {"coverage": 2}}, r"weather\.clouds\.coverage: .*from 0 to 1"),
        ({"clouds": {"coverge": 1}}, "Did you mean 'coverage'"),
        ({"clouds": 3}, r"weather\.clouds must be a table"),
    ],
)
def test_a_broken_component_names_the_place_and_the_cause(tmp_path, document, message):
    with pytest.raises(gw.WeatherError, match=rf"sky\.JSON: .*{message}"):
        load(tmp_path, document)


def test_the_air_at_1000_metres_matches_the_worked_example():
    air = gw.sample_atmosphere(EXPECTED, 1000)
    assert (air.pressure, air.density) == pytest.approx((88773.24, 1.096086), rel=1e-6)
    assert (air.temperature, air.humidity, air.wind) == (282.15, 0.5, (7, -3, 1))


def test_reference_altitude_gravity_and_gas_constant_can_be_set():
    assert gw.sample_atmosphere(replace(EXPECTED, reference_altitude=900), 900).pressure == 100200
    assert gw.sample_atmosphere(EXPECTED, 5000, gravity=0).pressure == 100200
    assert gw.sample_atmosphere(EXPECTED, 0, gas_constant=188.9).density == pytest.approx(
        100200 / 188.9 / 282.15
    )


def test_a_vacuum_is_allowed_and_nonsense_is_not():
    assert gw.sample_atmosphere(replace(EXPECTED, pressure=0), -9e6).density == 0
    for altitude in (float("nan"), -9e6):
        with pytest.raises(gw.WeatherError, match="altitude"):
            gw.sample_atmosphere("rain", altitude)
