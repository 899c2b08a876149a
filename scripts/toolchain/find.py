"""Chooses a Blender, and gets one where the machine has none."""

import ctypes.util
import os
import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path

from . import debian, packages, platforms, project, system
from .blender import Blender
from .errors import ToolError
from .process import Show

LTS = "5.2.6"
# An official wheel runs on one version of Python. These are the long-term releases, with their platforms.
_WHEELS = {
    "3.11": ("4.5.18", {"linux-x64", "macos-arm64", "macos-x64", "windows-arm64", "windows-x64"}),
    "3.13": (LTS, {"linux-x64", "macos-arm64", "windows-arm64", "windows-x64"}),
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
    return _wheel(version) if version else _debian_executable()


def executable() -> Blender:
    """One that can open a window and take a command line: the user's own, else Debian's."""
    return _users_own() or _debian_executable()


def lts_module() -> Blender:
    """The official wheel of the newest long-term release, emulated where there is none for the processor."""
    if _wheel_for_this_python() == LTS:
        return _wheel(LTS)
    if not platforms.on_linux():
        raise ToolError(f"bpy {LTS} needs Python {debian.STABLE_PYTHON} and a platform with a wheel")
    sandbox = debian.stable()
    native = platforms.host() == "linux-x64"
    python = (f"python{debian.STABLE_PYTHON}",) if native else debian.emulated_x64_python()
    return replace(_module(LTS, python, debian.STABLE_PYTHON, "linux-x64"), sandbox=sandbox)


def _users_own() -> Blender | None:
    named = os.environ.get("BLENDER")
    path = shutil.which(named or "blender")
    if not path:
        if named:
            raise ToolError(f"BLENDER is {named}, which is not a program")
        return None
    path = str(Path(path).absolute())
    try:
        version, python, platform = _probe(path)
    except ToolError as error:
        if named:
            raise
        print(f"Passing over the blender on PATH: {error}", file=sys.stderr)
        return None
    return _executable(version, path, python, platform)


def _probe(path: str) -> tuple[str, str, str]:
    """The Blender version, Python version and platform of a supported executable."""
    candidate = Blender(path, (path,))
    output = candidate.run_app("-b", "--python-expr", _PROBE, show=Show.NOTHING, timeout=_PROBE_SECONDS)
    answer = re.search(r"^probe (\S+) (\S+) (\S+) (\S+)$", output, re.MULTILINE)
    if not answer:
        raise ToolError(f"{path} is not Blender")
    version, python, system_name, machine = answer.groups()
    if not project.supports(version):
        oldest, too_new = (project.MANIFEST[f"blender_version_{end}"] for end in ("min", "max"))
        raise ToolError(f"{path} is Blender {version}; this needs at least {oldest} and less than {too_new}")
    return version, python, platforms.name(system_name, machine)


def _executable(version: str, path: str, python: str, platform: str) -> Blender:
    folder = packages.installed("packages", [packages.SHAPELY, packages.PYTEST], python, platform)
    return Blender(f"Blender {version}", (path,), str(folder))


def _debian_executable() -> Blender:
    if not platforms.on_linux():
        raise ToolError("found no Blender: install one and set BLENDER to its executable")
    sandbox = debian.stable()
    found = _executable(debian.STABLE_BLENDER, "/usr/bin/blender", debian.STABLE_PYTHON, platforms.host())
    return replace(found, sandbox=sandbox)


def _wheel_for_this_python() -> str | None:
    version, available = _WHEELS.get(platforms.python_version(), (None, set()))
    return version if platforms.host() in available else None


def _wheel(version: str) -> Blender:
    if platforms.on_linux():
        found = {package: ctypes.util.find_library(name) for package, name in debian.BPY_LIBRARIES.items()}
        # On Debian, libegl1 and libgl1 bring in Mesa's software renderer.
        system.require("The bpy module", found)
    return _module(version, (sys.executable,), platforms.python_version(), platforms.host())


def _module(version: str, command: tuple[str, ...], python: str, platform: str) -> Blender:
    requirements = [f"bpy=={version}", packages.SHAPELY, packages.PYTEST]
    folder = packages.installed(f"bpy{version}", requirements, python, platform)
    return Blender(f"bpy {version}", command, str(folder), is_module=True)
