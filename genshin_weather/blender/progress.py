"""Shows long work on the mouse cursor."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

import bpy

Item = TypeVar("Item")


def over(items: Sequence[Item], least: int = 50) -> Iterator[Item]:
    """The items, with the share done on show if there are at least `least` of them."""
    if len(items) < least:
        yield from items
        return
    manager = bpy.context.window_manager
    manager.progress_begin(0, len(items))
    try:
        for index, item in enumerate(items):
            manager.progress_update(index)
            yield item
    finally:
        manager.progress_end()
