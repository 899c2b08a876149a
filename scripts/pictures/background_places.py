"""A storm beyond the valley."""

import genshin_weather as gw
from genshin_weather.demo.clip import stormy_valley
from pictures.studio import IMAGES, alone, still

gw.add_weather(scene := alone(stormy_valley), "sunny")
gw.add_storm(scene, "thunderstorm", (-1000, 4300), 900)
still(scene, IMAGES / "far_storm.jpg", 1, (960, 540), 6)
