"""Runs a file as Python would, in the executable and on the module alike: `-- PACKAGES FILE ARGS...`."""

import os
import runpy
import sys
import traceback
from pathlib import Path
from types import TracebackType
from typing import NoReturn


def leave(status: int) -> NoReturn:
    """Ends the process from anywhere, a timer or a handler included."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


def fail(_kind: type[BaseException], error: BaseException, _trace: TracebackType | None) -> None:
    traceback.print_exception(error)
    leave(1)


def exit_status(request: SystemExit) -> int:
    if isinstance(request.code, int | None):
        return request.code or 0
    print(request.code, file=sys.stderr)
    return 1


def main() -> None:
    packages, *sys.argv = sys.argv[sys.argv.index("--") + 1 :]
    script = Path(sys.argv[0]).resolve()
    scripts = Path(__file__).resolve().parents[2]
    sys.path[:0] = [str(script.parent), str(scripts.parent), str(scripts)]
    # Last, so that the numpy which an executable ships is the one in use.
    sys.path.append(packages)
    import bpy

    # Progress must show as it is made, though the output is a pipe.
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    # Blender prints an exception from a timer or a handler, and would carry on.
    sys.excepthook = fail
    bpy.context.preferences.view.show_splash = False
    try:
        runpy.run_path(str(script), run_name="__main__")
    except SystemExit as request:
        leave(exit_status(request))
    # The module can hang at Python's exit while an add-on is still registered.
    if not bpy.app.binary_path:
        leave(0)


if __name__ == "__main__":
    main()
