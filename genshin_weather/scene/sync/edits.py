"""The edits that the Python interface and the operators share. Each checks first and changes after."""

from typing import Any

from bpy.types import Object, Scene

from ...core.errors import WeatherError
from ...core.lightning import flashes, strike_placement
from ...core.lightning.flashes import STRIKE_SETTINGS, Strike
from ...core.model.settings import AZIMUTH
from ...core.model.weather import Weather
from ..data import frames, store
from . import updates
from .state import working


def key_change(
    scene: Scene, weather: Weather, frame: int, seconds: float | None, azimuth: float | None = None
) -> None:
    """Keying a frame again replaces its change, as keying any other value does."""
    settings = store.settings_of(scene)
    frames.span(scene, frame)
    index = sum(change.frame < frame for change in settings.changes)
    if not any(change.frame == frame for change in settings.changes):
        settings.changes.add().frame = frame
        settings.changes.move(len(settings.changes) - 1, index)
    settings.active_change, change = next(
        pair for pair in enumerate(settings.changes) if pair[1].frame == frame
    )
    store.write_weather(change.weather, weather)
    change.own_seconds = -1.0 if seconds is None else seconds
    change.is_front, change.from_azimuth = (
        azimuth is not None,
        AZIMUTH.default if azimuth is None else azimuth,
    )
    scene.update_tag()


def _store_strike(scene: Scene, strike: Strike, target: Object | None = None) -> None:
    strikes = scene.genshin_weather.strikes
    stored = next((placed for placed in strikes if placed.frame == strike.frame), None) or strikes.add()
    for name in ("frame", "location", "shape", *STRIKE_SETTINGS):
        setattr(stored, name, getattr(strike, name))
    stored.target = target
    scene.genshin_weather.active_strike = strikes.values().index(stored)
    scene.update_tag()


def _check_room(scene: Scene, frame: int, others: list[int]) -> None:
    if frame in others:
        raise WeatherError(f"Frame {frame} has a strike already")
    if not flashes.fits(frame, others, store.frames_a_second(scene)):
        limit = flashes.MAX_FLASHES_A_SECOND
        raise WeatherError(f"A strike on frame {frame} would make more than {limit} flashes in one second")


def place_strike(scene: Scene, frame: int, location: tuple[float, ...] | Object | None, **looks: Any) -> None:
    """With no location, it lands in the camera's view."""
    settings, target = store.settings_of(scene), None
    _check_room(scene, frame, [strike.frame for strike in settings.strikes if strike.frame != frame])
    if isinstance(location, Object):
        if not location.users_scene:
            raise WeatherError(f"{location.name!r} is in no scene, so it cannot be struck")
        target, location = location, location.location[:]
    if location is None:
        forecast = updates.update_scene(scene, frame)
        view = forecast.shot.view(frame)
        location = tuple(
            strike_placement.place(view, forecast.ground, settings.seed, frame, True, settings.scale)
        )
    _store_strike(scene, Strike(frame, location, flashes.shape_for(settings.seed, frame), **looks), target)


def _drop_automatic(scene: Scene, frame: int) -> Strike:
    strike = next(
        (strike for strike in updates.update_scene(scene, frame).strikes if strike.frame == frame), None
    )
    if strike is None:
        raise WeatherError(f"There is no strike on frame {frame}")
    if strike.tick is not None:
        scene.genshin_weather.dropped_strikes.add().tick = strike.tick
    return strike


def pin_strike(scene: Scene, frame: int) -> None:
    """Turns an automatic strike into a placed one, which can be edited."""
    _store_strike(scene, _drop_automatic(scene, frame))


def delete_strike(scene: Scene, frame: int) -> None:
    strikes = store.settings_of(scene).strikes
    placed = [strike.frame for strike in strikes]
    if frame in placed:
        strikes.remove(placed.index(frame))
    else:
        _drop_automatic(scene, frame)
    scene.update_tag()


def set_ruling(scene: Scene, weather: Weather) -> None:
    """Replaces the weather that rules on the current frame."""
    store.write_weather(store.ruling_weather(store.settings_of(scene), frames.playhead(scene)), weather)


def weather_now(scene: Scene) -> Weather:
    """The weather that the current frame has or is moving to, be it the user's or an area's."""
    return updates.get_forecast(scene).weather(frames.playhead(scene))


def key_between(scene: Scene, name: str, value: object, first: int, last: int) -> None:
    """Keys a value over some frames, and the weather's own a second before and after them."""
    now, ease = store.settings_of(scene).now, round(store.frames_a_second(scene))
    forecast = updates.get_forecast(scene, first - ease, last + ease)
    own = {frame: forecast.timeline[name][forecast.row(frame)] for frame in (first - ease, last + ease)}
    with working.raised():
        for frame, keyed in (*own.items(), (first, value), (last, value)):
            setattr(now, name, keyed)
            now.keyframe_insert(name, frame=frame)
    scene.update_tag()


def move_change(scene: Scene, frame: int, to: int) -> None:
    changes = store.settings_of(scene).changes
    if any(change.frame == to for change in changes):
        raise WeatherError(f"Frame {to} has a change already")
    if all(change.frame != frame for change in changes):
        raise WeatherError(f"There is no change on frame {frame}")
    frames.span(scene, to)
    index = [change.frame for change in changes].index(frame)
    changes[index].frame, place = to, sum(change.frame < to for change in changes) - (frame < to)
    changes.move(index, place)
    scene.genshin_weather.active_change = place


def move_strike(scene: Scene, frame: int, to: int) -> None:
    """An automatic one is pinned first."""
    strikes = store.settings_of(scene).strikes
    _check_room(scene, to, [strike.frame for strike in strikes if strike.frame != frame])
    if all(strike.frame != frame for strike in strikes):
        pin_strike(scene, frame)
    scene.genshin_weather.active_strike = index = [strike.frame for strike in strikes].index(frame)
    strikes[index].frame = to
