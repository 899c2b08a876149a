"""The add-on's properties, operators and panels."""

import bpy

from ..scene import handlers
from . import area_operators, area_panels, operators, overlay, panels, properties

_MODULES = operators, area_operators, panels, area_panels
_CLASSES = [
    each for module in _MODULES for name, each in vars(module).items() if name.startswith("GENSHIN_WEATHER_")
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


def unregister() -> None:
    if properties.SceneWeather.is_registered:
        overlay.unregister()
        handlers.unregister()
        for kind, attached in properties.ATTACHED.items():
            for name in attached:
                delattr(kind, name)
        _unregister_classes()
