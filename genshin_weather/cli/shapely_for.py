"""Areas need shapely, which is compiled for one version of Python. Blender's may not be this one's.

Only a pip install has this file. The extension leaves it out, as Blender installs its wheels.
"""

import importlib.util
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from ..core.errors import WeatherError
from ..core.formats.files import error_context
from .start import PYTHON


def _cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "genshin-weather" / "shapely"


def known() -> dict[str, str]:
    """By version of Python, the folder that holds its shapely."""
    found = {folder.name: str(folder) for folder in _cache().glob("3.*")}
    if (spec := importlib.util.find_spec("shapely")) and spec.origin:
        found[PYTHON] = str(Path(spec.origin).parents[1])
    return found


def use(folder: str) -> None:
    """Last, so that Blender's own numpy is the one in use."""
    sys.path.append(folder)


def fetched(python: str) -> str:
    """Has pip put that Python's shapely in the cache. The folder gets its name once it is complete."""
    folder = _cache() / python
    print(f"Areas need shapely for Blender's Python {python}; pip is putting it in {folder}", file=sys.stderr)
    options = ["--no-deps", "--no-compile", "--only-binary=:all:", f"--python-version={python}"]
    with error_context(folder):
        _cache().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=_cache()) as scratch:
            target = Path(scratch, "packages")
            command = [sys.executable, "-m", "pip", "install", *options, f"--target={target}", "shapely>=2"]
            pip = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
            if pip.returncode:
                cause = next(
                    (line for line in pip.stderr.splitlines() if "ERROR" in line), pip.stderr.strip()
                )
                raise WeatherError(f"pip could not install shapely; the extension has its own. {cause}")
            if not folder.exists():
                target.replace(folder)
    return str(folder)
