"""Raises Limit Size and Cycles's texture limits for a render, if they would shrink the weather's data."""

from contextlib import ExitStack
from typing import Any

import bpy
from bpy.types import Scene

from ...blender import ownership
from ...core.restoring import restoring

_raised = ExitStack()


def _raise(owner: Any, name: str, prefix: str, side: int) -> None:
    """To the least size that will do, since the user's own textures grow with it."""
    limit, needed = getattr(owner, name).removeprefix(prefix), 1 << (side - 1).bit_length()
    if limit != "OFF" and int(limit) < side:
        _raised.enter_context(restoring(bpy.context.preferences, "is_dirty"))
        _raised.enter_context(restoring(owner, name))
        setattr(owner, name, f"{prefix}{needed if needed <= 8192 else 'OFF'}")


def raise_if_needed(scene: Scene) -> None:
    side = max((max(image.size) for image in ownership.among(bpy.data.images)), default=0)
    _raise(bpy.context.preferences.system, "gl_texture_limit", "CLAMP_", side)
    if side and scene.render.engine == "CYCLES" and scene.render.use_simplify:
        _raise(scene.cycles, "texture_limit_render", "", side)
        if getattr(scene.cycles, "texture_resolution_render", 1) < 1:
            _raised.enter_context(restoring(scene.cycles, "texture_resolution_render"))
            scene.cycles.texture_resolution_render = 1


def restore() -> None:
    _raised.close()
