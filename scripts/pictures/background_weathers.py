"""One still of each weather over the valley."""

from typing import Any

import genshin_weather as gw
from genshin_weather.core.formats.presets import presets
from genshin_weather.demo.clip import stormy_valley
from genshin_weather.scene.areas.areas import area_objects
from pictures.studio import IMAGES, alone, still

FRAME = 39
USUAL = {"time_of_day": 15.3, "north": 0.0, "cloud_seed": 0}
# Most are lit from the side, so that the tree and the pavilion throw shadows toward the camera.
SETTINGS: dict[str, dict[str, Any]] = {
    "sunny": {"time_of_day": 15.8, "north": -1.15},
    "clear": {"north": -0.85, "cloud_seed": 4},
    "partly_cloudy": {"north": -0.7, "cloud_seed": 9},
    "cloudy": {"north": -2.2, "cloud_seed": 1},
    "fog": {"time_of_day": 9.0, "north": 1.3},
    "sandstorm": {"time_of_day": 16.0, "north": -1.6},
}

scene = alone(stormy_valley)
scene.genshin_weather.auto_strikes = False
# Each weather is shown as its preset has it, with none of a region's own cloud.
for area in area_objects(scene):
    area.genshin_weather.least_cloud = 0
for name, weather in presets().items():
    for setting, value in (USUAL | SETTINGS.get(name, {})).items():
        setattr(scene.genshin_weather, setting, value)
    scene.genshin_weather.strikes.clear()
    gw.add_weather(scene, weather)
    if weather.strikes_per_minute and not weather.vortex:
        gw.strike(scene, FRAME)
    still(scene, IMAGES / f"{name}.jpg", FRAME, (1280, 720), 5)
