"""A weather: a small table of settings, each declared here and nowhere else."""

from dataclasses import dataclass

from .errors import WeatherError
from .settings import Setting, settings_of

CLEAR_VISIBILITY = 12_000.0
PRECIPITATIONS = {
    "none": "Nothing falls",
    "rain": "Streaks that splash and wet the ground",
    "snow": "Slow, swaying flakes",
    "sand": "Fast grains on the wind",
}


@dataclass(frozen=True)
class Weather:
    """Lengths are in metres, whatever the scene's scale. Values are checked on creation."""

    name: str = "custom"
    cloud_coverage: float = Setting("Cloud Cover", 0.0, "The share of the sky that clouds hide").declare()
    cloud_density: float = Setting(
        "Cloud Density", 0.65, "How much daylight a closed sky takes, from bright grey to slate"
    ).declare()
    visibility: float = Setting(
        "Visibility",
        CLEAR_VISIBILITY,
        "The distance at which haze hides things at ground level",
        1,
        1e6,
        "m",
        (30, 50_000),
        blend="reciprocal",
    ).declare()
    fog_height: float = Setting(
        "Fog Height", 400.0, "The climb over which haze thins to about a third", 1, 1e4, "m", (5, 1000)
    ).declare()
    precipitation: str = Setting("Precipitation", "none", "What falls", choices=PRECIPITATIONS).declare()
    intensity: float = Setting("Intensity", 0.0, "The share of the particles that falls").declare()
    wind: tuple[float, ...] = Setting(
        "Wind",
        (0.0, 0.0, 0.0),
        "The air's mean velocity; +X is east and +Y north",
        -100,
        100,
        "m/s",
        (-30, 30),
    ).declare()
    gusts: float = Setting("Gusts", 0.0, "How much the wind swells, drops and veers").declare()
    strikes_per_minute: float = Setting(
        "Strikes per Minute", 0.0, "How often lightning strikes, on average", 0, 30
    ).declare()

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.strip():
            raise WeatherError(f"A weather's name must be some text, not {self.name!r:.60}")
        for name, setting in WEATHER_SETTINGS.items():
            object.__setattr__(self, name, setting.check(name, getattr(self, name)))


WEATHER_SETTINGS = settings_of(Weather)
