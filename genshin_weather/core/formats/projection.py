"""Brings a map's coordinates to a scene's."""

import numpy as np

from ..arrays import Array
from ..errors import WeatherError

COORDINATES = {
    "AUTO": "Tell from the file",
    "DEGREES": "Longitude and latitude, which become metres round their centre",
    "CENTRED": "Metres, moved so that their centre is at the origin",
    "METRES": "Metres, left where they are",
}
# Further out than this many metres, 32-bit coordinates are coarser than a millimetre.
FAR = 10_000.0
_EARTH_RADIUS = 6_371_008.8


def could_be_degrees(points: Array) -> bool:
    return bool((np.abs(points) <= (360, 90)).all())


def guess(points: Array, crs: str) -> str:
    """GeoJSON is in degrees unless it says otherwise, cannot be, or is plainly a plan in whole metres."""
    is_plan = (points == points.round()).all() and np.ptp(points, axis=0).max() >= 10
    if could_be_degrees(points) and (
        any(code in crs for code in ("4326", "CRS84", "4269", "4258")) or not (crs or is_plan)
    ):
        return "DEGREES"
    return "CENTRED" if np.abs(_middle(points)).max() > FAR else "METRES"


def _middle(points: Array) -> Array:
    return (points.min(axis=0) + points.max(axis=0)) / 2


def _from_degrees(points: Array) -> tuple[Array, Array]:
    """An azimuthal equidistant map: true distances and bearings from its centre."""
    if not could_be_degrees(points):
        raise WeatherError("its coordinates are too large to be longitude and latitude")
    # Taken from the first point, longitudes stay together across the date line.
    points = np.column_stack([(points[:, 0] - points[0, 0] + 180) % 360 - 180 + points[0, 0], points[:, 1]])
    centre = _middle(points)
    turn, latitude, middle = (
        np.radians(points[:, 0] - centre[0]),
        np.radians(points[:, 1]),
        np.radians(centre[1]),
    )
    east = np.cos(latitude) * np.sin(turn)
    north = np.cos(middle) * np.sin(latitude) - np.sin(middle) * np.cos(latitude) * np.cos(turn)
    up = np.sin(middle) * np.sin(latitude) + np.cos(middle) * np.cos(latitude) * np.cos(turn)
    stretch = _EARTH_RADIUS / np.sinc(np.arctan2(np.hypot(east, north), up) / np.pi)
    return np.column_stack([east, north]) * stretch[:, None], centre


def to_metres(points: Array, coordinates: str) -> tuple[Array, str]:
    """The points in local metres, and a sentence on what was done."""
    if coordinates == "DEGREES":
        metres, (longitude, latitude) = _from_degrees(points)
        return metres, f"Longitude and latitude became metres round {longitude:.5f}, {latitude:.5f}"
    if coordinates == "CENTRED":
        x, y = centre = _middle(points).round()
        return points - centre, f"The point {x:.0f}, {y:.0f} was brought to the origin"
    return points, "Coordinates were kept as they are"
