"""The test suites. Making one gets all that it needs, so that running it downloads nothing."""

import os
import shlex
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import debian, display, extension, find, packages, platforms, process
from .blender import INSIDE
from .errors import ToolError
from .process import Show
from .project import CHECKOUT, MANIFEST

# Those of the official build of the oldest supported Blender.
_OLDEST_PYTHON, _OLDEST_NUMPY = "3.11", "numpy==1.24.4"
_TOOLS = [
    _OLDEST_NUMPY,
    packages.shapely(_OLDEST_PYTHON, platforms.host()),
    packages.PYTEST,
    "ruff==0.17.9",
    "mypy==2.5.0",
    "fake-bpy-module-5.2==20260730",
    "hatchling==1.33.0",
]
_TOOLING_IN_BLENDER = "tests/tooling/in_blender"


@dataclass(frozen=True)
class Suite:
    title: str
    run: Callable[[Show], str]
    """Returns the output, or raises ToolError."""


def lint(_pytest_args: Sequence[str]) -> Suite:
    check, layout = _tool("ruff", "check"), _tool("ruff", "format", "--check")
    return Suite("ruff", lambda show: check(show) + layout(show))


def types(_pytest_args: Sequence[str]) -> Suite:
    return Suite("mypy", _tool("mypy"))


def core(pytest_args: Sequence[str]) -> Suite:
    options = [*_selection("core", "tests/core", "tests/tooling"), f"--ignore={_TOOLING_IN_BLENDER}"]
    return Suite(f"Python {_OLDEST_PYTHON}, {_OLDEST_NUMPY}", _tool("pytest", *options, *pytest_args))


def in_blender(series: str, pytest_args: Sequence[str]) -> Suite:
    blender = find.for_tests(series)
    # Tests build the zip from inside Blender, where there is neither pip nor apt.
    extension.wheels(platforms.host())
    display.require()
    # As in a zip, they come from the oldest Blender.
    extension.build_ready_made(find.for_tests(min(debian.BLENDERS)), CHECKOUT / MANIFEST["id"])
    parts = [["tests/core", "tests/blender", _TOOLING_IN_BLENDER]] if pytest_args else _parts()
    # Blender's temporary folder goes when it ends, and what a failed test rendered should stay.
    kept = Path(tempfile.gettempdir(), f"genshin-weather-tests-{series}")
    kept.mkdir(exist_ok=True)

    def run(show: Show) -> str:
        with display.virtual_display() as screen:
            env = {"PYTEST_DEBUG_TEMPROOT": str(kept), display.INHERITED: screen}
            outputs, has_failed = [], False
            for part in parts:
                args = *_selection(series, *part), *pytest_args
                try:
                    outputs.append(blender.run_script(INSIDE / "run_pytest.py", *args, env=env, show=show))
                except ToolError as error:
                    outputs.append(f"{error}\n")
                    has_failed = True
        if has_failed:
            raise ToolError("".join(outputs))
        return "".join(outputs)

    return Suite(blender.name, run)


SUITES: dict[str, Callable[[Sequence[str]], Suite]] = {
    **{suite.__name__: suite for suite in (lint, types, core)},
    **{series: partial(in_blender, series) for series in debian.BLENDERS},
}


def _parts() -> list[list[str]]:
    """Each gets a Blender of its own. One 4.3 would hold 17 GB by the end of them all."""
    files = sorted(f"tests/blender/{path.name}" for path in CHECKOUT.glob("tests/blender/test_*.py"))
    half = len(files) // 2
    return [["tests/core", *files[:half]], [*files[half:], _TOOLING_IN_BLENDER]]


def _selection(suite: str, *folders: str) -> list[str]:
    """As `testpaths`, the folders give way to any path that the developer names."""
    return ["-o", f"testpaths={shlex.join(folders)}", "-o", f"cache_dir=.pytest_cache/{suite}"]


def _tool(module: str, *args: str) -> Callable[[Show], str]:
    python = (sys.executable,) if platforms.python_version() == _OLDEST_PYTHON else debian.python_3_11()
    folder = packages.installed("tools", _TOOLS, _OLDEST_PYTHON, platforms.host())
    # Without the site module, a bpy or a pytest plugin that this Python has installed stays out.
    command = [*python, "-S", "-m", module, *args]
    return lambda show: process.run(command, env={"PYTHONPATH": os.fspath(folder)}, show=show, name=module)
