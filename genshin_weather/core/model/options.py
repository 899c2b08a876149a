"""The settings of a scene as a whole, whichever weather it has."""

from dataclasses import dataclass, replace
from typing import Any

from ..errors import WeatherError
from ..sky.palette import TINTS, palette_files
from .settings import FRAME, SECONDS, Setting, settings_of

SKIES = {
    "PAINTED": "A painted sky in place of the world's own",
    "PHYSICAL": "A sky worked out from the scattering of light in air",
    "SCENE": "The world's own sky, with clouds, gloom and flash laid over it",
}
_CLOUDS = {
    "AUTO": "Painted in a painted sky. In the others, layered in the viewport and volumetric in a render",
    "PAINTED": "Large shapes in a few broad tones, and the quickest",
    "LAYERED": "Two flat cuts through the volumetric clouds",
    "VOLUMETRIC": "Marched through their volume",
}
_SHADINGS = {
    "AUTO": "Toon in a painted sky, and soft in the others",
    "TOON": "Crisp tones",
    "SOFT": "Smooth light",
}


def _strength(label: str, description: str, default: float = 1.0, most: float = 1.0) -> Any:
    return Setting(label, default, description, 0, most, keyable=True).declare()


def _tint(label: str, description: str) -> Any:
    return Setting(label, (1.0, 1.0, 1.0), description, 0, 1, "color", keyable=True).declare()


@dataclass(frozen=True)
class Options:
    """A keyable setting holds one value, or an array with a value for each frame of the forecast."""

    enabled: bool = Setting(
        "Enabled",
        True,
        "Draw the weather. Off gives you your own scene back, and keeps all of the weather's settings",
    ).declare()
    seed: int = Setting("Seed", 1, "Picks the strikes, gusts and clouds", 0, 2**31 - 1).declare()
    start_frame: int = replace(
        FRAME, label="Start Frame", help="The frame on which the weather's clock reads zero"
    ).declare()
    scale: float = Setting(
        "Scale", 1.0, "Blender units in one metre of weather", 0.001, 1000, usual=(0.01, 100)
    ).declare()
    transition_seconds: float = replace(
        SECONDS, label="Transition", help="Seconds that a change takes unless it has a duration of its own"
    ).declare()
    drying_seconds: float = Setting(
        "Drying", 60.0, "Seconds that soaked ground takes to dry", 0.1, 86_400, "s", (1, 600)
    ).declare()
    melting_seconds: float = Setting(
        "Melting", 120.0, "Seconds that full snow cover takes to melt", 0.1, 86_400, "s", (1, 600)
    ).declare()
    dry_start: bool = Setting(
        "Dry Start", False, "Open with dry, bare ground, which the first weather then wets or covers"
    ).declare()
    change_seconds: float = Setting(
        "Turn Every", 300.0, "Seconds between an area's weathers", 0.5, 86_400, "s", (5, 600)
    ).declare()

    show_areas: bool = Setting(
        "Seen from Outside",
        True,
        "Draw each area's weather over it, and blend at its border. Off draws only the camera's weather",
    ).declare()
    border_width: float = Setting(
        "Border Width",
        30.0,
        "How far one area's weather takes to become the next's",
        0,
        10_000,
        "m",
        (0, 500),
    ).declare()

    speed: Any = Setting(
        "Speed", 1.0, "How fast the weather moves; key it for slow motion", 0, 20, usual=(0, 2), keyable=True
    ).declare()
    freeze: bool = Setting("Freeze", False, "Hold the weather's motion still at one moment").declare()
    freeze_seconds: float = Setting(
        "Freeze At", 0.0, "The moment to hold, in seconds from the start frame", 0, 3600, "s", (0, 60)
    ).declare()
    step_frames: int = Setting(
        "Step", 1, "Holds the weather's motion for this many frames; 2 is on twos", 1, 24, usual=(1, 4)
    ).declare()
    loop_frames: int = Setting(
        "Loop",
        0,
        "Makes a steady weather repeat exactly after this many frames; 0 is no loop",
        0,
        10_000,
        usual=(0, 500),
    ).declare()
    wind_force: bool = Setting("Force Field", False, "Blow cloth, hair and particles with the wind").declare()

    intensity_scale: Any = Setting(
        "Amount", 1.0, "Thins or thickens whatever falls", 0, 2, keyable=True
    ).declare()
    wind_scale: Any = Setting("Wind", 1.0, "Weakens or strengthens the wind", 0, 4, keyable=True).declare()
    wind_turn: Any = Setting(
        "Wind Turn", 0.0, "Turns the wind anticlockwise", -100, 100, "rad", (-3.15, 3.15), keyable=True
    ).declare()

    particle_count: int = Setting(
        "Particles", 50_000, "How many fall at full intensity", 0, 2_000_000, usual=(1000, 200_000)
    ).declare()
    drop_size: Any = Setting(
        "Drop Size", 1.0, "Scales the width of drops, flakes and grains", 0, 20, usual=(0, 4), keyable=True
    ).declare()
    streak_length: Any = Setting(
        "Streak Length", 1.0, "Scales the length of streaks", 0, 20, usual=(0, 4), keyable=True
    ).declare()
    drop_opacity: Any = Setting(
        "Opacity", 1.0, "Scales how solid drops and splashes look", 0, 4, keyable=True
    ).declare()
    drop_color: Any = Setting(
        "Color", (1.0, 1.0, 1.0), "Tints what falls", 0, 100, "color", (0, 1), keyable=True
    ).declare()

    lamp_light: Any = _strength("Lamplight", "How strongly lamps light what falls", most=4)
    lamp_glow: Any = _strength("Lamp Glow", "The halos and cones of lamps in haze", most=4)
    mist: Any = _strength("Mist", "The veil of rain or snow that pales the far end of a street", most=4)
    night_dimming: Any = _strength("Night Dimming", "How far night dims toon and unlit materials")
    reflections: Any = _strength("Reflections", "How strongly wet ground and water mirror the scene")
    focus_drops: Any = _strength("In Focus", "Sharp drops at the camera's focus, with depth of field", most=2)
    drips: Any = _strength("Drips", "How much eaves and moving shelters drip", most=2)
    spray: Any = _strength("Spray", "Splashes on characters and moving shelters", most=2)
    beads: Any = _strength("Beads", "Beads and runs of water on characters")
    glass_drops: Any = _strength("On Glass", "Beads and runners on glass that the rain reaches")
    lens_drops: Any = _strength("On the Lens", "Beads and runners on the camera's lens", 0.0)
    first_drops: Any = _strength("First Drops", "How clearly rain begins as spots on dry ground")
    snow_depth: Any = _strength("Snow Depth", "How thick snow stands on edges and along walls", most=3)

    treat_all: bool = Setting(
        "Treat All", True, "Give the weather to every material, and not only to the chosen ones"
    ).declare()

    auto_strikes: bool = Setting("Automatic Strikes", True, "Let storms strike by themselves").declare()
    flash_strength: Any = Setting(
        "Flash", 1.0, "Scales how much a strike lights the scene", 0, 4, keyable=True
    ).declare()

    sound: bool = Setting("Sound", True, "Play thunder, rain and wind, and mix them into video").declare()
    sound_volume: Any = Setting("Volume", 1.0, "Scales how loud the weather is", 0, 2, keyable=True).declare()

    sky: str = Setting("Sky", "PAINTED", "Which sky the weather moves", choices=SKIES).declare()
    palette: str = Setting(
        "Palette",
        "MEADOW",
        "The painted day's colours",
        choices={name: name.title() for name in palette_files()},
    ).declare()
    tint_sky: Any = _tint(
        "Sky", "Moves the whole sky toward this colour, and leaves the light on the land alone"
    )
    tint_clouds: Any = _tint("Clouds", "Moves the lit side of clouds toward this colour")
    tint_cloud_shade: Any = _tint("Cloud Shade", "Moves the shaded side of clouds toward this colour")
    tint_haze: Any = _tint("Haze", "Moves the haze and the horizon toward this colour")
    time_of_day: Any = Setting(
        "Time of Day", 14.0, "The hour, which colours the sky", -2400, 2400, "h", (0, 24), keyable=True
    ).declare()
    sun_follows_time: bool = Setting(
        "Sun Follows Time", False, "Let the time of day place and colour the light, in place of your own sun"
    ).declare()
    north: float = Setting(
        "North", 0.0, "Turns north anticlockwise from +Y", -100, 100, "rad", (-3.15, 3.15)
    ).declare()
    use_place: bool = Setting(
        "Place and Date", False, "Put the sun where it is at a real place and date"
    ).declare()
    latitude: float = Setting("Latitude", 35.0, "Degrees north of the equator", -90, 90, "degrees").declare()
    longitude: float = Setting("Longitude", 0.0, "Degrees east of Greenwich", -180, 180, "degrees").declare()
    year: int = Setting("Year", 2026, "The date's year", 1800, 2200).declare()
    month: int = Setting("Month", 3, "The date's month", 1, 12).declare()
    day: int = Setting("Day", 20, "The date's day of the month", 1, 31).declare()
    time_zone: float = Setting(
        "Time Zone", 0.0, "Hours that the clock is ahead of UTC", -24, 24, "h", (-12, 14)
    ).declare()

    viewport_clouds: str = Setting(
        "Viewport", "AUTO", "How clouds are drawn in the viewport", choices=_CLOUDS
    ).declare()
    render_clouds: str = Setting(
        "Render", "AUTO", "How clouds are drawn in a render", choices=_CLOUDS
    ).declare()
    cloud_shading: str = Setting("Shading", "AUTO", "How clouds take the light", choices=_SHADINGS).declare()
    cloud_seed: int = Setting(
        "Cloud Seed", 0, "Picks other clouds, and leaves strikes and gusts alone", 0, 2**31 - 1
    ).declare()

    sun_shafts: Any = _strength(
        "Sun Shafts", "Rays that fan out from broken cloud, and fade as rain comes", 0.5, 4
    )
    haze_banks: Any = _strength("Haze Banks", "Drifting banks in fog and rain, and cloud on summits")
    fog_base: Any = Setting(
        "Fog Base",
        0.0,
        "How far above the set's ground the haze begins to thin",
        -1e4,
        1e4,
        "m",
        (-200, 200),
        keyable=True,
    ).declare()
    rainbow: Any = _strength("Rainbow", "How bright a rainbow is; key it to 0 for none", most=2)
    force_rainbow: Any = _strength("Force Rainbow", "Key it to 1 for a rainbow with no rain before it", 0.0)
    moon_size: Any = _strength("Moon Size", "Scales the moon's disc", most=8)
    moon_phase: Any = _strength(
        "Moon Phase", "New at 0, full at 0.5 and new again at 1. A date overrules it", 0.5
    )

    def __post_init__(self) -> None:
        if 0 < self.loop_frames < 2 * self.step_frames:
            raise WeatherError(
                f"A loop of {self.loop_frames} frames is too short: it needs two steps of {self.step_frames}"
            )

    @property
    def tints(self) -> dict[str, Any]:
        return {name: getattr(self, f"tint_{name}") for name in TINTS}


def cloud_kind(sky: str, in_viewport: str, in_render: str, is_preview: bool) -> str:
    """How clouds are drawn. Left to itself, a viewport shows the render's, or their quick form."""
    if in_render == "AUTO":
        in_render = "PAINTED" if sky == "PAINTED" else "VOLUMETRIC"
    if in_viewport == "AUTO":
        in_viewport = "PAINTED" if in_render == "PAINTED" else "LAYERED"
    return in_viewport if is_preview else in_render


OPTION_SETTINGS = settings_of(Options)
KEYABLE = tuple(name for name, setting in OPTION_SETTINGS.items() if setting.keyable)
