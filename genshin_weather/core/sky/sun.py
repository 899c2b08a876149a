"""Where the sun is, by Zhang et al. 2021: from the point on Earth that has it overhead."""

import calendar
from datetime import UTC, date, datetime

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..errors import WeatherError
from ..forecast.wind import turned
from ..model.options import OPTION_SETTINGS, Options

_J2000 = datetime(2000, 1, 1, 12, tzinfo=UTC)
# With no place given, the day is an equinox here: up in the east at six, down in the west at eighteen.
PLAIN_LATITUDE = np.radians(35)


def _direction(hour_angle: ArrayLike, declination: ArrayLike, latitude: float) -> Array:
    """East, north and up."""
    across = np.cos(declination) * np.cos(hour_angle)
    north = np.cos(latitude) * np.sin(declination) - np.sin(latitude) * across
    up = np.sin(latitude) * np.sin(declination) + np.cos(latitude) * across
    return np.stack([-np.cos(declination) * np.sin(hour_angle), north, up], axis=-1)


def _angles(days: Array, longitude: float) -> tuple[Array, Array]:
    """Hour angle and declination, `days` after noon UTC on 1 January 2000, by the Almanac's short series."""
    mean = np.radians(280.460 + 0.9856474 * days)
    anomaly = np.radians(357.528 + 0.9856003 * days)
    ecliptic = mean + np.radians(1.915 * np.sin(anomaly) + 0.020 * np.sin(2 * anomaly))
    tilt = np.radians(23.439 - 4e-7 * days)
    ascension = np.arctan2(np.cos(tilt) * np.sin(ecliptic), np.cos(ecliptic))
    return 2 * np.pi * days + mean - ascension + np.radians(longitude), np.arcsin(
        np.sin(tilt) * np.sin(ecliptic)
    )


def check_moment(when: datetime) -> None:
    if not isinstance(when, datetime) or when.utcoffset() is None:
        raise WeatherError(f"when must be a datetime with a time zone, not {when!r:.60}")
    OPTION_SETTINGS["year"].check("year", when.year)


def sun_position(when: datetime, latitude: float, longitude: float) -> tuple[float, float]:
    """The sun's true elevation, with no refraction, and its azimuth clockwise from north, in degrees."""
    check_moment(when)
    latitude, longitude = (
        OPTION_SETTINGS[name].check(name, value)
        for name, value in (("latitude", latitude), ("longitude", longitude))
    )
    days = np.array((when - _J2000).total_seconds() / 86_400)
    east, north, up = _direction(*_angles(days, longitude), np.radians(latitude))
    return float(np.degrees(np.arctan2(up, np.hypot(east, north)))), float(
        np.degrees(np.arctan2(east, north)) % 360
    )


def day_number(options: Options) -> int:
    """Days from 1 January 2000 to the scene's date."""
    length = calendar.monthrange(options.year, options.month)[1]
    if options.day > length:
        raise WeatherError(
            f"day must be from 1 to {length} in {options.year}-{options.month:02}, not {options.day}"
        )
    return (date(options.year, options.month, options.day) - _J2000.date()).days


def sun_path(options: Options, hours: Array) -> tuple[Array, Array]:
    """The direction to the sun in the scene at each time of day, and its hour angle."""
    if options.use_place:
        angle, declination = _angles(
            day_number(options) + (hours - options.time_zone - 12) / 24, options.longitude
        )
        toward = _direction(angle, declination, np.radians(options.latitude))
    else:
        angle = (hours - 12) * np.pi / 12
        toward = _direction(angle, 0 * angle, PLAIN_LATITUDE)
    return turned(toward, np.asarray(options.north)), angle


def moon_phase(options: Options, hours: Array) -> Array:
    """From 0 at one new moon to 1 at the next: how far it is east of the sun, by Meeus's largest terms."""
    if not options.use_place:
        return np.broadcast_to(options.moon_phase, hours.shape)
    days = day_number(options) + (hours - options.time_zone - 12) / 24
    apart, sun, moon = np.radians(
        [297.8502 + 12.19074912 * days, 357.5291 + 0.98560028 * days, 134.9634 + 13.06499295 * days]
    )
    terms = np.sin([moon, sun, 2 * apart - moon, 2 * apart, 2 * moon, apart])
    return (np.degrees(apart) + (6.289, -2.1, 1.274, 0.658, 0.214, 0.11) @ terms) / 360 % 1
