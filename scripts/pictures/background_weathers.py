"""One still of each weather, somewhere in the valley that suits it."""

import genshin_weather as gw
from genshin_weather.core.presets import presets
from genshin_weather.demo.clip import valley_flight
from genshin_weather.demo.flight import FLIGHT_STILLS
from genshin_weather.scene.areas import area_objects
from pictures.studio import IMAGES, alone, still

MEADOW, TOWN, PEAK, DUNES, ISLAND, CRAG = FLIGHT_STILLS
PLACES = {
    "sunny": TOWN,
    "overcast": TOWN,
    "fog": ISLAND,
    "snow": PEAK,
    "snowstorm": PEAK,
    "sandstorm": DUNES,
    "perpetual_storm": CRAG,
}

scene = alone(valley_flight)
scene.genshin_weather.auto_strikes = False
# Each weather is shown as its preset has it, with none of a region's own cloud.
for area in area_objects(scene):
    area.genshin_weather.least_cloud = 0
for name, weather in presets().items():
    gw.add_weather(scene, weather)
    frame = PLACES.get(name, MEADOW) + bool(weather.strikes_per_minute) * 12
    if weather.strikes_per_minute:
        gw.strike(scene, frame)
    still(scene, IMAGES / f"{name}.jpg", frame, (1280, 720), 3)
