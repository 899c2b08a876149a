"""Measures the weather beside other ways of doing the same job, in one run."""

import argparse
from pathlib import Path

from toolchain import find
from toolchain.errors import plain_errors

FOLDER = Path(__file__).with_name("benchmarks")


def main() -> None:
    # A benchmark is a file. Its name says whether it needs a window.
    files = {
        path.stem.partition("_")[2]: path
        for path in (*sorted(FOLDER.glob("background_*")), *sorted(FOLDER.glob("window_*")))
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(files)} (default: all)")
    names = parser.parse_args().names or list(files)
    if unknown := [name for name in names if name not in files]:
        parser.error(f"{unknown[0]} is not one of {', '.join(files)}")
    blender = find.executable()
    print(f"Measuring with {blender.name}", flush=True)
    for name in names:
        if files[name].stem.startswith("window"):
            blender.run_window(files[name], timeout=3600)
        else:
            blender.run_script(files[name])


if __name__ == "__main__":
    with plain_errors():
        main()
