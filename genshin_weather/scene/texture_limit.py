"""Raises the Limit Size preference for a render, if it would shrink an image of the weather's data."""

from contextlib import ExitStack

import bpy

from ..core.restoring import restoring
from ..nodes import owned

_raised = ExitStack()


def raise_if_needed() -> None:
    """To the least size that will do, since the user's own textures grow with it."""
    system = bpy.context.preferences.system
    limits = [f"CLAMP_{1 << power}" for power in range(7, 14)] + ["CLAMP_OFF"]
    if system.gl_texture_limit == limits[-1]:
        return
    side = max((max(image.size) for image in owned.among(bpy.data.images)), default=0)
    needed = min(max((side - 1).bit_length() - 7, 0), len(limits) - 1)
    if limits.index(system.gl_texture_limit) < needed:
        _raised.enter_context(restoring(bpy.context.preferences, "is_dirty"))
        _raised.enter_context(restoring(system, "gl_texture_limit"))
        system.gl_texture_limit = limits[needed]


def restore() -> None:
    _raised.close()
