"""Says what the weather is now, and why."""

from typing import Any

from ..core.forecast import Forecast
from ..scene import sync


def title(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").title()


def known_forecast(scene: Any) -> Forecast | None:
    """The forecast, if it is at hand. Drawing must not change the scene, so it cannot ask for one."""
    return sync.state_of(scene).forecast if sync.covers_playhead(scene) else None


def lines(forecast: Forecast, frame: int) -> list[str]:
    """A heading, and the lines under it."""
    row, timeline, now = forecast.row(frame), forecast.timeline, forecast.at(frame)
    index, progress = timeline.ruling[row], timeline.progress[row]
    change = timeline.changes[index]
    found = [title(now.name), f"Keyed on frame {change.frame}" if index else "The scene's first weather"]
    if progress < 1:
        found.append(f"{progress:.0%} of the way from {title(timeline.changes[index - 1].weather.name)}")
    facts = [f"{now.precipitation.title()} {now.intensity:.0%}"] if now.intensity else []
    facts += [f"Ground {now.wetness:.0%} wet"] if now.wetness else []
    return [*found, ", ".join(facts)] if facts else found
