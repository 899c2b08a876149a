"""Runs the jobs in a folder, each in a Blender of its own."""

import argparse
from pathlib import Path

from . import find

_WINDOW_SECONDS = 3600


def run_jobs(folder: Path, description: str) -> None:
    """A job is a file named background_NAME.py or, if it needs a real window, window_NAME.py."""
    paths = sorted([*folder.glob("background_*.py"), *folder.glob("window_*.py")])
    files = {path.stem.partition("_")[2]: path for path in paths}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(files)} (default: all)")
    names = parser.parse_args().names or list(files)
    if unknown := [name for name in names if name not in files]:
        parser.error(f"{unknown[0]} is not one of {', '.join(files)}")
    blender = find.executable()
    print(f"Running in {blender.name}", flush=True)
    for name in names:
        if files[name].stem.startswith("window"):
            blender.run_window(files[name], timeout=_WINDOW_SECONDS)
        else:
            blender.run_script(files[name])
