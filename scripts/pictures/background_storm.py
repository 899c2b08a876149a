"""The README's animation."""

import genshin_weather as gw
from genshin_weather.demo.clip import stormy_valley
from pictures.studio import IMAGES, alone, assemble

scene = alone(stormy_valley)
strike = gw.strikes(scene)[0].frame
command = ["convert", "-set", "delay", "4", "-loop", "0", "-quality", "72"]
assemble(
    command,
    ((scene, frame) for frame in range(strike - 18, strike + 22)),
    (800, 450),
    4,
    IMAGES / "storm.webp",
)
