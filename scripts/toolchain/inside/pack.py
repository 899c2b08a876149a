"""Builds and validates zips with the code behind `blender --command extension`, which the module has too."""

import sys
from pathlib import Path

from bl_pkg.bl_extension_cli import cli_extension_handler


def extension(*args: str) -> None:
    if cli_extension_handler(list(args)):
        sys.exit(f"extension {args[0]} failed")


source, output = sys.argv[1:]
extension("build", "--split-platforms", "--source-dir", source, "--output-dir", output)
for file in Path(output).iterdir():
    extension("validate", str(file))
