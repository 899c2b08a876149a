"""Starts a second Blender from a test. Each call returns the output, or raises ToolError with it."""

from functools import cache
from pathlib import Path

import bpy

from toolchain import extension, platforms
from toolchain.blender import WINDOW_TIMEOUT_SECONDS, running
from toolchain.process import Argument, Environment, Show

# So that a Blender that hangs fails its test and not the whole run.
TIMEOUT_SECONDS = 900


def run_script(path: Path, *args: Argument, env: Environment | None = None) -> str:
    """Runs a file in a fresh background Blender of the same kind, with the checkout importable."""
    return running().run_script(path, *args, env=env, show=Show.NOTHING, timeout=TIMEOUT_SECONDS)


def run_app(*blender_args: Argument, env: Environment | None = None, profile: Path | None = None) -> str:
    """Runs the executable as a render farm would. A `profile` folder keeps what is installed in it."""
    return running().run_app(
        *blender_args, env=env, profile=profile, show=Show.NOTHING, timeout=TIMEOUT_SECONDS
    )


def run_window(
    path: Path, *args: Argument, profile: Path | None = None, timeout: float = WINDOW_TIMEOUT_SECONDS
) -> str:
    """Runs a file in a real window. It ends the run with `bpy.ops.wm.quit_blender()`."""
    return running().run_window(path, *args, profile=profile, show=Show.NOTHING, timeout=timeout)


@cache
def built_zip() -> Path:
    """This platform's zip, built and validated as scripts/build.py does. It goes when Blender ends."""
    [file] = extension.build(running(), [platforms.host()], Path(bpy.app.tempdir, "dist"))
    return file


def profile_with_extension(folder: Path) -> Path:
    """Makes `folder` a clean profile with the zip installed and enabled."""
    run_app("-c", "extension", "install-file", "-r", "user_default", "-e", built_zip(), profile=folder)
    return folder
