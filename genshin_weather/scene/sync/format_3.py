"""Up to format 3, only the weather at the camera was drawn."""

from ..data import store


def migrate() -> None:
    for scene in store.weather_scenes():
        if not scene.library and scene.genshin_weather.format_version == 3:
            store.write_defaults(scene.genshin_weather, {"show_areas": False})
            scene.genshin_weather.format_version = 4
