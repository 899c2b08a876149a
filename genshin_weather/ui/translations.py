"""Gives Blender the labels in `presets/translations.toml`."""

import bpy

from ..core.formats.files import PRESETS, read_toml
from ..scene.properties import CONTEXT

_NAME = "genshin_weather"


def by_language() -> dict[str, dict[str, str]]:
    table = read_toml(PRESETS / "translations.toml")
    return {
        language: {label: words[column] for label, words in table["labels"].items()}
        for column, language in enumerate(table["languages"])
    }


def register() -> None:
    found = {
        language: {
            (context, label): words
            for label, words in labels.items()
            for context in ("*", "Operator", CONTEXT)
        }
        for language, labels in by_language().items()
    }
    bpy.app.translations.register(_NAME, found)


def unregister() -> None:
    bpy.app.translations.unregister(_NAME)
