"""What `forecast` and `presets` print."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..core.model.weather import Weather


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [head, *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def presets(weathers: Iterable[Weather]) -> str:
    return _table(
        ("Weather", "Cloud", "Visibility", "Falls", "Wind", "Strikes"),
        (
            (
                weather.name,
                f"{weather.cloud_coverage:.0%}",
                f"{weather.visibility:,.0f} m",
                f"{weather.precipitation} {weather.intensity:.0%}" if weather.intensity else "-",
                f"{sum(part**2 for part in weather.wind) ** 0.5:.0f} m/s",
                f"{weather.strikes_per_minute:g} a minute" if weather.strikes_per_minute else "-",
            )
            for weather in weathers
        ),
    )


def _change(change: dict[str, Any]) -> tuple[int, str, str]:
    blend = f", over {change['seconds']:g} s" if change["seconds"] else ""
    return change["frame"], change["weather"], change["reason"] + blend


def _strike(strike: dict[str, Any]) -> tuple[int, str, str]:
    place = ", ".join(f"{part:.0f}" for part in strike["location"])
    thunder = "" if strike["thunder_frame"] is None else f", thunder on frame {strike['thunder_frame']}"
    kind = "Placed" if strike["placed"] else "Automatic"
    return strike["frame"], "strike", f"{kind}, at ({place}), {strike['metres']:.0f} m away{thunder}"


def forecast(found: dict[str, Any]) -> str:
    events = [*map(_change, found["changes"]), *map(_strike, found["strikes"])]
    return _table(("Frame", "Event", "Details"), sorted(events, key=lambda event: event[0]))
