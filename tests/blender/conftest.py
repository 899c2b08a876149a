import bpy
import pytest
import stage

import genshin_weather as gw


def pytest_collection_modifyitems(config, items):
    def is_for_another(item):
        mark = item.get_closest_marker("only_in")
        return mark is not None and int(mark.args[0].split(".")[0]) != bpy.app.version[0]

    config.hook.pytest_deselected(items=list(filter(is_for_another, items)))
    items[:] = [item for item in items if not is_for_another(item)]


@pytest.fixture(autouse=True)
def clean_file(capfd):
    gw.register()
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    yield
    # Blender prints what a handler raises, and carries on.
    printed = "".join(capfd.readouterr())
    assert "Traceback" not in printed, printed


@pytest.fixture
def scene():
    """A camera and nothing else."""
    return stage.bare_scene()


@pytest.fixture
def yard():
    """Ground, a roof over its left side, and a sun."""
    return stage.yard()
