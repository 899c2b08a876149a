"""Chooses a Blender, starts `start.py` in it, and passes on what it reports."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from ..core.errors import WeatherError
from ..core.formats.files import error_context
from ..core.progress import ProgressBar
from . import failure, start

_OPTIONS = "--background", "--factory-startup", "--offline-mode", "--disable-autoexec", "-noaudio"
_LINES_KEPT = 200


def _command(blender: str) -> list[str]:
    if not blender and importlib.util.find_spec("bpy"):
        return [sys.executable, "-P", start.__file__, "--"]
    named = blender or os.environ.get("BLENDER")
    if path := shutil.which(named or "blender"):
        return [path, *_OPTIONS, "--python-exit-code", "1", "--python", start.__file__, "--"]
    if named:
        raise WeatherError(f"BLENDER is {named!r}, which is not a program")
    raise WeatherError("Found no Blender: put it on PATH, name it in BLENDER, or pip install bpy")


def _listen(lines: Iterable[str], commentary: deque[str]) -> dict[str, Any]:
    """Shows the progress, and returns the last of each other kind of report."""
    reports: dict[str, Any] = {}
    with closing(ProgressBar()) as progress:
        for line in lines:
            _, mark, text = line.partition(start.MARK)
            if mark:
                reports |= json.loads(text)
                commentary.clear()
                if "progress" in reports:
                    progress(*reports.pop("progress"))
            elif line.strip():
                commentary.append(line.strip())
    return reports


def _run(command: list[str], request: Namespace, libraries: dict[str, str]) -> dict[str, Any]:
    commentary: deque[str] = deque(maxlen=_LINES_KEPT)
    with error_context(f"Cannot start {command[0]}"):
        child = subprocess.Popen(
            [*command, json.dumps(libraries), json.dumps(vars(request))],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
    with child:
        try:
            reports = _listen(child.stdout or (), commentary)
        except BaseException:
            child.kill()
            child.wait()
            raise
    if "error" in reports:
        raise WeatherError(reports["error"])
    if not reports.keys() & {"result", "needs_shapely"}:
        raise WeatherError(failure.describe(Path(command[0]).name, child.returncode, commentary))
    return reports


def work(request: Namespace, blender: str) -> Any:
    """Has a Blender carry out a checked request, and returns its result."""
    command = _command(blender)
    if importlib.util.find_spec(".shapely_for", __package__):
        from . import shapely_for

        reports = _run(command, request, shapely_for.known())
        if python := reports.get("needs_shapely"):
            reports = _run(command, request, {python: shapely_for.fetched(python)})
    else:
        reports = _run(command, request, {})
    if "result" not in reports:
        raise WeatherError("Areas need shapely, which this Blender cannot import")
    for note in reports.get("notes", ()):
        print(f"Note: {note}", file=sys.stderr)
    return reports["result"]
