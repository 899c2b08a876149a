"""The add-on's properties, operators and panels."""

import bpy

from ..scene import handlers
from . import operators, panels, properties

_register_classes, _unregister_classes = bpy.utils.register_classes_factory(
    (*properties.CLASSES, *operators.CLASSES, *panels.CLASSES)
)


def register() -> None:
    """Does nothing if this or another copy of the add-on is registered already."""
    if not hasattr(bpy.types.Scene, "genshin_weather"):
        _register_classes()
        bpy.types.Scene.genshin_weather = bpy.props.PointerProperty(type=properties.SceneWeather)
        handlers.register()


def unregister() -> None:
    if properties.SceneWeather.is_registered:
        handlers.unregister()
        del bpy.types.Scene.genshin_weather
        _unregister_classes()
