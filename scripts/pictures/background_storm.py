"""The README's animation."""

import genshin_weather as gw
from genshin_weather.demo.clip import stormy_valley
from pictures.studio import IMAGES, alone, series

scene = alone(stormy_valley)
strike = gw.strikes(scene)[0].frame
series(((scene, frame) for frame in range(strike - 12, strike + 18)), 0, (768, 432), IMAGES / "storm.webp")
