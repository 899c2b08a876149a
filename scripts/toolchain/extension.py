"""Builds the extension's zips."""

import json
import shutil
import tempfile
import tomllib
from collections.abc import Sequence
from pathlib import Path

from . import packages
from .blender import INSIDE, Blender
from .process import Show
from .project import CHECKOUT, MANIFEST, MANIFEST_NAME

# Official builds run Python 3.11 or 3.13. A Linux distribution builds Blender on whichever it has.
OFFICIAL_PYTHONS, PYTHONS = ("3.11", "3.13"), ("3.11", "3.12", "3.13", "3.14", "3.15")
# The previews are in the asset library by then, and an extension may not run pip.
_LEFT_OUT = "node_groups/previews", "node_groups/README.md", "cli/shapely_for.py"


def wheels(platform: str, pythons: Sequence[str] = PYTHONS) -> list[Path]:
    """What a platform's zip bundles. Blender has its own numpy."""
    return [packages.wheel(packages.shapely(python, platform), python, platform) for python in pythons]


def build_ready_made(blender: Blender, package: Path) -> None:
    """An older Blender cannot use what this one makes, and writes its own groups."""
    blender.run_script(INSIDE / "build_ready_made.py", package / "ready_made", show=Show.NOTHING)


def build_library(blender: Blender, folder: Path) -> None:
    """Writes the toolkit's .blend into a node_groups folder."""
    blender.run_script(INSIDE / "build_library.py", folder, show=Show.NOTHING)


def build(
    blender: Blender, platforms: Sequence[str], output: Path, pythons: Sequence[str] = PYTHONS
) -> list[Path]:
    """Writes a zip for each platform. None reaches `output` unless Blender finds them all valid."""
    with tempfile.TemporaryDirectory() as scratch:
        source, built = Path(scratch, "source"), Path(scratch, "built")
        stage(CHECKOUT, source, {platform: wheels(platform, pythons) for platform in platforms})
        built.mkdir()
        build_library(blender, source / "node_groups")
        build_ready_made(blender, source)
        for path in (source / name for name in _LEFT_OUT):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        blender.run_script(INSIDE / "pack.py", source, built, show=Show.NOTHING)
        output.mkdir(parents=True, exist_ok=True)
        return [Path(shutil.copyfile(file, output / file.name)) for file in sorted(built.iterdir())]


def stage(checkout: Path, folder: Path, bundled: dict[str, list[Path]]) -> None:
    """Lays the package out as Blender wants it, with `__init__.py` beside the manifest."""
    package = MANIFEST["id"]
    pyproject = tomllib.loads((checkout / "pyproject.toml").read_text(encoding="utf-8"))
    layout = {package: package} | pyproject["tool"]["hatch"]["build"]["targets"]["wheel"]["sources"]
    for source, target in layout.items():
        # Git keeps no empty folder.
        if (checkout / source).is_dir():
            ignore = shutil.ignore_patterns("__pycache__", "*.blend1", "ready_made")
            shutil.copytree(checkout / source, folder / Path(target).relative_to(package), ignore=ignore)
    shutil.copy(checkout / "LICENSE", folder)

    (folder / "wheels").mkdir()
    files = [file for platform_files in bundled.values() for file in platform_files]
    for file in files:
        shutil.copy(file, folder / "wheels")
    added = {"platforms": list(bundled), "wheels": [f"./wheels/{file.name}" for file in files]}
    # These go first, where they cannot fall into one of the manifest's tables.
    lines = [f"{key} = {json.dumps(value)}" for key, value in added.items()]
    lines.append((checkout / MANIFEST_NAME).read_text(encoding="utf-8"))
    (folder / MANIFEST_NAME).write_text("\n".join(lines), encoding="utf-8")
