"""What the camera hears, and when: all that the sound is made from."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array, normalized
from ..forecast.forecast import Forecast
from ..lightning.flashes import Strike

THUNDER_SECONDS = 12.0
_PARTICLE_SOUNDS = "patter", "hiss", "rattle"
# Air has swallowed thunder by the time it has travelled this long, which is about 25 km.
_CARRIES_SECONDS = 75.0
# In metres, round the eye. A roof over some of these points half shelters it.
_EARS = 0.4 * np.array([(0, 0, 0), (1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)])
# Passing under a branch must not chop the sound.
_SHELTER_SECONDS = 0.1
# The sound of a moment is made from the weather this near to it.
_MARGIN_SECONDS = 0.1
# A bolt at the frame's edge is only some 25 degrees off centre, which would hardly be heard.
_PAN_WIDENING, _MOST_PAN = 1.6, 0.85


@dataclass(frozen=True)
class Thunder:
    """`pan` runs from -1, left, to 1, and follows the camera over the `times` that the thunder lasts."""

    strike: Strike
    seconds: float
    metres: float
    times: Array
    pan: Array


@dataclass(frozen=True)
class Score:
    """Times are seconds on the scene's timeline, from frame 0. Each level has a value at each of `times`."""

    seed: int
    start: float
    stop: float
    times: Array
    levels: dict[str, Array]
    thunders: Sequence[Thunder]
    # In a loop, when the lap that is repeated starts and stops. The rest then describes only that lap.
    lap: tuple[float, float] | None = None

    @property
    def is_silent(self) -> bool:
        sources = sum(self.levels[name] for name in (*_PARTICLE_SOUNDS, "wind")) + len(self.thunders)
        return not (sources * self.levels["volume"]).any()

    def stamp(self) -> str:
        """Equal for scores that sound the same."""
        parts: list[Array | Sequence[float]] = [self.times, *self.levels.values()]
        for thunder in self.thunders:
            parts += [
                (thunder.strike.frame, thunder.strike.shape, thunder.seconds, thunder.metres),
                thunder.pan,
            ]
        digest = hashlib.sha256(repr((self.seed, self.start, self.stop, *(self.lap or ()))).encode())
        for part in parts:
            digest.update(np.rint(np.multiply(part, 1e4)).astype(np.int64).tobytes())
        return digest.hexdigest()[:16]


def speed_of_sound(kelvin: float) -> float:
    """In m/s."""
    return 331.3 + 0.606 * (kelvin - 273.15)


def thunder_of(forecast: Forecast, strike: Strike, stretch: float = 1.0) -> Thunder | None:
    """A strike's thunder where it meets the camera, or None if it does not within the forecast.

    It travels on the weather's clock, so slow motion holds it back as it does the rain.
    """
    shot, options, clock = forecast.shot, forecast.plan.options, forecast.motion.seconds
    row, rows_a_second = forecast.row(strike.frame), forecast.plan.fps * stretch
    if options.freeze or not 0 <= row < len(clock):
        return None
    rows = slice(row, int(np.searchsorted(clock, clock[row] + _CARRIES_SECONDS)))
    metres = np.linalg.norm(shot.eyes[rows] - strike.location, axis=1) / options.scale
    lead = speed_of_sound(forecast.timeline["temperature"][row]) * (clock[rows] - clock[row]) - metres
    if not (lead >= 0).any():
        return None
    met = int(np.argmax(lead >= 0))
    early = lead[met] / (lead[met] - lead[met - 1]) if met else 0.0

    heard = slice(row + met, row + met + math.ceil(THUNDER_SECONDS * rows_a_second))
    toward, right = normalized(strike.location - shot.eyes[heard]), normalized(shot.matrices[heard, :3, 0])
    pan = np.clip(_PAN_WIDENING * (toward * right).sum(axis=1), -_MOST_PAN, _MOST_PAN)
    times = (strike.frame + met + np.arange(len(pan))) / rows_a_second
    return Thunder(strike, float(strike.frame + met - early) / rows_a_second, float(metres[met]), times, pan)


def _sheltered(forecast: Forecast) -> Array:
    """How much of the sky over the camera a roof hides, on each frame."""
    ground, eyes = forecast.ground, forecast.shot.eyes
    pages, covered = ground.page_at(eyes), np.zeros(len(eyes))
    for page in np.unique(pages):
        ears = eyes[pages == page, None] + _EARS * forecast.plan.options.scale
        covered[pages == page] = (ground.height(int(page), ears) > ears[..., 2]).mean(axis=1)
    reach = round(_SHELTER_SECONDS * forecast.plan.fps)
    return np.convolve(np.pad(covered, reach, "edge"), np.ones(2 * reach + 1), "valid") / (2 * reach + 1)


def _levels(forecast: Forecast) -> dict[str, Array]:
    options = forecast.plan.options
    # Rain that hangs in the air makes no sound.
    moving = np.minimum(forecast.motion.speed, 1.0) * (not options.freeze)
    return {
        **{name: forecast.falling * forecast.timeline.of_kind(name) * moving for name in _PARTICLE_SOUNDS},
        "wind": np.linalg.norm(forecast.wind, axis=1) * moving,
        "roof": _sheltered(forecast),
        "water": forecast.underwater.astype(float),
        "volume": np.broadcast_to(options.sound_volume, moving.shape),
    }


def _score(forecast: Forecast, first: int, last: int, stretch: float, since: int) -> Score:
    """The sound of the scene's frames `first` to `last`, each of which is `stretch` of the forecast's.

    Strikes count from the forecast's frame `since`. How far back it reaches beyond that depends on where
    the playhead has been, which the sound must not.
    """
    fps = forecast.plan.fps
    start, stop = first / fps, (last + 1) / fps
    times = forecast.shot.frames / (fps * stretch)
    before, after = np.searchsorted(times, (start - _MARGIN_SECONDS, stop + _MARGIN_SECONDS))
    rows = slice(max(before - 1, 0), after + 1)
    thunders = []
    for strike in forecast.strikes:
        each = (
            thunder_of(forecast, strike, stretch) if since <= strike.frame <= stop * fps * stretch else None
        )
        if each and start - THUNDER_SECONDS < each.seconds < stop:
            count = max(int(np.searchsorted(each.times, times[rows][-1], side="right")), 1)
            thunders.append(Thunder(strike, each.seconds, each.metres, each.times[:count], each.pan[:count]))
    levels = {name: values[rows] for name, values in _levels(forecast).items()}
    return Score(forecast.plan.options.seed, start, stop, times[rows], levels, thunders)


def make_score(forecast: Forecast, first: int, last: int, stretch: float = 1.0, since: int = 0) -> Score:
    """In a loop, thunder that outlasts its lap rolls on into the next."""
    if not (loop := forecast.motion.loop):
        return _score(forecast, first, last, stretch, since)
    start, fps = forecast.plan.options.start_frame, forecast.plan.fps
    begins, length = start / stretch / fps, loop / stretch / fps
    score = _score(
        forecast, math.floor(start / stretch), math.ceil((start + loop) / stretch + fps), stretch, start
    )
    heard = filter(
        None,
        (
            thunder_of(forecast, each, stretch)
            for each in forecast.strikes
            if start <= each.frame < start + loop
        ),
    )
    thunders = [
        replace(each, seconds=each.seconds + turn * length, times=each.times + turn * length)
        for each in heard
        for turn in range(math.floor((begins - THUNDER_SECONDS - each.seconds) / length), 2)
    ]
    return replace(
        score, start=first / fps, stop=(last + 1) / fps, thunders=thunders, lap=(begins, begins + length)
    )
