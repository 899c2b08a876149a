"""A storm beyond the valley, and petals in it."""

import genshin_weather as gw
from genshin_weather.demo.clip import stormy_valley
from pictures.studio import IMAGES, alone, still

gw.add_weather(scene := alone(stormy_valley), "sunny")
gw.add_storm(scene, "thunderstorm", (0, 3500), 950)
still(scene, IMAGES / "far_storm.jpg", 1, (960, 540), 6)

gw.add_weather(scene := alone(stormy_valley), "clear")
for kind in ("petals", "wind_lines"):
    gw.add_layer(scene, kind)
still(scene, IMAGES / "petals.jpg", 20, (960, 540), 6)
