import ast
import graphlib
from pathlib import Path

import numpy as np

import genshin_weather
from genshin_weather.core.formats.presets import presets
from genshin_weather.core.thumbnail import thumbnail

PACKAGE = Path(genshin_weather.__file__).parent
# A layer may import itself and those before it.
LAYERS = ["core", "blender", "nodes", "scene", "api", "demo", "cli", "ui", "__init__"]


def imports(path, statements):
    """The modules of the package that these statements name, and the top-level names of the rest."""
    for node in statements:
        if isinstance(node, ast.Import):
            yield from (each.name.partition(".")[0] for each in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]
        elif isinstance(node, ast.ImportFrom):
            base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for each in node.names:
                places = (
                    base / f"{each.name}.py",
                    base / each.name / "__init__.py",
                    base.with_suffix(".py"),
                    base / "__init__.py",
                )
                yield next(place for place in places if place.exists())


def rank(path):
    return LAYERS.index(path.relative_to(PACKAGE).parts[0].removesuffix(".py"))


def test_imports_run_one_way_and_core_needs_no_blender():
    trees = {path: ast.parse(path.read_text(encoding="utf-8")) for path in PACKAGE.rglob("*.py")}
    for path, tree in trees.items():
        found = set(imports(path, ast.walk(tree)))
        assert all(rank(each) <= rank(path) for each in found if isinstance(each, Path)), path
        assert rank(path) > 0 or not found & {"bpy", "mathutils", "gpu", "bmesh"}, path
    # This raises if modules import each other as they load.
    graphlib.TopologicalSorter(
        {path: set(imports(path, tree.body)) for path, tree in trees.items()}
    ).prepare()


def test_a_preset_file_is_all_that_a_weather_needs_even_for_its_thumbnail():
    pictures = np.array([thumbnail(weather).ravel() for weather in presets().values()])
    apart = np.abs(pictures[:, None] - pictures).mean(axis=2) + np.eye(len(pictures))
    assert apart.min() > 0.004
