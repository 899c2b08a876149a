"""Chooses a Blender, and gets one where the machine has none."""

import ctypes.util
import os
import re
import shutil
import sys
from pathlib import Path

from . import debian, packages, platforms, project, system
from .blender import Blender
from .errors import ToolError
from .process import Show

_OLDEST = min(debian.BLENDERS)
# An official wheel runs on one version of Python. These are the long-term releases, with their platforms.
_WHEELS = {
    "3.11": ("4.5.18", {"linux-x64", "macos-arm64", "macos-x64", "windows-arm64", "windows-x64"}),
    "3.13": ("5.2.6", {"linux-x64", "macos-arm64", "windows-arm64", "windows-x64"}),
}
_PROBE = (
    "import bpy, platform, sys;"
    "print('probe %d.%d.%d %d.%d' % (*bpy.app.version, *sys.version_info[:2]),"
    " platform.system(), platform.machine())"
)
_PROBE_SECONDS = 900  # A wrapper script may first have to download its Blender.


def blender() -> Blender:
    """The user's own, else the official wheel, else Debian's."""
    if own := _users_own():
        return own
    version = _wheel_for_this_python()
    return _wheel(version) if version else _debians(_OLDEST)


def executable() -> Blender:
    """One that can open a window and take a command line: the user's own, else Debian's."""
    return _users_own() or _debians(_OLDEST)


def oldest() -> Blender:
    """For files that every supported Blender must open. Only Linux can get one that is that old."""
    return for_tests(_OLDEST) if platforms.on_linux() and shutil.which("apt-get") else blender()


def for_tests(series: str) -> Blender:
    """Debian's build of that version, unless BLENDER names one of the same major version."""
    own = _users_own() if os.environ.get("BLENDER") else None
    return own if own and own.name.startswith(f"Blender {series.partition('.')[0]}.") else _debians(series)


def _users_own() -> Blender | None:
    named = os.environ.get("BLENDER")
    path = shutil.which(named or "blender")
    if not path:
        if named:
            raise ToolError(f"BLENDER is {named}, which is not a program")
        return None
    try:
        return _executable(str(Path(path).absolute()))
    except ToolError as error:
        if named:
            raise
        print(f"Passing over the blender on PATH: {error}", file=sys.stderr)
        return None


def _debians(series: str) -> Blender:
    if not platforms.on_linux():
        raise ToolError("found no Blender: install one and set BLENDER to its executable")
    return _executable("/usr/bin/blender", debian.blender(series))


def _executable(path: str, sandbox: tuple[str, ...] = ()) -> Blender:
    """Asks it for its version, and gets the packages that its Python needs."""
    candidate = Blender(path, (path,), sandbox=sandbox)
    output = candidate.run_app("-b", "--python-expr", _PROBE, show=Show.NOTHING, timeout=_PROBE_SECONDS)
    answer = re.search(r"^probe (\S+) (\S+) (\S+) (\S+)$", output, re.MULTILINE)
    if not answer:
        raise ToolError(f"{path} is not Blender")
    version, python, system_name, machine = answer.groups()
    if not project.supports(version):
        oldest, too_new = (project.MANIFEST[f"blender_version_{end}"] for end in ("min", "max"))
        raise ToolError(f"{path} is Blender {version}; this needs at least {oldest} and less than {too_new}")
    platform = platforms.name(system_name, machine)
    requirements = [packages.shapely(python, platform), packages.PYTEST]
    folder = packages.installed("packages", requirements, python, platform)
    return Blender(f"Blender {version}", (path,), str(folder), sandbox=sandbox)


def _wheel_for_this_python() -> str | None:
    version, available = _WHEELS.get(platforms.python_version(), (None, set()))
    return version if platforms.host() in available else None


def _wheel(version: str) -> Blender:
    if platforms.on_linux():
        found = {package: ctypes.util.find_library(name) for package, name in debian.BPY_LIBRARIES.items()}
        # On Debian, libegl1 and libgl1 bring in Mesa's software renderer.
        system.require("The bpy module", found)
    python, platform = platforms.python_version(), platforms.host()
    requirements = [f"bpy=={version}", packages.shapely(python, platform)]
    folder = packages.installed(f"bpy{version}", requirements, python, platform)
    return Blender(f"bpy {version}", (sys.executable,), str(folder), is_module=True)
