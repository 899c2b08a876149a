"""The kinds of particle that can fall. Each is one file in `presets/particles/`."""

from dataclasses import dataclass
from pathlib import Path

from ..errors import WeatherError
from ..formats.files import PRESETS, error_context
from .kind_files import kinds_in, read_kind_file
from .settings import Setting


@dataclass(frozen=True)
class ParticleKind:
    description: str = "Nothing falls"
    order: int = Setting("Order", 0, "Its place in lists", 0, 1000).declare()

    fall: float = Setting("Fall", 9.0, "Its speed in still air", 0, 100, "m/s").declare()
    sway: float = Setting("Sway", 0.0, "How far it wanders to each side", 0, 10, "m").declare()
    drifting: float = Setting("Drifting", 0.0, "How readily gusts blow it into sheets", 0, 10).declare()

    width: float = Setting("Width", 0.005, "Its width", 0, 1, "m").declare()
    shutter: float = Setting(
        "Shutter", 0.045, "A streak is as long as its way in this time", 0, 1, "s"
    ).declare()
    opacity: float = Setting("Opacity", 0.42, "How solid it looks", 0, 10).declare()
    variety: float = Setting("Variety", 0.3, "How much sizes differ").declare()
    color: tuple[float, ...] = Setting("Color", (0.86, 0.93, 1.0), "Its tint", 0, 4, "color").declare()

    splashes: float = Setting("Splashes", 0.0, "How much it splashes and rings water, against rain").declare()
    bounce: float = Setting("Bounce", 0.0, "How high it hops in place of a splash", 0, 2, "m").declare()
    wets: float = Setting("Wets", 0.0, "How fast it wets the ground, against rain").declare()
    covers: float = Setting("Covers", 0.0, "The most white cover that it leaves").declare()
    settling_seconds: float = Setting(
        "Settling", 20.0, "How long that takes to gather", 0.1, 3600, "s"
    ).declare()
    lying_seconds: float = Setting(
        "Lying", 0.0, "How long that takes to go, or 0 for the scene's Melting time", 0, 3600, "s"
    ).declare()

    patter: float = Setting("Patter", 0.0, "How much it sounds like rain").declare()
    hiss: float = Setting("Hiss", 0.0, "How much it sounds like blown sand").declare()
    rattle: float = Setting("Rattle", 0.0, "How much it sounds like hard pellets").declare()

    thumbnail_ground: tuple[float, ...] = Setting(
        "Ground", (0.1, 0.36, 0.06), "The land's colour", 0, 1, "color"
    ).declare()
    thumbnail_wind: float = Setting(
        "Wind", 9.0, "The wind that slants it by 45 degrees", 0.1, 100, "m/s"
    ).declare()
    thumbnail_round: bool = Setting("Round", False, "Whether it is a dot in light wind").declare()


def read_kind(path: Path) -> ParticleKind:
    kind = read_kind_file(path, ParticleKind)
    with error_context(path):
        if kind.bounce and not kind.splashes:
            raise WeatherError("bounce needs splashes of more than 0")
    return kind


PARTICLE_KINDS = {"none": ParticleKind(), **kinds_in(PRESETS / "particles", read_kind)}
