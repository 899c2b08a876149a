"""Builds the extension: one validated zip for each platform, with shapely bundled."""

import argparse
from pathlib import Path

from toolchain import extension, find
from toolchain.errors import plain_errors
from toolchain.platforms import WHEEL_TAGS
from toolchain.project import CHECKOUT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--platform", choices=WHEEL_TAGS, help="build this one only")
    parser.add_argument("--output", type=Path, default=CHECKOUT / "dist", metavar="DIR", help="default: dist")
    options = parser.parse_args()
    platforms = [options.platform] if options.platform else list(WHEEL_TAGS)
    for file in extension.build(find.blender(), platforms, options.output):
        print(file)


if __name__ == "__main__":
    with plain_errors():
        main()
