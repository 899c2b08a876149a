"""Where the checkout is, and what its manifest says."""

import tomllib
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
MANIFEST_NAME = "blender_manifest.toml"
MANIFEST = tomllib.loads((CHECKOUT / MANIFEST_NAME).read_text(encoding="utf-8"))


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split("."))


def supports(blender_version: str) -> bool:
    oldest, too_new = MANIFEST["blender_version_min"], MANIFEST["blender_version_max"]
    return _numbers(oldest) <= _numbers(blender_version) < _numbers(too_new)
