"""The toolkit's previews."""

import bpy

from genshin_weather.nodes.toolkit import TOOLKIT, file_stem
from pictures.studio import still
from pictures.swatches import swatch
from toolchain.project import CHECKOUT

for group in TOOLKIT:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    still(swatch(group), CHECKOUT / "node_groups" / "previews" / f"{file_stem(group)}.png", 5, (128, 128), 8)
