"""Starts a second Blender from a test. Each call returns the output, or raises ToolError with it."""

from pathlib import Path

from toolchain import extension, find, platforms
from toolchain.blender import WINDOW_TIMEOUT_SECONDS, Blender, running
from toolchain.process import Argument, Environment, Show

# So that a Blender that hangs fails its test and not the whole run.
TIMEOUT_SECONDS = 900


def run_script(path: Path, *args: Argument, env: Environment | None = None) -> str:
    """Runs a file in a fresh background Blender of the same kind, with the checkout importable."""
    return running().run_script(path, *args, env=env, show=Show.NOTHING, timeout=TIMEOUT_SECONDS)


def run_app(*blender_args: Argument, env: Environment | None = None, profile: Path | None = None) -> str:
    """Runs the executable as a render farm would. A `profile` folder keeps what is installed in it."""
    return _executable().run_app(
        *blender_args, env=env, profile=profile, show=Show.NOTHING, timeout=TIMEOUT_SECONDS
    )


def run_window(
    path: Path, *args: Argument, env: Environment | None = None, timeout: float = WINDOW_TIMEOUT_SECONDS
) -> str:
    """Runs a file in a real window. It ends the run with `bpy.ops.wm.quit_blender()`."""
    return _executable().run_window(path, *args, env=env, show=Show.NOTHING, timeout=timeout)


def build_zip(folder: Path) -> Path:
    """Builds and validates this platform's zip, as scripts/build.py does."""
    [file] = extension.build(running(), [platforms.host()], folder)
    return file


def _executable() -> Blender:
    blender = running()
    return find.executable() if blender.is_module else blender
