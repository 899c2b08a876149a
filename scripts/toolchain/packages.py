"""Python packages in the cache, for any platform and Python version."""

import importlib.util
import sys
import tempfile
import venv
from collections.abc import Sequence
from pathlib import Path

from . import cache, platforms, process, system
from .errors import ToolError

PYTEST = "pytest==9.2.0"
# The pip that comes with Python 3.11 refuses to install for another version of Python.
_PIP = "pip>=25"


def shapely(python: str, platform: str) -> str:
    """2.2 needs a newer numpy than Blender 4.3 has, but is the first with wheels for Windows on arm64."""
    return "shapely==2.1.2" if python == "3.11" and platform != "windows-arm64" else "shapely==2.2.0"


def installed(name: str, requirements: Sequence[str], python: str, platform: str) -> Path:
    """A folder to put on that Python's path."""
    return _fetch(name, ["install", "--no-compile", *requirements, "--target"], python, platform)


def wheel(requirement: str, python: str, platform: str) -> Path:
    """One package's wheel, without those it depends on."""
    [file] = _fetch("wheel", ["download", "--no-deps", requirement, "--dest"], python, platform).iterdir()
    return file


def _fetch(name: str, command: list[str], python: str, platform: str) -> Path:
    if platform not in platforms.WHEEL_TAGS:
        raise ToolError(f"{platform} is not one of {', '.join(platforms.WHEEL_TAGS)}")
    target = ["--only-binary=:all:", f"--python-version={python}"]
    target += [f"--platform={tag}" for tag in platforms.WHEEL_TAGS[platform]]

    def fill(folder: Path) -> None:
        pip = cache.entry("pip", [_PIP, platforms.python_version()], _install_pip)
        # Without the site module, pip does not weigh what this Python has installed.
        _run_pip([sys.executable, "-S", pip / "pip", *command, folder, *target])

    return cache.entry(f"{name}-{platform}-python{python}", command + target, fill)


def _install_pip(folder: Path) -> None:
    system.require("Installing Python packages", {"python3-venv": importlib.util.find_spec("ensurepip")})
    with tempfile.TemporaryDirectory() as scratch:
        builder = venv.EnvBuilder(with_pip=True, symlinks=sys.platform != "win32")
        builder.create(scratch)
        python = builder.ensure_directories(scratch).env_exec_cmd
        _run_pip([python, "-m", "pip", "install", _PIP, "--target", folder])


def _run_pip(command: Sequence[process.Argument]) -> None:
    settings = {
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        "PIP_REQUIRE_VIRTUALENV": "0",
        "PIP_ROOT_USER_ACTION": "ignore",
        "PIP_USER": "0",
    }
    process.run(command, env=settings, name="pip")
