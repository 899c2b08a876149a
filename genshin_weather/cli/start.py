"""The script that Blender is started with: `-- LIBRARIES REQUEST`, both JSON. It reports in marked lines."""

import importlib
import importlib.util
import json
import os
import sys
import traceback
from argparse import Namespace
from pathlib import Path
from typing import Any

MARK = "genshin-weather-report:"
PYTHON = "{}.{}".format(*sys.version_info)
_OLDEST, _TOO_NEW = (4, 3), (5, 4)


def report(**values: Any) -> None:
    try:
        print(MARK + json.dumps(values), flush=True)
    except OSError:
        # The command has been killed, and nobody is left to want the render.
        os._exit(1)


def _import_package() -> None:
    """By its path, since the folder round it may hold a numpy for another Python."""
    spec: Any = importlib.util.spec_from_file_location(
        "genshin_weather", Path(__file__).parents[1] / "__init__.py"
    )
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])


def main() -> None:
    import bpy

    if not _OLDEST <= bpy.app.version < _TOO_NEW:
        report(error=f"This needs Blender 4.3 to 5.3, not {bpy.app.version_string}")
        return
    libraries, request = map(json.loads, sys.argv[-2:])
    try:
        _import_package()
        if PYTHON in libraries:
            importlib.import_module("genshin_weather.cli.shapely_for").use(libraries[PYTHON])
        sys.modules["genshin_weather"].register()
        importlib.import_module("genshin_weather.cli.worker").run(Namespace(**request))
    except Exception as error:  # noqa: BLE001
        place = traceback.extract_tb(error.__traceback__)[-1]
        report(error=f"{type(error).__name__}: {error} ({Path(place.filename).name}, line {place.lineno})")


if __name__ == "__main__":
    main()
    # The bpy module can hang at Python's exit while an add-on is registered.
    if not sys.modules["bpy"].app.binary_path:
        os._exit(0)
