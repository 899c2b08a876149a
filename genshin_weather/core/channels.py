"""Turns a forecast into the value of every uniform on every frame."""

from typing import Any, NamedTuple

import numpy as np

from . import shot as lens
from . import staging
from . import uniforms as u
from .arrays import Array, chance, integral, mix, normalized, smoothstep
from .bolt import SHAPE_COUNT
from .color import FLASH_COLOR, luminance
from .forecast import Forecast
from .ground import subjects
from .palette import SKY_COLORS, day_palette, sun_direction
from .timeline import KINDS
from .weather import CLEAR_VISIBILITY

Channels = dict[u.Uniform, Any]

# Extinction times visibility, where visibility is the distance at which contrast falls to 2%.
EXTINCTION = 3.912
# The share of the sun that the darkest sky takes. The rest keeps toon ramps out of their shadow band.
_MOST_SUN_CUT = 0.88
# Cloud patterns that drift past for each metre of wind.
_CLOUD_PACE = 1 / 2600
_FLASH_IRRADIANCE = 3.4


class Particle(NamedTuple):
    """Speeds are in m/s and lengths in metres. A streak is as long as the way it goes in `shutter`."""

    fall: float
    width: float
    shutter: float
    opacity: float
    variety: float
    sway: float
    color: tuple[float, ...]


_PARTICLES = {
    "rain": Particle(9.0, 0.005, 0.045, 0.42, 0.3, 0.0, (0.86, 0.93, 1.0)),
    "snow": Particle(1.0, 0.035, 0.008, 2.2, 0.65, 0.3, (1.25, 1.28, 1.32)),
    "sand": Particle(0.3, 0.007, 0.014, 0.7, 0.5, 0.12, (1.0, 0.74, 0.42)),
}


class Stage(NamedTuple):
    """What the channels need to know of the scene beyond its forecast."""

    pixels_across: float
    # The ground map's image has a row of pages for each scene.
    map_row: int
    map_rows: int
    map_columns: int
    # Whether the view transform washes colours out, as AgX and Filmic do.
    filmic: bool


def _travelled(forecast: Forecast, velocity: Array) -> Array:
    return integral(velocity, 1 / forecast.plan.fps, forecast.row(forecast.plan.options.start_frame))


def _for_filmic(colors: Array) -> Array:
    """Colours that come out of a filmic view about as they were painted."""
    grey = luminance(colors)[:, None]
    return np.maximum(grey + (colors - grey) * 1.22, 0.35 * colors) * (0.78 + 1.1 * grey**2)


def _sky(forecast: Forecast, stage: Stage) -> Channels:
    options, timeline, palette = forecast.plan.options, forecast.timeline, day_palette()
    hours = np.broadcast_to(options.time_of_day, forecast.flash.shape)
    coverage = timeline["cloud_coverage"]
    gloom = timeline["cloud_density"] * smoothstep(0.4, 1.0, coverage)
    colors = [palette.color(name, hours, gloom) for name in SKY_COLORS]
    zenith, horizon, lit, shade = map(_for_filmic, colors) if stage.filmic else colors
    sun_cut = _MOST_SUN_CUT * np.maximum(smoothstep(0.55, 1.0, coverage) * 0.85, gloom) ** 0.8

    own_sun = forecast.shot.sun is None or options.sun_follows_time
    sun = sun_direction(hours)
    # The moon stands opposite the sun, and takes over while the light is near zero.
    light = sun * np.where(sun[:, 2:] < 0, -1, 1) if own_sun else np.asarray(forecast.shot.sun)
    strength = palette.at("strength", hours) * (1 - sun_cut)
    drift = _travelled(forecast, forecast.mean_wind * (1, 1, 0) + (0, 0, 2.0)) * _CLOUD_PACE
    painted = options.sky == "PAINTED"
    extinction = EXTINCTION * (1 / timeline["visibility"] - (not painted) / CLEAR_VISIBILITY)
    return {
        u.ZENITH_COLOR: zenith,
        u.HAZE_COLOR: horizon,
        u.CLOUD_LIT: lit,
        u.CLOUD_SHADE: shade,
        u.CLOUD_COVERAGE: coverage,
        u.CLOUD_DRIFT: drift + chance(options.seed, 30, np.arange(3)) * u.PERIODS[u.CLOUD_DRIFT],
        u.GLOOM: gloom,
        u.STARS: palette.at("stars", hours) * (1 - 0.92 * gloom),
        u.PAINTED: float(painted),
        u.OVERLAY: 1.0 if painted else smoothstep(0.42, 0.6, coverage),
        u.DIMMING: 0.62 * gloom,
        u.FOG_DENSITY: np.maximum(extinction, 0) / options.scale,
        u.FOG_FALLOFF: 1 / (timeline["fog_height"] * options.scale),
        u.FOG_BASE: forecast.ground.floor(default=0.0),
        u.SUN_DIRECTION: light,
        u.SUN_COLOR: mix(palette.at("light", hours), np.array([[0.8, 0.88, 1.0]]), 0.85 * gloom),
        u.SUN_DISC: (1 - sun_cut / _MOST_SUN_CUT) * (1.0 if not own_sun else np.where(sun[:, 2] < 0, 0.1, 1)),
        u.GLINT: 0.25 * np.sqrt(strength / 2.8),
        u.SUN_STRENGTH: strength * own_sun,
        u.SUN_ROTATION: np.stack(
            [np.arccos(light[:, 2].clip(-1, 1)), 0 * hours, np.unwrap(np.arctan2(light[:, 0], -light[:, 1]))],
            1,
        ),
        u.SUN_CUT: 1.0 if own_sun else sun_cut,
    }


def _particles(forecast: Forecast, sky: Channels) -> Channels:
    options, timeline = forecast.plan.options, forecast.timeline
    kinds = timeline["kind"].astype(int)
    table = [_PARTICLES.get(kind, _PARTICLES["rain"]) for kind in KINDS]
    fall, width, shutter, opacity, variety, sway, color = (
        np.array(column)[kinds] for column in zip(*table, strict=True)
    )
    velocity = forecast.wind - np.multiply.outer(fall, (0, 0, 1))
    # Drops show the sky that they refract, so they are as dark as the night and as bright as the day.
    skylight = 0.9 * sky[u.HAZE_COLOR] + 0.9 * sky[u.CLOUD_LIT]
    light = (
        mix(skylight, luminance(skylight)[:, None], 0.45) * (2.3 / (1 + 1.3 * luminance(skylight)))[:, None]
    )
    light += np.multiply.outer(forecast.flash * options.flash_strength, FLASH_COLOR) * 0.55
    return {
        u.SHARE: forecast.intensity,
        u.RAIN: forecast.intensity * (timeline.falling("rain") > 0),
        u.WETNESS: forecast.wetness,
        u.WIND: forecast.wind,
        u.VELOCITY: velocity,
        u.TRAVEL: _travelled(forecast, velocity),
        u.CLOCK: _travelled(forecast, np.ones(len(kinds))),
        u.SWAY: sway,
        u.SHEETS: timeline["gusts"],
        u.DROP_COLOR: light * color * options.drop_color,
        u.DROP_OPACITY: opacity * options.drop_opacity,
        u.DROP_WIDTH: width * options.drop_size * options.scale,
        u.DROP_LENGTH: shutter * np.linalg.norm(velocity, axis=1) * options.streak_length * options.scale,
        u.DROP_VARIETY: variety,
    }


def _camera(forecast: Forecast, stage: Stage) -> Channels:
    shot, ground = forecast.shot, forecast.ground
    looked_at = subjects(shot, ground.bounds, forecast.plan.options.scale)
    page = ground.page_at(looked_at)
    fits = np.array([(each.x, each.y, each.core, each.stretch) for each in ground.pages])[page]
    return {
        u.SCALE: forecast.plan.options.scale,
        u.CAMERA: shot.eyes,
        u.CLIP_END: shot.lenses[:, lens.CLIP_END],
        u.LENS_SLOPE: shot.lenses[:, lens.SLOPE],
        u.LENS_WIDTH: shot.lenses[:, lens.WIDTH],
        # Never finer than at 1280 pixels, so that rain has the same weight at any larger size.
        u.PIXEL: 2 / min(stage.pixels_across, 1280),
        u.FOCUS: np.linalg.norm(looked_at - shot.eyes, axis=1).clip(forecast.plan.options.scale),
        u.MAP_CENTRE: fits[:, :3],
        u.MAP_STRETCH: fits[:, 3],
        u.PAGE_U: (page + 0.5) / stage.map_columns,
        u.PAGE_V: (stage.map_row + 0.5) / stage.map_rows,
        u.PAGE_HALF_U: 0.5 / stage.map_columns,
        u.PAGE_HALF_V: 0.5 / stage.map_rows,
    }


def _lightning(forecast: Forecast) -> Channels:
    options = forecast.plan.options
    # The last row serves the frames with no strike.
    feet, toward, lamps = np.zeros((3, len(forecast.strikes) + 1, 3))
    heights, shapes, turns, powers, begins = np.zeros((5, len(forecast.strikes) + 1))
    for index, strike in enumerate(forecast.strikes):
        view = forecast.shot.view(strike.frame)
        feet[index], heights[index] = staging.stand(
            view, forecast.ground, np.array(strike.location), options.scale
        )
        shapes[index], turns[index] = strike.shape % SHAPE_COUNT, 2 * np.pi * chance(strike.shape, 31, 0)
        toward[index] = normalized(feet[index] + (0, 0, heights[index]) - view.eye)
        # The lamp hangs high on the bolt's side, and near enough to cast a hard shadow.
        reach = float(
            np.clip(np.linalg.norm(feet[index] - view.eye), 60 * options.scale, 260 * options.scale)
        )
        lamps[index] = view.eye + reach * normalized(normalized(toward[index] * (1, 1, 0)) + (0, 0, 0.55))
        powers[index], begins[index] = 4 * np.pi**2 * reach**2 * _FLASH_IRRADIANCE, strike.frame
    now, flash = forecast.striking, forecast.flash * options.flash_strength
    return {
        u.FLASH: flash,
        u.FLASH_DIRECTION: toward[now],
        u.FLASH_POSITION: lamps[now],
        u.FLASH_POWER: powers[now] * flash,
        u.BOLT_FOOT: feet[now],
        u.BOLT_HEIGHT: heights[now],
        u.BOLT_SHAPE: shapes[now],
        u.BOLT_TURN: turns[now],
        u.BOLT_GLOW: forecast.flash**0.7,
        # Later strokes run up the main channel alone.
        u.BOLT_FORKS: (now >= 0)
        * smoothstep(0.45, 0.05, (forecast.shot.frames - begins[now]) / forecast.plan.fps),
    }


def make_channels(forecast: Forecast, stage: Stage) -> dict[u.Uniform, tuple[Array, Array]]:
    """For each uniform, a row of values for each frame, and the frames that it reaches by a jump."""
    sky, camera = _sky(forecast, stage), _camera(forecast, stage)
    count, cuts = len(forecast.flash), forecast.timeline.cuts
    always, never = np.ones(count, bool), np.zeros(count, bool)
    new_kind = np.diff(forecast.timeline["kind"], prepend=0) != 0
    parts = (
        (sky, cuts),
        (_particles(forecast, sky), cuts | new_kind),
        (camera, forecast.shot.cuts),
        (_lightning(forecast), always),
    )
    jumps = dict.fromkeys((u.MAP_CENTRE, u.MAP_STRETCH, u.PAGE_U), always) | dict.fromkeys(u.PERIODS, never)
    return {
        uniform: (
            np.broadcast_to(np.reshape(values, (-1, uniform.size)).astype(float), (count, uniform.size)),
            jumps.get(uniform, part_jumps),
        )
        for part, part_jumps in parts
        for uniform, values in part.items()
    }


def ambient_light(channels: dict[u.Uniform, tuple[Array, Array]]) -> Array:
    """A rough colour of the light that the sky gives on each frame, to tell when it has visibly changed."""
    sky = sum(channels[each][0] for each in (u.ZENITH_COLOR, u.HAZE_COLOR, u.CLOUD_LIT, u.CLOUD_SHADE)) / 4
    return sky * (1 + channels[u.CLOUD_COVERAGE][0] + channels[u.PAINTED][0]) + 0.3 * channels[u.FLASH][0]
