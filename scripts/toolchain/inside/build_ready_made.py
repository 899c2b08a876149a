"""Writes the groups and materials that a first click needs into a folder, as one .blend: `FOLDER`."""

import shutil
import sys
from pathlib import Path

import bpy

from genshin_weather.nodes.builder import groups, ready_made, switches
from genshin_weather.nodes.particles.bolt import bolt_material
from genshin_weather.nodes.particles.drips import drips
from genshin_weather.nodes.particles.precipitation import precipitation
from genshin_weather.nodes.particles.splashes import splashes
from genshin_weather.nodes.particles.strike_marks import marks_material
from genshin_weather.nodes.sky.sky import SKIES
from genshin_weather.nodes.surface.coat_shaders import LAYERS, LIT, PAINTED
from genshin_weather.nodes.surface.overlay import OPAQUE, OVERLAYS

USUAL = (
    *(SKIES["PAINTED"], precipitation, splashes, drips, bolt_material, marks_material),
    *(OVERLAYS[LIT, OPAQUE], OVERLAYS[PAINTED, OPAQUE], *LAYERS[LIT].groups.values()),
)

bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
(folder := Path(sys.argv[1])).mkdir(exist_ok=True)
if current := ready_made.path():
    if folder != current.parent:
        shutil.copy(current, folder)
    sys.exit()
for old in folder.glob("*.blend"):
    old.unlink(missing_ok=True)
built = [recipe.get() for recipe in USUAL]
groups.follow(())
for data in groups.built():
    switches.mute_idle_groups(getattr(data, "node_tree", data))
ready_made.write(built, folder)
