"""Tells the add-on's data from the user's, whatever either is renamed to."""

from typing import Any

TAG = "genshin_weather_role"


def tag(data: Any, role: str) -> Any:
    data[TAG] = role
    return data


def role_of(data: Any) -> str | None:
    return None if data is None else data.get(TAG)


def find(collection: Any, role: str) -> Any:
    """The local data-block with this role, or None. It is usually still named after it."""
    named = collection.get((role, None))
    if role_of(named) == role:
        return named
    return next((data for data in collection if data.library is None and role_of(data) == role), None)
