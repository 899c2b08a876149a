"""A virtual screen for Blender's window."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from . import platforms, system
from .errors import ToolError

WIDTH, HEIGHT = 1280, 800
# A Blender in a sandbox cannot start the machine's Xvfb, so it is handed a screen in this variable.
INHERITED = "GENSHIN_WEATHER_DISPLAY"


def require() -> None:
    if platforms.on_linux():
        programs = {"xvfb": "Xvfb", "xdotool": "xdotool", "imagemagick": "import"}
        system.require(
            "A virtual screen", {package: shutil.which(name) for package, name in programs.items()}
        )


@contextmanager
def virtual_display() -> Iterator[str]:
    """Yields a value for DISPLAY. Windows and macOS show the window on the desktop instead."""
    if INHERITED in os.environ or not platforms.on_linux():
        yield os.environ.get(INHERITED, "")
        return
    require()
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        f"{WIDTH}x{HEIGHT}x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            # Xvfb picks a free number, and prints it once it accepts clients.
            number = server.stdout.readline().strip() if server.stdout else ""
            if not number:
                raise ToolError("Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()
