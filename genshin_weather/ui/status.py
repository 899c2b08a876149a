"""Says what the weather is now, and why."""

import math
from collections.abc import Sequence
from typing import Any

from bpy.types import Scene

from ..core.forecast.forecast import Forecast
from ..core.model.weather import AREAS, Weather
from ..scene.data import frames, store
from ..scene.sync import updates
from ..scene.sync.state import state_of


def title(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").title()


def ruling_name(scene: Scene) -> str:
    return store.ruling_weather(scene.genshin_weather, frames.playhead(scene)).name


def summary(weather: Weather) -> str:
    """A weather in a line, for its button's tooltip."""
    if weather.name == AREAS.name:
        return "The weather of the area that the camera is in, and clear outside them all"
    facts = [f"{weather.cloud_coverage:.0%} cloud"]
    facts += [f"{weather.precipitation} at {weather.intensity:.0%}"] * (weather.precipitation != "none")
    facts += [f"{weather.strikes_per_minute:g} strikes a minute"] * bool(weather.strikes_per_minute)
    return ", ".join(
        [*facts, f"wind of {math.hypot(*weather.wind):.0f} m/s", f"visibility of {weather.visibility:,.0f} m"]
    )


def known_forecast(scene: Scene) -> Forecast | None:
    """The forecast, if it is at hand. Drawing must not change the scene, so it cannot ask for one."""
    return state_of(scene).forecast if updates.covers(scene) else None


def lines(forecast: Forecast, frame: int) -> list[str]:
    """A heading, and the lines under it."""
    row, timeline, now = forecast.row(frame), forecast.timeline, forecast.at(frame)
    index, progress = timeline.ruling[row], timeline.progress[row]
    change = timeline.changes[index]
    found = [title(now.name), change.reason]
    if now.area and change.reason != f"In {now.area}":
        found.append(f"Overrides {now.area}")
    if progress < 1 and index:
        found.append(f"{progress:.0%} of the way from {title(timeline.changes[index - 1].weather.name)}")
    facts = [f"{now.precipitation.title()} {now.intensity:.0%}"] if now.intensity else []
    facts += [f"Ground {now.wetness:.0%} wet"] if now.wetness else []
    facts += [f"Snow {now.snow_cover:.0%} deep"] if now.snow_cover and not now.wetness else []
    found += ["The camera is under water"] if now.underwater else []
    return [*found, ", ".join(facts)] if facts else found


def events(forecast: Forecast, first: int, last: int) -> list[tuple[int, str, str]]:
    """Each change and strike in a range of frames: when, what and why."""
    changes = [
        (change.frame, title(change.weather.name), change.reason) for change in forecast.timeline.changes
    ]
    strikes = [
        (strike.frame, "Strike" if strike.tick is None else "Lightning", "") for strike in forecast.strikes
    ]
    _, weather, reason = changes[forecast.timeline.ruling[max(forecast.row(first), 0)]]
    found = [change for change in changes[1:] if change[0] > first] + [
        strike for strike in strikes if strike[0] >= first
    ]
    return [(first, weather, reason), *sorted(place for place in found if place[0] <= last)]


def around(rows: Sequence[Any], frame: int, count: int) -> Sequence[Any]:
    """A panel's worth of rows that begin with a frame, from the last one before the playhead."""
    start = max(min(sum(row[0] < frame for row in rows) - 1, len(rows) - count), 0)
    return rows[start : start + count]
