"""Runs the jobs in a folder, each in a Blender of its own."""

import argparse
from pathlib import Path

from . import debian, extension, find
from .project import CHECKOUT, MANIFEST

_WINDOW_SECONDS = 3600


def run_jobs(folder: Path, description: str) -> None:
    """A job is a file named KIND_NAME.py: background, window, or cold for a window with no cached shaders."""
    paths = sorted(path for kind in ("background", "window", "cold") for path in folder.glob(f"{kind}_*.py"))
    files = {path.stem.partition("_")[2]: path for path in paths}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(files)} (default: all)")
    parser.add_argument("--blender", choices=debian.BLENDERS, help="Debian's build of this version")
    options = parser.parse_args()
    names = options.names or list(files)
    if unknown := [name for name in names if name not in files]:
        parser.error(f"{unknown[0]} is not one of {', '.join(files)}")
    blender = find.for_tests(options.blender) if options.blender else find.executable()
    print(f"Running in {blender.name}", flush=True)
    extension.build_ready_made(find.oldest(), CHECKOUT / MANIFEST["id"])
    for name in names:
        if files[name].stem.startswith("background"):
            blender.run_script(files[name])
        else:
            env = {"MESA_SHADER_CACHE_DISABLE": str(files[name].stem.startswith("cold")).lower()}
            blender.run_window(files[name], env=env, timeout=_WINDOW_SECONDS)
