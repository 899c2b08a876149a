"""A day in each painted palette and under the physical sky."""

from collections.abc import Iterator
from typing import Any

import genshin_weather as gw
from genshin_weather.demo.clip import stormy_valley
from pictures.studio import IMAGES, alone, series


def shots() -> Iterator[tuple[Any, int]]:
    gw.add_weather(scene := alone(stormy_valley), "clear")
    settings = scene.genshin_weather
    # With north here, the sun sets and the moon rises in the picture.
    settings.north = -1.35
    for settings.sky, settings.palette in (
        ("PAINTED", "MEADOW"),
        ("PAINTED", "AMBER"),
        ("PAINTED", "PASTEL"),
        ("PHYSICAL", "MEADOW"),
    ):
        for settings.time_of_day in (6.6, 11.0, 17.3, 4.3):
            yield scene, 1


series(shots(), 4, (400, 225), IMAGES / "day.jpg")
