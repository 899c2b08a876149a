"""Writes the toolkit's .blend into a node_groups folder, which has its catalogue and previews: `FOLDER`."""

import sys
import tempfile
from pathlib import Path

import bpy

from genshin_weather.nodes.common.images import read_pixels
from genshin_weather.nodes.toolkit import TOOLKIT, file_stem

folder = Path(sys.argv[1])
lines = (folder / "blender_assets.cats.txt").read_text(encoding="utf-8").splitlines()
catalogues = {
    line.split(":")[1].rpartition("/")[2]: line.split(":")[0]
    for line in lines
    if line.count(":") == 2 and line[0] != "#"
}

bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
for group in TOOLKIT:
    tree, is_shader = group.get(), group.kind == "ShaderNodeTree"
    tree.asset_mark()
    tree.asset_data.description, tree.asset_data.license = group.description, "CC0-1.0"
    tree.asset_data.catalog_id = catalogues["Shading" if is_shader else "Geometry"]
    if not is_shader:
        tree.is_modifier = True
    picture = bpy.data.images.load(str(folder / "previews" / f"{file_stem(group)}.png"))
    tree.preview_ensure().image_size = picture.size
    tree.preview.image_pixels_float.foreach_set(read_pixels(picture).ravel())
    bpy.data.images.remove(picture)
# Another build may be writing or copying the same file.
with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
    # With no workspaces, which would only add to the zip.
    whole, assets = Path(scratch, "genshin_weather.blend"), {group.get() for group in TOOLKIT}
    bpy.data.libraries.write(str(whole), assets, fake_user=True, compress=True)
    whole.replace(folder / whole.name)
