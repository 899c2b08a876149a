"""The edits that the Python interface and the operators share. Each checks first and changes after."""

from bpy.types import Scene

from ...core.errors import WeatherError
from ...core.lightning import flashes, strike_placement
from ...core.lightning.flashes import Strike
from ...core.model.settings import AZIMUTH
from ...core.model.weather import Weather
from ..data import frames, store
from . import updates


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


def _store_strike(scene: Scene, strike: Strike) -> None:
    strikes = scene.genshin_weather.strikes
    stored = next((placed for placed in strikes if placed.frame == strike.frame), None) or strikes.add()
    stored.frame, stored.location, stored.shape = strike.frame, strike.location, strike.shape
    scene.genshin_weather.active_strike = strikes.values().index(stored)
    scene.update_tag()


def place_strike(scene: Scene, frame: int, location: tuple[float, ...] | None) -> None:
    """With no location, it lands in the camera's view."""
    settings = store.settings_of(scene)
    others = [strike.frame for strike in settings.strikes if strike.frame != frame]
    if not flashes.fits(frame, others, store.frames_a_second(scene)):
        limit = flashes.MAX_FLASHES_A_SECOND
        raise WeatherError(f"A strike on frame {frame} would make more than {limit} flashes in one second")
    if location is None:
        forecast = updates.update_scene(scene, frame)
        view = forecast.shot.view(frame)
        location = tuple(
            strike_placement.place(view, forecast.ground, settings.seed, frame, True, settings.scale)
        )
    _store_strike(scene, Strike(frame, location, flashes.shape_for(settings.seed, frame)))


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
    forecast = updates.get_forecast(scene)
    return forecast.timeline.changes[forecast.timeline.ruling[forecast.row(frames.playhead(scene))]].weather
