"""A scene that lasts for one piece of work."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy
from bpy.types import Scene


@contextmanager
def scratch_scene(copy_of: Scene | None = None) -> Iterator[Any]:
    scene = copy_of.copy() if copy_of else bpy.data.scenes.new("Weather Scratch")
    try:
        yield scene
    finally:
        # `scenes.remove` crashes Blender 4.3 when the context has no window, as in a render from a shell.
        bpy.data.batch_remove([scene])
