"""What the interface says of each button and setting."""

import bpy
import labels
import pytest

from genshin_weather.core.model.area_spec import AREA_SETTINGS
from genshin_weather.core.model.options import OPTION_SETTINGS
from genshin_weather.core.model.weather import WEATHER_SETTINGS
from genshin_weather.core.restoring import restoring
from genshin_weather.scene import properties
from genshin_weather.ui import operators, translations


def shown(struct):
    kinds = {"INT", "FLOAT", "BOOLEAN", "ENUM", "STRING"}
    return [
        each for each in struct.properties if each.is_runtime and each.type in kinds and not each.is_hidden
    ]


def stored():
    return [each for kind in (*properties.CLASSES, bpy.types.Object) for each in shown(kind.bl_rna)]


def test_every_operator_and_property_has_a_tooltip():
    buttons = [getattr(bpy.ops.genshin_weather, name).get_rna_type() for name in dir(bpy.ops.genshin_weather)]
    described = [*buttons, *(each for button in buttons for each in shown(button)), *stored()]
    described += [item for each in described for item in getattr(each, "enum_items", ())]
    assert len(described) > 150
    assert [each.identifier for each in described if len(each.description) < 3] == []


def test_every_number_has_a_range_that_holds_its_default():
    numbers = [each for each in stored() if each.type in {"INT", "FLOAT"} and "active" not in each.identifier]
    for each in numbers:
        defaults = each.default_array[:] if each.is_array else [each.default]
        assert -(2**31) < each.hard_min <= min(defaults) <= max(defaults) <= each.hard_max < 2**31, each.name
        assert each.hard_min <= each.soft_min < each.soft_max <= each.hard_max


@pytest.mark.parametrize(
    ("group", "settings"),
    [
        (properties.SceneWeather, OPTION_SETTINGS),
        (properties.StoredWeather, WEATHER_SETTINGS),
        (properties.Area, AREA_SETTINGS),
    ],
)
def test_every_measure_shows_its_unit(group, settings):
    shown_as = {"temperature": "celsius", "pressure": "hectopascals"}
    for name in (name for name, setting in settings.items() if setting.unit not in {"", "color"}):
        each = group.bl_rna.properties[shown_as.get(name, name)]
        assert each.unit != "NONE" or each.name.endswith(")"), name


def test_a_weathers_button_says_what_it_is_like():
    given = bpy.context.window_manager.operator_properties_last("genshin_weather.add_weather")
    given.weather = "thunderstorm"
    tooltip = operators.GENSHIN_WEATHER_OT_add_weather.description(bpy.context, given)
    assert "rain at 100%, 8 strikes a minute" in tooltip


def test_every_label_and_no_other_is_translated():
    for words in translations.by_language().values():
        assert words.keys() == labels.labels()
        assert all(not word.isascii() for word in words.values())


def test_a_japanese_blender_calls_a_clear_day_clear():
    view = bpy.context.preferences.view
    with restoring(view, "language"), restoring(view, "use_translate_interface"):
        view.language, view.use_translate_interface = "ja_JP", True
        assert bpy.app.translations.pgettext_iface("Clear", properties.CONTEXT) == "晴れ"
