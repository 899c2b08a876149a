"""What must come from the machine's own package manager."""

import os
import shutil
from collections.abc import Mapping

from . import process
from .errors import ToolError


def require(purpose: str, found: Mapping[str, object]) -> None:
    """Installs Debian packages, given with whatever was found of each; or says which to install."""
    missing = " ".join(package for package, present in found.items() if not present)
    if not missing:
        return
    if not shutil.which("apt-get"):
        raise ToolError(f"{purpose} needs what Debian calls {missing}: install your system's equivalents")
    if os.geteuid() != 0:
        raise ToolError(f"{purpose} needs: sudo apt-get install {missing}")
    apt = ["apt-get", "-q", "-o", "DPkg::Lock::Timeout=600"]
    process.run([*apt, "update"])
    process.run(
        [*apt, "install", "--yes", "--no-install-recommends", *found],
        env={"DEBIAN_FRONTEND": "noninteractive"},
    )
