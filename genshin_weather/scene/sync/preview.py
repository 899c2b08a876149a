"""Whether scenes are in their preview form, which is quicker to draw than the one that renders.

Only a window shows it, and never during a render or a save. So a saved file holds just what renders.
"""

from collections import Counter

import bpy

RENDER, SAVE = "render", "save"
# How many of each are under way. A Scene strip renders inside a render, and a handler may save in one.
outputs: Counter[str] = Counter()


def is_on() -> bool:
    return not bpy.app.background and not outputs.total()
