"""`blender -c genshin_weather ...`"""

from typing import Any

import bpy

_handles: list[Any] = []


def _execute(args: list[str]) -> int:
    from .. import cli

    return cli.main(args, "blender -c genshin_weather", bpy.app.binary_path)


def register() -> None:
    _handles.append(bpy.utils.register_cli_command("genshin_weather", _execute))


def unregister() -> None:
    bpy.utils.unregister_cli_command(_handles.pop())
