"""A Blender, be it an executable or the bpy module, and the ways to run it."""

import json
import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import cache, display, process
from .errors import ToolError
from .process import Argument, Environment, Show

INSIDE = Path(__file__).with_name("inside")
WINDOW_TIMEOUT_SECONDS = 600

_START = INSIDE / "start.py"
_RUNNING = "GENSHIN_WEATHER_BLENDER"


@dataclass(frozen=True)
class Blender:
    name: str
    command: tuple[str, ...]
    """The executable or, for the module, its Python."""
    packages: str = ""
    """The folder that holds shapely and pytest, and bpy if that is a module."""
    is_module: bool = False
    sandbox: tuple[str, ...] = ()
    """What must come before `command` to reach it."""

    def run_script(
        self,
        script: Argument,
        *args: Argument,
        env: Environment | None = None,
        show: Show = Show.NO_CHATTER,
        timeout: float | None = None,
    ) -> str:
        """Runs a Python file in the background, as `__main__` and with `args` as `sys.argv[1:]`."""
        start: list[Argument] = ["--background", "--python", _START, "--"]
        if self.is_module:
            start = ["-I", "-S", _START, "--"]
        return self._run([*start, self.packages, script, *args], env, show, timeout)

    def run_window(
        self,
        script: Argument,
        *args: Argument,
        env: Environment | None = None,
        profile: Path | None = None,
        show: Show = Show.NO_CHATTER,
        timeout: float = WINDOW_TIMEOUT_SECONDS,
    ) -> str:
        """Like `run_script`, in a window that fills a virtual screen. The script must quit Blender."""
        geometry: list[Argument] = ["--window-geometry", 0, 0, display.WIDTH, display.HEIGHT]
        with display.virtual_display() as screen, tempfile.TemporaryDirectory() as shaders:
            return self.run_app(
                *geometry,
                *("--python", _START, "--", self.packages, script, *args),
                env={
                    "DISPLAY": screen,
                    "WAYLAND_DISPLAY": "",
                    "MESA_SHADER_CAPTURE_PATH": shaders,
                    **(env or {}),
                },
                profile=profile,
                show=show,
                timeout=timeout,
            )

    def run_app(
        self,
        *args: Argument,
        env: Environment | None = None,
        profile: Path | None = None,
        show: Show = Show.NO_CHATTER,
        timeout: float | None = None,
    ) -> str:
        """Runs the executable with Blender's own arguments. Neither the checkout nor shapely is importable.

        A `profile` folder keeps preferences and extensions from one run to the next.
        """
        if self.is_module:
            raise ToolError(f"{self.name} is a Python module, and this needs a Blender executable")
        return self._run(args, env, show, timeout, profile)

    def _run(
        self,
        args: Sequence[Argument],
        env: Environment | None,
        show: Show,
        timeout: float | None,
        profile: Path | None = None,
    ) -> str:
        # The module takes no options, and always starts from factory settings, which are offline.
        options = [] if self.is_module else ["--offline-mode", "--python-exit-code", "1"]
        # Factory settings would hide the extensions that are enabled in a kept profile.
        if options and not profile:
            options.append("--factory-startup")
        with tempfile.TemporaryDirectory(prefix="blender-profile-") as throwaway:
            settings = {
                **_profile_settings(profile or Path(throwaway)),
                # A window writes quit.blend there, which would replace the user's own session recovery.
                **dict.fromkeys(("TMPDIR", "TEMP"), throwaway),
                "MESA_SHADER_CACHE_DISABLE": "false",
                "MESA_SHADER_CACHE_DIR": str(cache.root() / "shaders"),
                _RUNNING: json.dumps([self.name, self.packages]),
                **(env or {}),
            }
            command = [*self.sandbox, *self.command, *options, *args]
            return process.run(command, env=settings, show=show, timeout=timeout, name=self.name)


def running() -> Blender:
    """The executable that this code is in, as it would start another: with no sandbox to enter."""
    import bpy

    if _RUNNING not in os.environ:
        raise ToolError("this Blender was not started by one of the scripts, such as scripts/test.py")
    name, packages = json.loads(os.environ[_RUNNING])
    return Blender(name, (bpy.app.binary_path,), packages)


def _profile_settings(profile: Path) -> dict[str, str]:
    """Sets every folder, as the user's own setting of one would win over BLENDER_USER_RESOURCES."""
    parts = ("config", "datafiles", "extensions", "scripts")
    folders = {"RESOURCES": profile} | {part.upper(): profile / part for part in parts}
    for folder in folders.values():
        # Blender passes over a folder that does not exist, and goes back to the real profile.
        folder.mkdir(parents=True, exist_ok=True)
    return {f"BLENDER_USER_{part}": str(folder.absolute()) for part, folder in folders.items()}
