"""A weather: a small table of settings, each declared here and nowhere else."""

from dataclasses import dataclass

from ..errors import WeatherError
from .layers import Layer, checked_layers
from .particle_kinds import PARTICLE_KINDS
from .settings import Setting, settings_of

CLEAR_VISIBILITY = 12_000.0
# Extinction times visibility, where visibility is the distance at which contrast falls to 2%.
EXTINCTION = 3.912
CUSTOM = "custom"
PRECIPITATIONS = {name: kind.description for name, kind in PARTICLE_KINDS.items()}


@dataclass(frozen=True)
class Weather:
    """Lengths are in metres, whatever the scene's scale. Values are checked on creation."""

    name: str = CUSTOM
    cloud_coverage: float = Setting("Cloud Cover", 0.0, "The share of the sky that clouds hide").declare()
    cloud_density: float = Setting(
        "Cloud Density", 0.65, "How much daylight a closed sky takes, from bright grey to slate"
    ).declare()
    cloud_base: float = Setting(
        "Cloud Base", 1800.0, "The altitude of the clouds' underside", -1e4, 1e5, "m", (200, 5000)
    ).declare()
    cloud_thickness: float = Setting(
        "Cloud Thickness", 600.0, "The height of the clouds", 1, 1e5, "m", (100, 4000)
    ).declare()
    cloud_scale: float = Setting(
        "Cloud Scale", 16_000.0, "The width of the clouds' pattern", 100, 1e7, "m", (4000, 60_000)
    ).declare()
    visibility: float = Setting(
        "Visibility",
        CLEAR_VISIBILITY,
        "The distance at which haze hides things at ground level",
        1,
        1e7,
        "m",
        (30, 50_000),
        blend="reciprocal",
    ).declare()
    fog_height: float = Setting(
        "Fog Height", 400.0, "The climb over which haze thins to about a third", 1, 1e4, "m", (5, 1000)
    ).declare()
    haze_color: tuple[float, ...] = Setting(
        "Haze Color", (0.6, 0.6, 0.6), "The colour of tinted haze in daylight", 0, 4, "color", (0, 1)
    ).declare()
    haze_tint: float = Setting("Haze Tint", 0.0, "How far the haze and sky take the haze colour").declare()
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
    dust_wall: float = Setting(
        "Dust Wall", 0.0, "A billowing wall round the horizon, in the haze's colour"
    ).declare()
    ground_drift: float = Setting(
        "Ground Drift", 0.0, "Curling ribbons of what falls, blown along the ground"
    ).declare()
    vortex: float = Setting(
        "Vortex", 0.0, "A spiral in the clouds, lit from inside, and sparks that rise to it"
    ).declare()
    temperature: float = Setting(
        "Temperature",
        288.15,
        "At the reference altitude; it never picks rain or snow",
        1,
        2000,
        "K",
        (223, 333),
    ).declare()
    pressure: float = Setting(
        "Pressure", 101_325.0, "At the reference altitude", 0, 1e8, "Pa", (80_000, 110_000)
    ).declare()
    humidity: float = Setting("Humidity", 0.5, "Relative humidity").declare()
    reference_altitude: float = Setting(
        "Reference Altitude", 0.0, "Where the temperature and pressure hold", -1e6, 1e6, "m", (-500, 9000)
    ).declare()
    gas_constant: float = Setting(
        "Gas Constant", 287.05, "The air's specific gas constant", 1, 1e5, "J/(kg K)", (100, 600)
    ).declare()
    layers: tuple[Layer, ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.strip():
            raise WeatherError(f"A weather's name must be some text, not {self.name!r:.60}")
        for name, setting in WEATHER_SETTINGS.items():
            object.__setattr__(self, name, setting.check(name, getattr(self, name)))
        object.__setattr__(self, "layers", checked_layers(self.layers))


WEATHER_SETTINGS = settings_of(Weather)
# Those of the physical air, and those that can be keyed over whichever weather rules.
PHYSICAL_AIR = "temperature", "pressure", "humidity", "reference_altitude", "gas_constant"
OVERRIDABLE = tuple(name for name in WEATHER_SETTINGS if name not in {*PHYSICAL_AIR, "precipitation"})

# Not a weather, but a change to it hands the weather over to the area that the camera is in.
AREAS = Weather("areas")
