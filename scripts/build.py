"""Builds the extension: a validated zip for each platform with shapely bundled, and the asset library."""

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
    parser.add_argument("--official", action="store_true", help="smaller zips, for blender.org's builds only")
    options = parser.parse_args()
    platforms = [options.platform] if options.platform else list(WHEEL_TAGS)
    pythons = extension.OFFICIAL_PYTHONS if options.official else extension.PYTHONS
    blender = find.oldest()
    extension.build_library(blender, CHECKOUT / "node_groups")
    for file in extension.build(blender, platforms, options.output, pythons):
        print(file)


if __name__ == "__main__":
    with plain_errors():
        main()
