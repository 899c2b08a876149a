"""The add-on's properties, operators and panels."""

import bpy

from ..scene import properties
from ..scene.sync import handlers
from . import (
    area_operators,
    area_panels,
    clip_command,
    clip_operators,
    clip_panels,
    falling,
    lightning,
    node_menu,
    operators,
    overlay,
    panels,
    places,
    sky,
    surfaces,
    thumbnails,
    timeline,
    translations,
    weather_panels,
)

# The panels are in this order.
_MODULES = (
    *(operators, area_operators, clip_operators, node_menu, timeline),
    *(panels, weather_panels, sky, falling, surfaces, lightning, places, area_panels, clip_panels),
)
_CLASSES = [
    value
    for module in _MODULES
    for name, value in vars(module).items()
    if name.startswith("GENSHIN_WEATHER_")
]
_register_classes, _unregister_classes = bpy.utils.register_classes_factory((*properties.CLASSES, *_CLASSES))


def register() -> None:
    """Does nothing if this or another copy of the add-on is registered already."""
    if not hasattr(bpy.types.Scene, "genshin_weather"):
        _register_classes()
        for kind, attached in properties.ATTACHED.items():
            for name, definition in attached.items():
                setattr(kind, name, definition)
        handlers.register()
        overlay.register()
        timeline.register()
        translations.register()
        node_menu.register()
        clip_command.register()


def unregister() -> None:
    if properties.SceneWeather.is_registered:
        clip_command.unregister()
        thumbnails.unregister()
        node_menu.unregister()
        translations.unregister()
        timeline.unregister()
        overlay.unregister()
        handlers.unregister()
        for kind, attached in properties.ATTACHED.items():
            for name in attached:
                delattr(kind, name)
        _unregister_classes()
