"""One still of each weather, somewhere in the valley that suits it."""

from typing import Any

import genshin_weather as gw
from genshin_weather.core.formats.presets import presets
from genshin_weather.demo.clip import valley_flight
from genshin_weather.demo.flight import FLIGHT_STILLS
from genshin_weather.scene.areas.areas import area_objects
from pictures.studio import IMAGES, alone, still

MEADOW, TOWN, _, DUNES, ISLAND, CRAG = (("Flight Camera", frame) for frame in FLIGHT_STILLS)
SHORE, PAVILION = ("Valley Camera", 39), ("Pavilion Camera", 37)
USUAL = {"seed": 1, "time_of_day": 15.3, "north": 0.0, "wind_turn": 0.0}
SHOTS: dict[str, tuple[tuple[str, int], dict[str, Any]]] = {
    "sunny": (TOWN, {}),
    "clear": (MEADOW, {"seed": 2}),
    "partly_cloudy": (SHORE, {"seed": 3}),
    "cloudy": (SHORE, {"seed": 2}),
    "overcast": (TOWN, {}),
    "fog": (ISLAND, {}),
    "rain": (PAVILION, {}),
    "perpetual_storm": (CRAG, {}),
    "snowstorm": (TOWN, {}),
    # Into the sun, and across the wind.
    "sandstorm": (DUNES, {"seed": 2, "time_of_day": 16.3, "north": -3.4, "wind_turn": 1.4}),
}

scene = alone(valley_flight)
scene.genshin_weather.auto_strikes = False
# Each weather is shown as its preset has it, with none of a region's own cloud.
for area in area_objects(scene):
    area.genshin_weather.least_cloud = 0
for name, weather in presets().items():
    (camera, frame), settings = SHOTS.get(name, (SHORE, {}))
    scene.camera = scene.objects[camera]
    for setting, value in (USUAL | settings).items():
        setattr(scene.genshin_weather, setting, value)
    scene.genshin_weather.strikes.clear()
    gw.add_weather(scene, weather)
    if weather.strikes_per_minute:
        gw.strike(scene, frame)
    still(scene, IMAGES / f"{name}.jpg", frame, (1280, 720), 5)
