import json

import numpy as np
import pytest

from genshin_weather import WeatherError
from genshin_weather.core.forecast import outlines
from genshin_weather.core.formats import geojson

BOX = [[0.5, 0], [200, 0], [200, 100], [0.5, 100], [0.5, 0]]


def feature(rings=(BOX,), kind="Polygon", **properties):
    return {"type": "Feature", "properties": properties, "geometry": {"type": kind, "coordinates": rings}}


def collection(*features, **more):
    return {"type": "FeatureCollection", "features": features, **more}


def read(tmp_path, document, coordinates="AUTO", scale=1.0, encoding="utf-8"):
    path = tmp_path / "areas.geojson"
    path.write_text(document if isinstance(document, str) else json.dumps(document), encoding=encoding)
    return geojson.read_areas(path, coordinates, scale)


def size(spec):
    return outlines.filled(spec.rings).area


def bounds(spec):
    return outlines.filled(spec.rings).bounds


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_local_metres_stay_where_they_are_however_the_file_is_saved(tmp_path, encoding):
    text = json.dumps(collection(feature(name="Château")), indent=1, ensure_ascii=False).replace("\n", "\r\n")
    [spec], summary = read(tmp_path, text, encoding=encoding)
    assert (spec.name, bounds(spec)) == ("Château", (0.5, 0, 200, 100))
    assert "kept" in summary


@pytest.mark.parametrize("west", [10.0, 179.995])
def test_degrees_become_metres_round_their_centre(tmp_path, west):
    ring = (np.array([[0, 0], [0.01, 0], [0.01, 0.01], [0, 0.01]]) + (west + 180, 60)) % (360, 360) - (180, 0)
    [spec], summary = read(tmp_path, feature([ring.tolist()]))
    # A degree of latitude is 111.2 km, and at 60 degrees north one of longitude is half that.
    assert bounds(spec) == pytest.approx((-278, -556, 278, 556), abs=1)
    assert "Longitude and latitude became metres" in summary


def test_far_coordinates_come_to_the_origin_unless_the_user_chooses_otherwise(tmp_path):
    far = feature([(np.array(BOX) + (8_900_000, 3_000_000)).tolist()])
    [spec], summary = read(tmp_path, far)
    assert bounds(spec) == (-99.5, -50, 100, 50)
    assert "8900100, 3000050 was brought to the origin" in summary
    assert bounds(read(tmp_path, far, "METRES").areas[0])[0] == 8_900_000.5
    assert bounds(read(tmp_path, far, scale=100).areas[0]) == (-9950, -5000, 10_000, 5000)
    with pytest.raises(WeatherError, match="too large to be longitude"):
        read(tmp_path, far, "DEGREES")


def test_names_come_from_the_usual_properties_in_any_case(tmp_path):
    given = [
        {"STATE_NAME": "State", "NAME": "County"},
        {"Ward Name": " Ward "},
        {"Title": "Title"},
        {"name": None},
        {"name": 7},
    ]
    areas = read(tmp_path, collection(*(feature(**each) for each in given))).areas
    assert [spec.name for spec in areas] == ["County", "Ward", "Title", "Area 4", "7"]


def test_holes_and_parts_are_kept_and_a_crossed_ring_is_repaired(tmp_path):
    hole, island = [[10, 10], [20, 10], [20, 20], [10, 20]], [[300, 0, 5], [310, 0, 5], [310, 10, 5]]
    bow_tie = [[0, 0], [200, 200], [200, 0], [0, 200], [0, 0]]
    whole, crossed = read(
        tmp_path, collection(feature([[BOX, hole], [island]], "MultiPolygon"), feature([bow_tie]))
    ).areas
    assert (size(whole), size(crossed)) == (199.5 * 100 - 100 + 50, 20_000)


def test_features_with_no_outline_are_skipped_and_counted(tmp_path):
    empty = [{"type": "Feature", "geometry": None}, feature([1, 2], "Point"), feature([]), feature([BOX[:2]])]
    reading = read(tmp_path, collection(feature(), *empty))
    assert len(reading.areas) == 1
    assert "skipped 4 with no outline" in reading.summary


def nested(depth):
    return (
        {"type": "GeometryCollection", "geometries": [nested(depth - 1)]} if depth else feature()["geometry"]
    )


BROKEN = {
    "line 2 column": '{"type":\n ]',
    "must be a table": "[1, 2]",
    "not GeoJSON": {"a": 1},
    "no feature has an outline": collection(),
    "feature 2: an outline must be a list": collection(feature(), feature([[[1, "a"], [2, 3]]])),
    "feature 1: an outline's coordinates must be numbers": collection(
        feature([[[float("nan"), 0], [1, 1], [2, 0]]])
    ),
    "feature 1: unknown geometry type 'Blob'": collection(feature(kind="Blob")),
    "feature 1: priority must be a whole number": collection(feature(genshin_weather={"priority": 1e9})),
    "newer Genshin Weather": collection(feature(), genshin_weather={"format_version": 9}),
    "nest more than 16": nested(20),
    "nested too deeply": "[" * 200_000,
    "limit of 10,000 features": collection(*[{}] * 10_001),
}


@pytest.mark.parametrize("message", BROKEN)
def test_a_broken_file_names_itself_the_place_and_the_cause(tmp_path, message):
    with pytest.raises(WeatherError, match=rf"areas\.geojson: .*{message}"):
        read(tmp_path, BROKEN[message])


@pytest.mark.parametrize(("limit", "message"), [("MAX_VERTICES", "vertices"), ("MAX_BYTES", "larger than")])
def test_a_file_past_a_limit_is_refused(tmp_path, monkeypatch, limit, message):
    monkeypatch.setattr(geojson, limit, 8)
    with pytest.raises(WeatherError, match=message):
        read(tmp_path, collection(feature(), feature()))
