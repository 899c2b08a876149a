"""One still of each weather, somewhere in the valley that suits it."""

import genshin_weather as gw
from genshin_weather.core.presets import presets
from genshin_weather.demo.clip import valley_flight
from genshin_weather.demo.flight import FLIGHT_STILLS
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
for name, weather in presets().items():
    gw.add_weather(scene, weather)
    frame = PLACES.get(name, MEADOW) + bool(weather.strikes_per_minute) * 12
    if weather.strikes_per_minute:
        gw.strike(scene, frame)
    still(scene, IMAGES / f"{name}.jpg", frame, (1280, 720), 4)
