"""Reads the weather component of the molen engine: alone, in an entity or in a scene."""

from typing import Any

from ..errors import WeatherError
from ..model.settings import nearest, plain
from ..model.weather import WEATHER_SETTINGS, Weather
from .files import error_context, table_of

# Where each of their fields goes. None is for those that have no counterpart here.
_FIELDS: dict[str, Any] = {
    "atmosphere": {
        "temperatureK": "temperature",
        "pressurePa": "pressure",
        "relativeHumidity": "humidity",
        "windVelocity": "wind",
        "referenceAltitude": "reference_altitude",
        "gasConstant": "gas_constant",
        **dict.fromkeys(("model", "moistAir")),
    },
    "clouds": {
        "coverage": "cloud_coverage",
        "density": "cloud_density",
        "baseAltitude": "cloud_base",
        "thickness": "cloud_thickness",
        "scale": "cloud_scale",
        **dict.fromkeys(("type", "cirrus", "cirrusAltitude")),
    },
    "precipitation": {"kind": "precipitation", "intensity": "intensity"},
    "visibility": "visibility",
    **dict.fromkeys(("seed", "wind")),
}
_DEFAULT_VISIBILITY = 50_000.0


def _component(document: Any) -> Any:
    table = table_of(document, "the file")
    if "entities" in table or "format" in table:
        # A scene's own `components` are schemas, not values.
        entities = table.get("entities") or []
        if not isinstance(entities, list):
            raise WeatherError("entities must be a list")
    elif "components" in table:
        entities = [table]
    else:
        return table.get("weather", table)
    for entity in entities:
        components = table_of(table_of(entity, "an entity").get("components", {}), "components")
        if "weather" in components:
            return components["weather"]
    raise WeatherError("no entity has a weather component")


def _values(given: Any, fields: dict[str, Any], place: str) -> dict[str, Any]:
    spellings = {plain(name): name for name in fields}
    values: dict[str, Any] = {}
    for key, value in table_of(given, place).items():
        if key not in spellings:
            raise WeatherError(f"{place}: unknown field {key!r:.60}.{nearest(key, fields)}")
        target, here = fields[spellings[key]], f"{place}.{spellings[key]}"
        if isinstance(target, dict):
            values |= _values(value, target, here)
        elif target:
            with error_context(here):
                values[target] = WEATHER_SETTINGS[target].check(target, value)
    return values


def read_weather(document: Any, name: str) -> Weather:
    values: dict[str, Any] = {"visibility": _DEFAULT_VISIBILITY} | _values(
        _component(document), _FIELDS, "weather"
    )
    # Their Y is up and their -Z north.
    east, up, south = values.get("wind", (0.0, 0.0, 0.0))
    values["wind"] = (east, 0.0 - south, up)
    return Weather(name, **values)
